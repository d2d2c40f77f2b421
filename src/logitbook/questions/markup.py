"""The bank's Markdown as HTML, for the website and for printed sheets."""

from collections.abc import Callable
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

Maths = Callable[[str, dict[str, Any]], str]


def for_mathjax(tex: str, options: dict[str, Any]) -> str:
    return escape(rf"\[{tex}\]" if options["display_mode"] else rf"\({tex}\)")


def to_html(markdown: str, maths: Maths = for_mathjax, inline: bool = False) -> str:
    """Raw HTML in `markdown` comes out as text. `maths` writes each formula."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, renderer=maths)
    return parser.renderInline(markdown) if inline else parser.render(markdown)
