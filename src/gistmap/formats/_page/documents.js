// Documents by name, and the account of what became of each.

const STATUSES = { skipped: "Skipped", duplicate: "Duplicates", read: "Read" };

function citation({ title, path, part } = {}, page = null) {
  const place = [title, path, part, page === null ? null : `page ${page}`];
  return [...new Set(place.filter(Boolean))].join(" · ");
}

function documentRow({ title, path, part, words, reason }) {
  const place = citation({ path, part });
  const facts = [title && place, reason ?? counted(words, "word")];
  return [title || place, element("small", facts.filter(Boolean).join(" · "))];
}

function documentSection(title, ids, documents) {
  const known = ids.map((id) => documents.get(id)).filter(Boolean);
  return section(title, known, documentRow, 4);
}

/** What was not read comes first: it is what a reader needs to know. */
function describeFiles(documents) {
  const read = documents.filter(({ status }) => status === "read");
  const words = read.reduce((sum, item) => sum + item.words, 0);
  const lists = element("div");
  const filter = element("input");
  Object.assign(filter, { type: "search", placeholder: "Filter", ariaLabel: "Filter the files" });
  filter.oninput = () => {
    const query = folded(filter.value);
    const shown = documents.filter((item) => !query || folded(citation(item)).includes(query));
    const sections = Object.entries(STATUSES).map(([status, title]) => {
      const items = shown.filter((item) => item.status === status);
      return section(`${title} · ${items.length.toLocaleString("en")}`, items, documentRow, 20);
    });
    lists.replaceChildren(element("div", sections));
  };
  filter.oninput();
  return [
    element("h2", "Files"),
    element("p.note", `Read ${counted(words, "word")} in ${counted(read.length, "document")}`),
    documents.length > 20 && element("div.row", filter),
    lists,
  ];
}
