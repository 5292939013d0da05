"""A game's tree as flat lists, which can be written, read and copied without recursion."""

from typing import NamedTuple

from .steps import UndoStep


class Outline(NamedTuple):
    """Nodes are numbered from the root, parents first and older lines first."""

    steps: list[UndoStep]
    parents: list[int]
    notes: dict[int, str]
    last_played: set[int]
    """The nodes that redo goes to, where that is not the oldest child."""
    at: int
    shown: frozenset[int] = frozenset()
    """The nodes that only a bot or a replay has played. Text doesn't keep this."""

    @classmethod
    def of_line(cls, steps: list[UndoStep], at: int = 0) -> "Outline":
        return cls(steps, list(range(-1, len(steps) - 1)), {}, set(), at)

    @property
    def is_plain(self) -> bool:
        """Whether it is one line with no notes."""
        return not self.notes and len(set(self.parents)) == len(self.parents)


def both_notes(first: str, second: str) -> str:
    if second in first or first in second:
        return max(first, second, key=len)
    return f"{first}\n\n{second}"
