"""An explorer in a real JupyterLab, with a kernel behind it."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.explorers.driver import Driver

CELLS = [
    "from logitbook import explorers\n"
    "figure = explorers.Threshold([0.1, 0.4, 0.35, 0.8], [0, 0, 1, 1])\nfigure",
    "print('Python has', figure.threshold)",
    "figure.threshold = 0.2",
]


@pytest.fixture
def lab(tmp_path):
    """The address of a notebook of those cells, on a server of its own on loopback."""
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "try.ipynb")
    token = secrets.token_hex()
    folders = ["JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
    env = os.environ | dict.fromkeys(folders, str(tmp_path)) | {"JUPYTER_TOKEN": token}
    options = [
        *["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"],
        # Without these two, JupyterLab would ask other hosts.
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=tmp_path, env=env) as server:
        try:
            while not list(tmp_path.glob("jpserver-*-open.html")):
                assert server.poll() is None, "JupyterLab did not start"
                time.sleep(0.1)
            (about,) = tmp_path.glob("jpserver-*.json")
            yield f"{json.loads(about.read_bytes())['url']}lab/tree/try.ipynb?token={token}"
        finally:
            server.terminate()


def test_python_and_the_figure_follow_each_other(browser, lab):
    with browser.new_context(viewport={"width": 1280, "height": 1400}) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(lab)
        page.get_by_text(" | Idle").wait_for()

        def run(index):
            page.locator(".jp-Cell .cm-content").nth(index).click()
            page.keyboard.press("Control+Enter")

        run(0)
        figure = Driver(page)
        figure.shows({"TP": 1, "FP": 0, "AUC": 0.75})

        figure.slider("threshold").press("ArrowLeft")
        figure.slider("threshold").press("ArrowLeft")
        run(1)
        page.get_by_text("Python has 0.48").wait_for()

        run(2)
        expect(figure.box("threshold")).to_have_value("0.2", timeout=90_000)
        figure.shows({"TP": 2, "FP": 1})

        figure.press("Reset")
        run(1)
        page.get_by_text("Python has 0.5").wait_for()
