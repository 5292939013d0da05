"""A class tournament: 120 files on 100 small deals, a few of them broken.

Run: python benchmarks/tournament.py
"""

import inspect
import sys
import tempfile
import time
from pathlib import Path

from targets import Targets

from solitaire_widget.bots import greedy, tournament

BROKEN = [
    "def bot(view:",
    "raise SystemExit",
    "while True: pass",
    "def bot(view):\n  while True: pass",
]


def main() -> int:
    check, sound = Targets(), f"{inspect.getsource(greedy)}\nbot = greedy\n"
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate([*BROKEN, *[sound] * (120 - len(BROKEN))]):
            Path(folder, f"student{number}.py").write_text(source, "utf-8")
        start = time.perf_counter()
        results = tournament(
            folder, "mini-quizzie", range(1, 101), seconds_per_game=10, progress=False
        )
        check.at_most("Seconds", time.perf_counter() - start, 300)
    check.at_least("Entries that won a game", sum(r.won > 0 for r in results.reports.values()), 116)
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
