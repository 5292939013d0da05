"""A game's tree as flat lists, which can be written, read and copied without recursion."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from .steps import UndoStep

T = TypeVar("T")


class Outline(NamedTuple):
    """Nodes are numbered from the root, parents first and the main line first."""

    steps: list[UndoStep]
    parents: list[int]
    notes: dict[int, str]
    last_played: set[int]
    """The nodes that redo goes to, where that is not the first child."""
    at: int
    shown: frozenset[int] = frozenset()
    """The nodes that only a bot or a replay has played."""

    @classmethod
    def of_line(cls, steps: list[UndoStep], at: int = 0) -> "Outline":
        return cls(steps, list(range(-1, len(steps) - 1)), {}, set(), at)

    @property
    def lines_and_notes(self) -> object:
        return [step.moves for step in self.steps], self.parents, self.notes

    @property
    def is_plain(self) -> bool:
        """Whether it is one line with no notes."""
        return not self.notes and len(set(self.parents)) == len(self.parents)


def gathered(notes: Iterable[tuple[T, str]]) -> dict[T, str]:
    """The different notes at one place become paragraphs of one."""
    by_place: dict[T, dict[str, None]] = {}
    for place, note in notes:
        if note:
            by_place.setdefault(place, {})[note] = None
    return {place: "\n\n".join(texts) for place, texts in by_place.items()}
