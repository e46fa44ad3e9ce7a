// The map as headings and lists, for screen readers and for those who would rather read.

function conceptLink(concept, open) {
  return button(concept.label, () => open(concept), "link");
}

function outline({ concepts }, open) {
  return concepts.flatMap((concept) => [
    element("h2", conceptLink(concept, open)),
    element("ul", concept.relations.map((item) => element("li", relationLink(item, open)))),
  ]);
}
