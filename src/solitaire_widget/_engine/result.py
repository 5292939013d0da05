"""What a search found."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from .moves import Moves
from .text.english import counted

Verdict = Literal["winnable", "lost", "unknown"]


@dataclass(frozen=True, repr=False)
class Result:
    """What a search found. It is true only if the verdict is ``"winnable"``.

    Attributes
    ----------
    verdict
        ``"winnable"``, ``"lost"`` (every position was searched) or ``"unknown"``.
    moves
        A winning line, with any automatic moves; empty unless the verdict is ``"winnable"``.
    nodes
        How many positions were generated.
    """

    verdict: Verdict
    moves: Moves
    nodes: int
    _automatic: frozenset[int] = field(default=frozenset(), compare=False, kw_only=True)

    @property
    def steps(self) -> list[Moves]:
        """`moves`, cut before each of the player's own. Give each to `Game.play` in turn.

        Automatic moves that are due at the start are a step of their own.
        """
        starts = [at for at in range(len(self.moves)) if not (at and at in self._automatic)]
        return [Moves(self.moves[a:b]) for a, b in pairwise([*starts, len(self.moves)])]

    def __bool__(self) -> bool:
        return self.verdict == "winnable"

    def __repr__(self) -> str:
        line = f" in {counted(len(self.moves), 'move')}" if self.verdict == "winnable" else ""
        return f"<{self.verdict}{line}, {counted(self.nodes, 'node')}>"
