"""The quick, imperfect player that deals are rated by. It decides from face-up cards alone.

Any change to its play changes the ratings: run benchmarks/difficulty.py for new limits.
"""

import random
from typing import NamedTuple

from .._engine.cards import DOWN
from .._engine.facts import (
    after_legal,
    cards_taken_by,
    drawn_to,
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
from .._engine.stock import trip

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
