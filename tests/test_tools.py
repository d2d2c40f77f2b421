"""The checks that guard the notebooks can themselves fail."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from logitbook import data_path
from tools.figures import unsupported
from tools.outputs import ROOT, refresh


def test_a_changed_training_row_makes_nbval_fail(tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    (tmp_path / "chapters").mkdir()
    lesson = nbformat.read(ROOT / "chapters" / "06-grades.ipynb", 4)
    run = next(i for i, cell in enumerate(lesson.cells) if "steps=400_000" in cell.source)
    lesson.cells = lesson.cells[: run + 1]
    nbformat.write(lesson, tmp_path / "chapters" / "grades.ipynb")
    rows = tmp_path / "data" / "grades_train.txt"
    rows.write_bytes(rows.read_bytes().replace(b"60,83,1", b"60,84,1"))

    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "chapters"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout and "-6.55274552" in result.stdout


def test_storing_outputs_twice_changes_nothing(tmp_path):
    lesson = nbformat.read(ROOT / "chapters" / "02-cost-and-mle.ipynb", 4)
    for cell in lesson.cells:
        cell.get("outputs", []).clear()
    nbformat.write(lesson, path := tmp_path / "lesson.ipynb")
    assert refresh(path)
    assert not refresh(path)


def test_data_is_found_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert data_path("grades_test.txt") == ROOT / "data" / "grades_test.txt"
    with pytest.raises(FileNotFoundError, match="grades_train.txt"):
        data_path("grades.txt")


@pytest.mark.parametrize(
    ("prose", "faults"),
    [
        ("It is 0.78, or 77.6%, after 87,689 steps, as in (4.10), lesson 3 and Figure 4.9.", 0),
        ("It takes about 88,000 steps, and $J = -0.35$.", 0),
        ("It is 77%.", 1),
        ("It is 0.777.", 1),
        ("It takes 88,000 steps.", 1),
        ("It takes about 87,000 steps.", 1),
        ("So $J = 0.35$.", 1),
        ("It takes 9 steps.", 1),
        ("It takes 9 steps. <!-- given: 9 -->", 0),
        ("It is 0.42, which only another section prints.", 1),
        ("It is 0.66, which only a comment holds.", 1),
    ],
)
def test_a_wrong_figure_in_prose_is_found(prose, faults):
    def printing(text):
        return new_code_cell("run()  # 0.66", outputs=[new_output("stream", text=text)])

    cells = [printing("0.42"), new_markdown_cell("## Next"), printing("0.776 87689 -0.351")]
    assert len(unsupported(new_notebook(cells=[*cells, new_markdown_cell(prose)]))) == faults
