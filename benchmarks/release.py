"""Today's source beside the last release, in one run, on the work in workloads.py.

Run in a git clone: python benchmarks/release.py [name of a workload ...]
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from targets import Targets
from workloads import WORKLOADS

RELEASE = "f87b2b8"
ROOT = Path(__file__).parent.parent
TURNS = 3
NOISE = 1.05


def seconds(name: str, source: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"PYTHONPATH": str(source), "SOLITAIRE_WIDGET_LIBRARY": "off"}
        if name == "first_compile":
            settings["NUMBA_CACHE_DIR"] = folder
        command = [sys.executable, ROOT / "benchmarks" / "workloads.py", name]
        return float(subprocess.check_output(command, env=os.environ | settings))


def main(*names: str) -> int:
    check = Targets()
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, RELEASE, "src"], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        sources = ROOT / "src", Path(folder, "src")
        for name in names or (*WORKLOADS, "first_compile"):
            turns = [[seconds(name, source) for source in sources] for _ in range(TURNS)]
            now, then = map(min, *turns)
            check.at_most(f"{name} ({now:.3f} s), as a share of {RELEASE}'s", now / then, NOISE)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
