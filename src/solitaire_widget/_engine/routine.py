"""Wins that need no more thought."""

from .autoplay import settle
from .board import face_down_count, unseen_count
from .foundations import wanted_cards
from .moves import Move
from .position import Position
from .stock import stops_until


def routine_win(position: Position) -> list[Move] | None:
    """A win by drawing and sending cards home, once the whole tableau is face up."""
    if face_down_count(position):
        return None
    moves: list[Move] = []
    while True:
        homing, position = settle(position, "all")
        moves += homing
        if position.is_won:
            return moves
        stops, is_found = stops_until(position, wanted_cards(position._homes))
        if not is_found:
            return None
        moves += (stop.move for stop in stops)
        position = stops[-1].reached(position)


def is_visibly_routine(position: Position) -> bool:
    """Whether a player can tell that the win is routine, whatever the order of the unseen stock."""
    rules = position._rules
    any_order_serves = rules.unlimited_passes and rules.draws[0] == 1
    return (any_order_serves or unseen_count(position) <= 1) and bool(routine_win(position))
