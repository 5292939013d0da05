"""Positions, and what a player may know of them."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from fractions import Fraction
from typing import Any, cast

from .board import Board, hidden_cards, masked
from .cards import DOWN, Card, Face_co
from .dead_end import is_dead_end
from .deal import deal_cards
from .errors import SolitaireError, quoted, refuses_briefly
from .moves import Move, each_move, in_turn
from .pictures.marks import find_marks
from .pictures.svg import Svg, draw
from .pictures.text_board import text_board
from .referee import legal_move
from .reveal import Reveal
from .rules import Rules
from .stock import SeenCard, seen_cards
from .text.fields import Fields
from .text.positions import position_fields, position_to_text, read_arrangement
from .text.rules_fields import read_rules
from .variants import find_rules

# While `search.run` draws a student's search, `View.outcomes` or `Position.apply` goes through it.
move_watcher: ContextVar[tuple[type, Callable[[Any, Move], Any]] | None] = ContextVar(
    "move_watcher", default=None
)


class _PositionOrView(Board[Face_co]):
    """The methods of both that rest on modules which themselves import `Board`."""

    __slots__ = ()

    @refuses_briefly
    def parse_move(self, text: str) -> Move:
        """The legal move that the text means, in full or short form (``t3-t7``, ``7H-f``)."""
        return legal_move(self, text)

    def seen_cards(self) -> list[SeenCard]:
        """The waste, bottom first, then the stock if it has been through a pass.

        Each has ``card``, ``playable``, ``moves`` (the draws that put it on top, or ``None``)
        and ``spends_pass``.
        """
        return seen_cards(self)

    def to_text(self) -> str:
        """One line per pile. A `Position` writes its hidden cards too, and a `View` ``??``."""
        return position_to_text(self)

    def to_svg(
        self,
        *,
        highlight: str | Iterable[str] = (),
        arrows: str | Iterable[str] = (),
        face_down: bool = False,
        height: int | None = None,
    ) -> Svg:
        """A picture of what a player sees; it displays itself in a cell.

        Parameters
        ----------
        highlight
            Cards (``"7H"``: each visible copy), cards in a pile (``"7H:t3"``) or piles (``"t3"``).
        arrows
            Moves to draw as arrows.
        face_down
            Show the faces of the face-down cards too, shaded. A `View` doesn't know them.
        height
            In pixels; a pile that is too long closes up. The width depends only on the rules, so
            a game's pictures then have one size. By default it fits the longest pile.
        """
        return draw(self, find_marks(self, highlight, arrows), face_down, height)

    def __repr__(self) -> str:
        return text_board(self)

    def _repr_svg_(self) -> str:
        return str(self.to_svg())


class Position(_PositionOrView[Card]):
    """Where every card lies. Immutable, hashable and picklable.

    Displaying one shows only what a player sees; `to_text` and the pile attributes give
    everything.
    """

    __slots__ = ()

    @classmethod
    def deal(cls, variant: str | Rules, deal: int) -> "Position":
        """The start of a numbered deal (1 to 10**20 - 1) of a variant, by name or `Rules`."""
        return cls._make(*deal_cards(find_rules(variant), deal))

    @classmethod
    def from_text(cls, text: str | bytes) -> "Position":
        """Read what `to_text` writes, or a position typed in the same form."""
        fields = position_fields(text)
        return read_position(fields, read_rules(fields))

    @refuses_briefly
    def apply(self, move: Move | str | Iterable[Move | str]) -> "Position":
        """The position after a move or a sequence. An illegal one's error names the rule."""
        if isinstance(move, Move):
            return self._apply_one(move)
        return in_turn(Position._apply_one, self, each_move(move))[-1]

    def _apply_one(self, move: str) -> "Position":
        legal = legal_move(self, move)
        if (watcher := move_watcher.get()) and watcher[0] is Position:
            return cast(Position, watcher[1](self, legal))
        return self._after(legal)

    def view(self) -> "View":
        """What a player may know: no face-down card, and no stock during the first pass."""
        talon = self._talon
        if self._pass == 1:
            talon = talon[: self._drawn].ljust(len(talon), bytes([DOWN]))
        piles = tuple(map(masked, self._piles))
        return View._make(
            self._rules, piles, self._homes, talon, self._drawn, self._pass, self._cells
        )

    @property
    def is_dead_end(self) -> bool:
        """As `View.is_dead_end`: it uses no hidden card."""
        return self.view().is_dead_end


class View(_PositionOrView[Card | None]):
    """What a player may know of a position. Hidden cards are ``None``; it compares by value."""

    __slots__ = ()

    @property
    def is_dead_end(self) -> bool:
        """Whether no moves can turn up a card, play one from the stock or bring more home.

        It is never wrongly true. To stay quick, it misses a few dead ends.
        """
        return is_dead_end(self)

    def sample(self, rng: random.Random) -> Position:
        """A position that fits this view, with the hidden cards shuffled by ``rng``."""
        if not hasattr(rng, "shuffle"):
            raise SolitaireError(f"rng must be a random.Random, not {quoted(rng)}")
        hidden = hidden_cards(self)
        rng.shuffle(hidden)
        return filled_with(self, hidden)

    @refuses_briefly
    def outcomes(self, move: Move | str) -> "Iterator[tuple[Fraction, View]]":
        """Each view that a move may lead to, once, with its probability. They add up to 1.

        They are made as they are asked for: a draw of three cards can have over 100,000.
        A row dealt onto the piles can have far more; past a million it raises an error.
        """
        (reveal := Reveal(self, legal := legal_move(self, move))).check_can_be_listed()
        if (watcher := move_watcher.get()) and watcher[0] is View:
            return cast(Iterator[tuple[Fraction, View]], watcher[1](self, legal))
        return ((probability, view) for probability, _, view in reveal.outcomes())

    @refuses_briefly
    def apply(
        self, move: Move | str | Iterable[Move | str], turned_up: str | Iterable[str] = ()
    ) -> "View":
        """The view after a move or a sequence that turns up no card but those that can be deduced.

        The last move may turn up others: name them, in the order in which they were drawn.
        """
        moves = each_move(move)
        if not turned_up:
            return in_turn(View._apply_one, self, moves)[-1]
        if not moves:
            raise SolitaireError("with no move, no card turns up")
        return self.apply(moves[:-1])._apply_one(moves[-1], turned_up)

    def _apply_one(self, move: str, turned_up: str | Iterable[str] = ()) -> "View":
        reveal = Reveal(self, legal := legal_move(self, move))
        if turned_up:
            return reveal._as_named(turned_up)
        if reveal.is_gamble:
            raise SolitaireError(
                f"{legal} turns up a hidden card, so it has several results: "
                "use view.outcomes(move), or name the card, as in view.apply(move, '7H')"
            )
        return next(self.outcomes(legal))[1]

    @classmethod
    def from_text(cls, text: str | bytes) -> "View":
        """Read a position with ``??`` for an unknown card, and ``<??>`` for a face-down one.

        A stock of one ``??`` stands for all the cards that are left.
        """
        fields = position_fields(text)
        return read_position(fields, read_rules(fields), has_unknowns=True).view()


def filled_with(view: View, hidden: list[int]) -> Position:
    """Put these cards in the hidden places: pile by pile from the bottom, then the stock."""
    faces = iter(hidden)
    piles = tuple(
        bytes(next(faces) | DOWN if code == DOWN else code for code in pile) for pile in view._piles
    )
    talon = bytes(next(faces) if code == DOWN else code for code in view._talon)
    return Position._make(
        view._rules, piles, view._homes, talon, view._drawn, view._pass, view._cells
    )


def hides_nothing(board: Position | View) -> bool:
    """Whether a player can tell where every card lies."""
    return len(set(hidden_cards(board.view() if isinstance(board, Position) else board))) <= 1


def check_position(board: object) -> Position:
    """A view will do, if it hides nothing."""
    if isinstance(board, Position):
        return board
    if not isinstance(board, View):
        raise SolitaireError(f"expected a Position, such as game.position, not {quoted(board)}")
    if not hides_nothing(board):
        raise SolitaireError(
            "this needs every card, and the view hides some: give a Position, such as "
            "view.sample(rng)"
        )
    return filled_with(board, hidden_cards(board))


def read_position(fields: Fields, rules: Rules, *, has_unknowns: bool = False) -> Position:
    return read_arrangement(Position, fields, rules, has_unknowns)
