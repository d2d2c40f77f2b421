// Numbers as a reader would write them. Null stands for a quantity that has no value.

const raised = (n) => [...String(n)].map((c) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[c] ?? "⁻").join("");
export const lowered = (digit) => "₀₁₂₃₄₅₆₇₈₉"[digit];

/** e to the power `log`, even where a float could not hold it. */
export function exponential(log) {
  if (log > -9.2 && log < 13.8) return brief(Math.exp(log), 4);
  if (Math.abs(log) > 23000) return log > 0 ? "over 10⁹⁹⁹⁹" : "under 10⁻⁹⁹⁹⁹";
  const power = Math.floor(log / Math.LN10);
  const [digits, carry] = (10 ** (log / Math.LN10 - power)).toExponential(1).split("e");
  return `${digits}×10${raised(power + Number(carry))}`;
}

/** At most this many significant digits, though a whole number keeps all of its own. */
export function brief(value, digits = 3) {
  if (value === null) return "undefined";
  const size = Math.abs(value);
  if (size >= 1e7 || (size < 1e-5 && size > 0)) {
    return (value < 0 ? "−" : "") + exponential(Math.log(size));
  }
  const rounded = size >= 10 ** digits ? Math.round(value) : tidy(value, digits);
  return plain(rounded);
}

export function fixed(value, decimals = 3) {
  if (value === null || Math.abs(value) >= 1e4) return brief(value);
  return value.toFixed(decimals).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

const GROUPED = new Intl.NumberFormat("en", { maximumSignificantDigits: 15 });
export const plain = (value) => GROUPED.format(value + 0).replace("-", "−");
export const counted = (count, noun) => `${plain(count)} ${noun}${count === 1 ? "" : "s"}`;

/** How many examples are right, from a list of whether each is wrong. */
export const tally = (wrong) => `${wrong.filter((is) => !is).length} of ${wrong.length}`;

export const whyNoOptimum = (y) =>
  `These data ${y.includes(0) && y.includes(1) ? "are separable" : "have only one class"}`;

/** The number without the dust that float arithmetic leaves, as in 0.30000000000000004. */
export const tidy = (value, digits = 12) => Number(value.toPrecision(digits));

/** The step of 1, 2 or 5 times a power of ten that cuts `span` into at most `parts`. */
export function roundStep(span, parts) {
  const power = 10 ** Math.floor(Math.log10(span / parts));
  return tidy(power * [1, 2, 5, 10].find((k) => k * power * parts >= span * (1 - 1e-9)));
}

/** The nearest value that a slider over `limits` can take. */
export function snap(value, [low, high]) {
  const step = roundStep(high - low, 250);
  return Math.min(high, Math.max(low, tidy(Math.round(value / step) * step)));
}
