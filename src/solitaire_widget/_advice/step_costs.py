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

from .._engine.cards import DOWN
from .._engine.facts import after_legal, talon_of, unseen_count
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.situation import Situation
from .._game.steps import UndoStep
from .._planner.comparison import Candidate
from .analysis import PairedTrial
from .choices import Choice, choices
from .quick_games import blind_score, is_played_blind, plan_after, shortfall
from .win_chance import guessed_games, hides_nothing

_MOST_RIVALS = 12
_BLIND_RIVALS = 3
_GUESSES_AT_THE_STOCK = 4
_ANY_LOSS = 0.3  # how far the nearest miss is from a win, if the worst is 1
# Work is counted in narrow searches. A blind game lasts longer if it is won.
_OPEN_GAME, _BLIND_LOSS, _BLIND_WIN = 6, 1.5, 3.5
# The samples of each round, as a multiple, and the lead in standard deviations needed to go on.
_ROUNDS = (2, 0.0), (5, 0.7), (12, 1.4)
_BEYOND_DOUBT = 3.5

Shortfalls = tuple[float, float]  # in one guess: after the rival, and after the step played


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


def is_all_known(position: Position) -> bool:
    return hides_nothing(position.view())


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
        from .._solver.encoding import is_unordered

        is_a_draw = not any(move.card for move in step.moves)
        return not (is_a_draw and is_unordered(step.position.rules, self._mode))

    def regret(self, before: UndoStep, step: UndoStep) -> float:
        """How much worse the planner's score is after a step, where games are played blind."""
        played = decided_in_advance(before.position, step.played)
        after, best = self._blind_scores(before, [played, ()])
        return after - best

    def _blind_scores(self, before: UndoStep, steps: Sequence[Choice]) -> list[float]:
        count = _GUESSES_AT_THE_STOCK if DOWN in talon_of(before.position.view()) else 1
        guesses = list(islice(self._guesses(before, 1), count))
        self.work += count * len(steps)
        return [fmean(blind_score(now, step) for now in guesses) for step in steps]

    def suspects(self, steps: Sequence[UndoStep], points: Iterable[int]) -> Iterator[int | None]:
        """Steps between the points, the likeliest to be costly first; None while it works.

        It always halves the range over which the search's shortfall grew most.
        """
        means: dict[int, float] = {}
        ranges: list[tuple[float, int, int]] = []
        while True:
            for point in set(points) - set(means):
                guesses = islice(self._guesses(steps[point], 1), 2 * self._samples)
                means[point] = fmean((yield from self._shortfalls(guesses, ())))
            for first, last in pairwise(sorted(points)):
                heapq.heappush(ranges, (means[first] - means[last], first, last))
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
        rival = (yield from self._best_rival(before, played)) if played else None
        sifted = rival and (yield from self._lead(before, rival, played))
        if not (rival and sifted):
            return None
        # The searches may miss what the player went on to do, before any card turned up.
        plan = decided_in_advance(before.position, (m for step in following for m in step.moves))
        if any(move.card for move in plan[len(following[0].moves) :]):
            rivals = [theirs for theirs, _ in sifted[: 6 * self._samples]]
            plans = yield from self._shortfalls(islice(self._guesses(before, 3), len(rivals)), plan)
            if _deviations(_gaps(list(zip(rivals, plans, strict=True)))) < 1:
                return None
        return (yield from self.chances(before, rival, played, sifted))

    def chances(
        self, before: UndoStep, better: Choice, played: Choice, sifted: Sequence[Shortfalls] = ()
    ) -> Generator[None, None, Comparison]:
        """The win chance after each step. What was `sifted` adds to the evidence."""
        trial = PairedTrial(before.position.view(), self._mode, before.held, self._seed)
        one, other = trial.candidates = [Candidate(better), Candidate(played)]
        is_blind = is_played_blind(before.position)
        if is_blind and sifted:  # those were games of the same kind
            for theirs, mine in sifted:
                one.add(1 - theirs)
                other.add(1 - mine)
            trial.samples, sifted = len(sifted), ()
        while trial.samples < (5 if is_blind else 2) * self._samples:
            trial.run(math.inf, trial.samples + 1)
            self.count_games(before.position, 2, one.share)
            yield
        gaps = [*_gaps(sifted), *(a - b for a, b in zip(one.results, other.results, strict=True))]
        return Comparison(better, trial.chance(one), trial.chance(other), _deviations(gaps))

    def line_after(self, before: UndoStep, moves: Choice) -> list[Move]:
        """How a plan might go on, as far as the visible cards allow."""
        return plan_after(next(self._guesses(before, 0)), moves)

    def _guesses(self, step: UndoStep, series: int) -> Iterator[Situation]:
        return guessed_games(step.position.view(), self._mode, step.held, self._seed + series)

    def _shortfalls(
        self, guesses: Iterable[Situation], moves: Choice
    ) -> Generator[None, None, list[float]]:
        found = []
        for now in guesses:
            found.append(shortfall(now, moves))
            if is_played_blind(now.position):
                self.count_games(now.position, 1, 1 - found[-1])
            else:
                self.work += 1
            yield
        return found

    def _best_rival(self, before: UndoStep, played: Choice) -> Generator[None, None, Choice | None]:
        """Halve the other steps until one is left, on guesses in which the played one loses."""
        guesses = islice(self._guesses(before, 2), 3 * self._samples)
        example = next(self._guesses(before, 0))
        rivals = [step for step in choices(example) if step != played]
        if is_played_blind(example.position) and len(rivals) > _BLIND_RIVALS:
            scores = dict(zip(rivals, self._blind_scores(before, rivals), strict=True))
            rivals = sorted(rivals, key=scores.__getitem__)[:_BLIND_RIVALS]
        totals = dict.fromkeys(rivals[:_MOST_RIVALS], 0.0)
        losses = 0
        for now in guesses:
            if len(totals) <= 1:
                break
            if any((yield from self._shortfalls([now], played))):
                for step in totals:
                    totals[step] += sum((yield from self._shortfalls([now], step)))
                losses += 1
                if losses % max(self._samples // 3, 1) == 0:
                    kept = sorted(totals, key=totals.__getitem__)[: (len(totals) + 1) // 2]
                    totals = {step: totals[step] for step in kept}
        return min(totals, key=totals.__getitem__) if losses or len(totals) == 1 else None

    def _lead(
        self, before: UndoStep, rival: Choice, played: Choice
    ) -> Generator[None, None, list[Shortfalls]]:
        """How both do in each guess; nothing if the rival isn't ahead."""
        guesses, found = self._guesses(before, 3), list[Shortfalls]()
        for multiple, least in _ROUNDS:
            more = list(islice(guesses, multiple * self._samples - len(found)))
            theirs = yield from self._shortfalls(more, rival)
            found += zip(theirs, (yield from self._shortfalls(more, played)), strict=True)
            if (lead := _deviations(_gaps(found))) < least:
                return []
            if lead > _BEYOND_DOUBT:
                break
        return found


def _gaps(found: Sequence[Shortfalls]) -> list[float]:
    """The rival's lead in each guess, where a win is worth up to 1."""
    worst = max(map(max, found), default=0)

    def scaled(shortfall: float) -> float:
        return shortfall and _ANY_LOSS + (1 - _ANY_LOSS) * shortfall / worst

    return [scaled(mine) - scaled(theirs) for theirs, mine in found]


def _deviations(gaps: Sequence[float]) -> float:
    """McNemar's statistic. Near misses alone differ too little to count."""
    return sum(gaps) / math.sqrt(max(sum(gap * gap for gap in gaps), 0.5))
