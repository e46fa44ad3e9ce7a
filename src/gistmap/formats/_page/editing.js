// The controls that correct a concept or a relation, and the list of the corrections so far.

const WORDING = {
  merge: (label, other) => ({ badge: `into ${other}`, text: `Merge “${label}” into “${other}”` }),
  rename: (label, other) => ({ badge: other, text: `Rename “${label}” to “${other}”` }),
  apart: (label, other) => ({ badge: `− ${other}`, text: `Split “${other}” off “${label}”` }),
  drop: (label) => ({ badge: "dropped", text: `Drop “${label}”` }),
  pin: (label) => ({ badge: "pinned", text: `Pin “${label}”` }),
  unlink: (label, other) => ({ badge: `not to ${other}`, text: `Unlink “${label}” and “${other}”` }),
};

/** A rule, with the label of the concept that it was made `on` and the words to show for it. */
function editOf({ label }, action, other) {
  const names = action === "apart" ? { concept: other, other: label } : { concept: label, other };
  return { action, ...names, on: label, ...WORDING[action](label, other) };
}

/** A button that makes an edit or, while it is pending, takes it back. */
function toggle(name, edit, { corrections, correct, undo }) {
  const made = corrections.pending.find(({ text }) => text === edit.text);
  const node = button(name, () => (made ? undo(made) : correct(edit)));
  return Object.assign(node, { ariaPressed: Boolean(made), name: edit.text, title: edit.text });
}

function aliasRow(alias, concept, app) {
  const edit = editOf(concept, "apart", alias);
  const splits = keyOf(alias) !== keyOf(concept.label); // Two spellings cannot be parted.
  return element("div.row", element("span", alias), splits && toggle("Split off", edit, app));
}

function form(field, ariaLabel, name, submit) {
  Object.assign(field, { ariaLabel, name: ariaLabel, required: true });
  const node = element("form.row", field, Object.assign(element("button", name), { name }));
  node.onsubmit = (event) => {
    event.preventDefault();
    if (field.value.trim()) submit(field.value.trim());
  };
  return node;
}

function editor(concept, app) {
  const { correct, picture } = app;
  const edit = (action, other) => editOf(concept, action, other);
  const others = picture.concepts
    .filter((other) => keyOf(other.label) !== keyOf(concept.label))
    .sort((a, b) => a.label.localeCompare(b.label));
  const rename = (label) => {
    const namesake = others.find((other) => keyOf(other.label) === keyOf(label));
    correct(namesake ? edit("merge", namesake.label) : edit("rename", label));
  };
  const input = Object.assign(element("input"), { placeholder: "New label", autocomplete: "off" });
  const options = others.map(({ label }, index) => new Option(label, index));
  const select = element("select", new Option("Merge into…", ""), options);
  return [
    element("h3", "Correct"),
    form(input, "New label", "Rename", rename),
    form(select, "Merge into", "Merge", (index) => correct(edit("merge", others[index].label))),
    element("div.row", toggle("Pin", edit("pin"), app), toggle("Drop", edit("drop"), app)),
  ];
}

function relationEditor({ from, to }, app) {
  const edit = editOf(from, "unlink", to.label);
  return [element("h3", "Correct"), element("div.row", toggle("Unlink", edit, app))];
}

function describeCorrections({ corrections, undo, saveCorrections }) {
  const { pending, rules } = corrections;
  const earlier = rules.length - pending.length;
  const row = (edit) =>
    element("div.row", element("span", edit.text), button("Undo", () => undo(edit)));
  return [
    element("h2", "Corrections"),
    element("p.note", "They take effect when you make the map again."),
    section("Pending", pending, row, 50),
    earlier > 0 && element("p.note", `The file also keeps ${counted(earlier, "earlier rule")}.`),
    element("h3", "To apply them"),
    element("div.row", button("Download corrections.csv", saveCorrections, "primary")),
    element("p", "Then run your command again, and add:"),
    element("pre", "--corrections corrections.csv"),
  ];
}
