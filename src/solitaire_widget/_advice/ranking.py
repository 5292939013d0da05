"""Best moves: the coach's first choice, and every other step beside it."""

import math
import time
from collections.abc import Iterable
from typing import Any

from .._engine.moves import Move, Moves
from .._engine.policies import Autoplay
from .._engine.position import View
from .._engine.situation import Situation, game_behind
from .._planner.comparison import Candidate
from .._planner.headway import until_less_disorder
from .._planner.planner import stand_in
from .._solver.solve import DEFAULT_SECONDS, never
from .analysis import CHOICES_SHOWN, Analysis, Option, caveat, no_way_forward
from .choices import Choice, choices, kind_of
from .coach import Coach, is_a_race
from .hints import hinted_reason
from .quick_games import plan_after
from .solutions import Cancelled
from .step_trial import StepTrial
from .win_chance import checked_request
from .words import instruction, shortened

_AS_GOOD = 0.02  # steps share a rank only if their chances are this close
_ROUNDS_BETWEEN_CUTS = 4
_A_CROWD = 20  # more steps than this are cut after every round
# In standard deviations: a step this far behind is worse; this far, it is clearly so.
_WORSE, _CLEARLY_WORSE = 1.96, 2.8


class Ranking:
    """It sharpens for as long as the caller likes. `by_hand` is as in `Coach.advice`.

    With `runs_on`, the coach won't be asked again, so the first choice must be safe from loops.
    """

    def __init__(
        self,
        coach: Coach,
        seen: Situation[View],
        seed: int = 0,
        *,
        by_hand: bool = False,
        runs_on: bool = False,
    ) -> None:
        self._coach, self._seen, self._now, self._runs_on = coach, seen, stand_in(seen), runs_on
        advice = coach.advice(seen, by_hand=by_hand)
        steps = choices(self._now, tuple(advice.step)) if advice else []
        self.trial = StepTrial(seen, steps, coach.solutions, seed)
        self._first = self.trial.candidates[0] if advice else None
        self._lines = {self._first: advice.line} if advice else {}
        self._reasons: dict[Candidate, str] = {}
        self._moves_to_win: dict[Choice, float] = {}
        self.remark = caveat(seen.position)
        if not advice:
            self.remark = no_way_forward(seen.position, coach.goes_on_only_by_hand(seen))
        elif is_a_race(self._now.position) and coach.solutions.step(self._now):
            self._moves_to_win = coach.race(self._now)
            for one in self.trial.candidates:
                if (length := self._moves_to_win.get(tuple(one.moves))) is not None:
                    self.trial.proofs[one] = float(length < math.inf)

    def run(self, seconds: float, samples: float = math.inf, stop: Cancelled = never) -> None:
        """At least one round."""
        trial, deadline = self.trial, time.monotonic() + seconds
        while self._first and not trial.is_over and trial.samples < samples and not stop():
            trial.run(trial.samples + 1, deadline - time.monotonic(), stop)
            is_due = trial.samples % _ROUNDS_BETWEEN_CUTS == 0 or len(trial.running()) > _A_CROWD
            if is_due and not trial.is_certain:
                self._cut(self._first)
            if time.monotonic() >= deadline:
                break
        if self._first and not stop():
            self._first = self._clearly_better_than(self._first) or self._first

    def _cut(self, first: Candidate) -> None:
        """Many steps would each get too few samples to rank. Those that repeat a kind go first."""
        trial = self.trial
        trial.drop(lambda leader, one: trial.lead(leader, one) > _CLEARLY_WORSE, keep=2)
        first.is_dropped = False
        running = [one for one in self._first_then(trial.ranked()) if not one.is_dropped]
        firsts = {self._kind(one): one for one in reversed(running)}.values()
        running.sort(key=lambda one: one not in firsts)
        trial.keep(running[: max(len(running) // 2, CHOICES_SHOWN)])

    def _clearly_better_than(self, first: Candidate) -> Candidate | None:
        for one in self.trial.ranked():
            is_ahead = not one.is_dropped and self.trial.lead(one, first) > _CLEARLY_WORSE
            if is_ahead and self._coach.prefer(self._seen, one.moves):
                self._lines[one] = []  # as the coach now has it
                self._reasons.pop(one, None)
                return one
        return None

    def _first_then(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        return sorted(candidates, key=lambda one: one is not self._first)

    def _kind(self, candidate: Candidate) -> str:
        return kind_of(self._now.position, candidate.moves)

    def _merit(self, candidate: Candidate) -> tuple[float, float]:
        """A step that is undecided stands between a win and a loss."""
        chance = self.trial.chance(candidate)
        length = self._moves_to_win.get(tuple(candidate.moves), math.inf)
        return 0.5 if chance is None else chance, -length

    def analysis(self) -> Analysis:
        options, ahead, rank = Analysis(), None, 1
        by_merit = sorted(self.trial.ranked(), key=self._merit, reverse=True)
        for place, one in enumerate(self._first_then(by_merit), 1):
            if ahead is None or not self._is_as_good(one, ahead):
                ahead, rank = one, place
            options.append(self._option(one, rank))
        options._caveat = self.remark
        return options

    def _is_as_good(self, one: Candidate, ahead: Candidate) -> bool:
        (chance, length), (its_chance, its_length) = self._merit(one), self._merit(ahead)
        proofs = self.trial.proofs
        return (
            its_chance - chance <= _AS_GOOD
            and length == its_length
            and (one.is_dropped, one in proofs) == (ahead.is_dropped, ahead in proofs)
            and self.trial.lead(ahead, one) <= _WORSE
        )

    def _option(self, candidate: Candidate, rank: int) -> Option:
        moves, text = Moves(candidate.moves), instruction(self._now.position, candidate.moves)
        if self._runs_on and candidate is self._first:
            moves = until_less_disorder(self._now, moves, self._lines[candidate])
            text += f", then {shortened(rest)}" if (rest := moves[len(candidate.moves) :]) else ""
        length = self._moves_to_win.get(tuple(candidate.moves), math.inf)
        return Option(
            moves,
            self.trial.chance(candidate),
            self.trial.interval(candidate),
            rank,
            len(candidate.results) or 1,
            text,
            self._reason(candidate),
            moves_to_win=int(length) if length < math.inf else None,
            _kind=self._kind(candidate),
        )

    def _reason(self, candidate: Candidate) -> str:
        """Only the steps still running are worth a search for what follows them."""
        if candidate not in self._reasons:
            line: Iterable[Move] | None = self._lines.get(candidate)
            if line is None:
                is_hopeless = candidate.is_dropped or self.trial.proofs.get(candidate) == 0
                line = () if is_hopeless else plan_after(self._now, candidate.moves)
            self._reasons[candidate] = hinted_reason(self._now.position, candidate.moves, line)
        return self._reasons[candidate]


def analyse(
    position: Any,
    seconds: float | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    autoplay: Autoplay | None = None,
) -> Analysis:
    """Rank the next steps, with the `win_chance` after each, from the visible cards alone.

    The first is the planner's, unless another is clearly better; a game's hint is then that one
    too. The list is empty where there is no way forward.

    Parameters
    ----------
    position
        A `Game` or a table, a `View`, or a `Position`. No hidden card is used.
    seconds
        The time to take once the planner has chosen: 2 unless ``samples`` is given. Every step is
        tried at least once.
    samples, seed
        How many arrangements to try, and which. With no time limit the result is reproducible.
    autoplay
        The automatic play to plan for: by default a game's own, and none for a position.
    """
    asked = checked_request(position, seconds, DEFAULT_SECONDS, samples, seed, autoplay)
    ranking = Ranking(asked.coach, asked.seen, asked.seed, runs_on=not game_behind(position))
    ranking.run(asked.seconds, asked.samples)
    return ranking.analysis()
