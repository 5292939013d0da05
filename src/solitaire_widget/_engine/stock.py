"""Where drawing and redealing can lead."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .arrangement import Arrangement
from .cards import CARDS, Card, label
from .errors import IllegalMoveError
from .moves import DRAW, REDEAL, Move, Moves


class Stop(NamedTuple):
    """The talon after one more draw or redeal."""

    move: Move
    drawn: int
    pass_number: int


def trip(board: Arrangement[Any]) -> Iterator[Stop]:
    """Draw and redeal until the passes run out or the talon repeats."""
    rules, size = board._rules, len(board._talon)
    drawn, pass_number = board._drawn, board._pass
    redealt = False
    while size:
        if drawn < size:
            drawn = min(size, drawn + rules._draw_size(pass_number))
            yield Stop(DRAW, drawn, pass_number)
            continue
        next_pass = rules._next_pass(pass_number)
        if next_pass is None or (redealt and rules.unlimited_passes):
            return
        drawn, pass_number, redealt = 0, next_pass, True
        yield Stop(REDEAL, drawn, pass_number)


def is_stuck(board: Arrangement[Any]) -> bool:
    """Whether no card can move, now or after any number of draws and redeals."""
    if board.is_won or any(move._code for move in board.legal_moves()):
        return False
    playable = board._playable_cards()
    return not any(stop.drawn and board._talon[stop.drawn - 1] in playable for stop in trip(board))


def is_visibly_stuck(board: Arrangement[Any]) -> bool:
    """Stuck, as far as a player can tell: cards still to be seen in the stock may play."""
    return not (board._pass == 1 and board._drawn < len(board._talon)) and is_stuck(board)


class SeenCard(NamedTuple):
    """A waste or stock card that the player has seen."""

    card: Card
    playable: bool
    """Whether it can be brought to the top, and has somewhere to go."""
    moves: Moves | None
    """The draws and redeals that put it on top; ``None`` if none do."""
    spends_pass: bool
    """Whether those moves use up one of a limited number of passes."""


def seen_cards(board: Arrangement[Any]) -> list[SeenCard]:
    stops = list(trip(board))
    moves = [stop.move for stop in stops]
    routes = {board._drawn: 0}
    for count, stop in enumerate(stops, 1):
        routes.setdefault(stop.drawn, count)
    playable = board._playable_cards()
    limited = not board._rules.unlimited_passes
    seen = []
    for drawn, code in enumerate(board._talon[: board._drawn if board._pass == 1 else None], 1):
        if drawn in routes:
            route = Moves(moves[: routes[drawn]])
            seen.append(SeenCard(CARDS[code], code in playable, route, limited and REDEAL in route))
        else:
            seen.append(SeenCard(CARDS[code], False, None, False))
    return seen


def route_to(copies: list[SeenCard], card: Card, spend_pass: bool) -> Moves:
    """The fewest moves that bring one of these copies of a card to the top."""
    name = label(card._code)
    if not copies:
        raise IllegalMoveError(f"no {name} has been seen in the waste or the stock")
    routes = [(seen.moves, seen.spends_pass) for seen in copies if seen.moves is not None]
    if not routes:
        raise IllegalMoveError(f"drawing alone won't bring {name} to the top again")
    moves, spends_pass = min(routes, key=lambda route: len(route[0]))
    if spends_pass and not spend_pass:
        raise IllegalMoveError(f"reaching {name} spends a pass: give spend_pass=True to allow it")
    return moves
