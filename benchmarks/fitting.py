"""Gradient descent against the plain formulas, and Newton's method against two libraries."""

from functools import partial

import numpy as np
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit

from benchmarks import Row
from benchmarks.timing import medians, seconds
from logitbook import add_intercept, cost, data_path, gradient_descent, newton, sigmoid

ALPHA, STEPS = 0.0009, 400_000


def plain_run(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    theta, costs = np.zeros(X.shape[1]), []
    for _ in range(STEPS):
        theta = theta - ALPHA * X.T @ (1 / (1 + np.exp(-X @ theta)) - y) / len(y)
        h = 1 / (1 + np.exp(-X @ theta))
        costs.append(-np.mean(y * np.log(h) + (1 - y) * np.log(1 - h)))
    return theta


def by_statsmodels(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return Logit(y, X, check_rank=False).fit(disp=False, skip_hessian=True).params


def by_scikit_learn(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    model = LogisticRegression(C=np.inf, solver="newton-cholesky", fit_intercept=False, tol=1e-8)
    return model.fit(X, y).coef_[0]


def unscaled(rows: int, features: int) -> tuple[np.ndarray, np.ndarray]:
    """Features whose spreads run from 1 to 100, and whose means are not 0."""
    rng = np.random.RandomState(0)
    standard = rng.normal(size=(rows, features))
    y = rng.uniform(size=rows) < sigmoid(standard @ rng.normal(size=features) / features**0.5)
    return add_intercept((standard + 3) * np.geomspace(1, 100, features)), y.astype(float)


def measure() -> list[Row]:
    table = np.loadtxt(data_path("grades_train.txt"), delimiter=",")
    X, y = add_intercept(table[:, :2]), table[:, 2]
    ours = partial(gradient_descent, X, y, ALPHA, STEPS)
    assert np.abs(ours().theta - plain_run(X, y)).max() < 5e-9
    fast, plain = medians(3, ours, partial(plain_run, X, y))
    (optimum,) = medians(300, partial(newton, X, y))
    rows = [
        (work, f"{seconds(time)}, {plain / time:,.1f}× faster", seconds(plain), target)
        for work, time, target in [
            ("The printed run", fast, "5× faster"),
            ("The optimum on the grades data", optimum, "10,000× faster"),
        ]
    ]
    for size, rounds in [((20, 2), 200), ((1_000, 10), 100), ((100_000, 20), 9)]:
        X, y = unscaled(*size)
        best = cost(newton(X, y).theta, X, y)
        libraries = {"statsmodels": by_statsmodels, "scikit-learn": by_scikit_learn}
        assert all(abs(cost(fit(X, y), X, y) - best) < 1e-12 for fit in libraries.values())
        time, *others = medians(rounds, *(partial(f, X, y) for f in [newton, *libraries.values()]))
        rival, name = min(zip(others, libraries, strict=True))
        work = f"`newton`, {size[0]:,} × {size[1]}"
        rows.append((work, seconds(time), f"{seconds(rival)} ({name})", "no slower"))
    small, large = medians(5, *(partial(newton, *unscaled(m, 20)) for m in (100_000, 1_000_000)))
    work = "`newton`, 1,000,000 × 20"
    return [*rows, (work, f"{large / small:.1f}× the time", "100,000 × 20", "10×")]
