"""The rules of one variant, as validated data."""

import dataclasses
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, get_args

from .._migrations.fields import restored
from .errors import RulesError, SolitaireError, one_of, quoted, suggestion, whole_number
from .policies import (
    Autoplay,
    Build,
    Dealing,
    Empty,
    FaceDown,
    Home,
    Policies,
    Runs,
    Stock,
    deals_rows,
    gathers_suits,
    moves_groups,
    stock_size,
    usual_dealing,
)
from .text.english import counted
from .text.rule_words import describe

MAX_DECKS = 8
MAX_CARDS = 208
MAX_PILES = 16
MAX_PILE_SIZE = 30
MAX_PASSES = 10
MAX_DRAW = 10
MAX_CELLS = 8
MAX_NAME = 80

_CHOICES = {
    "build": Build,
    "runs": Runs,
    "empty": Empty,
    "autoplay": Autoplay,
    "dealing": Dealing,
    "stock": Stock,
    "home": Home,
}


@dataclass(frozen=True)
class Rules(Policies):
    """The rules of a game. Impossible or oversized ones raise `RulesError`.

    Parameters
    ----------
    name
        One line of text.
    decks
        1 to 8, and at most 208 cards.
    piles
        How many cards each tableau pile is dealt.
    face_down
        Which are dealt face down: ``"none"``, ``"alternate"`` (2nd, 4th, ...),
        ``"all-but-top"``, or for each pile how many of its bottom cards. A top card never is.
    build
        How piles build down: ``"same-suit"``, ``"alternate-colours"``, ``"any-suit"``,
        ``"same-colour"`` or ``"other-suit"`` (any but the card's own).
    runs
        Which sequences move as one: a value of ``build``, ``"single-cards"``, or with one deck
        ``"any-group"``: any face-up card with all that lies on it.
    empty
        What an empty pile takes: ``"anything"``, ``"king"`` (the top rank) or ``"nothing"``.
    draws
        Cards per draw, one number for each pass through the stock.
    unlimited_passes
        Repeat the one pass in ``draws`` for ever.
    from_foundation
        Whether a card may come back from a foundation. If left out, it may unless whole suits
        go home.
    autoplay
        The automatic play that a `Game` starts with: ``"off"``, ``"safe"`` or ``"all"``.
    ranks, suits
        The size of a deck: 1 to 13 ranks from the Ace up, and 1 to 4 suits.
    cells
        0 to 8 places that each hold any one card. With cells, a run may have at most
        (empty cells + 1) × 2^(empty piles) cards.
    dealing
        The order of the deal: ``"tops-last"``, ``"rows"``, either with ``-leftwards``, or
        ``"face-down-first"``. If left out, ``"rows"`` with cells and ``"tops-last"`` without.
    stock
        Where a draw goes: ``"to-waste"``, ``"to-piles"`` (a card onto each pile), or
        ``"to-filled-piles"`` (the same, but not while a pile is empty).
    home
        What a foundation takes: single ``"cards"``, or ``"whole-suits"`` from King to Ace.
    filled_cells
        How many cells are dealt a card.
    """

    def __post_init__(self) -> None:
        try:
            self._check_fields()
            self._check_deal()
            self._check_play()
        except SolitaireError as error:
            raise RulesError(str(error)) from None

    def _check_fields(self) -> None:
        name = self.name
        if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME:
            raise RulesError(f"name must be text of 1 to {MAX_NAME} characters, not {quoted(name)}")
        if any(unicodedata.category(c) in ("Cc", "Cs", "Cn", "Zl", "Zp") for c in name):
            raise RulesError(f"name must be one line of printable text, not {quoted(name)}")
        for field, high in ("decks", MAX_DECKS), ("ranks", 13), ("suits", 4):
            object.__setattr__(self, field, whole_number(field, getattr(self, field), 1, high))
        for field in "cells", "filled_cells":
            object.__setattr__(self, field, whole_number(field, getattr(self, field), 0, MAX_CELLS))
        self._check_counts("piles", MAX_PILES, 0, MAX_PILE_SIZE)
        self._check_counts("draws", MAX_PASSES, 1, MAX_DRAW)
        if isinstance(self.face_down, str):
            one_of("face_down", self.face_down, get_args(FaceDown))
        else:
            self._check_counts("face_down", MAX_PILES, 0, MAX_PILE_SIZE)
        if self.dealing is None:
            object.__setattr__(self, "dealing", usual_dealing(self.cells))
        for field, choices in _CHOICES.items():
            one_of(field, getattr(self, field), get_args(choices))
        if self.from_foundation is None:
            object.__setattr__(self, "from_foundation", not gathers_suits(self))
        for field in "unlimited_passes", "from_foundation":
            if not isinstance(value := getattr(self, field), bool):
                raise RulesError(f"{field} must be True or False, not {quoted(value)}")

    def _check_counts(self, field: str, most: int, low: int, high: int) -> None:
        given = getattr(self, field)
        if isinstance(given, str) or not isinstance(given, Iterable):
            raise RulesError(f"{field} must be a list of numbers, not {quoted(given)}")
        counts = [count for count, _ in zip(given, range(most + 1), strict=False)]
        if not 1 <= len(counts) <= most:
            raise RulesError(f"{field} must list 1 to {most} numbers")
        checked = tuple(whole_number(f"each of {field}", count, low, high) for count in counts)
        object.__setattr__(self, field, checked)

    def _check_deal(self) -> None:
        if self.cards > MAX_CARDS:
            raise RulesError(f"a game has at most {MAX_CARDS} cards, not {self.cards}")
        if sum(self.piles) > self.cards:
            raise RulesError(
                f"the piles need {sum(self.piles)} cards, but the game has only {self.cards}"
            )
        if self.filled_cells > self.cells:
            raise RulesError(f"filled_cells is {self.filled_cells}, but cells is {self.cells}")
        if stock_size(self) < 0:
            left = counted(self.cards - sum(self.piles), "card")
            raise RulesError(f"filled_cells is {self.filled_cells}, but the piles leave {left}")
        if not isinstance(down := self.face_down, str):
            if len(down) != len(self.piles) or any(map(int.__gt__, down, self.piles)):
                raise RulesError("face_down needs a number for each pile, no more than its cards")
            if not any(down):
                object.__setattr__(self, "face_down", "none")

    def _check_play(self) -> None:
        if deals_rows(self) and (self.unlimited_passes or self.draws != (1,)):
            raise RulesError(
                f"a stock that goes {self.stock} is dealt once, a card to each pile, "
                "so it has no draws or unlimited_passes"
            )
        if self.stock == "to-filled-piles" and self.empty == "nothing":
            raise RulesError("to-filled-piles can't go with empty piles that take nothing")
        if self.unlimited_passes and len(self.draws) > 1:
            raise RulesError("with unlimited passes, draws must be one number")
        if moves_groups(self) and self.decks > 1:
            raise RulesError("any-group needs one deck, or a move could mean either of two cards")
        if moves_groups(self) and self.cells:
            raise RulesError("any-group can't go with cells, where only single moves shift a run")
        if self.suits == 1 and "alternate-colours" in (self.build, self.runs):
            raise RulesError("alternate colours need at least two suits")
        if self.suits == 1 and "other-suit" in (self.build, self.runs):
            raise RulesError("other-suit needs at least two suits")
        built = self._suit_pairs(self.build)
        if self.runs != "single-cards" and built.isdisjoint(self._suit_pairs(self.runs)):
            raise RulesError(f"piles that build {self.build} can't form {self.runs} runs")
        if not gathers_suits(self):
            return
        if built.isdisjoint(self._suit_pairs("same-suit")):
            raise RulesError(f"piles that build {self.build} can't form whole suits")
        if self.from_foundation:
            raise RulesError("whole-suits can't go with from_foundation: a suit stays home")
        if self.ranks == 1 or self.runs == "single-cards":
            raise RulesError("a whole suit goes home as a run, so it can't be a single card")

    def replace(self, /, **changes: Any) -> "Rules":
        """A copy with some fields changed."""
        fields = [field.name for field in dataclasses.fields(self)]
        for name in changes.keys() - fields:
            raise RulesError(f"Rules has no field {quoted(name)}." + suggestion(name, fields))
        leftwards = str(self.dealing).endswith("leftwards")
        if self.dealing == usual_dealing(self.cells, leftwards):  # so it goes with the cells
            changes.setdefault(
                "dealing", usual_dealing(changes.get("cells", self.cells), leftwards)
            )
        if changes.get("home") == "whole-suits":
            changes.setdefault("from_foundation", False)
        return dataclasses.replace(self, **changes)

    def describe(self) -> str:
        """The rules in plain English, a paragraph to a line."""
        return "\n".join(describe(self))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    __setstate__ = restored
