"""An evaluation function, marked by how well it plays."""

import random
from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from .._engine.board import face_down_count
from .._engine.moves import Move
from .._engine.position import Position, View
from .._engine.variants import VARIANTS
from ._calling import ask
from ._marking import Fault, exercise, number, showing

SMALL_KLONDIKE = VARIANTS["klondike"].replace(
    name="small klondike",
    ranks=6,
    piles=[1, 2, 3, 4],
    draws=[1],
    unlimited_passes=False,
    dealing="tops-last",
)
_DEALS, _WINS_NEEDED = 40, 20
_MOVES = 200


def bot_from(evaluate: Callable[[View], float]) -> Callable[[View], Move | None]:
    """A bot that is expectimax one move deep. If no card's move raises the value, it draws."""

    def bot(view: View) -> Move | None:
        def expected(move: Move) -> float:
            return sum(chance * evaluate(after) for chance, after in view.outcomes(move))

        moves = view.legal_moves()
        values = {move: expected(move) for move in moves if move.card}
        best = max(values, key=values.__getitem__, default=None)
        if best and values[best] > evaluate(view) + 1e-9:  # more than a rounding error
            return best
        return next((move for move in moves if not move.card), None)

    return bot


def _wins(bot: Callable[[View], Move | None], deal: int) -> bool:
    position = Position.deal(SMALL_KLONDIKE, deal)
    for _ in range(_MOVES):
        if position.is_won or not (move := bot(position.view())):
            break
        position = position.apply(move)
    return position.is_won


def _by_hidden_cards(view: View) -> float:
    return 2 * view.cards_home - 3 * face_down_count(view) - len(view.waste)


@lru_cache(maxsize=2)
def _deals(seed: int) -> list[int]:
    """Those of another seed are as hard: a plain, sound evaluation wins as many of them."""
    first, rng = list(range(1, _DEALS + 1)), random.Random(seed)
    if not seed:
        return first
    is_won = partial(_wins, bot_from(_by_hidden_cards))
    others = iter(lambda: rng.randrange(10**6, 10**9), None)
    return [next(deal for deal in others if is_won(deal) == won) for won in map(is_won, first)]


@exercise
def check_evaluation(answer: Any, seed: int) -> None:
    """``bot_from(answer)`` wins half of 40 deals of `SMALL_KLONDIKE`: with seed 0, the first 40."""

    def evaluate(view: View) -> float:
        with showing(view):
            return number(ask(answer, view))

    lost = [deal for deal in _deals(seed) if not _wins(bot_from(evaluate), deal)]
    if (won := _DEALS - len(lost)) < _WINS_NEEDED:
        raise Fault(
            f"your bot wins {won} of {_DEALS} deals, and needs {_WINS_NEEDED}. Higher must "
            f"mean better for the player. Watch it lose deal {lost[0]}: which move does it miss?",
            0.5 * (2 * won >= _WINS_NEEDED),
        )
