// Pan and zoom, by moving an SVG's viewBox.

const DRAG_THRESHOLD = 4; // pixels; anything shorter is a click

class Viewport {
  #svg;
  #home;
  #view;
  #pointers = new Map();
  #travelled = 0;

  constructor(svg) {
    const { x, y, width, height } = svg.viewBox.baseVal;
    this.#svg = svg;
    this.#home = this.#view = { x, y, width, height };
    svg.removeAttribute("style");
    svg.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.#press(event));
    addEventListener("pointermove", (event) => this.#move(event));
    addEventListener("pointerup", (event) => this.#release(event));
    addEventListener("pointercancel", (event) => this.#release(event));
    // The click that ends a drag selects nothing.
    svg.addEventListener("click", (event) => this.#dragged && event.stopPropagation(), true);
  }

  fit() {
    this.#show(this.#home);
  }

  /** Move the picture by so many screen pixels. */
  pan(dx, dy) {
    const scale = this.#svg.getScreenCTM().a;
    this.#show({ ...this.#view, x: this.#view.x - dx / scale, y: this.#view.y - dy / scale });
  }

  /** Magnify by `factor`, holding one point of the screen still. */
  zoom(factor, about = middleOf(this.#svg)) {
    const { x, y, width, height } = this.#view;
    const newWidth = Math.min(Math.max(width / factor, 120), this.#home.width * 3);
    const ratio = newWidth / width;
    const still = DOMPoint.fromPoint(about).matrixTransform(this.#svg.getScreenCTM().inverse());
    this.#show({
      x: still.x - (still.x - x) * ratio,
      y: still.y - (still.y - y) * ratio,
      width: newWidth,
      height: height * ratio,
    });
  }

  /** Bring an element to the middle if it is out of sight. */
  reveal(element) {
    const { left, right, top, bottom } = this.#svg.getBoundingClientRect();
    const { x, y } = middleOf(element);
    if (x > left && x < right && y > top && y < bottom) return;
    this.pan((left + right) / 2 - x, (top + bottom) / 2 - y);
  }

  get #dragged() {
    return this.#travelled > DRAG_THRESHOLD;
  }

  #show(view) {
    this.#view = view;
    this.#svg.setAttribute("viewBox", `${view.x} ${view.y} ${view.width} ${view.height}`);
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
    this.#pointers.set(event.pointerId, to);
    this.#travelled += distance(from, to);
    this.#svg.parentElement.classList.toggle("dragging", this.#dragged);
    const otherFinger = [...this.#pointers.values()].find((point) => point !== to);
    if (!otherFinger) this.pan(to.x - from.x, to.y - from.y);
    else this.zoom((distance(to, otherFinger) + 1) / (distance(from, otherFinger) + 1), otherFinger);
  }

  #release(event) {
    this.#pointers.delete(event.pointerId);
    this.#svg.parentElement.classList.remove("dragging");
    setTimeout(() => (this.#travelled = 0)); // after the click that follows
  }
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
