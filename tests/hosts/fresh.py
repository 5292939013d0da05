"""Installations outside the checkout, and another user of one."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from hosts.installed import ROOT, run

IS_ROOT = os.geteuid() == 0
ANOTHER_USER = {"user": "nobody", "group": "nogroup", "extra_groups": []} if IS_ROOT else {}
PIP = [sys.executable, "-m", "pip", "--quiet"]


def wheel_in(folder):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def python_for_everyone():
    for python in sys._base_executable, "/usr/bin/python3":
        try:
            subprocess.run([python, "-c", "import tomllib"], cwd="/", check=True, **ANOTHER_USER)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    raise RuntimeError("no Python 3.11 or newer can be run by every user")


class Installation:
    def __init__(self, folder, requirement):
        self.folder, self.python = folder, folder / "bin/python"
        run(python_for_everyone(), "-m", "venv", "--without-pip", folder)
        run(*PIP, "--python", self.python, "install", requirement, cwd=folder)

    def command(self, *words, **settings):
        return run(self.folder / "bin/solitaire-widget", *words, cwd=self.folder, env=settings)

    def make_read_only(self):
        run("chmod", "-R", "a+rX,a-w", self.folder)

    def answer(self, script, **settings):
        """What a script prints, as JSON, for a user who has never run anything."""
        with tempfile.TemporaryDirectory() as home:
            os.chmod(home, 0o777)
            done = subprocess.run(
                [self.python, "-c", script],
                cwd=home,
                env={"HOME": home, **settings},
                capture_output=True,
                text=True,
                **ANOTHER_USER,
            )
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@contextmanager
def installation(requirement):
    """Not under pytest's own folders, which only their owner can enter."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Installation(Path(folder), requirement)
