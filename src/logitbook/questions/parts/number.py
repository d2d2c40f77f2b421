"""A count or a rate, with the values that known mistakes lead to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from logitbook.questions.parts.base import CORRECT, Json, Result, Verdict, unreadable, wrong
from logitbook.questions.parts.reading import UNDEFINED, read_number
from logitbook.questions.parts.typed import Rule, Typed

Value = float | str  # a number, or UNDEFINED

FINE = 0.00005 + 1e-9  # the most that rounding to four decimals moves a value
ROUNDED = 0.0005 + 1e-9  # the most that rounding to three decimals moves a value
TOLERANCE = 0.001 - 1e-9  # lets digits be cut off, too, but not the last one be out by one

FEW_DIGITS = wrong(
    "too-few-digits",
    "This is close, but too rough. Give three decimal places, and do not round along the way. "
    "A fraction is safest.",
)
PERCENT = unreadable(
    "percent-sign",
    'A rate cannot be above 1. If this is a percentage, give it with its sign, as in "12.3%", '
    "or as 0.123. If not, look at your fraction and its brackets.",
)
OUT_OF_RANGE = wrong(
    "out-of-range", "A share of a whole lies between 0 and 1. Is your fraction upside down?"
)
NOT_UNDEFINED = wrong(
    "not-undefined", "This one has a value. A fraction is undefined only if its denominator is 0."
)
AMBIGUOUS = unreadable(
    "ambiguous",
    "A comma or a point before three digits could mark thousands or decimals. "
    "Write large numbers with no separator, as in 12500.",
)
PAIR = unreadable(
    "form",
    "This is a list, and one number is wanted. In Python a bare comma makes a list of two, "
    "so use a decimal point, and no separator for thousands.",
)


@dataclass(frozen=True)
class Range:
    """Matches numbers from `low` to `high`, and UNDEFINED if `undefined`. None is no limit."""

    low: float | None
    high: float | None
    undefined: bool
    result: Result

    def matches(self, value: Any) -> bool:
        if value == UNDEFINED:
            return self.undefined
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)


def around(value: Value, margin: float, result: Result) -> Range:
    if isinstance(value, str):
        return Range(1, 0, True, result)  # no number is in this range
    return Range(value - margin, value + margin, False, result)


@dataclass(frozen=True)
class Number(Typed):
    value_wanted: Value
    advice: str  # for a wrong answer that no known mistake explains
    others: Sequence[tuple[Value, Result]] = ()  # mistakes and noted answers, likeliest first
    whole: bool = False  # a count; otherwise a rate, from 0 to 1

    @property
    def form(self) -> str:
        if self.whole:
            return "Give a count as a whole number."
        return (
            'Give a rate to three decimal places (0.123), as a fraction (7/57) or as "12.3%". '
            'If it has no value, write "undefined".'
        )

    @property
    def right(self) -> Json:
        return self.value_wanted

    def read(self, text: str) -> Value:
        return read_number(text, self.whole)

    def join(self, items: list[str]) -> str:
        if len(items) > 1:
            raise Verdict(PAIR)
        return "".join(items)

    def reasons(self) -> dict[str, Result]:
        not_whole = unreadable("not-whole", f"This counts examples. {self.form}")
        return super().reasons() | {"ambiguous": AMBIGUOUS, "not-whole": not_whole}

    def rules(self) -> list[Rule]:
        known = [(self.right, CORRECT), *self.others]
        otherwise = Range(None, None, True, wrong("other", self.advice))
        if self.whole:
            return [*(around(value, 0, result) for value, result in known), otherwise]
        # A mistake can land within the tolerance, as the plain mean does in exercise 13.
        # So values that are properly rounded are matched first.
        rules: list[Rule] = [
            around(v, FINE, result) for v, result in self.others if self._shows_at_four(v)
        ]
        rules += [
            around(v, margin, result) for margin in (ROUNDED, TOLERANCE) for v, result in known
        ]
        if self.right != UNDEFINED:
            rough = [round(self.right, 1), math.floor(self.right * 100) / 100]
            rough += [math.floor(self.right * 10) / 10] if self.right >= 0.1 else []
            rules += [around(value, 1e-9, FEW_DIGITS) for value in rough]
            rules += [around(self.right, 0.005 + 1e-9, FEW_DIGITS)]
            rules += [around(UNDEFINED, 0, NOT_UNDEFINED)]
        return [
            *rules,
            Range(2, 100, False, PERCENT),
            Range(1 + 1e-9, None, False, OUT_OF_RANGE),
            Range(None, -1e-9, False, OUT_OF_RANGE),
            otherwise,
        ]

    def _shows_at_four(self, slip: Value) -> bool:
        """Could this slip pass as the answer rounded, though its fourth decimal gives it away?"""
        if isinstance(slip, str) or isinstance(self.value_wanted, str):
            return False
        close = 2 * FINE < abs(slip - self.value_wanted) <= ROUNDED + FINE
        return close and abs(slip - round(slip, 3)) > FINE

    def export(self) -> dict[str, Json]:
        return super().export() | {"whole": self.whole, "tolerance": 0 if self.whole else TOLERANCE}
