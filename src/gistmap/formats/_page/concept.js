// What the panel says about a concept.

function describeConcept(concept, app) {
  const { label, aliases, relations, more, documents } = concept;
  const remark = ({ source, label, target, evidence }) =>
    element(
      "details",
      element("summary", phrase(source, label, target)),
      quotations(evidence, app.documents),
    );
  return [
    element("h2", label),
    documents.length > 0 &&
      element("p.note", `Mentioned in ${counted(documents.length, "document")}`),
    section("Also called", aliases, (alias) => aliasRow(alias, concept, app)),
    section("On the map", relations, (relation) => relationLink(relation, app.open)),
    section("Not on the map", more, remark),
    editor(concept, app),
    documentSection("Documents", documents, app.documents),
  ];
}
