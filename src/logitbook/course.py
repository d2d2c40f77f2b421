"""Where the course's own files are."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def data_path(name: str) -> Path:
    """The path of one of the course's data files, from any working folder.

    A copy in `data/` or `../data/` comes first, so a reader's edits to their own copy count.
    """
    for folder in (Path.cwd(), Path.cwd().parent, ROOT):
        if (path := folder / "data" / name).is_file():
            return path
    known = sorted(path.name for path in (ROOT / "data").iterdir() if path.suffix != ".md")
    raise FileNotFoundError(f"No data file is called {name!r}. The course has {', '.join(known)}.")
