"""The course outside the checkout. These tests install packages, so they need a package index."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import distributions

import pytest

from logitbook import course
from logitbook.site import packing
from tools.outputs import ROOT

BIN = "Scripts" if os.name == "nt" else "bin"


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def student(site, tmp_path_factory):
    """The zip unpacked elsewhere and set up by its own lines: the folder, and its programs."""
    home = tmp_path_factory.mktemp("élève one")
    shutil.unpack_archive(site / "logitbook-course.zip", home)
    folder = home / "logitbook-course"
    text = (folder / "START.txt").read_text(encoding="utf-8")
    lines = [line.split() for line in text.splitlines() if line.startswith("    ")]
    make, install, lab = lines[3:] if os.name == "nt" else lines[:3]
    # Holding pip to the versions under test keeps a new release elsewhere from failing this one.
    pins = {f"{each.name}=={each.version}" for each in distributions() if each.name != "logitbook"}
    (home / "pins.txt").write_text("\n".join(pins), encoding="utf-8")
    run(sys.executable, *make[1:], cwd=folder)
    run(folder / install[0], *install[1:], "--no-compile", "-c", "../pins.txt", cwd=folder)
    assert run(folder / lab[0], *lab[1:], "--version", cwd=folder).startswith("4.")
    return folder, folder / ".venv" / BIN


def test_the_zip_runs_with_no_sphinx_or_test_tools(student):
    folder, programs = student
    installed = run(programs / "python", "-m", "pip", "list", "--format=freeze", cwd=folder).lower()
    assert not [name for name in ("sphinx", "pytest", "nbval", "playwright") if name in installed]
    assert not (folder / "solutions").exists()
    notebooks = ["chapters/09-real-data.ipynb", *sorted(folder.glob("exercises/07-*.ipynb"))]
    assert len(notebooks) == 2
    run(programs / "jupyter", "execute", *notebooks, cwd=folder)


def test_a_started_course_runs_and_builds_a_site_with_no_zip(student):
    folder, programs = student
    home, (wheel,) = folder.parent, folder.glob("*.whl")
    run(programs / "logitbook", "start", "course", cwd=home)
    assert course.files(home / "course") == course.files(ROOT)
    run(programs / "jupyter", "execute", "course/chapters/06-grades.ipynb", cwd=home)

    extra = f"{wheel.relative_to(home)}[book]"
    run(programs / "python", "-m", "pip", "install", "--no-compile", "-cpins.txt", extra, cwd=home)
    run(programs / "jupyter-book", "build", "-W", "-q", "course", cwd=home)
    site = home / "course" / "_build" / "html"
    assert (site / "chapters" / "01-model.html").exists() and not list(site.glob("*.zip"))
    page = (site / "chapters" / "download.html").read_text(encoding="utf-8")
    assert ".zip" not in page and "START.txt" not in page


def test_installs_from_a_git_url(tmp_path):
    repository = tmp_path / "repository"
    names = course.files(ROOT, packing.SOURCE + course.PARTS)
    packing.copy(ROOT, names, repository, solutions=True)
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*who, "commit", "-m", "The course"]):
        run("git", *command, cwd=repository)
    address = f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "pip", "install", "--no-deps", "-t", "lib", address, cwd=tmp_path)
    # `python -m` looks in the working folder first, so this runs the copy just installed.
    where = "from logitbook import course; print(course.ROOT.name)"
    assert run(sys.executable, "-c", where, cwd=tmp_path / "lib").strip() == "_course"
    run(sys.executable, "-m", "logitbook", "start", "../course", cwd=tmp_path / "lib")
    assert course.files(tmp_path / "course") == course.files(ROOT)
