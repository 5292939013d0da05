"""Whether a move is legal, and which rule it breaks if not. Messages name no hidden card."""

from typing import Any

from .board import Board, stock_move, top_run, whole_suit_moves
from .cards import SUIT_SYMBOLS, label, rank_of, suit_of
from .errors import AmbiguousMoveError, IllegalMoveError
from .foundations import suit_heights, top_cards, wanted_cards
from .moves import CELL, DRAW, HOME, STOCK, WASTE, Move, ShortForm, card_move, place_name, read_move
from .policies import deals_rows, has_stock, limits_runs
from .rules import Rules
from .text.english import counted
from .text.rule_words import MANNERS, empty_pile_rule, run_rule, whole_suit_rule

_WON = "the game is won: there are no more moves"


def legal_move(board: Board[Any], given: object) -> Move:
    move = given if isinstance(given, Move) else read_move(given)
    if move is DRAW and stock_move(board) is DRAW:  # most moves are
        return DRAW
    if isinstance(move, ShortForm):
        return _complete(board, move, str(given).strip())
    if reason := objection(board, move):
        raise IllegalMoveError(reason)
    return move


def objection(board: Board[Any], move: Move) -> str | None:
    if not move._code:
        return None if move is stock_move(board) else _stock_objection(board, move)
    if board._rules._whole_suits and move._to == HOME != move._from:
        return None if move in whole_suit_moves(board) else _no_whole_suit(board, move)
    return source_objection(board, move._code, move._from) or _target_objection(board, move)


def _no_whole_suit(board: Board[Any], move: Move) -> str:
    code, source, rules = move._code, move._from, board._rules
    pile = board._piles[source] if 0 <= source < len(board._piles) else b""
    is_whole = code in rules._whole_suits and pile.endswith(rules._whole_suits[code])
    if (is_whole or code not in pile) and (reason := source_objection(board, code, source)):
        return reason
    return f"{label(code)} can't go to a foundation: {whole_suit_rule(rules)}"


def _stock_objection(board: Board[Any], move: Move) -> str:
    if board.is_won:
        return _WON
    if not has_stock(board._rules):
        return f"can't {move}: this game has no stock"
    if deals_rows(board._rules):
        if move is not DRAW:
            return "can't redeal: this game's stock is dealt onto the piles, once"
        if not board._talon:
            return "can't deal a row: the stock is empty"
        return f"can't deal a row while a pile is empty: fill {place_name(board._piles.index(b''))}"
    if board._drawn < len(board._talon):
        return "can't redeal: the stock still has cards to draw"
    if not board._talon:
        return f"can't {move}: the stock and the waste are both empty"
    if move is DRAW and stock_move(board):
        return "can't draw: the stock is empty, so redeal first"
    return f"can't {move}: the stock is empty and that was the last pass"


def no_such_pile(board: Board[Any], place: int) -> str | None:
    if place == CELL and not board._rules.cells:
        return "this game has no cells"
    if place in (WASTE, STOCK) and not has_stock(board._rules):
        return "this game has no stock and no waste"
    if place == WASTE and deals_rows(board._rules):
        return "this game has no waste: its stock is dealt onto the piles"
    if place < len(board._piles):
        return None
    return f"there is no pile {place_name(place)}: this game has t1 to t{len(board._piles)}"


def why_covered(rules: Rules, code: int) -> str:
    return f"{label(code)} is covered: {run_rule(rules)}"


def source_objection(board: Board[Any], code: int, source: int) -> str | None:
    """Why this card can't be picked up, if it can't."""
    if reason := no_such_pile(board, source):
        return reason
    if source == WASTE:
        if not board._drawn:
            return "the waste is empty"
        top = board._talon[board._drawn - 1]
        if top != code:
            return f"{label(code)} is not on top of the waste: only {label(top)} plays from there"
    elif source == HOME:
        if board.is_won:
            return _WON
        if not board._rules.from_foundation:
            return "in this game a card can't come back from a foundation"
        if code not in top_cards(board._homes):
            return f"{label(code)} is not on top of a foundation"
    elif source == CELL:
        if code not in board._cells:
            return f"no cell holds {label(code)}"
    elif code not in top_run(board._piles[source], board._rules.runs):
        if code in board._piles[source]:
            return why_covered(board._rules, code)
        return f"{place_name(source)} has no face-up {label(code)}"
    return None


def _target_objection(board: Board[Any], move: Move) -> str | None:
    code, source, target = move._code, move._from, move._to
    if reason := no_such_pile(board, target):
        return reason
    if target == WASTE:
        return f"{label(code)} can't go on the waste: only a draw puts cards there"
    if target == source:
        return f"{label(code)} is already there"
    if target == HOME:
        if source >= 0 and board._piles[source][-1] != code:
            return f"{label(code)} is covered: cards go to a foundation one at a time"
        return None if code in wanted_cards(board._homes) else _not_wanted(board, code)
    if target == CELL:
        return _cell_objection(board, move)
    pile = board._piles[target]
    if board._fits_on(code, pile):
        return _too_long(board, move) if limits_runs(board._rules) else None
    if not pile:
        return f"{label(code)} can't go on {place_name(target)}: {empty_pile_rule(board._rules)}"
    manner = MANNERS[board._rules.build]
    by_rank = "" if rank_of(pile[-1]) == rank_of(code) + 1 else ", one rank at a time"
    return f"{label(code)} can't go on {label(pile[-1])}: piles build down {manner}{by_rank}"


def _cell_objection(board: Board[Any], move: Move) -> str | None:
    if move._from == HOME:
        return "a card can't go from a foundation to a cell"
    if board._run_length(move) > 1:
        return f"{label(move._code)} is covered: a cell holds one card"
    return None if len(board._cells) < board._rules.cells else "every cell is full"


def _too_long(board: Board[Any], move: Move) -> str | None:
    if board._has_room_for(move):
        return None
    room = counted(board._rules.cells - len(board._cells), "empty cell")
    if board._rules.empty == "anything":
        other = "" if board._piles[move._to] else "other "
        room += " and " + counted(board._spare_piles(move._to), f"{other}empty pile")
    return (
        f"the run from {label(move._code)} has {board._run_length(move)} cards, "
        f"but with {room} only {board._longest_run(move._to)} can move"
    )


def why_too_long(board: Board[Any], code: int, source: int) -> str | None:
    """Of a run that can't move: about the pile with most room that would take its first card."""
    fits = (at for at, pile in enumerate(board._piles) if board._fits_on(code, pile))
    target = max(fits, key=board._longest_run, default=None)
    if target is None or not limits_runs(board._rules):
        return None
    return _too_long(board, card_move(code, source, target))


def _not_wanted(board: Board[Any], code: int) -> str:
    heights = sorted(set(suit_heights(board._homes, suit_of(code))) - {board._rules.ranks})
    wanted = " or ".join(label(code - rank_of(code) + height + 1) for height in heights)
    return (
        f"{label(code)} can't go to a foundation yet: they build up in suit from the Ace, "
        f"and {SUIT_SYMBOLS[suit_of(code)]} needs {wanted}"
    )


def _complete(board: Board[Any], short: ShortForm, text: str) -> Move:
    fitting = [move for move in board.legal_moves() if short.fits(move)]
    if len(fitting) > 1:
        raise AmbiguousMoveError(f"{text} fits several moves: {', '.join(fitting)}")
    if not fitting:
        raise IllegalMoveError(_WON if board.is_won else _why_none_fits(board, short))
    return fitting[0]


def _free_cards(board: Board[Any], source: int) -> bytes:
    if source == WASTE:
        return board._talon[: board._drawn][-1:]
    if source == HOME:
        return bytes(top_cards(board._homes))
    if source == CELL:
        return board._cells
    return top_run(board._piles[source], board._rules.runs)


def _why_none_fits(board: Board[Any], short: ShortForm) -> str | None:
    """Object to the move that was most likely meant."""
    code, source, target = short
    if reason := no_such_pile(board, target) or no_such_pile(board, source or 0):
        return reason
    if source is not None:
        free = _free_cards(board, source)
        if not free:
            empty = {WASTE: "the waste is", HOME: "the foundations are", CELL: "the cells are"}
            return f"{empty.get(source) or place_name(source) + ' is'} empty"
        under = board._piles[target][-1:] if target >= 0 else b""
        next_down = [card for card in free if under and rank_of(card) + 1 == rank_of(under[0])]
        return objection(board, card_move((next_down or free)[-1], source, target))
    assert code is not None
    piles = range(len(board._piles))
    sources = [place for place in (*piles, CELL, WASTE, HOME) if code in _free_cards(board, place)]
    sources += [place for place in piles if code in board._piles[place]]
    if not sources:
        return f"no {label(code)} is face up on the table"
    likeliest = min(sources, key=lambda place: place == target)
    return objection(board, card_move(code, likeliest, target))
