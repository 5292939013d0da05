"""Set up .venv, then play or test. Needs only Python 3.11 or newer.

python3 run.py play [JupyterLab options]
python3 run.py test [pytest options]
"""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0


def succeeds(*command: object) -> bool:
    return subprocess.call([str(word) for word in command], cwd=ROOT) == 0


def install(extra: str) -> None:
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV} ...", flush=True)
    if not (VENV / "pyvenv.cfg").exists() and not succeeds(sys.executable, "-m", "venv", VENV):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit("Could not make .venv. On Debian or Ubuntu: sudo apt-get install python3-venv")
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]"):
        sys.exit("The installation failed: see pip's message above.")
    stamp.write_text(wanted)


def get_chromium() -> None:
    names = ("chromium", "chromium-browser", "google-chrome")
    if os.environ.get("CHROMIUM") or any(map(shutil.which, names)):
        return
    if IS_ROOT and shutil.which("apt-get") and succeeds("apt-get", "update", "-qq"):
        succeeds("apt-get", "install", "-y", "-qq", "chromium", "fonts-liberation")
    if not shutil.which("chromium") and not succeeds(
        PYTHON, "-m", "playwright", "install", "chromium"
    ):
        sys.exit(
            "Could not get Chromium. Install it (sudo apt-get install chromium), "
            "or set CHROMIUM to the path of Chromium or Chrome."
        )


def hand_over(*arguments: str) -> None:
    os.chdir(ROOT)
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    command = [str(PYTHON), "-m", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(task: str = "", *options: str) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("solitaire-widget needs Python 3.11 or newer.")
    if task == "play":
        install("lab")
        as_root = ["--allow-root"] if IS_ROOT else []
        # As the default URL, so that the printed link opens it too.
        opening = "--LabApp.default_url=/lab/tree/notebooks/play.ipynb"
        # The whole clone is served, so that the notebooks' links to the manual work.
        hand_over("jupyterlab", ".", opening, *as_root, *options)
    elif task == "test":
        install("dev")
        get_chromium()
        hand_over("pytest", "--numprocesses=2", *options)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
