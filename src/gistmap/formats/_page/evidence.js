// What the panel says about a relation: its sentences, and those that deny it.

const PARTS = ["source", "label", "target"];

/** Spans count code points, come in any order and may overlap, in which case the shortest shows. */
function highlighted(sentence, spans) {
  const characters = [...sentence];
  const cuts = [...new Set([0, ...spans.flat(), characters.length])].sort((a, b) => a - b);
  const parts = spans
    .map(([start, end], index) => ({ start, end, name: PARTS[index] }))
    .sort((a, b) => a.end - a.start - (b.end - b.start));
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const text = characters.slice(from, to).join("");
    const part = parts.find(({ start, end }) => start <= from && to <= end);
    return part ? element(`mark.${part.name}`, text) : text;
  });
}

function quotations(evidence, documents) {
  return evidence.map(({ sentence, spans, page, document: id }) =>
    element(
      "figure",
      element("blockquote", highlighted(sentence, spans)),
      element("figcaption", citation(documents.get(id), page)),
    ),
  );
}

function phrase(source, label, target) {
  return [source, " ", element("i", label), " ", target];
}

function relationLink(relation, open) {
  const { from, label, to, implied, contrary } = relation;
  const remark = contrary.length ? " (sources disagree)" : implied && " (implied)";
  const words = [phrase(from.label, label, to.label), remark && element("span.note", remark)];
  return button(words, () => open(relation), "link");
}

function support({ implied }, count) {
  if (implied) return "Implied by the wording of the two concepts.";
  return count ? `Stated in ${counted(count, "document")}` : "This map holds no sentences for it.";
}

/** `app.documents` maps ids to documents. */
function describeRelation(relation, app) {
  const { documents } = app;
  const { from, label, to, evidence, contrary } = relation;
  const quoted = new Set(evidence.map((item) => item.document));
  const others = relation.documents.filter((id) => !quoted.has(id));
  const words = [from.label, label, to.label];
  return [
    element("h2", words.map((text, i) => [element(`mark.${PARTS[i]}`, text), " "])),
    element(
      "p.note",
      support(relation, quoted.size + others.length),
      contrary.length > 0 && [" · ", element("strong.warning", "disputed below")],
    ),
    quotations(evidence, documents),
    contrary.length > 0 && element("h3.warning", "Sources disagree"),
    contrary.map((remark) => [
      element("div", phrase(remark.source, remark.label, remark.target)),
      quotations(remark.evidence, documents),
    ]),
    documentSection("Also stated in", others, documents),
    relationEditor(relation, app),
  ];
}
