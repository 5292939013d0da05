"""A sensible move from what the player can see, for when the solver has no answer."""

from collections.abc import Container

from .._engine.arrangement import top_run
from .._engine.cards import DOWN
from .._engine.moves import HOME, WASTE, Move
from .._engine.position import Position
from .._engine.rules import Autoplay
from .steps import UndoStep, steps_after


def _merit(position: Position, move: Move) -> int:
    if not move.card:
        return 1
    if HOME in (move._from, move._to):
        return 6 if move._to == HOME else 0
    builds = bool(position._piles[move._to])
    if move._from == WASTE:
        return 3 if builds else 2
    pile = position._piles[move._from]
    at = pile.rindex(move._code)
    if top_run(pile, position._rules.runs)[0] != move._code or not (at or builds):
        return 0  # it only breaks up a run, or changes a pile's place
    if at and pile[at - 1] < DOWN and position._fits_on(move._code, pile[:at]):
        return 0  # it is already where it belongs
    return 5 if builds or pile[at - 1] & DOWN else 2


def _gains(position: Position) -> set[tuple[int, int]]:
    """The cards, with their places, that could now go home, leave the waste or turn a card up."""
    return {
        (move._code, move._from)
        for move in position.legal_moves()
        if move.card
        and move._from != HOME
        and (move._to == HOME or move._from == WASTE or _uncovers(position, move))
    }


def _uncovers(position: Position, move: Move) -> bool:
    pile = position._piles[move._from]
    at = pile.rindex(move._code)
    return at > 0 and pile[at - 1] >= DOWN


def _prepares(position: Position, move: Move) -> bool:
    """Whether a move that gains nothing lets another card gain something."""
    new = _gains(position._after(move)) - _gains(position)
    return any(place != move._to for _, place in new)


def sensible_moves(
    step: UndoStep, mode: Autoplay, visited: Container[Position]
) -> list[Move] | None:
    """Only moves with a point, and never back to a position already visited, so guesses end."""
    position, seen_cards = step.position, step.position.seen_cards()
    can_draw_news = len(seen_cards) < len(position._talon) or any(s.playable for s in seen_cards)
    options: list[tuple[float, list[Move]]] = []
    for move in position.legal_moves():
        merit = _merit(position, move)
        if (merit or _prepares(position, move)) if move.card else can_draw_news:
            options.append((merit, [move]))
    for seen in seen_cards:
        if seen.playable and seen.moves and not seen.spends_pass:
            drawn = steps_after(step, seen.moves, "off")[-1].position
            options += [
                (1 + _merit(drawn, move) / 10 - len(seen.moves) / 10_000, [*seen.moves, move])
                for move in drawn.legal_moves()
                if move.card and move._from == WASTE
            ]
    for _, moves in sorted(options, key=lambda option: -option[0]):
        if steps_after(step, moves, mode)[-1].position not in visited:
            return moves
    return None
