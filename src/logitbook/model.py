"""The model, its cost and its gradient, in forms that stay accurate for any z.

The cost and the gradient are written with the margin u: it is z for a positive example and -z
for a negative one. The model gives the true label the probability g(u), so no formula needs
1 - g(z), which rounds to 0 once z passes 37. Lesson 2 derives this.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logitbook._inputs import Array, as_labels, as_matrix, as_numbers, as_theta


def add_intercept(X: ArrayLike) -> Array:
    """X with a column of ones in front. A flat X is taken as one feature of m examples."""
    features = as_numbers(X, "X")
    if features.ndim not in (1, 2):
        raise ValueError(f"X must have shape (m,) or (m, n), but has shape {features.shape}.")
    return np.column_stack([np.ones(len(features)), features])


@np.errstate(under="ignore")
def sigmoid(z: ArrayLike) -> Array:
    """g(z) = 1 / (1 + exp(-z)), element by element: equation (4.3)."""
    z = as_numbers(z, "z", allow_infinite=True)
    small = np.exp(-np.abs(z))
    return np.where(z >= 0, 1, small) / (1 + small)


def predict(theta: ArrayLike, X: ArrayLike, threshold: float = 0.5) -> NDArray[np.int_]:
    """The label of each row of X: 1 where h >= threshold, otherwise 0. Equation (4.7)."""
    if not 0 <= threshold <= 1:
        raise ValueError(f"The threshold must be from 0 to 1, but is {threshold}.")
    z = _scores(theta, as_matrix(X))
    with np.errstate(divide="ignore"):
        cut = np.log(threshold) - np.log(1 - threshold)
    # h itself rounds to 0.5 near z = 0 and to 1 far out, so those two cuts are made on z.
    return (z >= cut if threshold in (0.5, 1) else sigmoid(z) >= threshold).astype(int)


@np.errstate(under="ignore")
def cost(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> float:
    """The mean cross-entropy J(theta): equation (4.10). X has its column of ones."""
    X = as_matrix(X)
    signs = 2 * as_labels(y, len(X)) - 1
    margins = signs * _scores(theta, X)
    return float(np.sum(np.logaddexp(0, -margins) / len(X)))


@np.errstate(under="ignore")
def gradient(theta: ArrayLike, X: ArrayLike, y: ArrayLike) -> Array:
    """The gradient of J, equation (4.21), in the shape of theta. X has its column of ones."""
    X = as_matrix(X)
    signs = 2 * as_labels(y, len(X)) - 1
    errors = -signs * sigmoid(-signs * _scores(theta, X))  # h - y
    return (X.T @ (errors / len(X))).reshape(np.shape(theta))


def _scores(theta: ArrayLike, X: Array) -> Array:
    with np.errstate(all="ignore"):
        z = X @ as_theta(theta, X.shape[1])
    if not np.isfinite(z).all():
        raise ValueError("X @ theta overflows: it is past 1e308, the largest float.")
    return z
