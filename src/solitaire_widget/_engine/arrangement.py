"""What a `Position` and a `View` share: where the cards lie, and the moves that allows."""

from collections.abc import Iterable
from functools import lru_cache, total_ordering
from typing import TYPE_CHECKING, Any, Generic, Self

from .cards import DOWN, Card, Face_co, Pile, code_of
from .foundations import suit_heights, top_cards, wanted_cards
from .moves import DRAW, HOME, REDEAL, WASTE, Move, Moves, card_move
from .rules import Rules, Runs, follows

if TYPE_CHECKING:
    from .pictures.svg import Svg
    from .stock import SeenCard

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
class Arrangement(Generic[Face_co]):
    """Piles are bytes of card codes, shared with the parent position where unchanged.

    The waste and the stock are one sequence, the talon: the first ``_drawn`` cards are the
    waste. A draw or a redeal only moves that mark.
    """

    __slots__ = ("_drawn", "_homes", "_pass", "_piles", "_rules", "_talon")
    _rules: Rules
    _piles: tuple[bytes, ...]
    _homes: bytes
    _talon: bytes
    _drawn: int
    _pass: int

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
    ) -> Self:
        self = object.__new__(cls)
        self._rules = rules
        self._piles = piles
        self._homes = homes
        self._talon = talon
        self._drawn = drawn
        self._pass = pass_number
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
        return not self._talon and not any(self._piles)

    def legal_moves(self) -> Moves:
        """Every legal move, useless ones too; each empty pile is a separate target."""
        if self.is_won:
            return Moves()
        rules = self._rules
        takes, runs, starters = rules._takes, rules.runs, rules._starters
        wanted = wanted_cards(self._homes)
        moves = Moves()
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

        for source, codes in movable:
            for code in codes:
                if code in takers:
                    for target in takers[code]:
                        moves.append(card_move(code, source, target))
                if empty_piles and code in starters:
                    for target in empty_piles:
                        moves.append(card_move(code, source, target))
        if stock_move := self._stock_move():
            moves.append(stock_move)
        return moves

    def parse_move(self, text: str) -> Move:
        """The legal move that the text means, in full or short form (``t3-t7``, ``7H-f``)."""
        from .referee import legal_move

        return legal_move(self, text)

    def seen_cards(self) -> "list[SeenCard]":
        """The waste, bottom first, then the stock if it has been through a pass.

        Each has ``card``, ``playable``, ``moves`` (the draws that put it on top, or ``None``)
        and ``spends_pass``.
        """
        from .stock import seen_cards

        return seen_cards(self)

    def to_svg(
        self,
        *,
        highlight: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        face_down: bool = False,
    ) -> "Svg":
        """A picture of what a player sees; it displays itself in a cell.

        Parameters
        ----------
        highlight
            Cards (``"7H"``: each visible copy), cards in a pile (``"7H:t3"``) or piles (``"t3"``).
        arrows
            Moves to draw as arrows.
        face_down
            Show the faces of the face-down cards too, shaded. A `View` doesn't know them.
        """
        from .pictures.marks import find_marks
        from .pictures.svg import draw

        return draw(self, find_marks(self, highlight, arrows), face_down)

    def _face_down_count(self) -> int:
        return sum(code >= DOWN for pile in self._piles for code in pile)

    def _unseen_count(self) -> int:
        """The cards that a `View` hides."""
        stock = len(self._talon) - self._drawn if self._pass == 1 else 0
        return stock + self._face_down_count()

    def _stock_move(self) -> Move | None:
        if self._drawn < len(self._talon):
            return DRAW
        if self._drawn and self._rules._next_pass(self._pass):
            return REDEAL
        return None

    def _fits_on(self, code: int, pile: bytes) -> bool:
        return code in (self._rules._takes[pile[-1]] if pile else self._rules._starters)

    def _playable_cards(self) -> set[int]:
        """The cards that would have somewhere to go if they were free."""
        playable = set(wanted_cards(self._homes))
        for pile in self._piles:
            playable.update(self._rules._takes[pile[-1]] if pile else self._rules._starters)
        return playable

    def _key(self) -> tuple[tuple[bytes, ...], bytes, bytes, int, int]:
        return self._piles, self._homes, self._talon, self._drawn, self._pass

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Arrangement) or type(other) is not type(self):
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

    def __repr__(self) -> str:
        from .pictures.text_board import text_board

        return text_board(self)

    def _repr_svg_(self) -> str:
        return str(self.to_svg())
