"""Positions, and what a player may know of them."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from fractions import Fraction

from .arrangement import Arrangement, masked
from .cards import DOWN, Card
from .deal import deal_cards
from .errors import SolitaireError, quoted
from .foundations import cards_at_home, empty_homes, with_card, without_card
from .moves import DRAW, HOME, REDEAL, WASTE, Move
from .referee import legal_move
from .rules import Rules
from .variants import find_rules

# While `search.run` draws a student's recursion, the outcomes of moves come through it.
watched_outcomes: "ContextVar[Callable[[View, Move], Iterator[tuple[Fraction, View]]] | None]" = (
    ContextVar("watched_outcomes", default=None)
)


class Position(Arrangement[Card]):
    """Where every card lies. Immutable, hashable and picklable.

    Displaying one shows only what a player sees; `to_text` and the pile attributes give
    everything.
    """

    __slots__ = ()

    @classmethod
    def deal(cls, variant: str | Rules, deal: int) -> "Position":
        """The start of a numbered deal (1 to 10**20 - 1) of a variant, by name or `Rules`."""
        rules = find_rules(variant)
        piles, stock = deal_cards(rules, deal)
        return cls._make(rules, piles, empty_homes(rules.decks), stock, 0, 1)

    @classmethod
    def from_text(cls, text: str | bytes) -> "Position":
        """Read what `to_text` writes, or a position typed in the same form."""
        from .text.positions import position_from_text

        return position_from_text(text)

    def to_text(self) -> str:
        """The whole position, hidden cards too, one line per pile."""
        from .text.positions import position_to_text

        return position_to_text(self)

    def apply(self, move: Move | str) -> "Position":
        """The position after one move. An illegal move raises an error that names the rule."""
        return self._after(legal_move(self, move))

    def view(self) -> "View":
        """What a player may know: no face-down card, and no stock during the first pass."""
        talon = self._talon
        if self._pass == 1:
            talon = talon[: self._drawn].ljust(len(talon), bytes([DOWN]))
        piles = tuple(map(masked, self._piles))
        return View._make(self._rules, piles, self._homes, talon, self._drawn, self._pass)

    @property
    def is_dead_end(self) -> bool:
        """As `View.is_dead_end`: it uses no hidden card."""
        return self.view().is_dead_end

    def _after(self, move: Move) -> "Position":
        """Make a move that is known to be legal."""
        rules, homes, talon, drawn = self._rules, self._homes, self._talon, self._drawn
        if move is DRAW:
            drawn = min(len(talon), drawn + rules._draw_size(self._pass))
            return self._make(rules, self._piles, homes, talon, drawn, self._pass)
        if move is REDEAL:
            return self._make(
                rules, self._piles, homes, talon, 0, rules._next_pass(self._pass) or 0
            )

        code, source, target = move._code, move._from, move._to
        piles = list(self._piles)
        run = bytes([code])
        if source == WASTE:
            drawn -= 1
            talon = talon[:drawn] + talon[drawn + 1 :]
        elif source == HOME:
            homes = without_card(homes, code)
        else:
            start = piles[source].rindex(code)
            rest, run = piles[source][:start], piles[source][start:]
            if rest and rest[-1] & DOWN:
                rest = rest[:-1] + bytes([rest[-1] - DOWN])
            piles[source] = rest
        if target == HOME:
            homes = with_card(homes, code)
        else:
            piles[target] += run
        return self._make(rules, tuple(piles), homes, talon, drawn, self._pass)


class View(Arrangement[Card | None]):
    """What a player may know of a position. Hidden cards are ``None``; it compares by value."""

    __slots__ = ()

    @property
    def is_dead_end(self) -> bool:
        """Whether no moves can turn up a card, play one from the stock or bring more home.

        It is never wrongly true. To stay quick, it misses a few dead ends.
        """
        from .dead_end import is_dead_end

        return is_dead_end(self)

    def sample(self, rng: random.Random) -> Position:
        """A position that fits this view, with the hidden cards shuffled by ``rng``."""
        if not hasattr(rng, "shuffle"):
            raise SolitaireError(f"rng must be a random.Random, not {quoted(rng)}")
        hidden = self._hidden_cards()
        rng.shuffle(hidden)
        return self._filled(hidden)

    def outcomes(self, move: Move | str) -> "Iterator[tuple[Fraction, View]]":
        """Each view that a move may lead to, once, with its probability. They add up to 1.

        They are made as they are asked for: a draw of three cards can have over 100,000.
        """
        from .chance import Reveal

        legal = legal_move(self, move)
        if watched := watched_outcomes.get():
            return watched(self, legal)
        reveal = Reveal(self, legal)
        return ((outcome.probability, outcome.view) for outcome in reveal.outcomes())

    def apply(self, move: Move | str, turned_up: str | Iterable[str] = ()) -> "View":
        """The view after a move that turns up no hidden card, or only one that can be deduced.

        For any other, name the cards that it turned up, in the order in which they were drawn.
        """
        from .chance import Reveal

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
        from .text.positions import view_from_text

        return view_from_text(text)

    def to_text(self) -> str:
        """What a player sees, one line per pile."""
        from .text.positions import position_to_text

        return position_to_text(self)

    def _hidden_cards(self) -> list[int]:
        unseen = Counter(self._rules._deck * self._rules.decks)
        unseen.subtract(b"".join([*self._piles, self._talon, bytes(cards_at_home(self._homes))]))
        return list(unseen.elements())

    def _filled(self, hidden: list[int]) -> Position:
        """Put these cards in the hidden places: pile by pile from the bottom, then the stock."""
        faces = iter(hidden)
        piles = tuple(
            bytes(next(faces) | DOWN if code == DOWN else code for code in pile)
            for pile in self._piles
        )
        talon = bytes(next(faces) if code == DOWN else code for code in self._talon)
        return Position._make(self._rules, piles, self._homes, talon, self._drawn, self._pass)
