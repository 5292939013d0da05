"""A sensible move from what the player can see, for when the solver has no answer."""

from collections.abc import Container

from .._engine.facts import after_legal, fits_on, talon_of
from .._engine.moves import REDEAL, Move
from .._engine.places import (
    CELLS,
    HOME,
    Place,
    card_code,
    cards_in,
    goes_home,
    source_of,
    target_of,
)
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.situation import Situation
from .._game.steps import UndoStep, steps_after
from .choices import after, steps_through_the_stock
from .reasons import Purpose, purpose_of

_MERITS = {
    Purpose.TURN_UP: 5,
    Purpose.FREE_PILE: 5,
    Purpose.JOIN_RUNS: 5,
    Purpose.FREE_CELL: 4,
    Purpose.PLAY_FROM_WASTE: 3,
    Purpose.UNCOVER: 2,
    Purpose.SEE_STOCK: 1,
    Purpose.PASS_STOCK: 1,
}


def _merit(position: Position, move: Move) -> int:
    if goes_home(move):
        return 6
    purpose = purpose_of(position, [move])
    if move.card and target_of(move) == CELLS:
        return 1 if purpose is Purpose.UNCOVER else 2
    takes_room = not cards_in(position, target_of(move))
    if purpose in (Purpose.PLAY_FROM_WASTE, Purpose.FREE_CELL) and takes_room:
        return 2 if purpose is Purpose.PLAY_FROM_WASTE else 0
    if purpose in (Purpose.JOIN_RUNS, Purpose.UNCOVER):
        pile = cards_in(position, source_of(move))
        if fits_on(position, card_code(move), pile[: pile.rindex(card_code(move))]):
            return 0  # it is already where it belongs
    return _MERITS.get(purpose, 0)


def _gains(position: Position) -> set[tuple[int, Place]]:
    """The cards, with their places, that could now go home, leave the waste or turn a card up."""
    gainful = Purpose.PLAY_FROM_WASTE, Purpose.TURN_UP
    return {
        (card_code(move), source_of(move))
        for move in position.legal_moves()
        if move.card and (target_of(move) == HOME or purpose_of(position, [move]) in gainful)
    }


def _prepares(position: Position, move: Move) -> bool:
    """Whether a move that gains nothing lets another card gain something."""
    new = _gains(after_legal(position, move)) - _gains(position)
    return any(place != target_of(move) for _, place in new)


def sensible_moves(
    step: UndoStep, mode: Autoplay, visited: Container[Position]
) -> list[Move] | None:
    """Only moves with a point, and never back to a position already visited, so guesses end."""
    position, seen_cards = step.position, step.position.seen_cards()
    can_draw_news = len(seen_cards) < len(talon_of(position)) or any(s.playable for s in seen_cards)
    options: list[tuple[float, list[Move]]] = []
    for move in position.legal_moves():
        merit: float = _merit(position, move)
        if move.card and target_of(move) == CELLS:
            merit += _prepares(position, move) / 2
        if (merit or _prepares(position, move)) if move.card else can_draw_news:
            options.append((merit, [move]))
    for *draws, move in steps_through_the_stock(Situation(position, step.held, mode)):
        if move.card and (position.rules.unlimited_passes or REDEAL not in draws):
            merit = _merit(after(position, draws), move)
            options.append((1 + merit / 10 - len(draws) / 10_000, [*draws, move]))
    for _, moves in sorted(options, key=lambda option: -option[0]):
        if steps_after(step, moves, mode)[-1].position not in visited:
            return moves
    return None
