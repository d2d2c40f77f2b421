// What a confusion matrix and a list of scores say about a classifier.

/** A ratio, or null where it is 0/0. */
export const ratio = (top, bottom) => bottom ? top / bottom : null;

/** The top and the bottom of each metric's fraction. */
export const fractions = ({ tp, fp, fn, tn }) => ({
  accuracy: [tp + tn, tp + fp + fn + tn],
  recall: [tp, tp + fn],
  precision: [tp, tp + fp],
  specificity: [tn, tn + fp],
  FPR: [fp, tn + fp],
  "F-score": [2 * tp, 2 * tp + fp + fn],
});

export const metric = (name, counts) => ratio(...fractions(counts)[name]);

/**
 * The matrix at every distinct score, from the highest down, after one that predicts no positive.
 * Tied scores cross the threshold together.
 */
export function sweep(scores, y) {
  const positives = y.filter(Boolean).length;
  const cuts = [{ at: Infinity, tp: 0, fp: 0, fn: positives, tn: y.length - positives }];
  for (const i of [...scores.keys()].sort((a, b) => scores[b] - scores[a])) {
    const { at, tp, fp, fn, tn } = cuts.at(-1);
    if (at !== scores[i]) cuts.push({ at: scores[i], tp, fp, fn, tn });
    const cut = cuts.at(-1), [gains, loses] = y[i] ? ["tp", "fn"] : ["fp", "tn"];
    cut[gains]++;
    cut[loses]--;
  }
  return cuts;
}

/** The area under the ROC curve, or null if there is only one class. */
export function auc(cuts) {
  const strip = (cut, i) => (cut.fp - cuts[i].fp) * (cut.tp + cuts[i].tp) / 2;
  const pairs = cuts.slice(1).reduce((total, cut, i) => total + strip(cut, i), 0);
  return ratio(pairs, cuts[0].fn * cuts[0].tn);
}
