"""Every rule for reading a typed answer. The website's script follows the same rules.

Text is first tidied: lower case, no space at either end, one space for many, and - for −.
Each reader then returns a value or raises `Unread` with a reason. tests/typed_answers.json
has the examples that both readers must agree on.
"""

import math
import re
from collections.abc import Sequence

LONGEST = 100  # characters
UNDEFINED = "undefined"

BLANK = ("", "...", "…")
NO_VALUE = (UNDEFINED, "not defined", "nan")
YES_NO = {"yes": "yes", "y": "yes", "true": "yes", "no": "no", "n": "no", "false": "no"}
DECIMAL = r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[-+]?[0-9]{1,3})?"
NUMBER = rf"({DECIMAL})(?: ?/ ?({DECIMAL})| ?(%))?"  # alone, as a fraction, or as a percentage
THOUSANDS = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"  # is 1,000 a thousand, or one?
BETWEEN_CHOICES = r"""\band\b|\.$|[ ,;&+()\[\]'"]"""


class Unread(Exception):
    """Its argument is the reason: "blank", "form", "ambiguous" or "not-whole"."""


def tidy(text: str) -> str:
    if len(text) > LONGEST:
        raise Unread("form")
    text = " ".join(text.lower().replace("−", "-").split())
    if text in BLANK:
        raise Unread("blank")
    return text


def read_number(text: str, whole: bool) -> float | str:
    """The value of `text`, or UNDEFINED. A count is `whole`; anything else is a rate."""
    text = tidy(text)
    if text in NO_VALUE and not whole:
        return UNDEFINED
    if not (match := re.fullmatch(NUMBER, text)) or (whole and match[3]):
        raise Unread("form")
    terms = [term for term in match.group(1, 2) if term]
    # A rate is never a thousand, so alone it can only have a decimal mark.
    if (whole or match[2]) and any(re.fullmatch(THOUSANDS, term) for term in terms):
        raise Unread("ambiguous")
    top, *rest = (float(term.replace(",", ".")) for term in terms)
    bottom = rest[0] if rest else 100 if match[3] else 1
    if top == bottom == 0 and not whole:
        return UNDEFINED
    if bottom == 0 or not math.isfinite(value := top / bottom):
        raise Unread("form")
    if whole and not value.is_integer():
        raise Unread("not-whole")
    return value


def read_choices(text: str, labels: Sequence[str]) -> list[str]:
    """The labels that `text` names, in order. Each label is one character, and is named once."""
    named = list(re.sub(BETWEEN_CHOICES, "", tidy(text), flags=re.ASCII))
    if not named or len(set(named)) < len(named) or not set(named) <= set(labels):
        raise Unread("form")
    return sorted(named)


def read_yes_no(text: str) -> list[str]:
    if (word := tidy(text).removesuffix(".")) not in YES_NO:
        raise Unread("form")
    return [YES_NO[word]]
