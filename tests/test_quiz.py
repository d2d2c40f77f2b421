"""The exercises on the website, in Chromium: they must say what `check` says."""

import json
import re

import nbformat
import pytest
from playwright.sync_api import expect

from logitbook import check
from logitbook.questions import names, practice, question
from logitbook.site.quiz.state import VARIANTS, typed_parts
from tools.outputs import ROOT

TABLE = json.loads((ROOT / "tests" / "typed_answers.json").read_text(encoding="utf-8"))
ANSWERABLE = [number for number in names() if typed_parts(question(number))]
# Fills in the form and submits it, in one step: there are many answers to get through.
SUBMIT = """(form, answers) => Object.entries(answers).map(([name, typed]) => {
  for (const input of form.querySelectorAll(`[name=${name}]`)) {
    if (input.type === "text") input.value = typed;
    else input.checked = typed.includes(input.value);
  }
  form.requestSubmit();
  const part = form.querySelector(`[data-part=${name}]`);
  return [part.dataset.status, part.querySelector(".lb-verdict").textContent];
})"""


def address(number):
    return f"exercises/{names()[number]}.html"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_same(shown, result):
    status, text = shown
    assert status == result.status
    assert result.message in text or (status in ("correct", "blank") and not result.mistake)


@pytest.mark.parametrize("number", sorted({row["exercise"] for row in TABLE}))
def test_the_page_agrees_with_check_on_the_table_of_typed_answers(visit, number):
    with visit(address(number)) as page:
        for row in (row for row in TABLE if row["exercise"] == number):
            part, typed = question(number).parts[row["part"]], row["typed"]
            result = check(number, **{part.name: typed}).parts[part.name]
            if hasattr(part, "options"):
                if result.status == "unreadable" or result.mistake == "several-chosen":
                    continue  # nobody can tick such an answer
                typed = [] if result.status == "blank" else part.read(typed)
            (shown,) = page.locator(".lb-quiz form").evaluate(SUBMIT, {part.name: typed})
            assert_same(shown, result)
            assert shown[0] == row["status"], row


@pytest.mark.parametrize("number", ANSWERABLE)
def test_new_numbers_are_the_variants_of_check(visit, number):
    def answers(asked):
        return {
            part.name: [label for label, option in part.labelled.items() if option.true]
            if hasattr(part, "options")
            else str(part.right)
            for part in typed_parts(asked)
        }

    with visit(address(number), from_disk=True) as page:
        form, book = page.locator(".lb-quiz form"), answers(question(number))
        assert {status for status, _ in form.evaluate(SUBMIT, book)} == {"correct"}
        for k in range(1, 3 if question(number).exercise.draw else 0):
            press(page, "New numbers")
            expect(page.locator("#statement")).to_contain_text(f"Practice set {k} of")
            expect(page.locator(".math:not(:has(mjx-container))")).to_have_count(0)
            page.wait_for_function("[...document.images].every((img) => img.naturalWidth)")
            expected = check(number, variant=k, **book).parts
            for name, shown in zip(book, form.evaluate(SUBMIT, book), strict=True):
                assert_same(shown, expected[name])
            right = form.evaluate(SUBMIT, answers(practice(number, k)))
            assert {status for status, _ in right} == {"correct"}


def test_the_statement_follows_the_numbers_and_comes_round_again(visit):
    with visit(address(13)) as page:
        for k in [*range(1, VARIANTS + 1), 1]:
            press(page, "New numbers")
            cell = page.locator("#statement td").nth(1)
            expect(cell).to_have_text(str(practice(13, k).numbers["tp"]))
        press(page, "The book's numbers")
        expect(cell).to_have_text("100")


def test_keyboard_alone_and_the_verdict_is_announced(visit):
    with visit(address(13)) as page:
        page.get_by_label("Number of examples").focus()
        for text in ["165", "150/165", "100/110"]:
            page.keyboard.type(text)
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        status = page.locator(".lb-quiz [role=status]")
        expect(status).to_contain_text("2 of 5 parts correct")
        expect(status).to_contain_text(check(13, recall="100/110").parts["recall"].message)
        page.get_by_label("Recall").fill("1")
        expect(page.locator("[data-part=recall] .lb-verdict")).to_be_empty()


def test_hints_open_one_at_a_time_and_progress_survives_a_reload(visit):
    with visit(address(1)) as page:
        hints = page.locator("#hints details:visible")
        expect(hints).to_have_count(1)
        page.get_by_text("Hint 1").click()
        expect(hints).to_have_count(2)
        for label in "bc":
            page.locator(f"input[value={label}]").check()
        press(page, "Check")
        page.reload()
        expect(page.locator("[data-part=choices]")).to_have_attribute("data-status", "correct")
        expect(hints).to_have_count(2)
        page.get_by_role("link", name="See your progress").click()
        expect(page.locator("[data-progress='1']")).to_contain_text("Done")
        expect(page.locator(".lb-quiz")).to_contain_text("1 of 16 done")
        page.on("dialog", lambda dialog: dialog.accept())
        press(page, "Forget my progress")
        expect(page.locator("[data-progress='1']")).to_have_text("Not started")


def test_progress_in_format_1_opens(visit):
    stored = """{"version": 2, "typed": {"2": {"total": "7"}}, "checked": {"2": {"total": "7"}},
        "solved": [0, 1], "hints": 1, "notebook": false}"""
    with visit(address(13)) as page:
        page.evaluate("text => localStorage.setItem('logitbook:1:exercise:13', text)", stored)
        page.reload()
        expect(page.locator("#statement")).to_contain_text("Practice set 2")
        expect(page.get_by_label("Number of examples")).to_have_value("7")
        expect(page.locator("[data-part=total]")).to_have_attribute("data-status", "wrong")
        page.get_by_role("link", name="See your progress").click()
        expect(page.locator("[data-progress='13']")).to_contain_text("Done 2 times")


def test_a_program_points_to_its_notebook(visit):
    with visit(address(9)) as page:
        with page.expect_download() as download:
            page.get_by_role("link", name="its notebook").click()
        assert download.value.suggested_filename == f"{names()[9]}.ipynb"
        page.get_by_label("My notebook passes its check").check()
        page.get_by_role("link", name="See your progress").click()
        expect(page.locator("[data-progress='9']")).to_contain_text("Done")


@pytest.mark.parametrize("number", names())
def test_lessons_link_to_the_exercise_and_its_solution_links_back(number):
    def links(path):
        cells = nbformat.read(ROOT / f"{path}.ipynb", as_version=4).cells
        return re.findall(r"\]\(\.\./([\w/-]+)\.ipynb", " ".join(cell.source for cell in cells))

    name, lessons = names()[number], question(number).exercise.lessons
    for lesson in lessons:
        assert {f"exercises/{name}", f"solutions/{name}"} <= set(links(f"chapters/{lesson}"))
    assert f"exercises/{name}" in links(f"solutions/{name}")
    assert {f"chapters/{lesson}" for lesson in lessons} & set(links(f"solutions/{name}"))
