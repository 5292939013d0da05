"""How hard a deal is, judged by how a casual player fares on it."""

import random
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from .._engine.board import face_down_count
from .._engine.deal import deal_number
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.variants import find_rules
from .casual_player import play_casually

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

_GAMES = 6
# The limits between the ratings come from deals of their own: fewer, where games are long.
_FIRST_REFERENCE_DEAL, _REFERENCE_DEALS, _WITH_ONE_DECK = 1_000_001, 90, 180


class Ease(NamedTuple):
    """Totals over a deal's games. A greater one is easier: each field settles ties in the last."""

    wins: int
    progress: int
    """The cards that went home, less those left face down."""
    speed: int
    """The turns taken, negated."""


def _ease_of(rules: Rules, deal: int) -> Ease:
    start, rng = Position.deal(rules, deal), random.Random(deal)
    games = [[start, *play_casually(start, rng)] for _ in range(_GAMES)]
    return Ease(
        sum(end.is_won for *_, end in games),
        sum(end.cards_home - face_down_count(end) for *_, end in games),
        -sum(len(game) - 1 for game in games),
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
