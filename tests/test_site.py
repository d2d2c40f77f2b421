"""The built site, in Chromium. Every visit also fails on a console error or an outside request."""

import re

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

from tools.outputs import ROOT, notebooks

PAGES = [
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for path in [*notebooks(), *sorted(ROOT.glob("*/index.md")), *ROOT.glob("chapters/[!i]*.md")]
]
PROSE = """() => {
  const copy = document.querySelector("article.bd-article").cloneNode(true);
  copy.querySelectorAll("mjx-container, pre, code, script, style").forEach((each) => each.remove());
  return copy.textContent;
}"""
SPILL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.mark.parametrize("name", PAGES)
def test_page_is_whole_from_disk_on_a_dark_phone(visit, name):
    with visit(name, from_disk=True, width=360, color_scheme="dark") as page:
        expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        assert page.locator(".math:not(:has(mjx-container)), mjx-merror").count() == 0
        assert page.locator("mjx-mtext[style*=red]").count() == 0  # an unknown command
        assert not re.findall(r"\$|\\[a-zA-Z(\[]|\*\*|<!--", page.evaluate(PROSE))
        assert page.evaluate(SPILL) == 0
        pictures = "all => all.every((img) => img.naturalWidth > 0 && img.alt.includes(' '))"
        assert page.locator("article img").evaluate_all(pictures)


def test_every_link_and_file_of_the_site_exists(site):
    for page in [site / name for name in PAGES]:
        html = page.read_text(encoding="utf-8")
        assert not re.search(r'<(script|link|img|iframe)[^>]* (src|href)="(https?:)?//', html)
        for target, anchor in re.findall(r' (?:href|src)="([^":#?]*)[^":#]*#?([^":]*)"', html):
            file = page.parent / target if target else page
            assert file.exists(), f"{page.name}: {target}"
            assert not anchor or f'id="{anchor}"' in file.read_text(encoding="utf-8"), anchor


def test_the_root_leads_to_the_front_page_and_its_nine_lessons(visit):
    with visit("chapters/index.html") as page:
        page.goto(page.url.removesuffix("chapters/index.html"))
        page.wait_for_url("**/chapters/index.html")
        expect(page.locator("article table a[href^='0']")).to_have_count(9)


def test_the_menu_opens_on_a_phone(visit):
    with visit("chapters/01-model.html", width=360) as page:
        page.locator("button.primary-toggle:visible").click()
        page.locator("dialog[open]").get_by_role("link", name="Walking downhill").click()
        page.wait_for_url("**/03-gradient-descent.html")


@pytest.mark.parametrize("from_disk", [False, True])
def test_search_finds_a_lesson(visit, from_disk):
    with visit("search.html?q=harmonic", from_disk=from_disk) as page:
        expect(page.locator("#search-results a[href*='04-metrics']").first).to_be_visible()
        expect(page.locator(".search-summary")).to_contain_text("finished")


def test_a_control_that_needs_python_is_a_still_picture(visit):
    with visit("chapters/03-gradient-descent.html") as page:
        still = page.locator(".cell_output:has(.still-note)")
        expect(still.locator("img")).to_be_visible()
        assert still.locator("input, script").count() == 0


@pytest.mark.parametrize("width", [360, 1280])
def test_every_icon_is_in_the_slim_font(visit, site, width):
    glyphs = "all => all.map((icon) => getComputedStyle(icon, '::before').content[1])"
    with visit("chapters/01-model.html", width=width) as page:
        used = set(page.locator("i.fa-solid, i.fas").evaluate_all(glyphs))
        page.evaluate("document.fonts.ready")
        fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert len(used) > 8
    assert set(map(ord, used)) <= set(TTFont(site / "_static" / "icons.woff").getBestCmap())
    assert not [address for address in fetched if "webfonts" in address]


def test_a_printed_exercise_has_its_title_and_no_buttons(visit):
    with visit("exercises/13-confusion-matrix.html") as page:
        expect(page.get_by_role("button", name="Check")).to_be_visible()
        page.emulate_media(media="print")
        expect(page.locator("h1:visible")).to_contain_text("Exercise 13")
        expect(page.locator("button:visible, .bd-sidebar-primary:visible")).to_have_count(0)
