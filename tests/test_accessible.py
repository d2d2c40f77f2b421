"""axe-core finds no serious or critical breach of WCAG 2.1 AA on any page."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.test_site import PAGES

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]
# Text that is still fading in would be judged by a passing colour.
NO_FADING = "*, ::before, ::after { animation: none !important; transition: none !important }"
# Open what is folded. Of the thousands of coloured tokens of code, judge one of each kind.
PREPARE = """() => {
  document.querySelectorAll("article details").forEach((each) => each.open = true);
  const seen = new Set();
  for (const token of document.querySelectorAll(".highlight pre > span")) {
    const block = token.closest(".highlight").parentElement;
    const kind = [token, block, block.parentElement].map((each) => each.className).join();
    if (seen.has(kind)) token.replaceWith(token.textContent);
    else if (/\\w/.test(token.textContent)) seen.add(kind);
  }
}"""


def violations(page, rules):
    # With preloading, axe would ask for imported style sheets at the wrong address.
    options = {"runOnly": rules, "resultTypes": ["violations"], "preload": False}
    return [
        f"{rule['id']}: {node['html'][:120]} {node['failureSummary']}"
        for rule in Axe().run(page, options=options).response["violations"]
        for node in rule["nodes"]
        if rule["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("name", [*PAGES, "genindex.html", "search.html?q=harmonic"])
def test_page_is_accessible(visit, name):
    # On a phone, wide code, tables and formulas scroll, and the keyboard must reach them.
    with visit(name, width=360, color_scheme="dark") as page:
        if name.startswith("search"):
            page.get_by_text("Search finished").wait_for()
        page.wait_for_function("!document.querySelector('[data-module]:not([data-ready])')")
        page.add_style_tag(content=NO_FADING)
        page.evaluate(PREPARE)
        assert violations(page, WCAG) == []

        page.set_viewport_size({"width": 1280, "height": 900})
        page.emulate_media(color_scheme="light")
        page.locator("html[data-theme=light]").wait_for()
        assert violations(page, WCAG) == []
