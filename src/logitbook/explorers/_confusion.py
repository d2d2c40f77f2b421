from collections.abc import Sequence

from matplotlib.figure import Figure

from logitbook import plots
from logitbook.explorers.shared import checks
from logitbook.explorers.shared.widget import Explorer, State

MOST = 1_000_000_000


class Confusion(Explorer):
    """A confusion matrix and its six metrics. State: `tp`, `fn`, `fp`, `tn`."""

    _name = "confusion"
    _alt = "A confusion matrix of four counts, beside a bar for each of the metrics that they give."
    _size = (7.0, 3.2)
    tp = State(lambda _, value: checks.count(value, "tp", MOST))
    fn = State(lambda _, value: checks.count(value, "fn", MOST))
    fp = State(lambda _, value: checks.count(value, "fp", MOST))
    tn = State(lambda _, value: checks.count(value, "tn", MOST))

    def __init__(
        self, *, tp: int, fn: int, fp: int, tn: int, names: Sequence[str] = checks.NAMES
    ) -> None:
        data = {"names": checks.texts(names, "names", 2), "most": MOST}
        super().__init__(data, tp=tp, fn=fn, fp=fp, tn=tn)

    def _draw(self, figure: Figure) -> None:
        left, right = figure.subplots(1, 2, width_ratios=[4, 5])
        tp, fn, fp, tn = self.tp, self.fn, self.fp, self.tn
        plots.matrix(left, [[tp, fn], [fp, tn]], self._data["names"][::-1])
        fractions = {
            "accuracy": (tp + tn, tp + fn + fp + tn),
            "recall": (tp, tp + fn),
            "precision": (tp, tp + fp),
            "specificity": (tn, tn + fp),
            "FPR": (fp, tn + fp),
            "F-score": (2 * tp, 2 * tp + fp + fn),
        }
        shares = [part / (whole or 1) for part, whole in fractions.values()]
        texts = [
            f"{part / whole:.3f}" if whole else "undefined" for part, whole in fractions.values()
        ]
        right.bar_label(right.barh(list(fractions), shares, color=plots.PURPLE), texts, padding=3)
        right.set(xlim=(0, 1.2), xticks=[0, 0.5, 1])
        right.invert_yaxis()
