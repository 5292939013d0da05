"""Where the cards lie, and the moves that allows. Other folders use the functions at the end."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, reduce, total_ordering
from operator import add
from typing import Any, Generic, NamedTuple, Self, TypeVar

from .cards import DOWN, Card, Face_co, Pile, code_of, rank_of
from .foundations import (
    cards_at_home,
    suit_heights,
    top_cards,
    wanted_cards,
    with_card,
    with_suit,
    without_card,
)
from .moves import CELL, DRAW, HOME, REDEAL, WASTE, Move, Moves, card_move
from .policies import Runs, follows, limits_runs, rows_in
from .rules import Rules

_MASK_FACE_DOWN = bytes(min(code, DOWN) for code in range(256))


@lru_cache(maxsize=1 << 14)
def top_run(pile: bytes, manner: Runs) -> bytes:
    """The cards at the top of a pile that may move, lowest-lying first."""
    start = len(pile) - 1
    while start > 0 and pile[start - 1] < DOWN and follows(pile[start - 1], pile[start], manner):
        start -= 1
    return pile[start:]


def masked(pile: bytes) -> bytes:
    return pile.translate(_MASK_FACE_DOWN)


@total_ordering
class Board(Generic[Face_co]):
    """Piles are bytes of card codes, shared with the parent position where unchanged.

    The waste and the stock are one sequence, the talon: the first ``_drawn`` cards are the
    waste. A draw or a redeal only moves that mark, unless it deals a row. The cells are
    interchangeable, so their cards are kept sorted, highest code first.
    """

    __slots__ = ("_cells", "_drawn", "_homes", "_pass", "_piles", "_rules", "_talon")
    _rules: Rules
    _piles: tuple[bytes, ...]
    _homes: bytes
    _talon: bytes
    _drawn: int
    _pass: int
    _cells: bytes

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError(
            "get a position from Position.deal() or Position.from_text(), "
            "and a view from position.view()"
        )

    @classmethod
    def _make(
        cls,
        rules: Rules,
        piles: tuple[bytes, ...],
        homes: bytes,
        talon: bytes,
        drawn: int,
        pass_number: int,
        cells: bytes = b"",
    ) -> Self:
        self = object.__new__(cls)
        self._rules = rules
        self._piles = piles
        self._homes = homes
        self._talon = talon
        self._drawn = drawn
        self._pass = pass_number
        self._cells = cells
        return self

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def tableau(self) -> tuple[Pile[Face_co], ...]:
        """The piles ``t1`` to ``tN``, each bottom to top."""
        return tuple(map(Pile._of, self._piles))

    @property
    def foundations(self) -> tuple[Pile[Card], ...]:
        """Every foundation, Ace first: suits in the order C S H D, then highest first."""
        return tuple(
            Pile._of(bytes(code_of(suit, rank + 1) for rank in range(height)))
            for suit in self._rules._suits
            for height in suit_heights(self._homes, suit)
        )

    @property
    def stock(self) -> Pile[Face_co]:
        """The stock, next card first."""
        return Pile._of(self._talon[self._drawn :])

    @property
    def waste(self) -> Pile[Card]:
        """The waste, bottom to top."""
        return Pile._of(self._talon[: self._drawn])

    @property
    def cells(self) -> Pile[Card]:
        """The cards in the cells. Cells are interchangeable, so the order means nothing."""
        return Pile._of(self._cells)

    @property
    def pass_number(self) -> int:
        """The pass through the stock, from 1. With unlimited passes, 2 stands for any later one."""
        return self._pass

    @property
    def cards_home(self) -> int:
        """How many cards are on the foundations."""
        return sum(self._homes)

    @property
    def is_won(self) -> bool:
        """Whether every card is home."""
        return not self._talon and not any(self._piles) and not self._cells

    def legal_moves(self) -> Moves:
        """Every legal move, useless ones too; each empty pile is a separate target."""
        if self.is_won:
            return Moves()
        rules = self._rules
        takes, runs, starters = rules._takes, rules.runs, rules._starters
        wanted = wanted_singly(self)
        moves = Moves(whole_suit_moves(self)) if rules._whole_suits else Moves()
        empty_piles = []
        takers: dict[int, list[int]] = {}
        movable = []
        for index, pile in enumerate(self._piles):
            if not pile:
                empty_piles.append(index)
                continue
            top = pile[-1]
            if top in wanted:
                moves.append(card_move(top, index, HOME))
            for code in takes[top]:
                takers.setdefault(code, []).append(index)
            movable.append((index, top_run(pile, runs)))
        if self._drawn:
            top = self._talon[self._drawn - 1]
            if top in wanted:
                moves.append(card_move(top, WASTE, HOME))
            movable.append((WASTE, bytes([top])))
        if rules.from_foundation:
            movable.append((HOME, bytes(dict.fromkeys(top_cards(self._homes)))))
        if rules.cells:
            in_cells = bytes(dict.fromkeys(self._cells))
            moves += (card_move(code, CELL, HOME) for code in in_cells if code in wanted)
            movable.append((CELL, in_cells))

        for source, codes in movable:
            for code in codes:
                if code in takers:
                    for target in takers[code]:
                        if target != source:  # a group may end in the card that its lead fits on
                            moves.append(card_move(code, source, target))
                if empty_piles and code in starters:
                    for target in empty_piles:
                        moves.append(card_move(code, source, target))
        if limits_runs(rules):
            moves = Moves(filter(self._has_room_for, moves))
        if len(self._cells) < rules.cells:
            tops = ((at, codes[-1]) for at, codes in movable if at not in (HOME, CELL))
            moves += (card_move(code, source, CELL) for source, code in tops)
        if turn := stock_move(self):
            moves.append(turn)
        return moves

    def _spare_piles(self, target: int) -> int:
        """The empty piles, other than the target, that a run could pass through."""
        if self._rules.empty != "anything":
            return 0
        return self._piles.count(b"") - (not self._piles[target])

    def _longest_run(self, target: int) -> int:
        """The most cards that single moves, through the cells, could take to this pile."""
        return (self._rules.cells - len(self._cells) + 1) << self._spare_piles(target)

    def _run_length(self, move: Move) -> int:
        if move._from < 0:
            return 1
        pile = self._piles[move._from]
        return len(pile) - pile.rindex(move._code)

    def _has_room_for(self, move: Move) -> bool:
        length = self._run_length(move)
        return length == 1 or move._to == HOME or length <= self._longest_run(move._to)

    def _after(self, move: Move) -> Self:
        """Make a move that is known to be legal."""
        rules, homes, talon, drawn = self._rules, self._homes, self._talon, self._drawn
        cells = self._cells
        if move is DRAW:
            if rules.stock != "to-waste":
                return self._after_a_row()
            drawn = min(len(talon), drawn + rules._draw_size(self._pass))
            return self._make(rules, self._piles, homes, talon, drawn, self._pass, cells)
        if move is REDEAL:
            next_pass = rules._next_pass(self._pass) or 0
            return self._make(rules, self._piles, homes, talon, 0, next_pass, cells)

        code, source, target = move._code, move._from, move._to
        piles = list(self._piles)
        run = bytes([code])
        if source == WASTE:
            drawn -= 1
            talon = talon[:drawn] + talon[drawn + 1 :]
        elif source == HOME:
            homes = without_card(homes, code)
        elif source == CELL:
            cells = cells.replace(run, b"", 1)
        else:
            start = piles[source].rindex(code)
            rest, run = piles[source][:start], piles[source][start:]
            if rest and rest[-1] & DOWN:
                rest = rest[:-1] + bytes([rest[-1] - DOWN])
            piles[source] = rest
        if target == HOME:
            homes = (with_card if len(run) == 1 else with_suit)(homes, code)
        elif target == CELL:
            cells = bytes(sorted(cells + run, reverse=True))
        else:
            piles[target] += run
        return self._make(rules, tuple(piles), homes, talon, drawn, self._pass, cells)

    def _after_a_row(self) -> Self:
        talon, count = self._talon, len(self._piles)
        row = (bytes(code % DOWN for code in talon[at : at + 1]) for at in range(count))
        return rearranged(self, piles=tuple(map(add, self._piles, row)), talon=talon[count:])

    def _fits_on(self, code: int, pile: bytes) -> bool:
        return code in (self._rules._takes[pile[-1]] if pile else self._rules._starters)

    def _key(self) -> tuple[Any, ...]:
        """Cells come last, and only if they hold a card: pickles and seeds are made of this."""
        if self._cells:
            return self._piles, self._homes, self._talon, self._drawn, self._pass, self._cells
        return self._piles, self._homes, self._talon, self._drawn, self._pass

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board) or type(other) is not type(self):
            return NotImplemented
        return self._key() == other._key() and (
            self._rules is other._rules or self._rules == other._rules
        )

    def __lt__(self, other: Self) -> bool:
        """An arbitrary but fixed order, so that ``(cost, position)`` pairs can go on a heap."""
        if type(other) is not type(self):
            return NotImplemented
        return self._key() < other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return self._make, (self._rules, *self._key())


B = TypeVar("B", bound=Board[Any])


class Parts(NamedTuple):
    """A board in codes."""

    rules: Rules
    piles: tuple[bytes, ...]
    homes: bytes
    talon: bytes
    drawn: int
    pass_number: int
    cells: bytes

    @property
    def waste(self) -> bytes:
        return self.talon[: self.drawn]

    @property
    def stock(self) -> bytes:
        return self.talon[self.drawn :]


def parts_of(board: Board[Any]) -> Parts:
    cards = board._piles, board._homes, board._talon, board._drawn, board._pass, board._cells
    return Parts(board._rules, *cards)


def rearranged(board: B, **parts: Any) -> B:
    return board._make(*parts_of(board)._replace(**parts))


def after_all(board: B, moves: Iterable[Move]) -> B:
    """After moves that are known to be legal."""
    return reduce(after_legal, moves, board)


after_legal = Board._after
contents_of = Board._key


def _has_a_gap(board: Board[Any]) -> bool:
    """An empty pile, and cards enough to fill every one."""
    return not all(board._piles) and sum(map(len, board._piles)) >= len(board._piles)


def wanted_singly(board: Board[Any]) -> frozenset[int]:
    """The cards that a foundation would take alone."""
    return frozenset() if board._rules._whole_suits else wanted_cards(board._homes)


def whole_suit_moves(board: Board[Any]) -> list[Move]:
    suits = board._rules._whole_suits.items()
    piles = ((at, pile) for at, pile in enumerate(board._piles) if pile and rank_of(pile[-1]) == 1)
    runs = ((at, top_run(pile, board._rules.runs)) for at, pile in piles)
    return [card_move(k, at, HOME) for at, run in runs for k, suit in suits if run.endswith(suit)]


def rows_left(board: Board[Any]) -> int:
    return rows_in(board._rules, len(board._talon))


def stock_move(board: Board[Any]) -> Move | None:
    if board._drawn < len(board._talon):
        return None if board._rules.stock == "to-filled-piles" and _has_a_gap(board) else DRAW
    return REDEAL if board._drawn and board._rules._next_pass(board._pass) else None


def draw_size(board: Board[Any]) -> int:
    return board._rules._draw_size(board._pass)


def playable_cards(board: Board[Any]) -> set[int]:
    """The cards that would have somewhere to go if they were free."""
    rules = board._rules
    if len(board._cells) < rules.cells:
        return set(rules._deck)
    playable = set(wanted_singly(board))
    for pile in board._piles:
        playable.update(rules._takes[pile[-1]] if pile else rules._starters)
    return playable


def face_down_count(board: Board[Any]) -> int:
    return masked(b"".join(board._piles)).count(DOWN)


def unseen_count(board: Board[Any]) -> int:
    """The cards that a `View` hides."""
    stock = len(board._talon) - board._drawn if board._pass == 1 else 0
    return stock + face_down_count(board)


def hidden_cards(view: Board[Card | None]) -> list[int]:
    unseen = Counter(view._rules._deck * view._rules.decks)
    at_home = bytes(cards_at_home(view._homes))
    unseen.subtract(b"".join([*view._piles, view._talon, view._cells, at_home]))
    return list(unseen.elements())
