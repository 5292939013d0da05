"""What one move does."""

from typing import NamedTuple

from .cards import DOWN
from .facts import piles_of, talon_of, waste_size
from .moves import DRAW, Move
from .places import CELLS, HOME, WASTE, cards_in, source_of
from .position import Position


class Effect(NamedTuple):
    before: Position
    move: Move
    after: Position

    @property
    def turns_up(self) -> bool:
        """Whether a hidden card shows, in a pile or from the stock."""
        if not self.move.card:
            return self.move is DRAW and self.before.pass_number == 1
        return self._beneath() >= DOWN

    @property
    def empties(self) -> bool:
        """Whether there is one more empty pile."""
        return piles_of(self.after).count(b"") > piles_of(self.before).count(b"")

    @property
    def uncovers(self) -> int:
        """The face-up card that lay under the moved ones, or 0."""
        return code if self.move.card and (code := self._beneath()) < DOWN else 0

    def _beneath(self) -> int:
        source = source_of(self.move)
        if source in (HOME, CELLS):
            return 0
        if source == WASTE:
            left = talon_of(self.before)[: waste_size(self.after)]
        else:
            left = cards_in(self.before, source)[: len(cards_in(self.after, source))]
        return left[-1] if left else 0
