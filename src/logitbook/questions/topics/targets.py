"""The plots to aim for in the programming exercises, drawn from data of their own."""

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from logitbook._inputs import Array
from logitbook.fitting import gradient_descent
from logitbook.model import add_intercept
from logitbook.questions.exercise import Picture
from logitbook.questions.topics import roc
from logitbook.questions.topics.circle import quadratic

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def gaussians(
    means: Sequence[int], variances: Sequence[int], train: int, start: Sequence[int]
) -> list[Picture]:
    import matplotlib.pyplot as plt

    from logitbook import plots

    state = np.random.RandomState(3)
    y, y_test = np.repeat([0, 1], train), np.repeat([0, 1], train // 2)
    x, x_test = (state.normal(np.take(means, k), np.sqrt(variances)[k]) for k in (y, y_test))
    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(8, 3.1))
    for label, colour, hatch in [(0, plots.NEGATIVE, ""), (1, plots.POSITIVE, "///")]:
        style: dict[str, Any] = {"color": colour, "alpha": 0.6, "hatch": hatch, "linestyle": "-"}
        left.hist(x[y == label], np.histogram_bin_edges(x, 12), label=f"y = {label}", **style)
    left.set(xlabel="$x$", ylabel="examples", title="Training set")
    plots.legend(left)
    theta = _train(middle, add_intercept(x), y, alpha=0.1, steps=400, theta=start)
    plots.roc_axes(right)
    right.plot(*roc.curve(y_test, add_intercept(x_test) @ theta).T, color=plots.INK, linestyle="-")
    right.set(title="ROC, test set", ylabel="recall")
    alt = (
        "Three plots to aim for. The histograms of the two classes overlap, with the positive "
        "class further right. The cost falls fast and levels off. The ROC curve is a staircase "
        "above the diagonal."
    )
    return [(figure, alt)]


def circle(count: int, radius: float, half: float) -> list[Picture]:
    import matplotlib.pyplot as plt

    from logitbook import plots

    points = np.random.RandomState(3).uniform(-half, half, (count, 2))
    y = 1.0 * (np.hypot(*points.T) > radius)
    figure, (left, right) = plt.subplots(1, 2, figsize=(7.2, 3.9))
    theta = _train(right, quadratic(points), y, alpha=0.5, steps=3000)

    def score(x1: Array, x2: Array) -> Array:
        return (quadratic(np.column_stack([x1.ravel(), x2.ravel()])) @ theta).reshape(x1.shape)

    limits = (-1.05 * half, 1.05 * half)
    left.set(xlim=limits, ylim=limits, aspect="equal", xlabel="$x_1$", ylabel="$x_2$")
    left.set_title("Training set")
    plots.boundary(left, score, "fitted boundary")
    plots.classes(left, points, y, s=28)
    plots.legend(left)
    alt = (
        "Two plots to aim for. A nearly circular boundary has the negative examples inside it and "
        "the positive ones outside. The cost falls fast at first, then ever more slowly."
    )
    return [(figure, alt)]


def _train(ax: "Axes", X: Array, y: Any, **settings: Any) -> Array:
    with warnings.catch_warnings(action="ignore"):  # the circle's data are separable
        fit = gradient_descent(X, y, **settings)
    ax.plot(fit.costs)
    ax.set(xlabel="step", ylabel="cost $J$", title="Gradient descent")
    return fit.theta
