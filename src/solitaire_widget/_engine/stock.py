"""Where drawing and redealing can lead."""

from collections.abc import Container, Iterator
from itertools import islice
from typing import Any, NamedTuple

from .autoplay import NONE_HELD, Held, next_automatic_move
from .board import B, Board, playable_cards, wanted_singly
from .cards import CARDS, Card, label
from .errors import IllegalMoveError
from .moves import DRAW, REDEAL, WASTE, Move, Moves
from .policies import Autoplay, deals_rows


class Stop(NamedTuple):
    """The talon after one more draw or redeal."""

    move: Move
    drawn: int
    pass_number: int

    def reached(self, board: B) -> B:
        piles, homes, talon, cells = board._piles, board._homes, board._talon, board._cells
        return board._make(board._rules, piles, homes, talon, self.drawn, self.pass_number, cells)


def trip(board: Board[Any]) -> Iterator[Stop]:
    """Draw and redeal until the passes run out or the talon repeats. A row is no such draw."""
    rules = board._rules
    size = 0 if deals_rows(rules) else len(board._talon)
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


def stops_until(board: Board[Any], cards: Container[int]) -> tuple[list[Stop], bool]:
    """The trip as far as the first of these cards that it puts on top; and whether it does."""
    stops = []
    for stop in trip(board):
        stops.append(stop)
        if stop.drawn and board._talon[stop.drawn - 1] in cards:
            return stops, True
    return stops, False


def is_stuck(board: Board[Any]) -> bool:
    """Whether no row can be dealt, and no card can move, however many are drawn."""
    if board.is_won or any(m._code or deals_rows(board._rules) for m in board.legal_moves()):
        return False
    return not stops_until(board, playable_cards(board))[1]


def is_visibly_stuck(board: Board[Any]) -> bool:
    """Stuck, as far as a player can tell: cards still to be seen in the stock may play."""
    return not draws_blind(board) and is_stuck(board)


class SeenCard(NamedTuple):
    """A waste or stock card that the player has seen."""

    card: Card
    """The card itself."""
    playable: bool
    """Whether it can be brought to the top, and has somewhere to go."""
    moves: Moves | None
    """The draws and redeals that put it on top; ``None`` if none do."""
    spends_pass: bool
    """Whether those moves use up one of a limited number of passes."""


def draws_blind(board: Board[Any]) -> bool:
    """Whether the stock still has cards that the player has not seen."""
    return board._pass == 1 and board._drawn < len(board._talon)


def draws_to_automatic_play(board: Board[Any], mode: Autoplay, held: Held) -> Moves:
    """The draws and redeals up to the first that sets off automatic play; none if none does."""
    wanted, moves = wanted_singly(board), Moves()
    for stop in trip(board) if mode != "off" else ():
        moves.append(stop.move)
        # After an undo, any move sets it off.
        may_be_due = len(moves) == 1 or (stop.drawn and board._talon[stop.drawn - 1] in wanted)
        if may_be_due and next_automatic_move(stop.reached(board), mode, held):
            return moves
    return Moves()


def seen_cards(board: Board[Any], mode: Autoplay = "off", held: Held = NONE_HELD) -> list[SeenCard]:
    """A card that goes home on the way shifts the draws after it. With a mode, give a view."""
    places, moves = list(range(len(board._talon))), Moves()
    routes: dict[int, tuple[int, bool]] = {}  # by place: how many moves, and whether it plays

    def arrive(drawn: int) -> None:
        if drawn and routes.get(places[drawn - 1], [len(moves)])[0] == len(moves):
            routes[places[drawn - 1]] = len(moves), now._talon[drawn - 1] in playable

    now = board
    while True:
        playable = playable_cards(now)
        arrive(now._drawn)
        if moves and (due := next_automatic_move(now, mode, held)):
            if due._from == WASTE:
                del places[now._drawn - 1]
            now = now._after(due)
            continue
        until = len(draws_to_automatic_play(now, mode, held))
        for stop in islice(trip(now), until or None):
            moves.append(stop.move)
            arrive(stop.drawn)
        if not until:
            break
        now = stop.reached(now)

    limited, seen = not board._rules.unlimited_passes, []
    for place, code in enumerate(board._talon[: board._drawn if board._pass == 1 else None]):
        count, plays = routes.get(place, (0, False))
        route = moves[:count] if place in routes else None
        seen.append(SeenCard(CARDS[code], plays, route, limited and REDEAL in (route or ())))
    return seen


def nearest_copy(seen: list[SeenCard], card: Card, spend_pass: bool, place: int | None) -> int:
    """The place of the copy of a card that the fewest moves reach, or the place given if any."""
    name = label(card._code)
    copies = [at for at, one in enumerate(seen) if one.card == card and place in (None, at)]
    if not copies:
        raise IllegalMoveError(f"no {name} has been seen in the waste or the stock")
    routes = [(len(moves), at) for at in copies if (moves := seen[at].moves) is not None]
    if not routes:
        raise IllegalMoveError(f"drawing alone won't bring {name} to the top again")
    _, nearest = min(routes)
    if seen[nearest].spends_pass and not spend_pass:
        raise IllegalMoveError(f"reaching {name} spends a pass: give spend_pass=True to allow it")
    return nearest
