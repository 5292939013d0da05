"""Check that the project's tiers can be reached, and that marking is quick enough for Gradescope.

Run: python benchmarks/project.py PATH [SEEDS]
PATH is a file of answers that should earn full marks. Keep it out of the repository.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from targets import Targets

SLOW_PARTS = """
import time
def lower_bound(position):
    while True: pass
def find_win(problem):
    time.sleep(10**6)
bot = lower_bound
"""


def graded(path: Path, seed: int) -> tuple[float, float]:
    """The mark, and the seconds that it took."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "solitaire_widget", "grade", str(path), f"--seed={seed}"]
        start = time.perf_counter()
        subprocess.run([*command, "--output", folder], check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - start
        return json.loads(Path(folder, "results.json").read_bytes())["score"], seconds


def main(path: str, seeds: str = "20") -> int:
    targets = Targets()
    marks, times = zip(*(graded(Path(path), 201 + n) for n in range(int(seeds))), strict=True)
    print("Marks:", *marks)
    targets.at_least("Lowest mark", min(marks), 100)
    targets.at_most("Seconds to mark them, at most", max(times), 120)
    with tempfile.TemporaryDirectory() as folder:
        (slow := Path(folder, "slow.py")).write_text(SLOW_PARTS, "utf-8")
        targets.at_most("Seconds to mark a file that never answers", graded(slow, 1)[1], 600)
    return targets.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
