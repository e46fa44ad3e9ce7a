// Small builders. Users' text only ever becomes text nodes.

const byId = (id) => document.getElementById(id);

/** `name` is a tag with an optional class, as in "p.note". Arrays are spread, and gaps skipped. */
function element(name, ...children) {
  const [tag, className] = name.split(".");
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

function button(content, onclick, className = "") {
  return Object.assign(element("button", content), { type: "button", onclick, className });
}

function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** A list that builds its rows a batch at a time, so that its length costs nothing. */
function list(items, render, first = 8) {
  const rows = element("ul");
  const grow = (count) => {
    const batch = items.slice(rows.childElementCount, rows.childElementCount + count);
    rows.append(...batch.map((item) => element("li", render(item))));
    const left = items.length - rows.childElementCount;
    more.textContent = `Show more (${left.toLocaleString("en")})`;
    more.hidden = !left;
  };
  const more = button("", () => grow(200), "link note");
  grow(first);
  return [rows, more];
}

/** A heading over a list, or nothing if there are no items. */
function section(title, items, render, first) {
  return items.length ? [element("h3", title), list(items, render, first)] : [];
}

/** Text without its case and accents, for searching. */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}
