"""What rules state, and the tables that follow from that. `Rules` adds the checks."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from .cards import DOWN, code_of, is_red, rank_of, suit_of

FaceDown = Literal["none", "alternate", "all-but-top"]
Build = Literal["same-suit", "alternate-colours", "any-suit"]
Runs = Literal["same-suit", "alternate-colours", "any-suit", "single-cards", "any-group"]
Empty = Literal["anything", "king", "nothing"]
Dealing = Literal["tops-last", "tops-last-leftwards", "rows", "rows-leftwards", "face-down-first"]
Autoplay = Literal["off", "safe", "all"]

# Two suits must differ in colour, so that alternate colours can be built.
_SUITS_IN_USE = {1: (1,), 2: (1, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


def follows(upper: int, lower: int, manner: Runs) -> bool:
    """Whether two face-up cards belong together in this manner: by one rank down, or anyhow."""
    if manner == "any-group":
        return True
    if manner == "single-cards" or rank_of(upper) != rank_of(lower) + 1:
        return False
    if manner == "same-suit":
        return suit_of(upper) == suit_of(lower)
    return manner == "any-suit" or is_red(upper) != is_red(lower)


@dataclass(frozen=True)
class Policies:
    name: str = "custom"
    _: dataclasses.KW_ONLY
    decks: int = 1
    piles: Sequence[int] = (1, 2, 3, 4, 5, 6, 7)
    face_down: FaceDown | Sequence[int] = "none"
    build: Build = "same-suit"
    runs: Runs = "same-suit"
    empty: Empty = "anything"
    draws: Sequence[int] = (1,)
    unlimited_passes: bool = False
    from_foundation: bool = True
    autoplay: Autoplay = "off"
    ranks: int = 13
    suits: int = 4
    cells: int = 0
    dealing: Dealing | None = None

    @property
    def cards(self) -> int:
        """How many cards the game has."""
        return self.decks * self.suits * self.ranks

    @cached_property
    def _suits(self) -> tuple[int, ...]:
        return _SUITS_IN_USE[self.suits]

    @cached_property
    def _deck(self) -> bytes:
        return bytes(code_of(s, r) for s in self._suits for r in range(1, self.ranks + 1))

    @cached_property
    def _takes(self) -> tuple[tuple[int, ...], ...]:
        """By code, the cards that may be put on that card."""
        return tuple(
            tuple(lower for lower in self._deck if follows(upper, lower, self.build))
            for upper in range(DOWN)
        )

    @cached_property
    def _starters(self) -> frozenset[int]:
        """The cards that an empty pile takes."""
        if self.empty == "king":
            return frozenset(code for code in self._deck if rank_of(code) == self.ranks)
        return frozenset(self._deck if self.empty == "anything" else ())

    def _draw_size(self, pass_number: int) -> int:
        return self.draws[0 if self.unlimited_passes else pass_number - 1]

    def _next_pass(self, pass_number: int) -> int | None:
        if self.unlimited_passes:
            return 2  # stands for any later pass, so a trip round the stock ends where it began
        return pass_number + 1 if pass_number < len(self.draws) else None


def usual_dealing(cells: int, leftwards: bool = False) -> Dealing:
    if cells:
        return "rows-leftwards" if leftwards else "rows"
    return "tops-last-leftwards" if leftwards else "tops-last"


def has_stock(rules: Policies) -> bool:
    """In an ordinary game, a typed position may put cards there though the deal leaves none."""
    return rules.cards > sum(rules.piles) or not (rules.cells or moves_groups(rules))


def moves_groups(rules: Policies) -> bool:
    return rules.runs == "any-group"


def limits_runs(rules: Policies) -> bool:
    """Whether a run moves only if single moves could move it."""
    return bool(rules.cells)


def longest_run(rules: Policies) -> int:
    return rules.cards if moves_groups(rules) else rules.ranks


def longest_pile(rules: Policies, longest_now: int = 0) -> int:
    """How far a pile can grow. Unless groups move, whatever is built on a card descends from it."""
    return rules.cards if moves_groups(rules) else max(longest_now, *rules.piles) + rules.ranks


def deck_of(rules: Policies) -> bytes:
    return rules._deck


def cards_taken_by(rules: Policies, code: int) -> tuple[int, ...]:
    return rules._takes[code]
