"""Re-run notebooks and store their outputs: `python -m tools.outputs [NOTEBOOK ...]`.

Whatever differs from one run to the next is left out, so an unchanged notebook gives no diff.
"""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

ROOT = Path(__file__).resolve().parents[1]
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def notebooks() -> list[Path]:
    """Every notebook of the book."""
    folders = ("chapters", "exercises", "solutions")
    return [path for folder in folders for path in sorted((ROOT / folder).glob("*.ipynb"))]


def refresh(path: Path) -> bool:
    """Run one notebook in its own folder and store its outputs. True if the file changed."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        if "hide-input" in cell.metadata.get("tags", []):
            cell.metadata["jupyter"] = {"source_hidden": True}  # folded in JupyterLab too
        for output in cell.get("outputs", []):
            # A widget's id is random, and points at nothing once its kernel has gone.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    stored = (nbformat.writes(notebook) + "\n").encode()
    changed = stored != path.read_bytes()
    if changed:
        path.write_bytes(stored)
    return changed


if __name__ == "__main__":
    for notebook_path in [Path(name).resolve() for name in sys.argv[1:]] or notebooks():
        verdict = "updated  " if refresh(notebook_path) else "unchanged"
        print(verdict, f"{notebook_path.parent.name}/{notebook_path.name}", flush=True)
