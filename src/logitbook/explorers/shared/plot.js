// One panel of SVG. It is drawn at its size on the screen, so text is as large on a phone.
import { html, marker, patch, svg } from "logitbook/explorers/shared/dom.js";
import { listenForDrags } from "logitbook/explorers/shared/drag.js";
import { brief, roundStep, tidy } from "logitbook/explorers/shared/format.js";
import { clamp } from "logitbook/explorers/shared/maths.js";

const LETTER = 7.4; // a digit's width in pixels, at most

function ticks([low, high], parts, least = 0) {
  const step = Math.max(least, roundStep(high - low, Math.max(2, parts))), found = [];
  for (let k = Math.ceil(low / step - 1e-9); k <= high / step + 1e-9; k++) {
    found.push([k * step, brief(tidy(k * step), 9)]);
  }
  return found;
}

export class Plot {
  constructor(title, description) {
    this.title = html("div", { class: "lb-title" }, title);
    this.svg = svg("svg", { role: "img", "aria-label": description });
    this.canvas = html("div", { class: "lb-canvas" }, this.svg);
    this.element = html("div", { class: "lb-panel" }, this.title, this.canvas);
    this.handles = [];
    listenForDrags(this);
  }

  measure() {
    this.width = this.canvas.clientWidth || 300;
    this.height = this.canvas.clientHeight || 200;
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
    this.memory = new Map();
  }

  /** What `make` returns, worked out once for each key and each size of the panel. */
  once(key, make) {
    if (!this.memory.has(key)) this.memory.set(key, make());
    return this.memory.get(key);
  }

  /** Wipe the panel, to draw on it in pixels. */
  clear() {
    this.handles = [];
    this.layer = this.top = svg("g");
    this.draft = svg("svg", {}, this.top);
  }

  /** Put what has been drawn on the screen. */
  show() {
    patch(this.svg, this.draft);
  }

  /** Wipe the panel and draw axes. Ticks are [value, text]; `pad` is in pixels, inside the box. */
  axes({ x, y, xLabel, yLabel, xTicks, yTicks, xStep, square, pad = 0, left = 0 }) {
    this.clear();
    const below = xLabel ? 37 : 20;
    let height = this.height - 7 - below;
    yTicks ??= ticks(y, height / 36);
    left = Math.max(left, 25 + LETTER * Math.max(...yTicks.map(([, text]) => text.length)));
    let width = this.width - left - 12;
    if (square) {
      left += Math.max(0, width - height) / 2;
      width = height = Math.min(width, height);
    }
    const widest = Math.max(...ticks(x, 5).map(([, text]) => text.length));
    xTicks ??= ticks(x, width / (square ? 36 : 18 + LETTER * Math.max(widest, 3)), xStep);
    const top = 7, bottom = top + height, right = left + width;
    this.#fit(x, y, { left, top, right, bottom, width, height }, pad);

    const upright = xTicks.map(([v]) => `M${this.px(v)} ${top}V${bottom + 4}`);
    const level = yTicks.map(([v]) => `M${left - 4} ${this.py(v)}H${right}`);
    this.path([...upright, ...level].join(""), "grid");
    this.path(`M${left} ${top}V${bottom}H${right}`, "axis");
    for (const [v, text] of xTicks) this.text(this.px(v), bottom + 17, text, "tick");
    for (const [v, text] of yTicks) this.text(left - 7, this.py(v) + 4, text, "tick end");
    if (xLabel) this.text(left + width / 2, bottom + 33, xLabel);
    const margin = left - 14 - LETTER * Math.max(...yTicks.map(([, text]) => text.length));
    this.text(0, 0, yLabel).setAttribute(
      "transform",
      `translate(${margin} ${top + height / 2}) rotate(-90)`,
    );
    this.#addLayers();
  }

  /** Wipe the panel and draw a bare frame, for a small copy of a panel that has its axes. */
  thumbnail(x, y) {
    this.clear();
    const width = this.width - 2, height = this.height - 2;
    this.#fit(x, y, { left: 1, top: 1, right: width + 1, bottom: height + 1, width, height }, 0);
    this.path(`M1 1h${width}v${height}H1z`, "grid");
    this.#addLayers();
  }

  #fit(x, y, box, pad) {
    const along = ([low, high], from, to) => (value) =>
      Math.max(-1e6, Math.min(1e6, from + (value - low) / (high - low) * (to - from)));
    Object.assign(this, { x, y, box });
    this.px = along(x, box.left + pad, box.right - pad);
    this.py = along(y, box.bottom - pad, box.top + pad);
  }

  /** An inner svg clips what is drawn in it. Markers, labels and handles go above, unclipped. */
  #addLayers() {
    const { left, top, width, height } = this.box;
    const viewBox = `${left} ${top} ${width} ${height}`;
    this.layer = svg("svg", { x: left, y: top, width, height, viewBox });
    this.draft.append(this.layer, this.top = svg("g"));
  }

  // These two take pixels.

  path(d, style, layer = this.layer) {
    return layer.appendChild(svg("path", { d, class: style }));
  }

  text(x, y, text, style = "") {
    return this.top.appendChild(svg("text", { x, y, class: style }, text));
  }

  // The rest take the units of the axes.

  trace(points) {
    const pixel = ([x, y]) =>
      `${Math.round(this.px(x) * 10) / 10} ${Math.round(this.py(y) * 10) / 10}`;
    return points.length ? "M" + points.map(pixel).join("L") : "";
  }

  line(points, style) {
    this.path(this.trace(points), style);
  }

  /** A line from left to right. Of the points in one column of pixels, only the extremes count. */
  series(points, style) {
    const columns = [];
    let last, column;
    for (const point of points) {
      const pixel = Math.round(this.px(point[0]));
      if (pixel !== last) columns.push(column = [point, point, point, point]);
      else {
        if (point[1] < column[1][1]) column[1] = point;
        if (point[1] > column[2][1]) column[2] = point;
        column[3] = point;
      }
      last = pixel;
    }
    const inOrder = (column) => [...new Set(column)].sort((a, b) => a[0] - b[0]);
    this.line(columns.flatMap(inOrder), style);
  }

  /** The points, less those that fall on the same pixel as the one before. */
  thinned(points) {
    const pixels = points.map(([x, y]) => `${Math.round(this.px(x))} ${Math.round(this.py(y))}`);
    return points.filter((_, i) => pixels[i] !== pixels[i - 1]);
  }

  cross(point) {
    this.path(`${this.trace([point])}m-4.5 -4.5l9 9m0 -9l-9 9`, "cross", this.top);
  }

  upright(x, style) {
    this.path(`M${this.px(x)} ${this.box.top}V${this.box.bottom}`, style);
  }

  level(y, style) {
    this.path(`M${this.box.left} ${this.py(y)}H${this.box.right}`, style);
  }

  holds([x, y]) {
    return x >= this.x[0] && x <= this.x[1] && y >= this.y[0] && y <= this.y[1];
  }

  /** Markers of one shape: 0 a circle, 1 a triangle, 2 a square. */
  marks(points, shape, style, r) {
    const at = marker(shape, r), outline = ([x, y]) => at(this.px(x), this.py(y));
    this.path(points.filter((point) => this.holds(point)).map(outline).join(""), style, this.top);
  }

  /** Examples in their classes' markers, with a ring around each that `wrong` is true for. */
  examples(points, y, wrong = [], r = points.length > 80 ? 3.5 : 4.5) {
    for (const label of [0, 1, 2]) {
      this.marks(points.filter((_, i) => y[i] === label), label, `mark c${label}`, r);
    }
    this.marks(points.filter((_, i) => wrong[i]), 0, "ring", r + 4);
  }

  /** Words beside a point, moved as far as it takes to keep them in the box. */
  label([x, y], text, style = "", [dx, dy] = [10, -9]) {
    const { left, right, top, bottom } = this.box, width = LETTER * text.length;
    const from = clamp(this.px(x) + (dx < 0 ? dx - width : dx), [left + 3, right - width]);
    const row = clamp(this.py(y) + dy, [top + 12, bottom - 5]);
    this.text(from, row, text, `halo start ${style}`);
  }

  /** Words in the middle of a panel that has nothing to show. */
  explain(...lines) {
    const { left, top, width, height } = this.box, first = top + height / 2 - 8 * lines.length + 12;
    lines.forEach((line, i) => this.text(left + width / 2, first + 16 * i, line, "halo"));
  }

  /**
   * A knob to drag, held at the edge if it lies beyond. `move` gets the pointer's place, rounded
   * as a slider would round it, and then unrounded. A click elsewhere sends the `main` knob there.
   * An `upright` one can be taken at any height.
   */
  handle([x, y], move, { main = true, style = "knob", grab, upright } = {}) {
    const at = [clamp(x, this.x), clamp(y, this.y)];
    this.handles.push({ x: this.px(at[0]), y: this.py(at[1]), move, main, grab, upright });
    if (!style) return;
    this.marks([at], 0, style === "knob" ? "glow" : style, 13);
    if (style === "knob") this.marks([at], 0, this.holds([x, y]) ? "knob" : "knob beyond", 6);
  }
}
