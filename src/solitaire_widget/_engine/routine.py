"""Wins that need no more thought."""

from .autoplay import settle
from .foundations import wanted_cards
from .moves import Move
from .position import Position
from .stock import trip


def _draws_to_a_wanted_card(position: Position) -> list[Move] | None:
    wanted, moves = wanted_cards(position._homes), []
    for stop in trip(position):
        moves.append(stop.move)
        if stop.drawn and position._talon[stop.drawn - 1] in wanted:
            return moves
    return None


def routine_win(position: Position) -> list[Move] | None:
    """A win by drawing and sending cards home, once the whole tableau is face up."""
    if position._face_down_count():
        return None
    moves: list[Move] = []
    while True:
        homing, position = settle(position, "all")
        moves += homing
        if position.is_won:
            return moves
        if not (draws := _draws_to_a_wanted_card(position)):
            return None
        moves += draws
        for move in draws:
            position = position._after(move)


def is_visibly_routine(position: Position) -> bool:
    """Whether a player can tell that the win is routine, whatever the order of the unseen stock."""
    rules = position._rules
    any_order_serves = rules.unlimited_passes and rules.draws[0] == 1
    return (any_order_serves or position._unseen_count() <= 1) and bool(routine_win(position))
