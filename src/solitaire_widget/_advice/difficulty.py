"""How hard a deal is, judged by how a casual player fares on it."""

import random
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from .._engine.board import after_legal, face_down_count, parts_of, playable_cards, stock_move
from .._engine.deal import deal_number
from .._engine.effect import Effect, Table, card_effects
from .._engine.foundations import wanted_cards
from .._engine.moves import DRAW
from .._engine.policies import deals_rows, has_stock
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.stock import stops_until
from .._engine.variants import find_rules

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_GAMES = 6
# The limits between the ratings come from deals of their own: fewer, where games are long.
_FIRST_REFERENCE_DEAL, _REFERENCE_DEALS, _WITH_ONE_DECK = 1_000_001, 90, 180

# The casual player's. A move that could be taken back has none, so that games end.
_MERITS: Table[int] = {
    "hidden": (10, 8, 5, 1),
    "card": (10, 8, 5, 1),
    "nothing": (10, 8, 0, 0),
    "parent": (10, 0, 0, 0),
    "run": (10, 0, 0, 0),
    "cell": (10, 8, 3, 0),
    "waste": (10, 4, 4, 1),
}
_DRAW, _DEEP, _JOINS_ITS_SUIT = 2, 4, 5
_NOISE = 3  # each merit gains up to this much by chance
_TURNS_A_CARD = 20  # a bound that real games stay far below


class Ease(NamedTuple):
    """Totals over a deal's games. A greater one is easier: each field settles ties in the last."""

    wins: int
    progress: int
    """The cards that went home, less those left face down."""
    speed: int
    """The turns taken, negated."""


def _merit(effect: Effect) -> int:
    """Parking a card is worth more, the nearer beneath it lies one that could then go home."""
    merit = effect.pick(_MERITS, 0) + _JOINS_ITS_SUIT * effect.joins_its_suit
    if merit and effect.parks and effect.is_from_a_pile:
        wanted, beneath = wanted_cards(parts_of(effect.before).homes), effect.beneath[::-1]
        merit += max(
            (_DEEP - n for n, code in enumerate(beneath[:_DEEP]) if code in wanted), default=0
        )
    return merit


def play_casually(position: Position, rng: random.Random) -> tuple[Position, int]:
    """Where a player who decides from face-up cards alone ends, and after how many turns."""
    turns, may_draw = 0, has_stock(position.rules)
    while turns < _TURNS_A_CARD * position.rules.cards:
        best, chosen = (_DRAW + _NOISE * rng.random(), DRAW) if may_draw else (0, None)
        for effect in card_effects(position):
            if (merit := _merit(effect)) and (score := merit + _NOISE * rng.random()) > best:
                best, chosen = score, effect.move
        if chosen is None:
            break
        if chosen is DRAW and deals_rows(position.rules):
            may_draw = stock_move(position) is DRAW
            position = after_legal(position, DRAW) if may_draw else position
        elif chosen is DRAW:
            stops, may_draw = stops_until(position, playable_cards(position))
            position = stops[-1].reached(position) if stops else position
        else:
            position, may_draw = after_legal(position, chosen), has_stock(position.rules)
        turns += 1
    return position, turns


def _ease_of(rules: Rules, deal: int) -> Ease:
    start, rng = Position.deal(rules, deal), random.Random(deal)
    outcomes = [play_casually(start, rng) for _ in range(_GAMES)]
    return Ease(
        sum(end.is_won for end, _ in outcomes),
        sum(end.cards_home - face_down_count(end) for end, _ in outcomes),
        -sum(turns for _, turns in outcomes),
    )


@lru_cache(maxsize=64)
def _limits(rules: Rules) -> tuple[Ease, Ease]:
    """The least ease of a medium deal, and of an easy one."""
    count = _REFERENCE_DEALS if rules.cards > 52 else _WITH_ONE_DECK
    ranked = sorted(_ease_of(rules, _FIRST_REFERENCE_DEAL + n) for n in range(count))
    return ranked[count // 3], ranked[2 * count // 3]


def difficulty(variant: str | Rules, deal: int) -> Difficulty:
    """Rate a deal ``"easy"``, ``"medium"`` or ``"hard"``, among the deals of its variant.

    A casual player that never peeks plays it several times. Deals are ranked by its wins, then
    by how far it got, and cut into rough thirds. The answer is the same on every machine, and
    needs no Numba. It doesn't say whether the deal can be won: `solve` does.

    Parameters
    ----------
    variant
        A name or `Rules`. The first call for each takes up to a few seconds.
    deal
        The deal's number.
    """
    rules, deal = find_rules(variant), deal_number(deal)
    (medium, easy), ease = _limits(rules), _ease_of(rules, deal)
    return "easy" if ease >= easy else "medium" if ease >= medium else "hard"
