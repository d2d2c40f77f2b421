"""The explorers in their lessons, on the built site."""

import re

import pytest

from benchmarks.explorers import script_bytes
from tests.explorers.driver import Driver

LESSONS = {
    "01-model": ["sigmoid", "boundary", "shapes"],
    "02-cost-and-mle": ["cost"],
    "03-gradient-descent": ["descent"],
    "04-metrics": ["confusion"],
    "05-roc": ["threshold"],
    "06-grades": ["grades"],
    "07-other-losses": ["losses"],
    "08-multiclass": ["one-vs-rest"],
    "09-real-data": ["threshold"],
}
X1, X2, CHOSEN = "x₁ of the point", "x₂ of the point", "chosen example"
# Each lesson's "Try these": buttons to press, values to type, and a figure that its answer quotes.
TRIALS = {
    "sigmoid": [{"θ₀": -2}, ["odds factor"], "Reset", {"x of the point": 7}, ["probability h"]],
    "boundary": ["θ × 2", ["distance r", "probability h"], "Reset", {X1: 2, X2: 3}, ["distance r"]],
    "shapes": [{"θ₃ · x₁²": 0.25}, ["boundary", "correct"], {"θ₄ · x₂²": -1}, ["boundary"]],
    "cost": [["cost J"], "θ × 2", "θ × 2", ["cost J", "correct"], "Lowest cost", ["likelihood"]],
    "descent": [
        *[{"steps": 2000}, ["steps to arrive", "safe α, 2/L"]],
        *["Standardise x", {"rate α": 4}, ["steps to arrive", "safe α, 2/L"]],
    ],
    "confusion": [
        *[{"recall": 1}, ["precision"], "Reset", {"FPR": 0.01}, ["precision"], "Reset"],
        *[{"prevalence": 0.5}, ["precision"], "Reset", "Always say 0", ["accuracy", "precision"]],
    ],
    "threshold": [
        *[{"threshold": 0.7}, ["precision"], {"threshold": 0.6}, ["precision"]],
        *[{"FN price": 9}, "Cheapest threshold", ["FP"]],
        *[{"FN price": 1, "FP price": 9}, "Cheapest threshold", ["FN"]],
    ],
    "grades": [{CHOSEN: 3}, "Remove", ["θ₂"], "Reset", {CHOSEN: 14}, "Remove", ["θ₂"]],
    "losses": [
        *[["least squares"], {"outlier": 30}, ["least squares", "cross-entropy"]],
        *[{"outlier": 0}, ["sigmoid, squared", "cross-entropy"]],
    ],
    "one-vs-rest": [
        *[{X1: 0, X2: 0}, ["correct"], "Largest h wins", ["prediction", "h of class 1", "correct"]],
        *[{X2: -4}, ["their sum"]],
    ],
}
HEIGHTS = "(all) => all.map((block) => Math.round(block.getBoundingClientRect().height))"


@pytest.mark.parametrize("lesson", list(LESSONS)[:-1])
def test_the_things_to_try_show_what_the_lesson_says(visit, lesson):
    with visit(f"chapters/{lesson}.html") as page:
        for name in LESSONS[lesson]:
            block = page.locator(f"[data-explorer={name}]")
            figure, answer = Driver(block), block.locator("xpath=following::details[1]")
            for step in TRIALS[name]:
                if isinstance(step, str):
                    figure.press(step)
                elif isinstance(step, dict):
                    figure.type(step)
                else:
                    for shown in map(figure.figures.get, step):
                        quoted = re.escape(shown.removeprefix("x = ").partition(" of ")[0])
                        assert re.search(rf"(?<![\d.]){quoted}(?!\.?\d)", answer.text_content())


@pytest.mark.parametrize("lesson", LESSONS)
def test_the_live_figure_takes_exactly_the_room_of_its_still(visit, site_url, lesson):
    with visit("genindex.html") as page:
        page.route(re.compile("mount.js|mathjax"), lambda route: route.fulfill(body=""))
        page.goto(f"{site_url}chapters/{lesson}.html")
        blocks = page.locator("[data-explorer]")

        def heights():
            for width in (320, 360, 600, 768, 1000, 1280):
                page.set_viewport_size({"width": width, "height": 900})
                yield width, blocks.evaluate_all(HEIGHTS)

        assert blocks.locator("img").count() == len(LESSONS[lesson])
        still = dict(heights())
        page.unroute_all()
        page.add_script_tag(url=f"{site_url}_static/mount.js")
        figures = [Driver(page.locator(f"[data-explorer={name}]")) for name in LESSONS[lesson]]
        for width, live in heights():
            assert live == still[width]
            for figure in figures:
                assert figure.root.evaluate("(e) => e.scrollHeight - e.clientHeight") == 0, width
        for figure in figures:
            figure.shows({})


def test_without_scripts_the_still_picture_shows(browser, site_url):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(f"{site_url}chapters/05-roc.html")
        assert page.locator("[data-explorer]").get_by_role("img", name="ROC curve").is_visible()


def test_our_scripts_are_light_on_every_page(site):
    sizes = {page.stem: script_bytes(page) for page in site.glob("*/*.html")}
    assert min(sizes[lesson] for lesson in LESSONS) > 10_000  # so the modules were counted
    assert max(sizes.values()) < 30_000
