// Let a mouse, a pen or a finger move the handles of a plot.
import { snap } from "logitbook/explorers/shared/format.js";

export function listenForDrags(plot) {
  const place = ({ clientX, clientY }) =>
    new DOMPoint(clientX, clientY).matrixTransform(plot.svg.getScreenCTM().inverse());
  const near = (event) => {
    const { x, y } = place(event),
      far = (handle) => Math.hypot(handle.x - x, handle.upright ? 0 : handle.y - y);
    const reach = event.pointerType === "mouse" ? 15 : 26;
    return plot.handles.filter((h) => far(h) < reach).sort((a, b) => far(a) - far(b))[0];
  };
  const main = () => plot.handles.find((handle) => handle.main);
  const send = (handle, { x, y }) => {
    const undo = (pixel, to, [low, high]) =>
      low + (pixel - to(low)) / (to(high) - to(low)) * (high - low);
    const exact = [undo(x, plot.px, plot.x), undo(y, plot.py, plot.y)];
    handle?.move([snap(exact[0], plot.x), snap(exact[1], plot.y)], exact);
  };
  let held, offset, tap;
  plot.svg.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !plot.handles.length) return;
    const found = near(event), { x, y } = place(event);
    // A finger that lands on no knob is left to scroll the page.
    held = found ?? (event.pointerType === "mouse" ? main() : undefined);
    tap = !held;
    offset = found ? [found.x - x, found.y - y] : [0, 0];
    if (held) plot.svg.setPointerCapture(event.pointerId);
    if (found) found.grab?.();
    else send(held, { x, y });
  });
  plot.svg.addEventListener("touchstart", (event) => held && event.preventDefault(), {
    passive: false,
  });
  plot.svg.addEventListener("pointermove", (event) => {
    const { x, y } = place(event);
    plot.svg.style.cursor = held ? "grabbing" : near(event) ? "grab" : main() ? "crosshair" : "";
    if (held) send(held, { x: x + offset[0], y: y + offset[1] });
  });
  plot.svg.addEventListener("pointerup", (event) => {
    if (tap) send(main(), place(event));
    held = tap = undefined;
  });
  plot.svg.addEventListener("pointercancel", () => held = tap = undefined);
}
