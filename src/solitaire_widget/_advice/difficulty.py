"""How hard a deal is, judged by how a casual player fares on it."""

import random
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from .._engine.cards import DOWN
from .._engine.deal import deal_number
from .._engine.facts import (
    after_legal,
    cards_taken_by,
    drawn_to,
    face_down_count,
    foundation_heights,
    has_stock,
    playable_cards,
    talon_of,
    waste_size,
)
from .._engine.foundations import wanted_cards
from .._engine.moves import DRAW, Move
from .._engine.places import CELLS, HOME, WASTE, card_code, cards_in, source_of, target_of
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.stock import trip
from .._engine.variants import find_rules, is_built_in

# Each merit gains up to this much by chance, so a slightly worse move is sometimes chosen.
_NOISE = 3
_GO_HOME, _BUILD, _USE_EMPTY_PILE, _PLAY_FROM_WASTE, _DRAW = 10, 8, 5, 4, 2
_USE_CELL, _FILL_FROM_CELL, _DEEP = 1, 3, 4
_TURNS_A_CARD = 20  # a bound that real games stay far below


class Outcome(NamedTuple):
    end: Position
    turns: int


def _merit_of_a_cell(position: Position, move: Move) -> int:
    """More, the nearer beneath it lies a card that could then go home."""
    if source_of(move) == WASTE:
        return _USE_CELL
    *beneath, card = cards_in(position, source_of(move))
    if not beneath or (beneath[-1] < DOWN and card in cards_taken_by(position.rules, beneath[-1])):
        return 0
    wanted = wanted_cards(foundation_heights(position))
    depth = next((n for n, code in enumerate(reversed(beneath)) if code in wanted), _DEEP)
    return _USE_CELL + max(_DEEP - depth, 0)


def _merit(position: Position, move: Move) -> int:
    """0 for a move that could be taken back, so that games end."""
    if not card_code(move) or source_of(move) == HOME:
        return 0
    if target_of(move) == HOME:
        return _GO_HOME
    if target_of(move) == CELLS:
        return _merit_of_a_cell(position, move)
    if source_of(move) == WASTE:
        return _PLAY_FROM_WASTE
    if source_of(move) == CELLS:
        return _BUILD if cards_in(position, target_of(move)) else _FILL_FROM_CELL
    pile, builds = cards_in(position, source_of(move)), bool(cards_in(position, target_of(move)))
    at = pile.rindex(card_code(move))
    if not at:
        return _BUILD if builds else 0
    if pile[at - 1] < DOWN and card_code(move) in cards_taken_by(position.rules, pile[at - 1]):
        return 0
    return _BUILD if builds else _USE_EMPTY_PILE


def drawn_on(position: Position) -> tuple[Position, bool]:
    """After drawing until a card can be played, or to no end; and whether one can."""
    playable, talon = playable_cards(position), talon_of(position)
    drawn, pass_number, found = waste_size(position), position.pass_number, False
    for _, drawn, pass_number in trip(position):  # noqa: B007
        if found := bool(drawn) and talon[drawn - 1] in playable:
            break
    return drawn_to(position, drawn, pass_number), found


def play_casually(position: Position, rng: random.Random) -> Outcome:
    turns, may_draw = 0, has_stock(position.rules)
    while turns < _TURNS_A_CARD * position.rules.cards:
        best, chosen = (_DRAW + _NOISE * rng.random(), DRAW) if may_draw else (0, None)
        for move in position.legal_moves():
            if (merit := _merit(position, move)) and (
                score := merit + _NOISE * rng.random()
            ) > best:
                best, chosen = score, move
        if chosen is None:
            break
        if chosen is DRAW:
            position, may_draw = drawn_on(position)
        else:
            position, may_draw = after_legal(position, chosen), has_stock(position.rules)
        turns += 1
    return Outcome(position, turns)


Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

GAMES = 24
FIRST_REFERENCE_DEAL = 1_000_001
# Other rules find their own limits on first use, so they make do with less.
_CUSTOM_GAMES, _CUSTOM_REFERENCE_DEALS = 4, 120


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
}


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
