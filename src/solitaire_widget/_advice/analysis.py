"""Rank a position's steps by the win chance that each leaves."""

import math
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .._engine.board import unseen_count
from .._engine.moves import Moves
from .._engine.policies import Autoplay, has_stock
from .._engine.position import Position, View, hides_nothing
from .._engine.rules import Rules
from .._engine.situation import Situation
from .._engine.text.english import PrintsAnywhere
from .._intervals import Interval, wilson
from .._migrations.fields import restored
from .._planner.comparison import Candidate, Trial, deviations
from .._planner.sampling import guesses
from .._rows import Rows, Summarised
from .._solver.loading import load_kernel
from .._solver.solve import DEFAULT_SECONDS, never
from .choices import Choice, choices, kind_of
from .quick_games import plan_after, result_of_a_game, verdict_on_a_long_look, wins_quickly
from .reasons import reason_for
from .win_chance import UNDECIDED, checked_request, fit_for, is_calibrated, percent
from .words import instruction

CAVEAT = "A chance is an estimate of how often the planner, which never peeks, wins from there."
_NOT_CALIBRATED = "It is not calibrated for these rules, so take it as a rough guide."
_NOTHING_HIDDEN = (
    "No card is hidden, so 100% means that a win was found, and 0% that there is none."
)
_CHOICES_SHOWN = 5
_AS_GOOD = 0.02  # steps share a rank only if their chances are this close
_ROUNDS_BETWEEN_CUTS = 4
# In standard deviations: a step this far behind is worse; this far, it gets no more samples.
_WORSE, _HOPELESS = 1.96, 2.8


def caveat(rules: Rules, mode: Autoplay | None = None) -> str:
    """What a chance means under these rules, and this automatic play if it isn't their own."""
    if rules.face_down == "none" and not has_stock(rules):
        return _NOTHING_HIDDEN
    return CAVEAT if is_calibrated(rules, mode) else f"{CAVEAT} {_NOT_CALIBRATED}"


@dataclass(frozen=True, repr=False)
class Option(PrintsAnywhere):
    """One step that could be played next.

    Attributes
    ----------
    moves
        For `Game.play`: any draws that reach a seen card, and one move. Draws that set off
        automatic play end there.
    chance
        The `win_chance` after it, averaged over any card that it may turn up.
    interval
        A 95% interval for the luck of the samples. With nothing hidden, it is a single point
        after a proof, and (0, 1) if undecided.
    rank
        From 1. Steps within two points of each other, and not clearly apart, have the same.
    samples
        How many arrangements it was tried in; a step that falls behind is tried no further.
    text, reason
        The step in words, and what it does.
    """

    moves: Moves
    chance: float
    interval: Interval
    rank: int
    samples: int
    text: str
    reason: str
    _kind: str = field(default="", compare=False, kw_only=True)

    __setstate__ = restored

    def _range(self) -> str:
        low, high = self.interval
        if low == high:
            return "proven"
        if (low, high) == (0, 1):
            return "undecided"
        return " to ".join(dict.fromkeys([percent(low), percent(high)]))

    def __repr__(self) -> str:
        return f"<{self.text}: {percent(self.chance)} ({self._range()})>"


class Analysis(PrintsAnywhere, Summarised, list[Option]):
    """The result of `analyse`: a list of every `Option`, best first.

    It shows as a table of the best few, with one row for steps that are alike.
    """

    _caveat = CAVEAT

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each step."""
        return Rows(
            {"rank": o.rank, "moves": str(o.moves), "chance": o.chance}
            | {"low": o.interval[0], "high": o.interval[1]}
            | {"samples": o.samples, "reason": o.reason}
            for o in self
        ).to_pandas()

    def _best_of_each_kind(self) -> list[Option]:
        firsts: dict[object, Option] = {}
        for index, option in enumerate(self):
            firsts.setdefault(option._kind or index, option)
        return list(firsts.values())[:_CHOICES_SHOWN]

    def _summary(self) -> Rows:
        shown, kinds = self._best_of_each_kind(), Counter(option._kind for option in self)
        ranks = [option.rank for option in shown]

        def step(option: Option) -> str:
            words = str(option.moves) if len(option.moves) < 4 else option.text
            alike = kinds[option._kind] if option._kind else 1
            return f"{words} (best of {alike} alike)" if alike > 1 else words

        return Rows(
            {
                "rank": f"{'=' * (ranks.count(option.rank) > 1)}{ranks.index(option.rank) + 1}",
                "step": step(option),
                "chance": percent(option.chance),
                "95% interval": option._range(),
                "reason": option.reason,
            }
            for option in shown
        )

    def _remarks(self) -> list[str]:
        if not self:
            return ["(no step to choose)"]
        is_cut = len(self._best_of_each_kind()) < len(self)
        return [f"The list holds all {len(self)} steps."] * is_cut + [self._caveat]


class PairedTrial(Trial[Situation]):
    """Some steps, or all that there are, tried for as long as the caller likes.

    A candidate's `share` is its mean result in quick games; `chance` makes that a win chance.
    """

    def __init__(self, seen: Situation[View], seed: int, steps: Sequence[Choice] = ()) -> None:
        self._view, self._games = seen.position, guesses(seen, seed)
        self._example = next(guesses(seen, 0))
        super().__init__([*map(Candidate, steps or choices(self._example))], self._result)
        self.is_certain = hides_nothing(self._view)
        self.samples = 0
        self._is_late: Callable[[], bool] = never
        self._undecided: set[Candidate] = set()
        self._dead_ends: set[Candidate] = set()
        self._reasons: dict[Candidate, str] = {}

    @property
    def is_over(self) -> bool:
        return not self.candidates or (self.is_certain and self.samples > 0)

    def run(
        self, seconds: float, samples: float = math.inf, stop: Callable[[], bool] = never
    ) -> None:
        """Whole rounds, and at least one."""
        load_kernel(self._view.rules)
        deadline = time.monotonic() + seconds
        self._is_late = lambda: time.monotonic() > deadline or stop()
        while not self.is_over and self.samples < samples and not stop():
            self.try_in(next(self._games))
            self.samples += 1
            if self.samples % _ROUNDS_BETWEEN_CUTS == 0:
                self.drop(lambda leader, one: deviations(leader.gaps_to(one)) > _HOPELESS, keep=2)
                self._halve()
            if time.monotonic() >= deadline:
                break

    def _halve(self) -> None:
        """Many steps would each get too few samples to rank. Those that repeat a kind go first."""
        running = [one for one in self.ranked() if not one.is_dropped]
        firsts = {self._kind(one): one for one in reversed(running)}.values()
        running.sort(key=lambda one: one not in firsts)
        for one in running[max(len(running) // 2, _CHOICES_SHOWN) :]:
            one.is_dropped = True

    def _kind(self, candidate: Candidate) -> str:
        return kind_of(self._example.position, candidate.moves)

    def _result(self, candidate: Candidate, guess: Situation) -> float:
        now = guess.after(*candidate.moves)
        if not self.is_certain:
            result = result_of_a_game(now)
            if not (result or candidate.results) and self._is_dead_end(candidate):
                self._dead_ends.add(candidate)
                candidate.tie_break = 1
            return result
        if self._is_late():
            verdict = "winnable" if wins_quickly(now) else "unknown"
        else:
            verdict = verdict_on_a_long_look(now)
        if verdict == "unknown":
            self._undecided.add(candidate)
            candidate.tie_break = -1  # ahead of a step that is proven lost
        return verdict == "winnable"

    def _is_dead_end(self, candidate: Candidate) -> bool:
        end = self._example.after(*candidate.moves).position
        return unseen_count(end) == unseen_count(self._view) and end.is_dead_end

    def is_better(self, one: Candidate, other: Candidate) -> bool:
        if self.is_certain:
            return one.share > other.share and other not in self._undecided
        return deviations(one.gaps_to(other)) > _WORSE

    def is_proven(self, candidate: Candidate) -> bool:
        if self.is_certain:
            return bool(candidate.results) and candidate not in self._undecided
        return candidate in self._dead_ends

    def chance(self, candidate: Candidate) -> float:
        """The win chance after its moves."""
        if self.is_proven(candidate):
            return candidate.share
        return UNDECIDED if self.is_certain else self._calibrated(self._mean(candidate))

    def _calibrated(self, mean: float) -> float:
        return fit_for(self._view.rules).chance(mean, self.samples, unseen_count(self._view))

    def _mean(self, candidate: Candidate) -> float:
        """A dropped step met only the first arrangements, so it is placed by its gap in those.

        It stays below the steps that outlasted it, as a short lucky run proves little.
        """
        if not candidate.is_dropped:
            return candidate.share
        rivals = self.running()
        leads = [sum(rival.gaps_to(candidate)) / len(candidate.results) for rival in rivals]
        shares = [rival.share for rival in rivals]
        return max(min((sum(shares) - sum(leads)) / len(rivals), *shares), 0)

    def analysis(self) -> Analysis:
        """Every step, with the few real choices first, for a panel that shows only the top."""
        options, first_of_rank, rank = Analysis(), None, 1
        chances = {candidate: self.chance(candidate) for candidate in self.ranked()}
        position = self._example.position
        for place, one in enumerate(sorted(chances, key=lambda one: -chances[one]), 1):
            if first_of_rank is None or not self._is_as_good(one, first_of_rank, chances):
                first_of_rank, rank = one, place
            options.append(
                Option(
                    Moves(one.moves),
                    chances[one],
                    self._interval(one, chances[one]),
                    rank,
                    len(one.results),
                    instruction(position, one.moves),
                    self._reason(one),
                    _kind=self._kind(one),
                )
            )
        options._caveat = caveat(position.rules, self._example.mode)
        firsts = options._best_of_each_kind()
        options.sort(key=lambda option: option not in firsts)
        return options

    def _reason(self, candidate: Candidate) -> str:
        """Only the steps still running are worth a search for what follows them."""
        if candidate not in self._reasons:
            now, moves = self._example, candidate.moves
            line = () if candidate.is_dropped else plan_after(now, moves)
            self._reasons[candidate] = reason_for(now.position, moves, line)
        return self._reasons[candidate]

    def _is_as_good(
        self, one: Candidate, ahead: Candidate, chances: dict[Candidate, float]
    ) -> bool:
        return (
            chances[ahead] - chances[one] <= _AS_GOOD
            and (one.is_dropped, self.is_proven(one)) == (ahead.is_dropped, self.is_proven(ahead))
            and not self.is_better(ahead, one)
        )

    def _interval(self, candidate: Candidate, chance: float) -> Interval:
        if self.is_proven(candidate):
            return chance, chance
        if self.is_certain:
            return 0.0, 1.0
        fit, tried = fit_for(self._view.rules), len(candidate.results)
        hidden, bounds = unseen_count(self._view), wilson(round(candidate.total), tried)
        low, high = (fit.chance(bound, 10**6, hidden) for bound in bounds)
        return min(low, chance), max(high, chance)


def analyse(
    position: Position | View,
    seconds: float | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    autoplay: Autoplay | None = None,
) -> Analysis:
    """Rank the next steps by the `win_chance` after each, from the visible cards alone.

    Parameters
    ----------
    position
        A `View`, or a `Position`, whose hidden cards are not used.
    seconds
        The time to take: 2 unless ``samples`` is given. Every step is tried at least once.
    samples, seed
        How many arrangements to try, and which. With no time limit the result is reproducible.
    autoplay
        The automatic play to plan for. The default is as in `win_chance`.
    """
    asked = checked_request(position, seconds, DEFAULT_SECONDS, samples, seed, autoplay)
    trial = PairedTrial(asked.seen, asked.seed)
    trial.run(asked.seconds, asked.samples)
    options = trial.analysis()
    options.sort(key=lambda option: (option.rank, -option.chance))
    return options
