"""The students' zip, and the `{student-zip}` directive, whose text shows only if there is one."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from logitbook.site import packing

NAME = "logitbook-course"
START = """With Python 3.11 or newer, run these three lines in this folder.

macOS and Linux:

    python3 -m venv .venv
    .venv/bin/python -m pip install ./{wheel}
    .venv/bin/python -m jupyterlab

Windows:

    py -m venv .venv
    .venv\\Scripts\\python -m pip install .\\{wheel}
    .venv\\Scripts\\python -m jupyterlab

JupyterLab opens in your browser. Begin with chapters/01-model.ipynb.
Next time, only the last line is needed.
"""


class StudentZip(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        if not packing.has_source(Path(self.env.srcdir)):
            return []
        up = "../" * self.env.docname.count("/")
        link = f'<p><a href="{up}{NAME}.zip" download><b>Download the course (zip)</b></a></p>'
        return [nodes.raw("", link, format="html"), *self.parse_content_to_nodes()]


def write_zip(app: Sphinx, error: Exception | None) -> None:
    root = Path(app.srcdir)
    if error or app.builder.format != "html" or not packing.has_source(root):
        return
    with TemporaryDirectory() as stage:
        folder = Path(stage, NAME)
        packing.copy_notebooks(root, folder, solutions=False)
        wheel = packing.build_wheel(root, folder, app.config.logitbook_solutions)
        (folder / "START.txt").write_text(START.format(wheel=wheel), encoding="utf-8")
        shutil.make_archive(str(Path(app.outdir, NAME)), "zip", stage)
