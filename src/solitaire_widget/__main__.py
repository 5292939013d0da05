"""The ``solitaire-widget`` command."""

import argparse
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from . import SolitaireError, __version__


def _notebooks() -> Path:
    """In the installed package, or beside the source in a clone."""
    package = Path(__file__).parent
    return (
        package / "notebooks"
        if (package / "notebooks").is_dir()
        else package.parents[1] / "notebooks"
    )


def _copy_if_missing(source: Path, folder: Path) -> bool:
    try:
        with (folder / source.name).open("xb") as copy:
            copy.write(source.read_bytes())
    except FileExistsError:
        return False
    return True


def _play(folder: Path | None, lab_options: list[str]) -> int:
    from platformdirs import user_data_path

    if not find_spec("jupyterlab"):
        sys.exit("This needs JupyterLab: pip install jupyterlab")
    folder = folder or user_data_path("solitaire-widget", appauthor=False) / "notebooks"
    folder.mkdir(parents=True, exist_ok=True)
    _copy_if_missing(_notebooks() / "play.ipynb", folder)
    # As the default URL, so that the printed link opens it too.
    opening = "--LabApp.default_url=/lab/tree/play.ipynb"
    command = [sys.executable, "-m", "jupyterlab", str(folder), opening, *lab_options]
    with subprocess.Popen(command) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for JupyterLab to answer
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()


def _hand_out(folder: Path, with_solutions: bool) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    for source in sorted([*_notebooks().glob("*.ipynb"), *_notebooks().glob("*.py")]):
        if with_solutions or source.stem != "solutions":
            is_new = _copy_if_missing(source, folder)
            print(f"{'Wrote' if is_new else 'Kept your'} {folder / source.name}")
    return 0


def _grade(arguments: argparse.Namespace) -> int:
    from .course._grading import grade

    if arguments.seed < 1:
        sys.exit("solitaire-widget: --seed must be 1 or more, since students practise on seed 0")
    del sys.argv[1:]  # every new process would be told them, and with them the seed
    os.environ["PYTHONSAFEPATH"] = "1"  # or it would import a student's random.py
    grade(arguments.files, arguments.seed, arguments.seconds, arguments.output)
    return 0


def main() -> int:
    parser = argparse.ArgumentParser("solitaire-widget", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    play = commands.add_parser(
        "play",
        help="open the play notebook in JupyterLab",
        epilog="Other options go to JupyterLab.",
        allow_abbrev=False,
    )
    play.add_argument("--folder", type=Path, help="where your copy of the notebook is kept")
    course = commands.add_parser("course", help="copy the lessons to a folder; overwrites nothing")
    course.add_argument("folder", metavar="DIR", type=Path)
    course.add_argument("--solutions", action="store_true", help="include the solutions")
    grade = commands.add_parser(
        "grade",
        help="mark submissions of the project",
        epilog="This runs students' code with your permissions. It is no sandbox.",
    )
    grade.add_argument(
        "files", metavar="FILES", nargs="+", type=Path, help="files, folders or zips"
    )
    grade.add_argument(
        "--seed", type=int, required=True, help="picks the positions; keep it secret"
    )
    grade.add_argument("--output", type=Path, default=Path("marks"), help="a folder for the marks")
    grade.add_argument("--seconds", type=float, help="the processor time for one part")
    arguments, others = parser.parse_known_args()
    try:
        if arguments.command == "course":
            arguments = parser.parse_args()  # to refuse an unknown option
            return _hand_out(arguments.folder.expanduser(), arguments.solutions)
        if arguments.command == "grade":
            return _grade(parser.parse_args())
        return _play(arguments.folder and arguments.folder.expanduser(), others)
    except (OSError, SolitaireError) as error:
        sys.exit(f"solitaire-widget: {error}")


if __name__ == "__main__":
    sys.exit(main())
