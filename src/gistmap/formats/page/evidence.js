// What the panel says about a relation. Users' text only ever becomes text nodes.

const PARTS = ["source", "label", "target"];

function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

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
    return part ? element("mark", part.name, text) : text;
  });
}

function quotation({ sentence, spans, page }, { title, path, part } = {}) {
  const place = [title, path, part, page === null ? null : `page ${page}`];
  return element(
    "figure",
    "",
    element("blockquote", "", ...highlighted(sentence, spans)),
    element("figcaption", "", [...new Set(place.filter(Boolean))].join(" · ")),
  );
}

function support({ evidence, implied }) {
  if (implied) return "Implied by the wording of the two concepts.";
  if (!evidence.length) return "This map holds no sentences for this relation.";
  const documents = new Set(evidence.map((item) => item.document));
  return `${counted(evidence.length, "sentence")} from ${counted(documents.size, "document")}`;
}

/** `words` is the relation as source, label and target; `documents` maps ids to documents. */
function describeRelation(relation, words, documents) {
  const marks = words.flatMap((text, index) => [element("mark", PARTS[index], text), " "]);
  return [
    element("h2", "", ...marks),
    element("p", "note", support(relation)),
    ...relation.evidence.map((item) => quotation(item, documents.get(item.document))),
  ];
}
