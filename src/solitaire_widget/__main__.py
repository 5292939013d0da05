"""The ``solitaire-widget`` command."""

import argparse
import shutil
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from . import __version__


def _notebooks() -> Path:
    """In the installed package, or beside the source in a clone."""
    package = Path(__file__).parent
    return (
        package / "notebooks"
        if (package / "notebooks").is_dir()
        else package.parents[1] / "notebooks"
    )


def _play(folder: Path | None, lab_options: list[str]) -> int:
    from platformdirs import user_data_path

    if not find_spec("jupyterlab"):
        sys.exit("This needs JupyterLab: pip install jupyterlab")
    folder = folder or user_data_path("solitaire-widget", appauthor=False) / "notebooks"
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "play.ipynb").exists():
        shutil.copyfile(_notebooks() / "play.ipynb", folder / "play.ipynb")
    # As the default URL, so that the printed link opens it too.
    opening = "--LabApp.default_url=/lab/tree/play.ipynb"
    command = [sys.executable, "-m", "jupyterlab", str(folder), opening, *lab_options]
    with subprocess.Popen(command) as server:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for JupyterLab to answer
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        return server.wait()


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
    arguments, others = parser.parse_known_args()
    try:
        return _play(arguments.folder and arguments.folder.expanduser(), others)
    except OSError as error:
        sys.exit(f"solitaire-widget: {error}")


if __name__ == "__main__":
    sys.exit(main())
