"""This solver beside Solvitaire, on the same deals with 2 seconds each.

Run: python benchmarks/solvitaire.py PATH_TO_SOLVITAIRE [VARIANT ...]

Solvitaire (github.com/thecharlesblake/Solvitaire) runs without streamliners, so that its verdicts
are proofs too. Its time is what it reports for the search; ours is the whole call to solve().
For the games with cells, its deal reader must be changed to take "" as an empty cell.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from targets import Targets

from solitaire_widget import VARIANTS, Position, Rules, solve
from solitaire_widget.formats import write_solvitaire

SECONDS = 2
DEALS_AND_AIM = {"klondike": (200, 95), "interchange": (80, 50), "forty-thieves": (60, 25)}
# In these the aim is to decide more, or as many in less time.
DEALS_AND_AIM |= {"eight-off": (200, 0), "seahaven-towers": (200, 0), "easthaven": (100, 0)}
THEIR_VERDICTS = {"solved": "winnable", "unsolvable": "lost"}


def rules_json(rules: Rules) -> dict:
    single = rules.runs == "single-cards" or rules.cells  # the cells can shift any run that moves
    groups = "partial-if-card-above-buildable" if rules.stock == "to-waste" else "yes"
    return {
        "tableau piles": {
            "count": len(rules.piles),
            "build policy": "same-suit" if rules.build == "same-suit" else "red-black",
            "spaces policy": "kings" if rules.empty == "king" else "any",
            "move built group": "no" if single else groups,
            "diagonal deal": len(set(rules.piles)) > 1,
            "face up cards": "all" if rules.face_down == "none" else "top",
        },
        "foundations": {"removable": rules.from_foundation},
        "stock": {
            "size": rules.cards - sum(rules.piles) - rules.filled_cells,
            "deal type": "waste" if rules.stock == "to-waste" else "tableau piles",
            "deal count": rules.draws[0],
            "redeal": rules.unlimited_passes,
        },
        "cells": {"count": rules.cells, "pre-filled": rules.filled_cells},
        "two decks": rules.decks == 2,
    }


def theirs(binary: str, position: Position) -> tuple[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        rules, deal = Path(folder, "rules.json"), Path(folder, "deal.json")
        rules.write_text(json.dumps(rules_json(position.rules)))
        cards = json.loads(write_solvitaire(position))
        if "cells" in cards:
            cards["cells"] += [""] * (position.rules.cells - len(position.cells))
        deal.write_text(json.dumps(cards))
        options = ["--custom-rules", rules, "--classify", "--timeout", str(1000 * SECONDS)]
        printed = subprocess.check_output(
            [binary, *options, deal], text=True, stderr=subprocess.STDOUT
        )
    _, verdict, milliseconds, *_ = printed.strip().splitlines()[-1].split(", ")
    return THEIR_VERDICTS.get(verdict, "unknown"), int(milliseconds) / 1000


def ours(position: Position) -> tuple[str, float]:
    start = time.perf_counter()
    return solve(position, SECONDS).verdict, time.perf_counter() - start


def main(binary: str, *variants: str) -> int:
    check = Targets()
    for variant in variants or DEALS_AND_AIM:
        deals, aim = DEALS_AND_AIM[variant]
        positions = [Position.deal(VARIANTS[variant], deal) for deal in range(1, deals + 1)]
        solve(positions[0], 0)  # compiles
        rows = [(*ours(position), *theirs(binary, position)) for position in positions]
        we, they = (sum(row[i] != "unknown" for row in rows) for i in (0, 2))
        both = [row for row in rows if "unknown" not in row]
        our_time, their_time = (sum(row[i] for row in rows) for i in (1, 3))
        figure = f"{variant}: {we} of {deals} decided in {our_time:.2f} s"
        figure += f"; Solvitaire {they} in {their_time:.2f} s"
        is_ahead = we > they or (we == they and our_time < their_time)
        check.holds(figure, is_ahead, "more, or as many sooner")
        check.at_most("  verdicts that differ", sum(row[0] != row[2] for row in both), 0)
        if aim:
            check.at_least("  % decided", 100 * we / deals, aim)
        if aim and both:
            our_time, their_time = (sum(row[i] for row in both) for i in (1, 3))
            name = f"  times faster on the {len(both)} that both decide"
            check.at_least(
                f"{name} ({our_time:.2f} s, {their_time:.2f} s)", their_time / our_time, 5
            )
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
