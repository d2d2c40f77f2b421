"""Interactive figures that are live in Jupyter and on the site. See docs/explorers.md."""

from logitbook.explorers._boundary import Boundary
from logitbook.explorers._confusion import Confusion
from logitbook.explorers._cost import Cost
from logitbook.explorers._descent import Descent
from logitbook.explorers._grades import Grades
from logitbook.explorers._losses import Losses
from logitbook.explorers._one_vs_rest import OneVsRest
from logitbook.explorers._shapes import Shapes
from logitbook.explorers._sigmoid import Sigmoid
from logitbook.explorers._threshold import Threshold

__all__ = [
    "Boundary",
    "Confusion",
    "Cost",
    "Descent",
    "Grades",
    "Losses",
    "OneVsRest",
    "Shapes",
    "Sigmoid",
    "Threshold",
]
