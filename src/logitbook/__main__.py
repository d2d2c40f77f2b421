"""The `logitbook` command."""

import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path
from typing import Any, NoReturn

from logitbook import course

EXAMPLES = """examples:
  logitbook start course

`logitbook COMMAND --help` says more about each."""


class Parser(ArgumentParser):
    """Keeps the layout of examples, and reports a mistake in one line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}. See `{self.prog} --help`.\n")


def start(arguments: Namespace) -> None:
    folder: Path = arguments.folder
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the course.")
    added, kept = course.lay_out(folder)
    also = f", and kept {kept} already there" if kept else ""
    print(f"{folder}: added {added} file{'' if added == 1 else 's'}{also}.")
    print(f'To begin, run `jupyter lab "{folder}"` and open chapters/01-model.ipynb.')


def make_parser() -> Parser:
    parser = Parser(
        prog="logitbook",
        description="A course on classification and logistic regression.",
        epilog=EXAMPLES,
    )
    parser.add_argument("--version", action="version", version=f"logitbook {version('logitbook')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    command = commands.add_parser(
        "start",
        help="lay out the course in a folder",
        description="Copy the course into a folder. A file that is already there is never changed.",
        epilog='example:\n  logitbook start "my course"',
    )
    command.add_argument("folder", metavar="DIR", type=Path, help="made if need be")
    command.set_defaults(run=start)
    return parser


def main(argv: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    arguments = make_parser().parse_args(argv)
    try:
        arguments.run(arguments)
    except ValueError as error:
        sys.exit(f"logitbook: {error}")
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else error
        sys.exit(f"logitbook: {cause}")
    except KeyboardInterrupt:
        print("logitbook: interrupted.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
