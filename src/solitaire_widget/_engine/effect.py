"""What a move means. Rankers, words and clicks all read it here, and use no hidden card's face."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, TypeVar, get_args

from .board import Board, after_all
from .cards import DOWN, suit_of
from .moves import CELL, DRAW, HOME, WASTE, Move, place_name
from .policies import deals_rows, follows, gathers_suits
from .rules import Rules

T = TypeVar("T")

# What a move leaves behind: a place, or in a pile nothing, a hidden card, the rest of its run,
# another card that it fits on, or any other card.
Leaves = Literal["stock", "waste", "cell", "home", "nothing", "hidden", "run", "parent", "card"]
# Where it lands: at home, on a card, in an empty pile or in a cell. A draw lands on a card.
Lands = Literal["home", "card", "empty", "cell"]
# A row for what a move leaves, with a column for each way to land, in the order above.
Table = Mapping[Leaves, tuple[T, T, T, T]]

LANDINGS = get_args(Lands)
_LEAVES: dict[int, Leaves] = {WASTE: "waste", CELL: "cell", HOME: "home"}
_LANDS: dict[int, Lands] = {HOME: "home", CELL: "cell"}


class Effect:
    """Of a legal move.

    Attributes
    ----------
    card
        The code of the card that leads what moves; 0 for a draw or a redeal.
    beneath, onto
        The cards that lay under it, and that it lands on in a pile, bottom first.
    """

    __slots__ = ("before", "beneath", "card", "lands", "leaves", "move", "onto")
    leaves: Leaves
    lands: Lands

    def __init__(self, before: Board[Any], move: Move) -> None:
        self.before, self.move, self.card = before, move, move._code
        source, target = move._from, move._to
        if target >= 0:
            self.onto = before._piles[target]
            self.lands = "card" if self.onto else "empty"
        else:
            self.onto, self.lands = b"", _LANDS.get(target, "card")
        if source >= 0:
            pile = before._piles[source]
            self.beneath = pile[: pile.rindex(self.card)]
            self.leaves = _left_in_a_pile(before._rules, self.beneath, self.card)
        else:
            self.leaves = _LEAVES[source] if self.card else "stock"
            self.beneath = before._talon[: before._drawn - 1] if self.leaves == "waste" else b""

    def pick(self, table: Table[T], otherwise: T) -> T:
        row = table.get(self.leaves)
        return row[LANDINGS.index(self.lands)] if row else otherwise

    @property
    def after(self) -> Board[Any]:
        return self.before._after(self.move)

    @property
    def goes_home(self) -> bool:
        return self.lands == "home"

    @property
    def parks(self) -> bool:
        return self.lands == "cell"

    @property
    def is_from_a_pile(self) -> bool:
        return self.move._from >= 0

    @property
    def is_from_the_waste(self) -> bool:
        return self.leaves == "waste"

    @property
    def turns_up(self) -> bool:
        """Whether a hidden card shows, in a pile or from the stock."""
        return self.leaves == "hidden" or (self.move is DRAW and self.before._pass == 1)

    @property
    def uncovers(self) -> int:
        """The face-up card that lay under the moved ones, or 0."""
        return self.beneath[-1] if self.beneath and self.leaves != "hidden" else 0

    @property
    def empties(self) -> bool:
        """Whether there is one more empty pile."""
        return self.leaves == "nothing" and self.lands != "empty"

    @property
    def is_idle(self) -> bool:
        """Whether a whole pile only changes its place."""
        return self.leaves == "nothing" and self.lands == "empty"

    @property
    def joins_its_suit(self) -> bool:
        """Where whole suits go home: whether it brings two parts of one together."""
        follows_on = bytes([self.card + 1])
        is_new = self.onto.endswith(follows_on) and not self.beneath.endswith(follows_on)
        return is_new and gathers_suits(self.before._rules)

    @property
    def can_go_back(self) -> bool:
        """Whether it leaves a card that it fits on."""
        return self.leaves in ("run", "parent")

    @property
    def places(self) -> set[str]:
        """Those that it changes. Each suit's foundations are one, and so is each card's cell."""
        if self.move is DRAW and deals_rows(self.before._rules):
            return set(map(place_name, range(len(self.before._piles))))
        ends = {HOME: f"f{suit_of(self.card)}", CELL: f"c{self.card}"}
        return {ends.get(end) or place_name(end) for end in (self.move._from, self.move._to)}


def _left_in_a_pile(rules: Rules, beneath: bytes, card: int) -> Leaves:
    if not beneath:
        return "nothing"
    if beneath[-1] >= DOWN:
        return "hidden"
    if card not in rules._takes[beneath[-1]]:
        return "card"
    return "run" if follows(beneath[-1], card, rules.runs) else "parent"


def card_effects(board: Board[Any]) -> list[Effect]:
    """Of each legal move but a draw or a redeal."""
    return [Effect(board, move) for move in board.legal_moves() if move._code]


def effect_of(board: Board[Any], step: Sequence[Move]) -> Effect:
    """Of a step's first card move, after any draws; with none, of its last move."""
    at = next((at for at, move in enumerate(step) if move._code), len(step) - 1)
    return Effect(after_all(board, step[:at]), step[at])


def misplaced_count(board: Board[Any]) -> int:
    """The cards in the piles that lie on one which they don't fit. Only a row adds to them."""
    pairs = (pair for pile in board._piles for pair in pairwise(pile))
    return sum(max(pair) >= DOWN or pair[1] not in board._rules._takes[pair[0]] for pair in pairs)


def has_a_place(board: Board[Any], card: int) -> bool:
    """Whether some pile would take a card, if it could move."""
    rules = board._rules
    return any(
        card in (rules._takes[pile[-1]] if pile else rules._starters) for pile in board._piles
    )
