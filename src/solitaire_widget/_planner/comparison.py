"""Compare moves by trying them on arrangements of the hidden cards, and drop those far behind.

Every candidate meets the same arrangements, so luck cancels out of their differences.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from .._engine.moves import Move


@dataclass(eq=False)
class Candidate:
    moves: Sequence[Move]
    results: list[float] = field(default_factory=list, init=False)  # from 0, lost, to 1, won
    total: float = field(default=0, init=False)
    tie_break: float = field(default=0, init=False)  # lower is better
    is_dropped: bool = field(default=False, init=False)

    def add(self, result: float) -> None:
        self.results.append(result)
        self.total += result

    @property
    def share(self) -> float:
        return self.total / len(self.results) if self.results else 0.0

    @property
    def score(self) -> float:
        """What it is ranked by."""
        return self.share

    def lead_over(self, other: "Candidate") -> tuple[float, float]:
        """The lead in wins and its variance, on the arrangements that both were tried in."""
        gaps = [a - b for a, b in zip(self.results, other.results, strict=False) if a != b]
        return sum(gaps), sum(gap * gap for gap in gaps)


C = TypeVar("C", bound=Candidate)
Sample = TypeVar("Sample")


@dataclass
class Elimination(Generic[C]):
    candidates: list[C]
    is_far_ahead: Callable[[C, C], bool]  # of the leader and another, which is then dropped

    def running(self) -> list[C]:
        return [candidate for candidate in self.candidates if not candidate.is_dropped]

    def ranked(self) -> list[C]:
        """Of equals, the first is best."""
        return sorted(self.candidates, key=lambda c: (c.is_dropped, -c.score, c.tie_break))

    def try_in(self, sample: Sample, result: Callable[[C, Sample], float]) -> None:
        for candidate in self.running():
            candidate.add(result(candidate, sample))

    def drop_those_behind(self, keep: int = 1) -> None:
        ranked = self.ranked()
        for other in ranked[keep:]:
            other.is_dropped = other.is_dropped or self.is_far_ahead(ranked[0], other)

    def best_moves(
        self,
        rounds: Iterable[Iterable[Sample]],
        result: Callable[[C, Sample], float],
        should_stop: Callable[[], bool],
    ) -> Sequence[Move]:
        """Drop candidates after each round of samples, until one is left or the rounds run out."""
        for samples in rounds:
            if len(self.running()) <= 1 or should_stop():
                break
            for sample in samples:
                self.try_in(sample, result)
            self.drop_those_behind()
        return self.ranked()[0].moves if self.candidates else []
