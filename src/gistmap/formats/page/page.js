// Joins the picture to its data. The SVG's groups come in the order of the data's lists.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const svg = byId("map").querySelector("svg");
const viewport = new Viewport(svg);

const nodes = svg.querySelectorAll(".concept");
const concepts = new Map(data.concepts.map((item, i) => [item.id, { ...item, node: nodes[i] }]));
const documents = new Map(data.documents.map((item) => [item.id, item]));

/** Light up parts of the picture and fill the panel. With no arguments, clear both. */
function select(groups = [], details = []) {
  for (const group of svg.querySelectorAll(".lit")) group.classList.remove("lit");
  for (const group of groups) group.classList.add("lit");
  byId("panel").hidden = !details.length;
  byId("details").replaceChildren(...details);
  byId("panel").scrollTop = 0;
}

function activate(group, relation) {
  const [source, target] = [concepts.get(relation.source), concepts.get(relation.target)];
  const words = [source.label, relation.label, target.label];
  const label = group.querySelector("rect");
  const open = (event) => {
    event.preventDefault();
    event.stopPropagation();
    select([group, source.node, target.node], describeRelation(relation, words, documents));
    viewport.reveal(label);
  };

  // A line is too thin to hit, so a wide, invisible copy takes its clicks.
  const reach = group.querySelector("path").cloneNode();
  reach.classList.add("reach");
  svg.querySelector(".paper").after(reach);
  reach.addEventListener("click", open);

  group.setAttribute("tabindex", "0");
  group.setAttribute("role", "button");
  group.setAttribute("aria-label", words.join(" "));
  group.addEventListener("click", open);
  group.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && open(event));
  group.addEventListener("keyup", (event) => event.key === "Tab" && viewport.reveal(label));
}

const actions = {
  "zoom-in": () => viewport.zoom(1.3),
  "zoom-out": () => viewport.zoom(1 / 1.3),
  fit: () => viewport.fit(),
  close: () => select(),
  map: () => select(),
};
const keys = {
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions.fit,
  Escape: actions.close,
  ArrowLeft: () => viewport.pan(60, 0),
  ArrowRight: () => viewport.pan(-60, 0),
  ArrowUp: () => viewport.pan(0, 60),
  ArrowDown: () => viewport.pan(0, -60),
};

svg.querySelectorAll(".relation").forEach((group, i) => activate(group, data.relations[i]));
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", (event) => {
  const scrollsPanel = event.key.startsWith("Arrow") && byId("panel").contains(event.target);
  if (!(event.ctrlKey || event.metaKey || event.altKey || scrollsPanel)) keys[event.key]?.();
});

const read = data.documents.filter(({ status }) => status === "read");
byId("summary").textContent = [
  counted(data.concepts.length, "concept"),
  counted(data.relations.length, "relation"),
  ...(read.length ? [counted(read.length, "document")] : []),
].join(" · ");
