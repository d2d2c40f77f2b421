import { matrix } from "logitbook/explorers/shared/controls.js";
import { html, write } from "logitbook/explorers/shared/dom.js";
import { brief, fixed, plain, roundStep } from "logitbook/explorers/shared/format.js";
import { explorer } from "logitbook/explorers/shared/frame.js";
import { argmin, range } from "logitbook/explorers/shared/maths.js";
import { auc, fractions, metric, sweep } from "logitbook/explorers/shared/metrics.js";
import { UNIT_TICKS } from "logitbook/explorers/shared/scenes.js";
import { drawScores } from "logitbook/explorers/shared/scores.js";

const PRICES = [...range(21), 25, 30, 40, 50, 75, 100];
const TRAITS = ["threshold", "fp_price", "fn_price"];

/** A threshold with few digits that gives the kth matrix. None does if it lies above 1. */
function thresholdFor(cuts, k) {
  const top = Math.min(1, cuts[k].at), below = cuts[k + 1]?.at ?? -1;
  for (let decimals = 1; decimals <= 6; decimals++) {
    const short = Math.floor(top * 10 ** decimals + 1e-9) / 10 ** decimals;
    if (short > below && short <= top) return short;
  }
  return top;
}

function describe({ tp, fp, fn, tn }, threshold, [best, lowest]) {
  const cheapest = `The lowest total price, ${brief(lowest, 6)}, is at a threshold of ${
    brief(best, 6)
  }.`;
  if (!(tp + fn)) return "There are no positives, so recall is 0/0, and neither curve exists.";
  if (!(fp + tn)) return "There are no negatives, so FPR is 0/0, and there is no ROC curve.";
  if (!(tp + fp)) return `Nothing is predicted 1, so precision is 0/0. ${cheapest}`;
  if (!(fn + tn)) {
    return `Everything is predicted 1, so precision equals the prevalence. ${cheapest}`;
  }
  if (threshold === 1) return `A score of exactly 1 still reaches this threshold. ${cheapest}`;
  return cheapest;
}

export default explorer("threshold", "One threshold drives it all", TRAITS, (ui, data) => {
  const { scores, y } = data, cuts = sweep(scores, y), area = auc(cuts);
  const first = cuts[1].at === 1 ? 1 : 0; // no threshold lies above a score of 1
  const strip = ui.plot(
    "a",
    "On or right of the line is predicted 1",
    "The scores, cut by the threshold",
  );
  const roc = ui.plot("b", "ROC curve", "Recall against FPR, with this threshold's place");
  const pr = ui.plot(
    "c",
    "Precision–recall",
    "Precision against recall, with this threshold's place",
  );
  const bill = ui.plot("d", "Price of the mistakes", "The total price at every threshold");
  ui.key(data.names, ["cross", "cheapest"], ["knob", "drag me"]);
  const cells = {};
  ui.place("e", matrix((cell) => cells[cell] = html("b")));
  ui.slider({ label: "threshold", trait: "threshold", limits: [0, 1], step: 0.01 });
  for (const trait of TRAITS.slice(1)) {
    ui.slider({
      label: `${trait.slice(0, 2).toUpperCase()} price`,
      trait,
      stops: PRICES,
      bounds: [0, 1e9],
    });
  }
  const pricesAt = ({ fp_price, fn_price }) =>
    cuts.map((cut) => cut.fp * fp_price + cut.fn * fn_price);
  const cheapest = (prices) => first + argmin(prices.slice(first));
  const choose = (k) => ui.set({ threshold: thresholdFor(cuts, k) });
  ui.buttons(["Cheapest threshold", () => choose(cheapest(pricesAt(ui.state)))]);
  const slide = ([threshold]) => ui.set({ threshold });

  /** The curve of one metric against another, with a knob that slides along it. */
  function curve(plot, xLabel, yLabel, k) {
    plot.axes({
      x: [0, 1],
      y: [0, 1],
      xLabel,
      yLabel,
      xTicks: UNIT_TICKS,
      yTicks: UNIT_TICKS,
      pad: 7,
      square: true,
    });
    const points = plot.once(
      "points",
      () => cuts.map((cut) => [metric(xLabel, cut), metric(yLabel, cut)]),
    );
    const exists = (point) => !point.includes(null);
    if (!points.some(exists)) return plot.explain("No curve:", "a class is missing");
    const d = plot.once("curve", () => plot.trace(plot.thinned(points.filter(exists))));
    const prevalence = metric("precision", cuts.at(-1));
    if (plot === roc) plot.path(`${d}V${plot.py(0)}z`, "wash");
    plot.line(plot === roc ? [[0, 0], [1, 1]] : [[0, prevalence], [1, prevalence]], "guide");
    plot.path(d, "curve");
    const nearest = (_, [u, v]) =>
      choose(
        argmin(
          points.map((p, j) => j >= first && exists(p) ? Math.hypot(p[0] - u, p[1] - v) : Infinity),
        ),
      );
    if (exists(points[k])) plot.handle(points[k], nearest);
    else plot.handle([0, 1], nearest, { style: null });
  }

  return (state) => {
    const { threshold } = state, k = cuts.findLastIndex((cut) => cut.at >= threshold);
    const counts = cuts[k], prices = pricesAt(state), low = cheapest(prices);
    const best = [thresholdFor(cuts, low), prices[low]];

    drawScores(strip, scores, y, threshold, counts);
    strip.handle([threshold, 0.8], slide, { upright: true });
    curve(roc, "FPR", "recall", k);
    curve(pr, "recall", "precision", k);

    const highest = prices.reduce((a, b) => Math.max(a, b)) || 1, unit = roundStep(highest, 4);
    const limits = { x: [0, 1], y: [0, unit * Math.ceil(highest / unit)] };
    bill.axes({
      ...limits,
      xLabel: "threshold",
      yLabel: "total price",
      xTicks: UNIT_TICKS,
      pad: 7,
    });
    const stairs = [];
    for (let j = cuts.length - 1; j >= first; j--) {
      stairs.push([cuts[j + 1]?.at ?? 0, prices[j]], [Math.min(1, cuts[j].at), prices[j]]);
    }
    bill.series(stairs, "curve");
    bill.cross(best);
    bill.handle([threshold, prices[k]], slide);

    for (const [cell, element] of Object.entries(cells)) write(element, plain(counts[cell]));
    const metrics = Object.keys(fractions(counts)).map((
      name,
    ) => [name, fixed(metric(name, counts))]);
    const figures = {
      ...Object.fromEntries(metrics),
      "AUC": fixed(area),
      "total price": brief(prices[k], 6),
    };
    ui.report(figures, describe(counts, threshold, best));
  };
});
