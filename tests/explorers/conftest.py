import pytest

from tests.explorers.driver import Driver, page_for


@pytest.fixture
def show(browser):
    """`show(explorer)` opens it on a page of its own. An error in the page fails the test."""
    errors = []
    with browser.new_context(viewport={"width": 700, "height": 1000}, has_touch=True) as context:
        context.set_default_timeout(15_000)

        def open_page(explorer):
            page = context.new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda line: line.type == "error" and errors.append(str(line)))
            page.set_content(page_for(explorer))
            return Driver(page)

        yield open_page
    assert errors == []
