"""The win chance after some steps, from quick games on the same guesses at the hidden cards."""

import math
import time
from collections.abc import Iterable, Sequence

from .._engine.board import unseen_count
from .._engine.moves import Move
from .._engine.position import View, hides_nothing
from .._engine.result import Verdict
from .._engine.situation import Situation
from .._intervals import Interval, wilson
from .._planner.comparison import Candidate, Trial, deviations
from .._planner.headway import has_no_way_on
from .._planner.sampling import guesses
from .._solver.loading import load_kernel
from .._solver.solve import never
from .quick_games import result_of_a_game, usual_result, verdict_on_a_long_look, wins_quickly
from .solutions import Cancelled, Solutions

# Without a proof, no chance is nearer than this to 0 or 1.
LEAST_DOUBT = 0.002
PROOFS: dict[Verdict, float] = {"winnable": 1.0, "lost": 0.0}


class StepTrial(Trial[Situation]):
    """It runs for as long as the caller likes. The empty step gives the position's own chance.

    With nothing hidden there is one guess, and the solver takes the quick player's place.
    """

    def __init__(
        self,
        seen: Situation[View],
        steps: Iterable[Sequence[Move]],
        solutions: Solutions,
        seed: int,
    ) -> None:
        load_kernel(seen.position.rules)
        super().__init__([*map(Candidate, steps)], self._result)
        self.is_certain = hides_nothing(seen.position)
        self.samples = 0
        self.proofs: dict[Candidate, float] = {}
        self._seen, self._guesses, self._solutions = seen, guesses(seen, seed), solutions
        self._is_late: Cancelled = never

    @property
    def is_over(self) -> bool:
        return len(self.proofs) == len(self.candidates) or (self.is_certain and self.samples > 0)

    def run(self, samples: float, seconds: float = math.inf, stop: Cancelled = never) -> None:
        """Whole rounds, and at least one, until there have been so many in all."""
        deadline = time.monotonic() + seconds
        self._is_late = lambda: time.monotonic() >= deadline or stop()
        while not self.is_over and self.samples < samples:
            self.try_in(next(self._guesses))
            self.samples += 1
            if self._is_late():
                break

    def _result(self, candidate: Candidate, now: Situation) -> float:
        if candidate in self.proofs:
            return self.proofs[candidate]
        now = now.after(*candidate.moves)
        if self.is_certain:
            if (verdict := self._verdict(now)) in PROOFS:
                self.proofs[candidate] = PROOFS[verdict]
            return verdict == "winnable"
        result = result_of_a_game(now)
        is_the_same_in_any_guess = unseen_count(now.position) == unseen_count(self._seen.position)
        if not (result or candidate.results) and is_the_same_in_any_guess and has_no_way_on(now):
            self.proofs[candidate] = 0.0
        return result

    def _verdict(self, now: Situation) -> Verdict:
        if (known := self._solutions.known(now)) != "unknown":
            return known
        if self._is_late():
            return "winnable" if wins_quickly(now) else "unknown"
        return verdict_on_a_long_look(now)

    def lead(self, one: Candidate, other: Candidate) -> float:
        """In standard deviations."""
        if self.is_certain:
            is_ahead = self.proofs.get(one) == 1 and self.proofs.get(other) != 1
            return math.inf if is_ahead else 0
        return deviations(one.gaps_to(other))

    def chance(self, candidate: Candidate) -> float | None:
        """None if nothing is hidden and the solver can't tell: any figure would be made up."""
        if candidate in self.proofs or self.is_certain:
            return self.proofs.get(candidate)
        # The usual result counts as one more game, so that a few games never look certain.
        usual = usual_result(self._seen.position.rules, self._seen.mode)
        chance = (self._mean(candidate) * self.samples + usual) / (self.samples + 1)
        return min(max(chance, LEAST_DOUBT), 1 - LEAST_DOUBT)

    def interval(self, candidate: Candidate) -> Interval:
        if (chance := self.chance(candidate)) is None:
            return 0.0, 1.0
        if candidate in self.proofs:
            return chance, chance
        low, high = wilson(candidate.total, len(candidate.results))
        return min(max(low, LEAST_DOUBT), chance), max(min(high, 1 - LEAST_DOUBT), chance)

    def _mean(self, candidate: Candidate) -> float:
        """A dropped step met only the first guesses, so it is placed by its gap in those.

        It stays below the steps that outlasted it, as a short lucky run proves little.
        """
        if not candidate.is_dropped:
            return candidate.share
        rivals = self.running()
        leads = [sum(rival.gaps_to(candidate)) / len(candidate.results) for rival in rivals]
        shares = [rival.share for rival in rivals]
        return max(min((sum(shares) - sum(leads)) / len(rivals), *shares), 0)
