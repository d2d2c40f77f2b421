"""The lessons cover the source, and the functions that they teach are the package's."""

import ast
import re
from pathlib import Path

import nbformat
import numpy as np
import pytest
from numpy.testing import assert_allclose

import logitbook

CHAPTERS = Path(__file__).resolve().parents[1] / "chapters"
LESSONS = {path.name[:2]: nbformat.read(path, 4) for path in sorted(CHAPTERS.glob("*.ipynb"))}


def text_of(kind, *numbers):
    cells = [cell for number in numbers or LESSONS for cell in LESSONS[number].cells]
    return "\n".join(cell.source for cell in cells if cell.cell_type == kind)


def printed_by(number):
    outputs = [output for cell in LESSONS[number].cells for output in cell.get("outputs", [])]
    return "".join(output.get("text", "") for output in outputs)


def test_each_equation_stands_once_under_its_number():
    tags = re.findall(r"\\tag\{4\.(\d+)\}", text_of("markdown"))
    assert sorted(map(int, tags)) == list(range(1, 28))


def test_each_figure_is_drawn_once():
    titles = re.findall(r'"Figure 4\.(\d+):', text_of("code"))
    assert sorted(map(int, titles)) == list(range(1, 13))


def test_the_map_leads_to_the_section_that_holds_each_equation_and_figure():
    rows = re.findall(
        r"^\|[^|]*\|([^|]*)\|([^|]*)\| \[[^]]*\]\((\d\d)[\w-]*\.ipynb#([\w-]+)\)",
        (CHAPTERS / "reference.md").read_text(encoding="utf-8"),
        re.M,
    )
    mapped = []
    for equations, figures, number, anchor in rows:
        whole = "\n".join(cell.source for cell in LESSONS[number].cells)
        (section,) = [
            text
            for text in whole.split("\n## ")
            if re.sub(r"[^\w -]", "", text.splitlines()[0]).lower().replace(" ", "-") == anchor
        ]
        marks = [rf"\tag{{{n}}}" for n in re.findall(r"4\.\d+", equations)]
        marks += [f"Figure {n}:" for n in re.findall(r"(?<!Table )4\.\d+", figures)]
        assert all(mark in section for mark in marks), anchor
        mapped += marks
    assert len(set(mapped)) == 27 + 12


def test_the_front_page_has_the_lessons_own_times():
    listed = re.findall(r"\| (\d+) \|$", (CHAPTERS / "index.md").read_text(encoding="utf-8"), re.M)
    assert listed == re.findall(r"Allow (\d+) minutes", text_of("markdown"))


@pytest.mark.parametrize(
    "line",
    [
        "theta_0 = -6.55274552\ntheta_1 = -0.00865777\ntheta_2 =  0.09343879",
        "cost after 400,000 steps: 0.484463",
        "training: [[7, 2], [1, 10]], accuracy 0.85, AUC 0.8384",
        "test: [[5, 1], [1, 3]], accuracy 0.80, AUC 0.9583",
        "0 0.88 0.78 0.82 9 1 0.83 0.91 0.87 11",
        "macro avg 0.85 0.84 0.85 20 weighted avg 0.85 0.85 0.85 20",
    ],
)
def test_the_worked_example_prints_the_chapters_numbers(line):
    assert " ".join(line.split()) in " ".join(printed_by("06").split())


def test_the_functions_as_taught_equal_the_packages(grades):
    taught = {"np": np}
    for node in ast.parse(text_of("code", "01", "02", "03")).body:
        if isinstance(node, ast.FunctionDef):
            exec(ast.unparse(node), taught)
    X, y = grades
    theta = np.array([-6, 0.01, 0.07])
    for name, arguments in {
        "add_intercept": [X[:, 1:]],
        "sigmoid": [X @ theta],
        "predict": [theta, X, 0.6],
        "cost": [theta, X, y],
        "gradient": [theta, X, y],
    }.items():
        assert_allclose(taught[name](*arguments), getattr(logitbook, name)(*arguments), rtol=1e-12)
    for tol in (0, 1e-5):
        theta, costs = taught["gradient_descent"](X, y, 0.0005, 300, tol)
        fit = logitbook.gradient_descent(X, y, 0.0005, 300, tol=tol)
        assert_allclose([*theta, *costs], [*fit.theta, *fit.costs], rtol=1e-9)
