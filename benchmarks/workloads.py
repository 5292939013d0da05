"""The work that release.py times. Only public names, so that the last release can do it too.

Each function makes ready, and returns what is timed.
"""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import gymnasium
import numpy as np
from fake_page import FakePage

from solitaire_widget import Game, Position, Solitaire, solve
from solitaire_widget.bots import evaluate, planner

WON = Path(__file__).parent.parent / "tests" / "fixtures" / "wins" / "quadruple-interchange.txt"
Work = Callable[[], object]
VARIANTS = "quadruple-interchange", "quizzie", "klondike"
ENOUGH_SECONDS = 3


def random_play() -> Work:
    def play() -> None:
        rng = random.Random(1)
        for variant in (*VARIANTS, "freecell") * 10:
            position = Position.deal(variant, rng.randint(1, 10**6))
            for _ in range(300):
                if moves := position.legal_moves():
                    position = position.apply(rng.choice(moves))

    return play


def game_play() -> Work:
    line = Game.load(WON).history

    def play() -> None:
        for game in (Game(deal=97) for _ in range(20)):
            for move in line:
                game.play(move)

    return play


def table_requests() -> Work:
    line = Game.load(WON).history

    def play() -> None:
        page = FakePage(Solitaire(deal=97))
        for move in line:
            page.ask("move", move=str(move))

    return play


def table_script() -> Work:
    def play() -> None:
        table = Solitaire(deal=97)
        for move in (["draw"] * 87 + ["redeal"]) * 200:
            table.play(move)

    return play


def solver() -> Work:
    starts = [Position.deal(variant, deal) for variant in VARIANTS for deal in range(1, 11)]
    return lambda: [solve(start, nodes=200_000) for start in starts]


def freecell_solver() -> Work:
    starts = [Position.deal("freecell", deal) for deal in range(1, 301)]
    return lambda: [solve(start, nodes=10**8) for start in starts]


def planner_games() -> Work:
    return lambda: evaluate(planner, "quadruple-interchange", range(1, 4), progress=False)


def environments() -> Work:
    envs = gymnasium.make_vec("solitaire_widget.gym:Solitaire-v0", 256, "vector_entry_point")

    def step() -> None:
        info = envs.reset(seed=1)[-1]
        for _ in range(200):
            info = envs.step(np.argmax(info["action_mask"], axis=1))[-1]

    return step


def first_compile() -> float:
    solve(Position.deal("mini-quizzie", 1))
    return time.process_time()


def least_seconds(work: Work) -> float:
    work()  # loads what is compiled
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


WORKLOADS = {
    work.__name__: work
    for work in (
        random_play,
        game_play,
        table_requests,
        table_script,
        solver,
        freecell_solver,
        planner_games,
        environments,
    )
}

if __name__ == "__main__":
    name = sys.argv[1]
    print(first_compile() if name == "first_compile" else least_seconds(WORKLOADS[name]()))
