// The page's state, and the controls that change it.

const data = JSON.parse(byId("data").textContent);
const svgs = [byId("map").firstElementChild, ...byId("alternatives").content.children];
const pictures = [data, ...data.alternatives].map(
  (map, i) => new Picture(map, document.adoptNode(svgs[i]), open),
);
const viewport = new Viewport(byId("map"));
const corrections = new Corrections(data.settings.corrections ?? []);

/** What the panel's views may read and do. */
const app = {
  picture: pictures[0],
  pictures: pictures.toSorted((a, b) => a.concepts.length - b.concepts.length),
  documents: new Map(data.documents.map((item) => [item.id, item])),
  corrections,
  open,
  correct(edit) {
    corrections.add(edit);
    refresh();
  },
  undo(edit) {
    corrections.undo(edit);
    refresh();
  },
  saveCorrections() {
    saved = corrections.toCsv();
    download("corrections.csv", new Blob([saved], { type: "text/csv" }));
  },
};

let view = null; // builds the panel's content
let opener = null; // gets the focus back when the panel closes
let saved = corrections.toCsv();

function showPanel(describe, lit = [], { focus = true } = {}) {
  const panel = byId("panel");
  if (!panel.contains(document.activeElement)) opener = document.activeElement;
  view = describe;
  app.picture.light(lit);
  panel.hidden = !view;
  byId("details").replaceChildren(element("div", view?.()));
  panel.scrollTop = 0;
  if (view && focus) panel.focus();
}

function closePanel() {
  if (byId("panel").contains(document.activeElement)) opener?.focus({ preventScroll: true });
  byId("search").value = "";
  showPanel(null);
}

/** Select a concept or a relation, of any size of the map. */
function open(item) {
  const home = pictures.find(({ svg }) => svg.contains(item.node));
  if (home !== app.picture) showPicture(home);
  const lit = (item.relations ?? [item]).flatMap((link) => [link, link.from, link.to]);
  const describe = item.relations ? describeConcept : describeRelation;
  showPanel(() => describe(item, app), [item, ...lit]);
  viewport.reveal(item.node);
}

function find() {
  const query = byId("search").value.trim();
  if (!query) return showPanel(null);
  const found = search(app.picture, query);
  const lit = [...found.concepts, ...found.relations];
  showPanel(() => describeSearch(query, found, app), lit, { focus: false });
  if (lit.length) viewport.reveal(lit[0].node);
}

/** After an edit: mark the picture and rebuild the panel, keeping the reader's place in it. */
function refresh() {
  const { pending } = corrections;
  app.picture.annotate(({ label }) => pending.filter(({ on }) => on === label));
  byId("pending").hidden = !pending.length;
  byId("show-corrections").textContent = `Apply ${counted(pending.length, "correction")}`;
  if (!view) return;
  const focused = document.activeElement;
  byId("details").replaceChildren(element("div", view()));
  if (!focused.isConnected) (document.getElementsByName(focused.name)[0] ?? byId("panel")).focus();
}

function showPicture(picture) {
  closePanel();
  app.picture = picture;
  viewport.show(picture);
  const { concepts, relations } = picture;
  const read = data.documents.filter(({ status }) => status === "read").length;
  const skipped = data.documents.filter(({ status }) => status === "skipped").length;
  const facts = [
    counted(concepts.length, "concept"),
    counted(relations.length, "relation"),
    read && counted(read, "document"),
    skipped && `${skipped.toLocaleString("en")} skipped`,
  ];
  byId("summary").textContent = facts.filter(Boolean).join(" · ");
  byId("outline").replaceChildren(...outline(picture, open));
  byId("key-implied").hidden = !relations.some(({ implied }) => implied);
  byId("key-disputed").hidden = !relations.some(({ contrary }) => contrary.length);
  app.pictures.forEach((other, i) => (byId("sizes").children[i].ariaPressed = other === picture));
  refresh();
}

function sizeButton(picture) {
  const count = picture.concepts.length;
  const title = `Show ${counted(count, "concept")}`;
  const node = button(String(count), () => showPicture(picture));
  return Object.assign(node, { title, ariaLabel: title });
}

const actions = {
  "zoom-in": () => viewport.zoom(1.3),
  "zoom-out": () => viewport.zoom(1 / 1.3),
  fit: () => viewport.fit(),
  close: closePanel,
  map: closePanel,
  undo: () => app.undo(),
  "show-files": () => showPanel(() => describeFiles(data.documents)),
  "show-saving": () => showPanel(() => describeSaving(app.picture)),
  "show-corrections": () => showPanel(() => describeCorrections(app)),
  "show-outline": () => {
    byId("outline").hidden = !byId("outline").hidden;
    byId("show-outline").ariaPressed = !byId("outline").hidden;
  },
};
const keys = {
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  0: actions.fit,
  "/": () => byId("search").focus(),
  ArrowLeft: () => viewport.pan(60, 0),
  ArrowRight: () => viewport.pan(-60, 0),
  ArrowUp: () => viewport.pan(0, 60),
  ArrowDown: () => viewport.pan(0, -60),
};

function pressKey(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (key === "Escape") return closePanel();
  if (target.matches("input, select") || altKey) return;
  const reading = byId("panel").contains(target) || !byId("outline").hidden;
  if (reading && key.startsWith("Arrow")) return;
  const action = ctrlKey || metaKey ? key === "z" && actions.undo : keys[key];
  if (!action) return;
  event.preventDefault();
  action();
}

for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
addEventListener("keydown", pressKey);
addEventListener("beforeunload", (event) => {
  if (corrections.toCsv() !== saved) event.preventDefault();
});
byId("map").addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target.matches("g")) viewport.reveal(target);
});
byId("search").addEventListener("input", find);
byId("search").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.value.trim()) return;
  event.preventDefault();
  find();
  byId("details").querySelector("li button")?.click();
});

byId("sizes").append(...app.pictures.map(sizeButton));
byId("sizes").hidden = pictures.length === 1;
byId("show-files").hidden = !data.documents.length;
showPicture(app.picture);
