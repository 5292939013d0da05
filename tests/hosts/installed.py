"""What `.ci/hosts` has installed."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOSTS = ROOT / ".hosts"


def installed(path):
    assert (HOSTS / path).exists(), f".hosts/{path} is missing: run .ci/hosts"
    return HOSTS / path


def run(*command, cwd=ROOT, env=os.environ):
    """Run a program of another environment, which must not see the checkout's src/."""
    env = {name: value for name, value in env.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def screenshot(name):
    """A path for a picture to look at after the run."""
    (ROOT / "screenshots").mkdir(exist_ok=True)
    return str(ROOT / "screenshots" / f"{name}.png")
