"""The ``solitaire-widget`` command."""

import argparse
import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from . import SolitaireError, __version__
from ._command.compiling import compile_everything
from ._command.handouts import MANUAL, NOTEBOOKS, copy_manual, copy_notebooks


def _play(folder: Path | None, lab_options: list[str]) -> int:
    from platformdirs import user_data_path

    if not find_spec("jupyterlab"):
        sys.exit("This needs JupyterLab: pip install jupyterlab")
    is_ours = folder is None  # so its manual follows an upgrade
    folder = folder or user_data_path("solitaire-widget", appauthor=False) / "notebooks"
    copy_notebooks([NOTEBOOKS / "play.ipynb"], folder)
    copy_manual(folder, replaces=is_ours)
    # As the default URL, so that the printed link opens it too.
    opening = "--LabApp.default_url=/lab/tree/play.ipynb"
    command = [sys.executable, "-m", "jupyterlab", str(folder), opening, *lab_options]
    with subprocess.Popen(command) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for JupyterLab to answer
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()


def _hand_out(folder: Path, with_solutions: bool) -> None:
    sources = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("*.py")])
    wanted = [one for one in sources if with_solutions or one.stem != "solutions"]
    for copy, is_new in [*copy_notebooks(wanted, folder).items(), copy_manual(folder)]:
        print(f"{'Wrote' if is_new else 'Kept your'} {copy}")


def _grade(arguments: argparse.Namespace) -> None:
    from .course._grading import grade

    if arguments.seed < 1:
        sys.exit("solitaire-widget: --seed must be 1 or more, since students practise on seed 0")
    del sys.argv[1:]  # every new process would be told them, and with them the seed
    os.environ["PYTHONSAFEPATH"] = "1"  # or it would import a student's random.py
    grade(arguments.files, arguments.seed, arguments.seconds, arguments.output)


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
    commands.add_parser("compile", help="compile the solver now, so that no one waits for it later")
    commands.add_parser("manual", help="print where the manual's first page is")
    arguments, others = parser.parse_known_args()
    try:
        if arguments.command == "play":
            return _play(arguments.folder and arguments.folder.expanduser(), others)
        parser.parse_args()  # to refuse an unknown option
        if arguments.command == "course":
            _hand_out(arguments.folder.expanduser(), arguments.solutions)
        elif arguments.command == "grade":
            _grade(arguments)
        elif arguments.command == "compile":
            compile_everything()
        else:
            print(MANUAL / "index.md")
    except (OSError, SolitaireError) as error:
        sys.exit(f"solitaire-widget: {error}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
