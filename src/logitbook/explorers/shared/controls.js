// Native controls. Each returns its element, and a `show(state)` that brings it up to date.
import { html, write } from "logitbook/explorers/shared/dom.js";
import { plain, roundStep, tidy } from "logitbook/explorers/shared/format.js";
import { argmin, clamp } from "logitbook/explorers/shared/maths.js";

/** A box to type a number in. What is no number is put back, and the rest is kept in `bounds`. */
export function numberBox({ name, get, set, bounds, whole }) {
  const element = html("input", { type: "number", step: whole ? 1 : "any", "aria-label": name });
  let shown;
  element.addEventListener("change", () => {
    const typed = element.valueAsNumber;
    element.value = shown;
    if (Number.isFinite(typed)) set(clamp(whole ? Math.round(typed) : typed, bounds()));
  });
  const show = (state) => {
    if (shown !== get(state)) element.value = shown = get(state);
  };
  return { element, show };
}

/**
 * A slider over `limits`, or over a list of `stops`, and a box for the exact value.
 * The box accepts anything in `bounds`, which may reach further than the slider does.
 */
export function slider({ label, name = label, limits, stops, step, bounds, whole, get, set }) {
  const ends = () => stops ? [stops[0], stops.at(-1)] : limits.call ? limits() : limits;
  step ??= stops || whole ? 1 : roundStep(limits[1] - limits[0], 250);
  const range = html("input", { type: "range", step, "aria-label": name });
  range.addEventListener("input", () => set(stops?.[range.value] ?? range.valueAsNumber));
  const box = numberBox({
    name: `${name}, exact value`,
    get,
    set,
    whole,
    bounds: () => bounds ?? ends(),
  });
  return {
    element: html("div", { class: "lb-slider" }, html("span", {}, label), range, box.element),
    show(state) {
      const value = get(state), [low, high] = stops ? [0, stops.length - 1] : ends();
      const min = tidy(Math.ceil(tidy(low / step)) * step);
      const max = tidy(Math.floor(tidy(high / step)) * step);
      if (range.min !== `${min}` || range.max !== `${max}`) Object.assign(range, { min, max });
      range.value = stops ? argmin(stops.map((stop) => Math.abs(stop - value))) : value;
      range.setAttribute("aria-valuetext", plain(value));
      range.style.setProperty("--filled", (range.value - min) / (max - min || 1));
      box.show(state);
    },
  };
}

/** `label` may depend on the state. A button that is not `enabled` keeps the keyboard's focus. */
export function button(label, press, { enabled = () => true, pressed } = {}) {
  const element = html("button", { type: "button" });
  element.addEventListener("click", () => element.ariaDisabled === "true" || press());
  return {
    element,
    show(state) {
      write(element, label.call ? label(state) : label);
      element.setAttribute("aria-disabled", !enabled(state));
      if (pressed) element.setAttribute("aria-pressed", pressed(state));
    },
  };
}

export function row(...controls) {
  return {
    element: html("div", { class: "lb-buttons" }, ...controls.map(({ element }) => element)),
    show: (state) => controls.forEach((control) => control.show(state)),
  };
}

/** A table whose first row and first column are headings. */
export function table(name, [head, ...rows]) {
  const line = (cells) => html("tr", {}, ...cells);
  const top = head.map((text) => text ? html("th", { scope: "col" }, text) : html("td"));
  const body = rows.map(([title, ...cells]) =>
    line([html("th", { scope: "row" }, title), ...cells.map((cell) => html("td", {}, cell))])
  );
  return html(
    "table",
    { "aria-label": name },
    html("thead", {}, line(top)),
    html("tbody", {}, ...body),
  );
}

/** A confusion matrix, with TP at the top left as in lesson 4. `content(key)` fills a cell. */
export function matrix(content) {
  const cell = (key) =>
    html("div", { class: `lb-count lb-${key}` }, html("span", {}, key.toUpperCase()), content(key));
  const element = table("Confusion matrix", [
    ["", "predicted 1", "predicted 0"],
    ["actual 1", cell("tp"), cell("fn")],
    ["actual 0", cell("fp"), cell("tn")],
  ]);
  element.classList.add("lb-matrix");
  return element;
}
