"""An earlier release, to measure against. It needs a git clone."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parent.parent


@contextmanager
def released_source(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, commit, "src"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        yield Path(folder, "src")


def figure(program: str, source: Path, *arguments: str | Path) -> float:
    """The number that a program prints, with the package imported from `source`."""
    environment = {**os.environ, "PYTHONPATH": str(source)}
    return float(
        subprocess.check_output([sys.executable, "-c", program, *arguments], env=environment)
    )
