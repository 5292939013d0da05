"""What users can reproduce from a seed, as JSON data. Run it to write fixtures/seeded.json."""

import json
import os
import random
import zlib
from datetime import date
from unittest.mock import patch

from fake_page import FakePage
from helpers import FIXTURES, walk

from solitaire_widget import (
    VARIANTS,
    Game,
    Position,
    Solitaire,
    analyse,
    daily_puzzles,
    difficulty,
    solve,
    win_chance,
)
from solitaire_widget._front.daily_deal import daily_deal
from solitaire_widget.gym import SolitaireEnv
from solitaire_widget.search import PUZZLES

FILE = FIXTURES / "seeded.json"
ADVISED = ["quadruple-interchange", "quizzie", "lady-jane", "klondike", "freecell", "mini-quizzie"]
REVIEWED = ["quizzie", "klondike", "mini-quizzie", "mini-interchange", "mini-freecell"]


def digest(text):
    return f"{zlib.crc32(str(text).encode()):08x}"


def played(variant, deal, moves):
    """A game after some random play, under the variant's own automatic play."""
    game, rng = Game(variant, deal), random.Random(deal)
    for _ in range(moves):
        if legal := game.position.legal_moves():
            game.play(rng.choice(sorted(legal)))
    return game


def deals(variant):
    return [digest(Position.deal(variant, n).to_text()) for n in (1, 31_999, 32_000, 10**20 - 1)]


def ratings(variant):
    return [difficulty(variant, deal) for deal in (1, 2)]


def verdicts(variant):
    found = [
        solve(played(variant, deal, 5).position, nodes=30_000, autoplay=mode)
        for deal, mode in [(1, "off"), (2, "safe"), (3, "all")]
    ]
    return [f"{result!r} {digest(result.steps)}" for result in found]


def actions(variant):
    env = SolitaireEnv(variant)
    masks = []
    for position in walk(Position.deal(variant, 1), random.Random(1), 40):
        arrays, info = env.reset(options={"position": position})
        numbers = {str(move): env.action_of(move) for move in position.legal_moves()}
        assert sorted(numbers.values()) == info["action_mask"].nonzero()[0].tolist()
        masks.append([sorted(numbers.items()), [arrays[name].tolist() for name in sorted(arrays)]])
    return [int(env.action_space.n), digest(masks)]


def hints(variant):
    texts = []
    for options in {"seconds": 60}, {"peek": False}:
        game = played(variant, 7, 3)
        while len(game.history) < 400 and len(texts) < 4 + 4 * ("peek" in options):
            if not (hint := game.hint(**options)):
                break
            texts.append(f"{hint.moves}: {hint.text}")
            game.play(hint.moves)
    return texts


def guesses(variant):
    """A game that follows the hints given without the solver."""
    game, texts = Game(variant, 3), []
    with patch.dict(os.environ, NUMBA_DISABLE_JIT="1"):
        while len(texts) < 25 and (hint := game.hint()):
            texts.append(hint.text)
            game.play(hint.moves)
    return [len(texts), digest(texts), game.position.is_dead_end]


def clicks(variant):
    table, best = Solitaire(variant, 1, library=False), []
    for moves in range(0, 60, 6):
        table.game = played(variant, 5, moves)
        best.append(sorted(FakePage(table).state["best"].items()))
    table.close()
    return digest(best)


def chances(variant):
    position = played(variant, 4, 6).position
    options = analyse(position, samples=3, seed=1)[:4]
    return [
        round(win_chance(position, samples=4, seed=1), 4),
        *(f"{o.rank}. {o.text}: {o.chance:.4f}, {o.reason}" for o in options),
    ]


def review(variant):
    start = PUZZLES[variant].position if variant in PUZZLES else None
    games = [Game(start)] if start else [played(variant, deal, 25) for deal in (2, 5)]
    if start:
        games[0].play(start.legal_moves()[0])
    found = [game.review(samples=4, seed=1, progress=False) for game in games]
    return [[*repr(r).splitlines(), [round(c, 4) for c in r.shares.values()]] for r in found]


def daily(variant):
    day = date(2027, 1, 5)
    puzzles = [f"{digest(p.position.to_text())} {p.solution}" for p in daily_puzzles(variant, day)]
    return [daily_deal(VARIANTS[variant], day)[0], *puzzles]


OUTPUTS = {
    f"{output.__name__} {name}": (output, name)
    for output, names in {
        deals: VARIANTS,
        ratings: VARIANTS,
        verdicts: VARIANTS,
        actions: VARIANTS,
        guesses: VARIANTS,
        clicks: VARIANTS,
        daily: ["quizzie", "trigon", "freecell", "spider"],
        hints: ADVISED,
        chances: ADVISED,
        review: [*REVIEWED, "greedy-trap", "gamble"],
    }.items()
    for name in names
}

if __name__ == "__main__":
    lines = (
        f'"{key}": {json.dumps(output(name), ensure_ascii=False)}'
        for key, (output, name) in OUTPUTS.items()
    )
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
