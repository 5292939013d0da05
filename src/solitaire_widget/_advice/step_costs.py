"""What one step cost, judged by the cards that were visible when it was chosen.

Games for the win chance are noisy, and some are slow. So steps are first sifted by quicker
measures, and only a likely mistake gets a full trial.
"""

import heapq
import math
from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from statistics import fmean
from typing import NamedTuple

from .._engine.board import after_legal, unseen_count
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.situation import Situation, in_sight
from .._engine.stock import draws_blind
from .._game.steps import UndoStep
from .._planner.comparison import Candidate, Trial, deviations
from .._planner.sampling import guesses
from .._solver.support import is_unordered
from .analysis import PairedTrial
from .choices import Choice, choices
from .quick_games import (
    blind_score,
    is_a_puzzle,
    is_played_blind,
    plan_after,
    result_of_a_game,
    shortfall,
)

_MOST_RIVALS = 12
_BLIND_RIVALS = 3
_GUESSES_AT_THE_STOCK = 4
_ANY_LOSS = 0.3  # how far the nearest miss is from a win, if the worst is 1
# Work is counted in narrow searches. A blind game lasts longer if it is won.
_OPEN_GAME, _BLIND_LOSS, _BLIND_WIN = 6, 1.5, 3.5
# The samples of each round, as a multiple, and the lead in standard deviations needed to go on.
_ROUNDS = (2, 0.0), (5, 0.7), (12, 1.4)
_BEYOND_DOUBT, _LEAST_VARIANCE = 3.5, 0.5


class Comparison(NamedTuple):
    """Of the step played and the best other that was found."""

    better: Choice
    its_chance: float
    chance: float
    deviations: float  # how far the other is ahead, in standard deviations

    @property
    def cost(self) -> float:
        return self.its_chance - self.chance


def usual_samples(rules: Rules) -> int:
    """As many as let a review take a few seconds. Games with fewer cards are quicker."""
    samples = 3750 / rules.cards if rules.unlimited_passes else 64 * (30 / rules.cards) ** 1.5
    return min(max(round(samples), 10), 64)


def turns_a_card(before: Position, later: Position) -> bool:
    return unseen_count(later) < unseen_count(before)


def decided_in_advance(position: Position, moves: Iterable[Move]) -> Choice:
    """The moves up to the first that turns up a card."""
    now, decided = position, []
    for move in moves:
        decided.append(move)
        if turns_a_card(position, now := after_legal(now, move)):
            break
    return tuple(decided)


class StepCosts:
    """Its generators yield after each small piece of work, which `work` counts."""

    def __init__(self, mode: Autoplay, samples: int, seed: int) -> None:
        self._mode, self._samples, self._seed = mode, samples, seed
        self.work = 0.0

    def count_games(self, position: Position, games: int, won: float) -> None:
        blind_game = _BLIND_LOSS + won * (_BLIND_WIN - _BLIND_LOSS)
        self.work += games * (blind_game if is_played_blind(position) else _OPEN_GAME)

    def can_matter(self, step: UndoStep) -> bool:
        """A draw can't, where every card of the stock is always in reach."""
        is_a_draw = not any(move.card for move in step.moves)
        return not (is_a_draw and is_unordered(step.position.rules, self._mode))

    def regret(self, before: UndoStep, step: UndoStep) -> float:
        """How much worse the planner's score is after a step, where games are played blind."""
        played = decided_in_advance(before.position, step.played)
        after, best = self._blind_scores(before, [played, ()])
        return after - best

    def _blind_scores(self, before: UndoStep, steps: Sequence[Choice]) -> list[float]:
        count = _GUESSES_AT_THE_STOCK if draws_blind(before.position) else 1
        some = list(islice(self._guesses(before, 1), count))
        self.work += count * len(steps)
        return [fmean(blind_score(now, step) for now in some) for step in steps]

    def suspects(self, steps: Sequence[UndoStep], points: Iterable[int]) -> Iterator[int | None]:
        """Steps between the points, the likeliest to be costly first; None while it works.

        It always halves the range over which the search's shortfall grew most.
        """
        means: dict[int, float] = {}
        ranges: list[tuple[float, int, int]] = []
        while True:
            for point in set(points) - set(means):
                going_on = Candidate(())
                yield from self._sift([going_on], self._guesses(steps[point], 1), 2 * self._samples)
                means[point] = going_on.share
            for first, last in pairwise(sorted(points)):
                heapq.heappush(ranges, (means[last] - means[first], first, last))
            if not ranges or ranges[0][0] >= 0:
                return
            _, first, last = heapq.heappop(ranges)
            if last - first == 1:
                yield last
            points = [first, (first + last) // 2, last] if last - first > 1 else []

    def compare(
        self, before: UndoStep, following: Sequence[UndoStep]
    ) -> Generator[None, None, Comparison | None]:
        """The first of the following steps against its best rival, if that looks better.

        The rival is picked on one set of guesses and measured on others, so that picking the
        luckiest of many doesn't inflate the cost.
        """
        played = decided_in_advance(before.position, following[0].played)
        if not (played and (better := (yield from self._best_rival(before, played)))):
            return None
        rival, own, series = Candidate(better), Candidate(played), self._guesses(before, 3)
        for multiple, least in _ROUNDS:
            yield from self._sift([rival, own], series, multiple * self._samples - len(own.results))
            if (lead := deviations(_gaps(rival, own), _LEAST_VARIANCE)) < least:
                return None
            if lead > _BEYOND_DOUBT:
                break
        # The searches may miss what the player went on to do, before any card turned up.
        plan = decided_in_advance(before.position, (m for step in following for m in step.moves))
        if any(move.card for move in plan[len(following[0].moves) :]):
            whole, count = Candidate(plan), min(len(own.results), 6 * self._samples)
            yield from self._sift([whole], self._guesses(before, 3), count)
            if deviations(_gaps(rival, whole), _LEAST_VARIANCE) < 1:
                return None
        return (yield from self.chances(before, rival, own))

    def chances(
        self, before: UndoStep, rival: Candidate, own: Candidate
    ) -> Generator[None, None, Comparison]:
        """The win chance after each step. Any shortfalls that they have add to the evidence."""
        steps = [tuple(rival.moves), tuple(own.moves)]
        trial = PairedTrial(in_sight(before.situation(self._mode)), self._seed, steps)
        (one, other), gaps = trial.candidates, _gaps(rival, own)
        if is_blind := is_played_blind(before.position):  # so those were games of the same kind
            for theirs, mine in zip(rival.results, own.results, strict=True):
                one.add(1 + theirs)
                other.add(1 + mine)
            trial.samples, gaps = len(gaps), []
        while trial.samples < (5 if is_blind else 2) * self._samples:
            trial.run(math.inf, trial.samples + 1)
            self.count_games(before.position, 2, one.share)
            yield
        lead = deviations(gaps + one.gaps_to(other), _LEAST_VARIANCE)
        return Comparison(steps[0], trial.chance(one), trial.chance(other), lead)

    def line_after(self, before: UndoStep, moves: Choice) -> list[Move]:
        """How a plan might go on, as far as the visible cards allow."""
        return plan_after(next(self._guesses(before, 0)), moves)

    def _guesses(self, step: UndoStep, series: int) -> Iterator[Situation]:
        return guesses(in_sight(step.situation(self._mode)), self._seed + series)

    def _result(self, candidate: Candidate, guess: Situation) -> float:
        """The shortfall, negated."""
        now, is_blind = guess.after(*candidate.moves), is_played_blind(guess.position)
        is_a_game = is_blind or is_a_puzzle(guess.position)
        result = result_of_a_game(now) - 1 if is_a_game else -shortfall(now)
        if is_blind:
            self.count_games(guess.position, 1, 1 + result)
        else:
            self.work += 1
        return result

    def _sift(
        self, steps: list[Candidate], series: Iterator[Situation], count: int
    ) -> Iterator[None]:
        yield from map(Trial(steps, self._result).try_in, islice(series, count))

    def _best_rival(self, before: UndoStep, played: Choice) -> Generator[None, None, Choice | None]:
        """Halve the other steps until one is left, on guesses in which the played one loses."""
        example = next(self._guesses(before, 0))
        rivals = [step for step in choices(example) if step != played]
        if is_played_blind(example.position) and len(rivals) > _BLIND_RIVALS:
            scores = dict(zip(rivals, self._blind_scores(before, rivals), strict=True))
            rivals = sorted(rivals, key=scores.__getitem__)[:_BLIND_RIVALS]
        trial, losses = Trial([*map(Candidate, rivals[:_MOST_RIVALS])], self._result), 0
        for guess in islice(self._guesses(before, 2), 3 * self._samples):
            if len(trial.candidates) <= 1:
                break
            if self._result(Candidate(played), guess):
                trial.try_in(guess)
                losses += 1
                if losses % max(self._samples // 3, 1) == 0:
                    trial.candidates = trial.ranked()[: (len(trial.candidates) + 1) // 2]
            yield
        return tuple(trial.ranked()[0].moves) if losses or len(trial.candidates) == 1 else None


def _gaps(rival: Candidate, own: Candidate) -> list[float]:
    """The rival's lead in each guess, where a win is worth up to 1."""
    pairs = list(zip(rival.results, own.results, strict=False))
    worst = min(map(min, pairs), default=0)

    def scaled(result: float) -> float:
        return result and _ANY_LOSS + (1 - _ANY_LOSS) * result / worst

    return [scaled(mine) - scaled(theirs) for theirs, mine in pairs]
