// The corrections: rules of { action, concept, other }, kept free of contradictions.

// To gistmap "naps" and "Nap" are one phrase, so it gives us the key of every label that it knows.
const KEYS = new Map(JSON.parse(byId("keys").textContent));
const keyOf = (label) => KEYS.get(label.toLowerCase()) ?? label.toLowerCase();

class Corrections {
  #earlier;
  #edits = [];

  /** `rows` are the rules that the map was made with. */
  constructor(rows) {
    this.#earlier = rows.map(([action, concept, other]) => ({ action, concept, other }));
    this.#settle();
  }

  add(edit) {
    this.#edits.push(edit);
    this.#settle();
  }

  /** Take an edit back, which restores whatever it replaced. */
  undo(edit = this.#edits.at(-1)) {
    this.#edits = this.#edits.filter((other) => other !== edit);
    this.#settle();
  }

  /** The byte order mark tells spreadsheets that this is UTF-8. */
  toCsv() {
    const rows = this.rules.map(({ action, concept, other }) => [action, concept, other ?? ""]);
    const lines = [["action", "concept", "other"], ...rows].map((row) => row.map(cell).join(","));
    return `\ufeff${lines.join("\r\n")}\r\n`;
  }

  #settle() {
    this.rules = this.#edits.reduce(withRule, this.#earlier);
    this.pending = this.#edits.filter((edit) => this.rules.includes(edit));
  }
}

/** The rules with one more. Wherever they cannot all hold, the newer ones stay. */
function withRule(rules, added) {
  const related = relatedTo(added, rules);
  const kept = [added];
  for (const rule of related.toReversed()) if (consistent([...kept, rule])) kept.push(rule);
  return [...rules.filter((rule) => kept.includes(rule) || !related.includes(rule)), added];
}

function namesIn({ concept, other }) {
  return (other ? [concept, other] : [concept]).map(keyOf);
}

/** The rules that a chain of shared names joins to this one. No others can contradict it. */
function relatedTo(rule, rules) {
  const names = new Set(namesIn(rule));
  for (;;) {
    const known = names.size;
    const related = rules.filter((other) => namesIn(other).some((name) => names.has(name)));
    for (const name of related.flatMap(namesIn)) names.add(name);
    if (names.size === known) return related;
  }
}

function consistent(rules) {
  const all = (wanted) => rules.filter(({ action }) => action === wanted).map(namesIn);
  const distinct = (items) => new Set(items).size === items.length;
  const fates = ["merge", "rename", "drop"].flatMap(all).map(([name]) => name);
  const repeatable = ["pin", "apart", "unlink"].flatMap((action) =>
    all(action).map((names) => JSON.stringify([action, ...names.sort()])),
  );
  if (!distinct(fates) || !distinct(repeatable)) return false;

  const into = new Map();
  const result = (name) => (into.has(name) ? result(into.get(name)) : name);
  for (const [name, other] of all("merge")) {
    if (result(other) === name) return false; // a circle
    into.set(name, other);
  }
  // A new label is one more name of its concept.
  for (const [name, other] of all("rename")) if (result(other) !== name) into.set(name, other);
  const dropped = new Set(all("drop").map(([name]) => result(name)));
  return (
    all("apart").every(([name, other]) => result(name) !== result(other)) &&
    all("pin").every(([name]) => !dropped.has(result(name)))
  );
}

/** A leading apostrophe keeps a spreadsheet from running a label as a formula. */
function cell(text) {
  const safe = /^[=+\-@]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
