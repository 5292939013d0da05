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
    Policies,
    Runs,
    moves_groups,
    usual_dealing,
)
from .text.rule_words import describe

MAX_DECKS = 4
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
}


@dataclass(frozen=True)
class Rules(Policies):
    """The rules of a game. Impossible or oversized ones raise `RulesError`.

    Parameters
    ----------
    name
        One line of text.
    decks
        1 to 4.
    piles
        How many cards each tableau pile is dealt.
    face_down
        Which are dealt face down: ``"none"``, ``"alternate"`` (2nd, 4th, ...),
        ``"all-but-top"``, or for each pile how many of its bottom cards. A top card never is.
    build
        How piles build down: ``"same-suit"``, ``"alternate-colours"`` or ``"any-suit"``.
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
        Whether a card may come back from a foundation.
    autoplay
        The automatic play that a `Game` starts with: ``"off"``, ``"safe"`` or ``"all"``.
    ranks, suits
        The size of a deck: 1 to 13 ranks from the Ace up, and 1 to 4 suits.
    cells
        0 to 8 places that each hold any one card. With cells, a run moves only if single moves
        could move it.
    dealing
        The order of the deal: ``"tops-last"``, ``"rows"``, either with ``-leftwards``, or
        ``"face-down-first"``. If left out, ``"rows"`` with cells and ``"tops-last"`` without.
    """

    def __post_init__(self) -> None:
        try:
            self._check_fields()
            self._check_together()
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
        object.__setattr__(self, "cells", whole_number("cells", self.cells, 0, MAX_CELLS))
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

    def _check_together(self) -> None:
        if sum(self.piles) > self.cards:
            raise RulesError(
                f"the piles need {sum(self.piles)} cards, but the game has only {self.cards}"
            )
        if not isinstance(down := self.face_down, str):
            if len(down) != len(self.piles) or any(map(int.__gt__, down, self.piles)):
                raise RulesError("face_down needs a number for each pile, no more than its cards")
            if not any(down):
                object.__setattr__(self, "face_down", "none")
        if self.unlimited_passes and len(self.draws) > 1:
            raise RulesError("with unlimited passes, draws must be one number")
        if moves_groups(self) and self.decks > 1:
            raise RulesError("any-group needs one deck, or a move could mean either of two cards")
        if moves_groups(self) and self.cells:
            raise RulesError("any-group can't go with cells, where only single moves shift a run")
        if self.suits == 1 and "alternate-colours" in (self.build, self.runs):
            raise RulesError("alternate colours need at least two suits")
        if {self.build, self.runs} == {"same-suit", "alternate-colours"}:
            raise RulesError(f"piles that build {self.build} can't form {self.runs} runs")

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
        return dataclasses.replace(self, **changes)

    def describe(self) -> str:
        """The rules in plain English, a paragraph to a line."""
        return "\n".join(describe(self))

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    __setstate__ = restored
