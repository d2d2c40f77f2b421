"""An assignment, and a class that hands it in."""

import csv
import os
import shutil

import nbformat
import pytest

from logitbook.__main__ import main
from logitbook.classroom.assignment import Assignment, Limits
from logitbook.classroom.posting import notebook

CODE = "0123456789ab"


class Course:
    def __init__(self, root, points, limits):
        self.root, self.folder, self.inbox = root, root / "hw é", root / "handed in"
        self.roster, self.ids = root / "roster.csv", []
        self.assignment = Assignment("Homework 1", CODE, points, limits=limits)
        self.folder.mkdir()
        self.inbox.mkdir()
        (self.folder / "assignment.toml").write_text(self.assignment.toml(), encoding="utf-8")

    def right(self, student):
        """For each exercise, a cell with the student's right answers."""
        return [f"hw.answer({q.number}, **{q.key()!r})" for q in self.assignment.questions(student)]

    def hand_in(self, student, cells=None, typed=None, name=None):
        """The posted notebook, with an id typed in and these cells in place of the stubs."""
        made = notebook(self.assignment)
        first = made.cells[1].source.replace('""', f'"{student if typed is None else typed}"')
        code = [first, *(self.right(student) if cells is None else cells)]
        made.cells[1:] = [nbformat.v4.new_code_cell(source) for source in code]
        path = self.inbox / (name or f"{student}.ipynb")
        path.parent.mkdir(exist_ok=True)
        nbformat.write(made, path)
        self.ids += [student] * (student not in self.ids)
        return path

    def grade(self, *options, inbox=None, roster=None):
        if roster is None:
            with self.roster.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([["id"], *([each] for each in self.ids)])
        else:
            self.roster.write_text(roster, encoding="utf-8")
        paths = [self.folder, inbox or self.inbox, "--roster", self.roster]
        main(["grade", *map(str, paths), *options])
        return {row["id"]: row for row in self.table("grades.csv")}

    def text(self, name):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def table(self, name):
        return list(csv.DictReader(self.text(name).splitlines()))


@pytest.fixture
def bubblewrap():
    if not shutil.which("bwrap"):
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Grading needs bubblewrap, on Linux: `apt install bubblewrap`.")


@pytest.fixture
def make_course(tmp_path, bubblewrap):
    return lambda points, **limits: Course(tmp_path, points, Limits(**limits))


@pytest.fixture
def course(make_course):
    return make_course({1: 1, 13: 5})
