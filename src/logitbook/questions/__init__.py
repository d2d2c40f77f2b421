"""The question bank. Each file `exNN_name.py` here is one exercise; docs/exercises.md has more."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from numbers import Integral
from typing import Any

from logitbook.questions.dice import Dice
from logitbook.questions.exercise import Question
from logitbook.questions.feedback import Feedback


@cache
def names() -> dict[int, str]:
    """Each exercise's number, and the name of its notebooks, such as "13-confusion-matrix"."""
    found = (re.fullmatch(r"ex(\d+)_(\w+)", file.name) for file in pkgutil.iter_modules(__path__))
    return dict(sorted((int(m[1]), f"{m[1]}-{m[2].replace('_', '-')}") for m in found if m))


def question(number: int, seed: str | None = None) -> Question:
    """An exercise with the book's numbers, or with those that `seed` draws, now and for ever."""
    if not _is_whole(number) or number not in names():
        raise ValueError(f"There is no exercise {number!r}. They run from 1 to {max(names())}.")
    exercise = import_module(f"{__name__}.ex{names()[number].replace('-', '_')}").EXERCISE
    if seed is None or exercise.draw is None:
        return Question(int(number), exercise, exercise.book)
    return Question(int(number), exercise, exercise.draw(Dice(f"{number}:{seed}")))


def practice(number: int, variant: int) -> Question:
    """A numbered practice variant of an exercise."""
    if not _is_whole(variant) or variant < 1:
        raise ValueError(f"variant must be a whole number, 1 or more, but is {variant!r}.")
    return question(number, f"practice {variant}")


def check(exercise: int, /, *, variant: int | None = None, **answers: Any) -> Feedback:
    """Check answers to an exercise, part by part: `check(13, total=120, recall="45/60")`.

    Leave out the parts that you have not done yet. If you worked a practice variant in place of
    the book's numbers, give its number as `variant`.
    """
    asked = question(exercise) if variant is None else practice(exercise, variant)
    return asked.judge(asked.collect(answers))


def show_figures(number: int) -> None:
    """Show the figures of an exercise. The exercise notebooks call this."""
    question(number).show_figures()


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)
