"""How hard a deal is, judged by how a casual player fares on it."""

import random
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from .._engine.board import after_legal, face_down_count, parts_of, playable_cards
from .._engine.deal import deal_number
from .._engine.effect import Effect, Table, card_effects
from .._engine.foundations import wanted_cards
from .._engine.moves import DRAW
from .._engine.policies import has_stock
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.stock import stops_until
from .._engine.variants import find_rules, is_built_in

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

GAMES = 24
FIRST_REFERENCE_DEAL = 1_000_001
# Other rules find their own limits on first use, so they make do with less.
_CUSTOM_GAMES, _CUSTOM_REFERENCE_DEALS = 4, 120


# The casual player's. A move that could be taken back has none, so that games end. Any change to
# its play changes the ratings: run benchmarks/difficulty.py for new limits.
_MERITS: Table[int] = {
    "hidden": (10, 8, 5, 1),
    "card": (10, 8, 5, 1),
    "nothing": (10, 8, 0, 0),
    "parent": (10, 0, 0, 0),
    "run": (10, 0, 0, 0),
    "cell": (10, 8, 3, 0),
    "waste": (10, 4, 4, 1),
}
_DRAW, _DEEP = 2, 4
_NOISE = 3  # each merit gains up to this much by chance
_TURNS_A_CARD = 20  # a bound that real games stay far below


class Ease(NamedTuple):
    """Totals over a deal's games. A greater one is easier: each field settles ties in the last."""

    wins: int
    progress: int
    """The cards that went home, less those left face down."""
    speed: int
    """The turns taken, negated."""


Limits = tuple[tuple[int, int, int], tuple[int, int, int]]

# The least ease of a medium deal and of an easy one, from `benchmarks/difficulty.py limits`.
LIMITS: dict[str, Limits] = {
    "quadruple-interchange": ((0, 1155, -4523), (2, 1406, -4483)),
    "quizzie": ((4, 1001, -2335), (13, 1823, -3761)),
    "triple-interchange": ((0, 1057, -3718), (4, 1525, -4353)),
    "interchange": ((0, -114, -846), (0, 24, -956)),
    "single-interchange": ((0, -48, -538), (0, 72, -650)),
    "inquisitor": ((0, 397, -1143), (1, 281, -1003)),
    "lady-jane": ((0, 395, -1767), (0, 530, -1856)),
    "forty-thieves": ((0, 533, -1529), (0, 791, -2354)),
    "klondike": ((0, -208, -790), (0, 67, -1053)),
    "klondike-draw-one": ((0, 50, -1470), (5, 372, -1800)),
    "trigon": ((0, -288, -481), (0, -120, -950)),
    "mini-quizzie": ((7, 210, -383), (24, 384, -604)),
    "mini-interchange": ((0, 192, -456), (12, 288, -505)),
    "freecell": ((0, 111, -416), (2, 197, -642)),
    "bakers-game": ((0, 72, -357), (0, 124, -401)),
    "mini-freecell": ((0, 48, -168), (6, 102, -300)),
    "yukon": ((0, -275, -537), (1, -174, -770)),
    "russian-solitaire": ((0, -432, -144), (0, -325, -415)),
}


def _merit(effect: Effect) -> int:
    """Parking a card is worth more, the nearer beneath it lies one that could then go home."""
    merit = effect.pick(_MERITS, 0)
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
        if chosen is DRAW:
            stops, may_draw = stops_until(position, playable_cards(position))
            position = stops[-1].reached(position) if stops else position
        else:
            position, may_draw = after_legal(position, chosen), has_stock(position.rules)
        turns += 1
    return position, turns


def ease_of(rules: Rules, deal: int, games: int) -> Ease:
    start, rng = Position.deal(rules, deal), random.Random(deal)
    outcomes = [play_casually(start, rng) for _ in range(games)]
    return Ease(
        sum(end.is_won for end, _ in outcomes),
        sum(end.cards_home - face_down_count(end) for end, _ in outcomes),
        -sum(turns for _, turns in outcomes),
    )


def thirds(eases: Iterable[Ease]) -> Limits:
    ranked = sorted(eases)
    return ranked[len(ranked) // 3], ranked[2 * len(ranked) // 3]


@lru_cache(maxsize=64)
def _scale(rules: Rules) -> tuple[int, Limits]:
    """How many games to play on a deal, and the limits that go with that many."""
    if is_built_in(rules) and rules.name in LIMITS:
        return GAMES, LIMITS[rules.name]
    deals = range(FIRST_REFERENCE_DEAL, FIRST_REFERENCE_DEAL + _CUSTOM_REFERENCE_DEALS)
    return _CUSTOM_GAMES, thirds(ease_of(rules, deal, _CUSTOM_GAMES) for deal in deals)


def difficulty(variant: str | Rules, deal: int) -> Difficulty:
    """Rate a deal ``"easy"``, ``"medium"`` or ``"hard"``, among the deals of its variant.

    A casual player that never peeks plays it several times. Deals are ranked by its wins, then
    by how far it got, and cut into rough thirds. The answer is the same on every machine, and
    needs no Numba. It doesn't say whether the deal can be won: `solve` does.

    Parameters
    ----------
    variant
        A name or `Rules`. The first call for rules of your own takes up to a few seconds.
    deal
        The deal's number.
    """
    rules, deal = find_rules(variant), deal_number(deal)
    games, (medium, easy) = _scale(rules)
    ease = ease_of(rules, deal, games)
    return "easy" if ease >= easy else "medium" if ease >= medium else "hard"
