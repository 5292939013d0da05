"""`Game.play` against the last release, and the limits of a game's tree of moves.

Run in a git clone: python benchmarks/history.py
"""

import resource
import sys
import time

from release import ROOT, figure, released_source
from targets import Targets

from solitaire_widget import Game, GameNode

RELEASE = "895d25f"
RATE = """
import sys, time
from solitaire_widget import Game
line = Game.load(sys.argv[1]).history
def seconds():
    start = time.perf_counter()
    for _ in range(10):
        game = Game(deal=97)
        for move in line:
            game.play(move)
    return time.perf_counter() - start
print(10 * len(line) / min(seconds() for _ in range(15)))
"""


def rates() -> tuple[float, float]:
    won = ROOT / "tests" / "fixtures" / "wins" / "quadruple-interchange.txt"
    with released_source(RELEASE) as old:
        pairs = [(figure(RATE, old, won), figure(RATE, ROOT / "src", won)) for _ in range(12)]
    then, now = zip(*pairs, strict=True)
    return max(then), max(now)


def search(game: Game, depth: int, left: list[int]) -> None:
    for move in game.position.legal_moves() if depth else ():
        if left[0] > 0:
            left[0] -= 1
            game.play(move)
            search(game, depth - 1, left)
            game.undo()


def size(root: GameNode) -> int:
    nodes = [root]
    for node in nodes:
        nodes += node.children
    return len(nodes)


def main() -> int:
    check, (then, now) = Targets(), rates()
    print(f"Game.play: {now:,.0f} moves/s, against {then:,.0f} at {RELEASE}")
    check.at_least("Share of that rate", now / then, 0.8)

    game, start = Game(deal=97), time.perf_counter()
    search(game, 12, [1_000_000])
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    print(f"A million plays and undos: {time.perf_counter() - start:.0f} s, {megabytes} MB in all")
    check.at_most("Nodes left, once saved", size(Game.from_text(game.to_text()).root), 100_013)

    game = Game("trigon", deal=1)
    game.play((["draw"] * 24 + ["redeal"]) * 40_000)
    game.node.note = "the end"
    check.at_least(
        "Moves of a line, once saved", len(Game.from_text(game.to_text()).history), 10**6
    )
    return check.exit_code


if __name__ == "__main__":
    sys.exit(main())
