"""Wins that need no more thought."""

from .autoplay import settle
from .board import face_down_count, rows_left, unseen_count, wanted_singly
from .cards import rank_of
from .effect import card_effects
from .moves import Move
from .policies import gathers_suits
from .position import Position
from .stock import stops_until


def routine_win(position: Position) -> list[Move] | None:
    """A win by drawing, joining suits and sending cards home, once the tableau is face up."""
    if face_down_count(position) or rows_left(position):
        return None
    moves: list[Move] = []
    while True:
        homing, position = settle(position, "all")
        moves += homing
        if position.is_won:
            return moves
        stops, is_found = stops_until(position, wanted_singly(position))
        if is_found:
            moves += (stop.move for stop in stops)
            position = stops[-1].reached(position)
        elif join := _next_join(position):
            moves.append(join)
            position = position._after(join)
        else:
            return None


def _next_join(position: Position) -> Move | None:
    """The highest, so that a suit grows down from its King."""
    effects = card_effects(position) if gathers_suits(position._rules) else []
    joins = (effect.move for effect in effects if effect.joins_its_suit)
    return max(joins, key=lambda move: rank_of(move._code), default=None)


def is_visibly_routine(position: Position) -> bool:
    """Whether a player can tell that the win is routine, whatever the order of the unseen stock."""
    rules = position._rules
    any_order_serves = rules.unlimited_passes and rules.draws[0] == 1
    return (any_order_serves or unseen_count(position) <= 1) and bool(routine_win(position))
