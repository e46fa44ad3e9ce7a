// Search in labels, aliases and the quoted sentences.

function search({ concepts, relations }, query) {
  const words = folded(query).split(/\s+/);
  const matches = (text) => words.every((word) => folded(text).includes(word));
  const exact = ({ label }) => Number(folded(label) === folded(query));
  return {
    concepts: concepts
      .filter(({ label, aliases }) => [label, ...aliases].some(matches))
      .sort((a, b) => exact(b) - exact(a)),
    relations: relations.filter(
      ({ from, label, to, evidence }) =>
        matches(`${from.label} ${label} ${to.label}`) ||
        evidence.some(({ sentence }) => matches(sentence)),
    ),
  };
}

/** Concepts that only a larger map has are offered too; opening one switches to that map. */
function describeSearch(query, { concepts, relations }, { picture, pictures, open }) {
  const shown = new Set(picture.concepts.map(({ label }) => label));
  const beyond = search(pictures.at(-1), query).concepts.filter(({ label }) => !shown.has(label));
  const count = concepts.length + relations.length + beyond.length;
  return [
    Object.assign(element("h2", count ? counted(count, "result") : "No results"), {
      ariaLive: "polite",
    }),
    section("Concepts", concepts, (concept) => conceptLink(concept, open)),
    section("Relations", relations, (relation) => relationLink(relation, open)),
    section("On the larger map", beyond, (concept) => conceptLink(concept, open)),
  ];
}
