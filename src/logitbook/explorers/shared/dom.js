// Make elements. Strings among the children become text, never markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Change an element's text only if it differs, so that a screen reader does not repeat it. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The outline of class 0's circle, class 1's triangle or class 2's square, centred on (x, y). */
export function marker(label, x, y, r) {
  const d = (times) => (times * r).toFixed(1), at = `M${x.toFixed(1)} ${y.toFixed(1)}`;
  if (label === 1) return `${at}m0 ${d(-1.35)}l${d(1.2)} ${d(2.15)}h${d(-2.4)}z`;
  if (label === 2) return `${at}m${d(-0.9)} ${d(-0.9)}h${d(1.8)}v${d(1.8)}h${d(-1.8)}z`;
  const half = (way) => `a${r} ${r} 0 1 0 ${way * 2 * r} 0`;
  return `${at}m${-r} 0${half(1)}${half(-1)}z`;
}
