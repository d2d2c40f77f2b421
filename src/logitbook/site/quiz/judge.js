// Read a typed answer as questions/parts/reading.py does, and look it up in the rules that Python
// exported. tests/typed_answers.json holds the two readers equal.

const LONGEST = 100, UNDEFINED = "undefined";
const DECIMAL = "[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?";
const NUMBER = new RegExp(`^(${DECIMAL})(?: ?/ ?(${DECIMAL})| ?(%))?$`);
const THOUSANDS = /^[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}$/;

// Each reader returns { value }, or { reason } if it cannot read the text.
function readNumber(text, whole) {
  if ([UNDEFINED, "not defined", "nan"].includes(text) && !whole) return { value: UNDEFINED };
  const [found, first, second, percent] = text.match(NUMBER) ?? [];
  if (!found || (whole && percent)) return { reason: "form" };
  const terms = [first, second].filter(Boolean);
  if ((whole || second) && terms.some((t) => THOUSANDS.test(t))) return { reason: "ambiguous" };
  const [top, bottom = percent ? 100 : 1] = terms.map((term) => Number(term.replace(",", ".")));
  if (top === 0 && bottom === 0 && !whole) return { value: UNDEFINED };
  const value = top / bottom;
  if (!Number.isFinite(value)) return { reason: "form" };
  return whole && !Number.isInteger(value) ? { reason: "not-whole" } : { value };
}

function read(part, typed) {
  if (typed.length > LONGEST) return { reason: "form" };
  const text = typed.toLowerCase().replaceAll("−", "-").trim().replace(/\s+/g, " ");
  if (["", "...", "…"].includes(text)) return { reason: "blank" };
  // Choices come from tick boxes, so they are always labels with spaces between.
  return part.options ? { value: text.split(" ") } : readNumber(text, part.whole);
}

function matches(rule, value) {
  if (Array.isArray(value)) {
    const ticked = (label) => value.includes(label);
    return value.length >= rule.at_least && rule.picked.every(ticked) && !rule.omitted.some(ticked);
  }
  if (value === UNDEFINED) return rule.undefined;
  return (rule.low ?? value) <= value && value <= (rule.high ?? value);
}

/** The place, in the exercise's list of results, of the result for this answer. */
export function judge(part, typed) {
  const { value, reason } = read(part, typed);
  return reason ? part.unread[reason] : part.rules.find((rule) => matches(rule, value)).result;
}
