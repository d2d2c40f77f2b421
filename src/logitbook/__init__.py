"""The code behind the book's notebooks.

`__all__` lists the public names; docs/package.md describes them and the few public modules.
Importing this package loads numpy and nothing heavier.
"""

from logitbook.course import data_path
from logitbook.fitting import gradient_descent, newton
from logitbook.model import add_intercept, cost, gradient, predict, sigmoid
from logitbook.tables import read_table

__all__ = [
    "add_intercept",
    "cost",
    "data_path",
    "gradient",
    "gradient_descent",
    "newton",
    "predict",
    "read_table",
    "sigmoid",
]
