"""Leave the worked solutions out of the site, when `logitbook_solutions` is false."""

import re
import shutil
from pathlib import Path

import nbformat
import yaml
from sphinx.application import Sphinx
from sphinx.config import Config

# So that it can be dropped whole, a link to a solution has a line of its own.
LINE_WITH_LINK = re.compile(r"^.*\]\((\.\./)?solutions/.*\n?", re.M)


def without_links(text: str, suffix: str) -> str:
    """The text of a file, less every line of Markdown that links to a solution."""
    if suffix != ".ipynb":
        return LINE_WITH_LINK.sub("", text) if suffix == ".md" else text
    notebook = nbformat.reads(text, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = LINE_WITH_LINK.sub("", cell.source).strip()
    notebook.cells = [c for c in notebook.cells if c.source or c.cell_type != "markdown"]
    return nbformat.writes(notebook) + "\n"


def drop_pages(app: Sphinx, config: Config) -> None:
    """Hand Sphinx a table of contents with no part that lists solutions."""
    if not isinstance(config.logitbook_solutions, bool):
        raise ValueError("In _config.yml, logitbook_solutions must be true or false, unquoted.")
    if not Path(app.srcdir, "solutions").is_dir():  # a course from a wheel that has none
        config.logitbook_solutions = False
    if config.logitbook_solutions:
        return
    toc = yaml.safe_load(Path(app.srcdir, config.external_toc_path).read_bytes())
    toc["parts"] = [part for part in toc["parts"] if "'solutions/" not in str(part)]
    Path(app.doctreedir).mkdir(parents=True, exist_ok=True)
    shorter = Path(app.doctreedir, "toc.yml")
    shorter.write_text(yaml.safe_dump(toc), encoding="utf-8")
    config.external_toc_path = str(shorter)
    config.exclude_patterns = [*config.exclude_patterns, "solutions"]
    if Path(app.outdir, "_sources", "solutions").is_dir():  # left by an earlier build
        shutil.rmtree(app.outdir)
        Path(app.outdir).mkdir()


def drop_links(app: Sphinx, page: str, source: list[str]) -> None:
    if not app.config.logitbook_solutions:
        source[0] = without_links(source[0], Path(app.env.doc2path(page)).suffix)


def drop_links_from_downloads(app: Sphinx, error: Exception | None) -> None:
    if not (error or app.config.logitbook_solutions):
        for path in Path(app.outdir, "_sources").rglob("*.*"):
            text = without_links(path.read_text(encoding="utf-8"), path.suffix)
            path.write_text(text, encoding="utf-8")
