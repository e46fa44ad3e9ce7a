// Pan and zoom, by moving an SVG's viewBox. A scale is screen pixels to one unit of the picture.

const DRAG_THRESHOLD = 4; // pixels; anything shorter is a click
const FOOT = 44; // pixels that a fitted picture leaves to the legend and the buttons
const READABLE = 0.75;
const LARGEST_FIT = 1.4;
const NARROW = matchMedia("(max-width: 760px)");

class Viewport {
  #frame;
  #picture;
  #chosen = null; // the centre and scale, or null while the picture follows the frame's size
  #pointers = new Map();
  #travelled = 0;

  constructor(frame) {
    this.#frame = frame;
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    // The click that ends a drag selects nothing.
    frame.addEventListener("click", (event) => this.#dragged && event.stopPropagation(), true);
    new ResizeObserver(() => this.#draw()).observe(frame);
    addEventListener("beforeprint", () => this.#draw(true));
    addEventListener("afterprint", () => this.#draw());
  }

  /** Show all of a picture or, if a phone would make that unreadable, its first concept. */
  show(picture) {
    this.#picture = picture;
    this.#frame.replaceChildren(picture.svg);
    this.fit();
    if (NARROW.matches && this.#view.scale < 0.8 * READABLE && picture.concepts.length) {
      const { x, y } = centreOf(picture.concepts[0].node);
      this.#look({
        x: inward(x, picture.width, this.#frame.clientWidth / READABLE),
        y: inward(y, picture.height, this.#frame.clientHeight / READABLE),
        scale: READABLE,
      });
    }
  }

  fit() {
    this.#look(null);
  }

  /** Move the picture by so many screen pixels. */
  pan(dx, dy) {
    const { x, y, scale } = this.#view;
    this.#look({ x: x - dx / scale, y: y - dy / scale, scale });
  }

  /** Magnify by `factor`, holding one point of the screen still. */
  zoom(factor, about = middleOf(this.#frame)) {
    const { x, y, scale: before } = this.#view;
    const scale = Math.min(Math.max(before * factor, this.#fitted.scale / 2), 5);
    const middle = middleOf(this.#frame);
    const shift = 1 / before - 1 / scale;
    this.#look({ x: x + (about.x - middle.x) * shift, y: y + (about.y - middle.y) * shift, scale });
  }

  /** Bring a concept's or a relation's label to the middle if any of it is out of sight. */
  reveal(node) {
    this.#draw(); // The panel may have just taken some of the frame.
    const frame = this.#frame.getBoundingClientRect();
    const { left, right, top, bottom } = node.querySelector("rect").getBoundingClientRect();
    if (left < frame.left || right > frame.right || top < frame.top || bottom > frame.bottom) {
      this.#look({ ...centreOf(node), scale: this.#view.scale });
    }
  }

  get #fitted() {
    const { width, height } = this.#picture;
    const { clientWidth, clientHeight } = this.#frame;
    const largest = Math.min(clientWidth / width, (clientHeight - FOOT) / height, LARGEST_FIT);
    const scale = Math.max(largest, 0.01);
    return { x: width / 2, y: (height + FOOT / scale) / 2, scale };
  }

  get #view() {
    return this.#chosen ?? this.#fitted;
  }

  get #dragged() {
    return this.#travelled > DRAG_THRESHOLD;
  }

  #look(view) {
    this.#chosen = view;
    this.#draw();
  }

  #draw(printing = matchMedia("print").matches) {
    const { x, y, scale } = this.#view;
    const [width, height] = [this.#frame.clientWidth / scale, this.#frame.clientHeight / scale];
    const box = printing
      ? [0, 0, this.#picture.width, this.#picture.height]
      : [x - width / 2, y - height / 2, width, height];
    this.#picture.svg.setAttribute("viewBox", box.join(" "));
  }

  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a trackpad arrives as small wheel steps with Ctrl held.
    this.zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pointOf(event));
  }

  #press(event) {
    if (event.button !== 0) return;
    this.#pointers.set(event.pointerId, pointOf(event));
    this.#travelled = 0;
  }

  #move(event) {
    const from = this.#pointers.get(event.pointerId);
    if (!from) return;
    const to = pointOf(event);
    this.#travelled += distance(from, to);
    if (!this.#dragged) return;
    this.#pointers.set(event.pointerId, to);
    this.#frame.classList.add("dragging");
    const otherFinger = [...this.#pointers.values()].find((point) => point !== to);
    if (otherFinger) {
      this.zoom((distance(to, otherFinger) + 1) / (distance(from, otherFinger) + 1), otherFinger);
    } else {
      this.pan(to.x - from.x, to.y - from.y);
    }
  }

  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#frame.classList.remove("dragging");
    setTimeout(() => (this.#travelled = 0)); // after the click that follows
  }
}

/** The centre nearest to `wanted` at which a window shows as much of a length as it can. */
function inward(wanted, length, window) {
  const half = Math.min(window, length) / 2;
  return Math.min(Math.max(wanted, half), length - half);
}

function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function centreOf(node) {
  const { x, y, width, height } = node.querySelector("rect").getBBox();
  return { x: x + width / 2, y: y + height / 2 };
}
