"""What rules state, and the tables that follow from that. `Rules` adds the checks."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from typing import Literal

from .cards import DOWN, code_of, is_red, rank_of, suit_of

FaceDown = Literal["none", "alternate", "all-but-top"]
Build = Literal["same-suit", "alternate-colours", "any-suit", "same-colour", "other-suit"]
Runs = Literal[Build, "single-cards", "any-group"]
Stock = Literal["to-waste", "to-piles", "to-filled-piles"]
Home = Literal["cards", "whole-suits"]
Empty = Literal["anything", "king", "nothing"]
Dealing = Literal["tops-last", "tops-last-leftwards", "rows", "rows-leftwards", "face-down-first"]
Autoplay = Literal["off", "safe", "all"]

# Two suits must differ in colour, so that alternate colours can be built.
_SUITS_IN_USE = {1: (1,), 2: (1, 2), 3: (0, 1, 2), 4: (0, 1, 2, 3)}


@cache
def follows(upper: int, lower: int, manner: Runs) -> bool:
    """Whether two face-up cards belong together in this manner: by one rank down, or anyhow."""
    if manner == "any-group":
        return True
    if manner == "single-cards" or rank_of(upper) != rank_of(lower) + 1:
        return False
    if manner in ("same-suit", "other-suit"):
        return (suit_of(upper) == suit_of(lower)) == (manner == "same-suit")
    return manner == "any-suit" or (is_red(upper) == is_red(lower)) == (manner == "same-colour")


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
    from_foundation: bool | None = None
    autoplay: Autoplay = "off"
    ranks: int = 13
    suits: int = 4
    cells: int = 0
    dealing: Dealing | None = None
    stock: Stock = "to-waste"
    home: Home = "cards"
    filled_cells: int = 0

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

    @cached_property
    def _whole_suits(self) -> dict[int, bytes]:
        """By its King, each run that goes home as one."""
        runs = (bytes(code_of(s, r) for r in range(self.ranks, 0, -1)) for s in self._suits)
        return {run[0]: run for run in runs if self.home == "whole-suits"}

    def _suit_pairs(self, manner: Runs) -> set[tuple[int, int]]:
        """The suits of a card and of one that may follow it in this manner."""
        pairs = product(self._suits, repeat=2)
        return {(a, b) for a, b in pairs if follows(code_of(a, 2), code_of(b, 1), manner)}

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


def stock_size(rules: Policies) -> int:
    """After the deal."""
    return rules.cards - sum(rules.piles) - rules.filled_cells


def has_stock(rules: Policies) -> bool:
    """In an ordinary game, a typed position may put cards there though the deal leaves none."""
    is_ordinary = not (rules.cells or moves_groups(rules) or gathers_suits(rules))
    return stock_size(rules) > 0 or (is_ordinary and not deals_rows(rules))


def has_waste(rules: Policies) -> bool:
    return has_stock(rules) and not deals_rows(rules)


def deals_rows(rules: Policies) -> bool:
    return rules.stock != "to-waste"


def rows_in(rules: Policies, stock: int) -> int:
    """How many rows a stock of this size has yet to deal."""
    return -(-stock // len(rules.piles)) if deals_rows(rules) else 0


def gathers_suits(rules: Policies) -> bool:
    return rules.home == "whole-suits"


def moves_groups(rules: Policies) -> bool:
    return rules.runs == "any-group"


def limits_runs(rules: Policies) -> bool:
    """Whether a run moves only if single moves could move it."""
    return bool(rules.cells)


def longest_run(rules: Policies) -> int:
    return rules.cards if moves_groups(rules) else rules.ranks


def longest_pile(rules: Policies, longest_now: int = 0, stock: int | None = None) -> int:
    """How far a pile can grow. Unless groups move, whatever is built on a card descends from it."""
    if moves_groups(rules):
        return rules.cards
    rows = rows_in(rules, stock_size(rules) if stock is None else stock)
    longest = max(longest_now, *rules.piles) + rules.ranks * (1 + rows)
    return min(longest, rules.cards) if rows else longest


def deck_of(rules: Policies) -> bytes:
    return rules._deck


def cards_taken_by(rules: Policies, code: int) -> tuple[int, ...]:
    return rules._takes[code]
