"""Follows the win chance along a line, and explains its falls.

The work is fixed and seeded, and the most important comes first. The clock only cuts it short.
"""

import math
import time
from collections.abc import Iterator
from itertools import chain, pairwise

from .._engine.board import unseen_count
from .._engine.moves import Moves
from .._engine.position import hides_nothing
from .._engine.puzzle import Puzzle
from .._engine.rules import Rules
from .._game.node import GameNode, is_only_shown, step_of
from .._game.state import Findings, GameState
from .._solver.loading import load_kernel
from . import review_text as words
from .analysis import caveat
from .coach import coach_of
from .losing_step import LosingStep
from .loss_story import last_chance, summary_of
from .quick_games import is_played_blind
from .review import LARGE_FALL, Review, Setback, large_falls
from .second_try import judge_try, puzzle_of, steps_between
from .step_costs import Comparison, StepCosts, turns_a_card
from .win_chance import percent

_FIRST_POINTS = 13
_SKETCH = 3, 0.02  # the most samples and seconds for a point of the curve that shows at once
_GAMES_A_SAMPLE = 160  # the whole review's quick games, for each sample at a point of the curve
_WORK_FOR_THE_CURVE = 0.3
_MOST_SUSPECTS = 8  # in one slow fall
_CLOSE_LOOK = 3  # a point that the text quotes gets this many times the samples
_LEAST_CHANCE = 0.01  # without a proof of loss
_STEEP = 0.15
# A cost and a lead in standard deviations. Less will do where the chance is known to have gone.
_CLEAR_MISTAKE, _SMALL_MISTAKE = (0.1, 3.0), (0.05, 1.7)


def _usual_samples(rules: Rules) -> int:
    """As many as let a review take a few seconds. Games with fewer cards are quicker."""
    samples = 3750 / rules.cards if rules.unlimited_passes else 64 * (30 / rules.cards) ** 1.5
    return min(max(round(samples), 10), 64)


class Reviewer:
    """Make it under the lock. It is then safe on a thread, as it reads only what never changes."""

    def __init__(
        self, game: GameState, seconds: float = math.inf, samples: int | None = None, seed: int = 0
    ) -> None:
        self._game, self._line = game, list(game.timeline.line)
        self._steps = [step_of(node) for node in self._line]
        self._start, self._mode = game.start, game.autoplay
        self._solutions = solutions = coach_of(game).solutions
        self._samples, self._seconds = samples or _usual_samples(game.start.rules), seconds
        self._costs = StepCosts(self._mode, solutions, self._samples, seed)
        self._loss = LosingStep(self._steps, self._mode, solutions)
        self._sketch: dict[int, float] = {}
        self._curve: dict[int, float] = {}
        self._looked: dict[int, int] = {}  # with how many samples
        self._examined: set[int] = set()
        self._searched: list[tuple[int, int]] = []
        self._mistakes: dict[int, Setback] = {}
        self._small_mistakes: dict[int, Setback] = {}
        self._bad_luck: dict[int, Setback] = {}
        self._unproven: list[Setback] = []
        self._last_chance: Setback | None = None
        self._verdict = ""
        self._is_over = self._is_cut_short = False

    def work(self) -> Iterator[float]:
        """Yield the progress, from 0 to 1, after each piece of work. The first is a rough curve."""
        load_kernel(self._start.rules)
        for index in self._first_points():
            trial = self._costs.trial(self._steps[index], [()])
            trial.run(*_SKETCH)
            if (chance := trial.chance(trial.candidates[0])) is not None:
                self._sketch[index] = chance
        for _ in chain([None], self._find_the_loss()):
            yield 0.01
        started = time.monotonic()
        for _ in chain(self._draw_the_curve(), self._explain_falls()):
            if (used := time.monotonic() - started) >= self._seconds:
                self._is_cut_short = True
                break
            yield min(max(used / self._seconds, self._work_done(), 0.01), 0.99)
        self._is_over = True
        self._game.note_review(self._findings())
        yield 1.0

    def review(self) -> Review:
        """What has been found so far."""
        mistakes, stretches = dict(self._mistakes), list(self._unproven)
        curve = self._curve if self._is_over else self._sketch | self._curve
        for first, last in self._slow_falls() if self._is_over else ():
            steps = range(first + 1, last + 1)
            mistakes |= {i: self._small_mistakes[i] for i in steps if i in self._small_mistakes}
            stretches.append(self._stretch(first, last, [i for i in steps if i in mistakes]))
        return Review(
            {self._line[index]: curve[index] for index in sorted(curve)},
            [mistakes[index] for index in sorted(mistakes)],
            [self._bad_luck[index] for index in sorted(self._bad_luck)],
            stretches,
            self._verdict
            + " The time ran out before the review was complete." * self._is_cut_short,
            _caveat=caveat(self._start.view()),
        )

    def judge(self, setback: Setback, node: GameNode) -> tuple[bool, str] | None:
        """Whether another try from before a setback is about as good as the better step."""
        steps = steps_between(setback.node.parent, node)
        return judge_try(self._puzzle(setback), steps, self._solutions)

    def _puzzle(self, setback: Setback) -> Puzzle:
        return puzzle_of(setback, self._game, self._mode, setback is self._last_chance)

    def _findings(self) -> Findings:
        review = self.review()
        own = [one for one in review.mistakes if one.better and not is_only_shown(one.node)]
        counts = len(review.mistakes), len(review.bad_luck)
        lost = sum(mistake.loss for mistake in review.mistakes)
        return Findings([self._puzzle(mistake) for mistake in own], *counts, lost)

    def _work_done(self) -> float:
        return self._costs.games / (_GAMES_A_SAMPLE * self._samples)

    def _label(self, index: int) -> str:
        return words.label(index, self._steps[index])

    def _turns_a_card(self, index: int) -> bool:
        return turns_a_card(self._steps[index - 1].position, self._steps[index].position)

    def _find_the_loss(self) -> Iterator[None]:
        """All that is done however little time there is."""
        yield from self._loss.find()
        for index in 0, len(self._line) - 1:
            yield from self._look(index)
        if 0 < (index := self._loss.last_won + 1) < len(self._line):
            yield from self._explain_the_loss(index)
        self._verdict = summary_of(self._loss, self._start, is_blamed=index in self._mistakes)

    def _explain_the_loss(self, index: int) -> Iterator[None]:
        """At the step after the last position that is known to be won."""
        yield from self._look(index - 1, closely=True)
        yield from self._look(index, closely=True)
        yield from self._examine(index)
        if index in self._small_mistakes:
            self._mistakes[index] = self._small_mistakes.pop(index)
            self._bad_luck.pop(index, None)
        if index in self._mistakes:
            return
        fall = max(self._curve[index - 1] - self._curve.get(index, 0), 0)
        kind, self._last_chance = last_chance(self._loss, self._line[index], fall)
        if kind == "unproven":
            self._unproven.append(self._last_chance)
        else:
            (self._mistakes if kind == "mistake" else self._bad_luck)[index] = self._last_chance

    def _look(self, index: int, closely: bool = False) -> Iterator[None]:
        """Put a point on the curve, unless nothing is hidden and the solver can't tell."""
        step, loss = self._steps[index], self._loss
        samples = self._samples * (_CLOSE_LOOK if closely or hides_nothing(step.position) else 1)
        if self._looked.get(index, 0) >= samples:
            return
        self._looked[index] = samples
        if not hides_nothing(step.position):
            trial = self._costs.trial(step, [()])
            yield from self._costs.run(trial, samples)
            chance = trial.chance(trial.candidates[0]) or 0.0
            self._curve[index] = chance and max(chance, _LEAST_CHANCE)
        elif not loss.last_won < index < loss.first_lost:
            self._curve[index] = float(index <= loss.last_won)

    def _first_points(self) -> Iterator[int]:
        """Coarse to fine, in case the time runs out."""
        order = sorted(range(_FIRST_POINTS), key=lambda n: -(n & -n))
        yield from dict.fromkeys(round((len(self._line) - 1) * n / (len(order) - 1)) for n in order)

    def _draw_the_curve(self) -> Iterator[None]:
        for index in chain(self._first_points(), {self._loss.first_lost} - {len(self._line)}):
            yield from self._look(index)
        while self._work_done() < _WORK_FOR_THE_CURVE:
            gaps = [
                (fall, points[len(points) // 2])
                for fall, before, later in self._gaps()
                if fall >= _STEEP and (points := self._points_between(before, later))
            ]
            ends = {
                e for fall in self._slow_falls() for e in fall if self._looked[e] == self._samples
            }
            if gaps:
                yield from self._look(max(gaps)[1])
            elif ends:  # the fall may be only noise
                yield from self._look(min(ends), closely=True)
            else:
                break

    def _points_between(self, before: int, later: int) -> list[int]:
        """Those next to a step that can change the chance."""
        steps = range(before + 1, later + 1)
        events = {
            i for i in steps if self._costs.can_matter(self._steps[i]) or self._turns_a_card(i)
        }
        points = (point for point in steps[:-1] if point in events or point + 1 in events)
        return [point for point in points if point not in self._looked]

    def _gaps(self) -> list[tuple[float, int, int]]:
        """Neighbouring points of the curve, after the fall between them."""
        return [(self._curve[a] - self._curve[b], a, b) for a, b in pairwise(sorted(self._curve))]

    def _explain_falls(self) -> Iterator[None]:
        while self._work_done() < 1:
            single = [(f, b) for f, a, b in self._gaps() if b - a == 1 and b not in self._examined]
            falls = [fall for fall in self._slow_falls() if not self._was_searched(*fall)]
            if single and max(single)[0] >= LARGE_FALL:
                yield from self._examine(max(single)[1])
            elif falls:
                steepest = max(falls, key=lambda fall: self._curve[fall[0]] - self._curve[fall[1]])
                yield from self._search(*steepest, share=1 / len(falls))
            elif single and (max(single)[0] >= _STEEP or len(self._line) <= _FIRST_POINTS):
                yield from self._examine(max(single)[1])  # good luck can hide a mistake
            else:
                break

    def _search(self, first: int, last: int, share: float) -> Iterator[None]:
        """Examine a slow fall's likeliest steps, with a share of the work that is left."""
        limit = self._work_done() + share * (1 - self._work_done())
        left = _MOST_SUSPECTS
        for index in self._suspects(first, last):
            if index is None:
                yield
            elif index not in self._examined:
                yield from self._examine(index)
                left -= 1
                if not left or self._work_done() >= limit:
                    break
        self._searched.append((first, last))

    def _suspects(self, first: int, last: int) -> Iterator[int | None]:
        """The steps of a fall, the likeliest to be costly first; None while it works."""
        points = [point for point in sorted(self._curve) if first <= point <= last]
        if not is_played_blind(self._steps[first].position):
            yield from self._steepest_steps(first, last)
            return
        likely = {}
        for before, later in pairwise(points):
            # A slip costs most where the game hangs in the balance.
            chance = (self._curve[before] + self._curve[later]) / 2
            for index in range(before + 1, later + 1):
                start, step = self._steps[index - 1 : index + 1]
                if self._costs.can_matter(step) and is_played_blind(start.position):
                    likely[index] = self._costs.regret(start, step) * chance * (1 - chance)
                    yield None
        yield from sorted((i for i in likely if likely[i] > 0), key=lambda i: -likely[i])

    def _steepest_steps(self, first: int, last: int) -> Iterator[int | None]:
        """It always halves the range over which the curve falls most."""
        while gaps := [
            (fall, before, later)
            for fall, before, later in self._gaps()
            if first <= before < last and fall > 0 and self._is_open(before, later)
        ]:
            _, before, later = max(gaps)
            if points := self._points_between(before, later):
                yield from self._look(points[len(points) // 2])
            else:
                yield later

    def _is_open(self, before: int, later: int) -> bool:
        is_single = later - before == 1 and later not in self._examined
        return is_single or bool(self._points_between(before, later))

    def _was_searched(self, first: int, last: int) -> bool:
        """Most of it, as a fall's ends move when the curve gains points."""
        covered = sum(max(min(last, b) - max(first, a), 0) for a, b in self._searched)
        return 2 * covered >= last - first or (last - first == 1 and last in self._examined)

    def _examine(self, index: int) -> Iterator[None]:
        before, found = self._steps[index - 1], None
        self._examined.add(index)
        if hides_nothing(before.position):  # then only the solver can find a mistake
            return
        if self._costs.can_matter(self._steps[index]):
            found = yield from self._costs.compare(before, self._steps[index:])
        if found and _is_at_least(found, _SMALL_MISTAKE):
            yield from self._note_a_mistake(index, found)
        fall = self._curve.get(index - 1, 0) - self._curve.get(index, 1)
        if self._turns_a_card(index) and index not in self._mistakes and fall >= _STEEP / 2:
            yield from self._note_bad_luck(index)

    def _note_a_mistake(self, index: int, found: Comparison) -> Iterator[None]:
        before = self._steps[index - 1]
        # The curve takes the trial's chances, which rest on more games.
        self._curve[index - 1] = max(found.its_chance, _LEAST_CHANCE)
        self._looked[index - 1] = _CLOSE_LOOK * self._samples
        text = f"{self._label(index)}: a mistake, {words.change(found.its_chance, found.chance)}."
        if self._turns_a_card(index):
            yield from self._look(index, closely=True)
            if abs(self._curve.get(index, found.chance) - found.chance) >= _STEEP:
                text += f" What turned up then made it {percent(self._curve[index])}."
        elif self._curve.get(index) != 0:
            self._curve[index] = max(found.chance, _LEAST_CHANCE)
            self._looked[index] = _CLOSE_LOOK * self._samples
        text += words.answer(
            before.position, found.better, self._costs.line_after(before, found.better)
        )
        kind = self._mistakes if _is_at_least(found, _CLEAR_MISTAKE) else self._small_mistakes
        kind[index] = Setback(self._line[index], Moves(found.better), found.cost, text)

    def _note_bad_luck(self, index: int) -> Iterator[None]:
        yield from self._look(index - 1, closely=True)
        yield from self._look(index, closely=True)
        before, after = self._curve[index - 1], self._curve[index]
        if before - after >= min(max(0.1, 1.4 * (_CLOSE_LOOK * self._samples) ** -0.5), LARGE_FALL):
            text = (
                f"{self._label(index)}: bad luck in what turned up, {words.change(before, after)}."
            )
            self._bad_luck[index] = Setback(self._line[index], Moves(), before - after, text)

    def _slow_falls(self) -> list[tuple[int, int]]:
        """The large falls that are left between the large setbacks."""
        pieces: list[dict[int, float]] = [{}]
        won = self._loss.last_won
        is_decided_openly = won >= 0 and hides_nothing(self._steps[won].position)
        for index in sorted(self._curve):
            is_setback = index in self._mistakes or index in self._bad_luck
            is_large = is_setback and self._curve[index - 1] - self._curve[index] >= LARGE_FALL
            if is_large or (is_decided_openly and index > won):
                pieces.append({})
            pieces[-1][index] = self._curve[index]
        return [fall for piece in pieces for fall in large_falls(piece)]

    def _stretch(self, first: int, last: int, mistakes: list[int]) -> Setback:
        before, after = self._curve[first], self._curve[last]
        unseen = [unseen_count(self._steps[index].position) for index in (first, last)]
        text = words.stretch(
            first + 1,
            last,
            words.change(before, after),
            mistakes,
            unseen[0] - unseen[1],
            self._was_searched(first, last),
        )
        return Setback(self._line[last], Moves(), before - after, text)


def _is_at_least(found: Comparison, mistake: tuple[float, float]) -> bool:
    cost, deviations = mistake
    return found.cost >= cost and found.deviations >= deviations
