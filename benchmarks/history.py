"""The limits of a game's tree of moves.

Run: python benchmarks/history.py
"""

import resource
import sys
import time

from targets import Targets

from solitaire_widget import Game, GameNode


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
    check = Targets()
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
