"""What a search found."""

from dataclasses import dataclass
from typing import Literal

from .moves import Moves
from .text.english import counted

Verdict = Literal["winnable", "lost", "unknown"]


@dataclass(frozen=True, repr=False)
class Result:
    """What a search found.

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

    def __repr__(self) -> str:
        line = f" in {counted(len(self.moves), 'move')}" if self.verdict == "winnable" else ""
        return f"<{self.verdict}{line}, {counted(self.nodes, 'node')}>"
