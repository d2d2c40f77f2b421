"""The Sphinx extension that `_config.yml` loads. Nothing else in the package imports it."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from logitbook.site import maths, mount, theme

STATIC = Path(__file__).parent / "static"
EXPLORERS_CSS = Path(__file__).parents[1] / "explorers" / "explorers.css"


def add_static_files(app: Sphinx) -> None:
    app.config.html_static_path += [str(STATIC), str(EXPLORERS_CSS)]
    app.add_css_file("logitbook.css", priority=900)
    app.add_css_file("accessible.css", priority=900)
    app.add_css_file(EXPLORERS_CSS.name, priority=900)
    app.add_js_file("accessible.js", loading_method="defer")
    app.add_js_file("page.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", add_static_files)
    app.connect("html-page-context", mount.add_modules)
    app.connect("doctree-resolved", maths.mend)
    app.connect("html-page-context", theme.drop_unused_files, priority=900)
    return {"parallel_read_safe": True}
