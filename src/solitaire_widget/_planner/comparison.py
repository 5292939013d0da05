"""The one way to compare steps: try them on guesses at the hidden cards, and drop those behind.

Every step meets the same guesses, so luck cancels out of their differences.
"""

import math
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .._engine.moves import Move

Guess = TypeVar("Guess")


@dataclass(eq=False)
class Candidate:
    moves: Sequence[Move]
    results: list[float] = field(default_factory=list, init=False)  # higher is better
    total: float = field(default=0, init=False)
    tie_break: float = field(default=0, init=False)  # lower is better
    is_dropped: bool = field(default=False, init=False)

    def add(self, result: float) -> None:
        self.results.append(result)
        self.total += result

    @property
    def share(self) -> float:
        return self.total / len(self.results) if self.results else 0.0

    def gaps_to(self, other: "Candidate") -> list[float]:
        """Its lead in each guess that both were tried in."""
        return [a - b for a, b in zip(self.results, other.results, strict=False)]


def variance(gaps: Iterable[float]) -> float:
    return sum(gap * gap for gap in gaps)


def deviations(gaps: Sequence[float]) -> float:
    """McNemar's statistic. Small gaps alone count only once they add up to a game."""
    return sum(gaps) / math.sqrt(max(variance(gaps), 1))


@dataclass
class Trial(Generic[Guess]):
    candidates: list[Candidate]
    player: Callable[[Candidate, Guess], float]  # plays on after a candidate's moves

    def running(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if not candidate.is_dropped]

    def ranked(self) -> list[Candidate]:
        """Of equals, the first is best."""
        return sorted(self.candidates, key=lambda c: (c.is_dropped, -c.share, c.tie_break))

    def try_in(self, guess: Guess) -> None:
        for candidate in self.running():
            candidate.add(self.player(candidate, guess))

    def drop(self, is_far_ahead: Callable[[Candidate, Candidate], bool], keep: int = 1) -> None:
        """Those that the leader is far ahead of."""
        ranked = self.ranked()
        for other in ranked[keep:]:
            other.is_dropped = other.is_dropped or is_far_ahead(ranked[0], other)

    def keep(self, some: Container[Candidate]) -> None:
        for candidate in self.candidates:
            candidate.is_dropped = candidate not in some

    def run_rounds(
        self,
        rounds: Iterable[Iterable[Guess]],
        is_far_ahead: Callable[[Candidate, Candidate], bool],
        should_stop: Callable[[], bool],
    ) -> list[Candidate]:
        """Drop some after each round, until one is left or the rounds run out. Best first."""
        for guesses in rounds:
            if len(self.running()) <= 1 or should_stop():
                break
            for guess in guesses:
                self.try_in(guess)
            self.drop(is_far_ahead)
        return self.ranked()
