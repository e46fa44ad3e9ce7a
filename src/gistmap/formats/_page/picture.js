// One size of the map: its SVG joined to its data. The SVG's groups come in the data's order.

class Picture {
  /** `open` is called with the concept or relation that the reader picks. */
  constructor({ concepts, relations }, svg, open) {
    this.svg = svg;
    this.markup = new XMLSerializer().serializeToString(svg); // for saving, before we touch it
    this.width = Number(svg.getAttribute("width"));
    this.height = Number(svg.getAttribute("height"));

    const [boxes, arrows] = [".concept", ".relation"].map((kind) => svg.querySelectorAll(kind));
    this.concepts = concepts.map((item, i) => ({ ...item, node: boxes[i], relations: [] }));
    const ends = new Map(this.concepts.map((concept) => [concept.id, concept]));
    this.relations = relations.map((item, i) => {
      return { ...item, node: arrows[i], from: ends.get(item.source), to: ends.get(item.target) };
    });

    svg.removeAttribute("style");
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", "Concept map. The Outline button gives it as text.");
    svg.append(...arrows); // so that Tab meets the concepts first
    for (const concept of this.concepts) {
      const { node, label } = concept;
      node.style.setProperty("--tint", node.querySelector("rect").getAttribute("fill"));
      makeButton(node, label, () => open(concept));
    }
    for (const relation of this.relations) {
      const { node, from, label, to, contrary } = relation;
      for (const concept of new Set([from, to])) concept.relations.push(relation);
      node.classList.toggle("disputed", contrary.length > 0);
      makeButton(node, `${from.label} ${label} ${to.label}`, () => open(relation));
      // A line is too thin to hit, so a wide, invisible copy takes its clicks.
      const reach = node.querySelector("path").cloneNode();
      reach.classList.add("reach");
      reach.onclick = node.onclick;
      svg.querySelector(".paper").after(reach);
    }
  }

  /** Dim everything but these concepts and relations; with none, dim nothing. */
  light(items) {
    for (const item of [...this.concepts, ...this.relations]) {
      item.node.classList.toggle("lit", items.includes(item));
    }
  }

  /** Show pending edits. `editsOf` gives those of a concept. */
  annotate(editsOf) {
    for (const badge of this.svg.querySelectorAll(".badge")) badge.remove();
    for (const concept of this.concepts) {
      const edits = editsOf(concept);
      const has = (wanted) => edits.some(({ action }) => action === wanted);
      concept.node.classList.toggle("leaving", has("drop") || has("merge"));
      concept.node.classList.toggle("renamed", has("rename"));
      if (edits.length) this.#badge(concept.node, edits.map(({ badge }) => badge).join(" · "));
    }
    for (const { node, from, to } of this.relations) {
      const edits = [...editsOf(from), ...editsOf(to)];
      node.classList.toggle("leaving", edits.some(({ action }) => action === "drop"));
    }
  }

  #badge(node, text) {
    const { x, y, width } = node.querySelector("rect");
    const badge = document.createElementNS(this.svg.namespaceURI, "text");
    badge.setAttribute("class", "badge");
    badge.setAttribute("x", x.baseVal.value + width.baseVal.value / 2);
    badge.setAttribute("y", y.baseVal.value - 6);
    badge.textContent = text;
    this.svg.append(badge);
  }
}

function makeButton(node, name, action) {
  node.setAttribute("tabindex", "0");
  node.setAttribute("role", "button");
  node.setAttribute("aria-label", name);
  node.onclick = (event) => {
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  node.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") node.onclick(event);
  };
}
