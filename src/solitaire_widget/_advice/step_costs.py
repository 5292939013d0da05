"""What one step of a game cost, judged by the cards that were visible when it was chosen."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from .._engine.board import after_legal, unseen_count
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.situation import in_sight
from .._engine.stock import draws_blind
from .._game.steps import UndoStep
from .._planner.comparison import Candidate
from .._planner.sampling import guesses
from .._solver.support import is_unordered
from .choices import Choice, choices
from .quick_games import blind_score, is_played_blind, plan_after
from .solutions import Solutions
from .step_trial import StepTrial

_MOST_RIVALS, _BLIND_RIVALS = 12, 3
_GUESSES_AT_THE_STOCK = 4
# The samples of each round, as a multiple, and the lead in standard deviations needed to go on.
_ROUNDS = (2, 0.0), (5, 0.7), (12, 1.4)
_BEYOND_DOUBT = 3.5


class Comparison(NamedTuple):
    """Of the step played and another."""

    better: Choice
    its_chance: float
    chance: float
    deviations: float  # how far the other is ahead, in standard deviations

    @property
    def cost(self) -> float:
        return self.its_chance - self.chance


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


def comparison_in(trial: StepTrial, rival: Candidate, own: Candidate) -> Comparison:
    its_chance, chance = (trial.chance(one) or 0 for one in (rival, own))
    return Comparison(tuple(rival.moves), its_chance, chance, trial.lead(rival, own))


class StepCosts:
    """Its generators yield after each round of quick games, which `games` counts."""

    def __init__(self, mode: Autoplay, solutions: Solutions, samples: int, seed: int) -> None:
        self._mode, self._solutions, self._samples, self._seed = mode, solutions, samples, seed
        self.games = 0

    def trial(self, at: UndoStep, steps: Iterable[Sequence[Move]], series: int = 0) -> StepTrial:
        seen = in_sight(at.situation(self._mode))
        return StepTrial(seen, steps, self._solutions, self._seed + series)

    def run(self, trial: StepTrial, samples: int) -> Iterator[None]:
        while trial.samples < samples and not trial.is_over:
            trial.run(trial.samples + 1)
            self.games += len(trial.running())
            yield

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
        some = list(islice(guesses(in_sight(before.situation(self._mode)), self._seed), count))
        return [fmean(blind_score(now, step) for now in some) for step in steps]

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
        # The quick player may miss what the player went on to do, before any card turned up.
        plan = decided_in_advance(before.position, (m for step in following for m in step.moves))
        went_on = any(move.card for move in plan[len(following[0].moves) :])
        trial = self.trial(before, [better, played, *[plan] * went_on])
        rival, own, *_ = trial.candidates
        for multiple, least in _ROUNDS:
            yield from self.run(trial, multiple * self._samples)
            lead, *over_the_plan = (trial.lead(rival, one) for one in trial.candidates[1:])
            if lead < least or any(ahead < min(least, 1) for ahead in over_the_plan):
                return None
            if lead > _BEYOND_DOUBT and all(ahead >= 1 for ahead in over_the_plan):
                break
        return comparison_in(trial, rival, own)

    def line_after(self, before: UndoStep, moves: Choice) -> list[Move]:
        """How a plan might go on, as far as the visible cards allow."""
        return plan_after(next(guesses(in_sight(before.situation(self._mode)), 0)), moves)

    def _best_rival(self, before: UndoStep, played: Choice) -> Generator[None, None, Choice | None]:
        """Halve the other steps until one is left. One that starts as the player did is none."""
        rivals = [s for s in choices(before.situation(self._mode)) if s[: len(played)] != played]
        if is_played_blind(before.position) and len(rivals) > _BLIND_RIVALS:
            scores = dict(zip(rivals, self._blind_scores(before, rivals), strict=True))
            rivals = sorted(rivals, key=scores.__getitem__)[:_BLIND_RIVALS]
        trial = self.trial(before, rivals[:_MOST_RIVALS], series=1)
        while len(running := trial.running()) > 1:
            yield from self.run(trial, trial.samples + max(2 * self._samples // len(running), 1))
            trial.keep(trial.ranked()[: (len(running) + 1) // 2])
        return tuple(running[0].moves) if running else None
