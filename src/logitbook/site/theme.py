"""Mend the theme's pages before they are written."""

from typing import Any

from sphinx.application import Sphinx

# Jupyter Book adds thebe to every page, even when it is off, and its script then throws.
UNUSED = ("thebe",)


def drop_unused_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    def is_used(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}".lower()
        return not any(name in text for name in UNUSED)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])
