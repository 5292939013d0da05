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
from .._engine.situation import in_sight
from .._game.node import GameNode, step_of
from .._game.state import GameState
from .._game.steps import bare_start
from .._solver.loading import load_kernel
from . import review_text as words
from .analysis import caveat
from .losing_step import LosingStep, winning_step
from .quick_games import is_played_blind
from .review import LARGE_FALL, Review, Setback, large_falls
from .second_try import judge_try
from .solutions import solutions_of
from .step_costs import Comparison, StepCosts, turns_a_card, usual_samples
from .win_chance import estimate, percent
from .words import shortened

_FIRST_POINTS = 13
_WORK_A_SAMPLE = 320  # the whole review's narrow searches, for each sample at a point of the curve
_WORK_FOR_THE_CURVE = 0.3
_MOST_SUSPECTS = 8  # in one slow fall
_CLOSE_LOOK = 3  # a point that the text quotes gets this many times the samples
_LEAST_CHANCE = 0.01  # without a proof of loss
_STEEP = 0.15
# A cost and a lead in standard deviations. Less will do where the chance is known to have gone.
_CLEAR_MISTAKE, _SMALL_MISTAKE = (0.1, 3.0), (0.05, 1.7)


class Reviewer:
    """Make it under the lock. It is then safe on a thread, as it reads only what never changes."""

    def __init__(
        self, game: GameState, seconds: float, samples: int | None = None, seed: int = 0
    ) -> None:
        self._line = list(game.timeline.line)
        self._steps = [step_of(node) for node in self._line]
        self._start, self._mode, self._solutions = game.start, game.autoplay, solutions_of(game)
        self._samples = samples or usual_samples(game.start.rules)
        self._seconds, self._seed = seconds, seed
        self._costs = StepCosts(self._mode, self._samples, seed)
        self._by_hand = self._as_set = LosingStep(self._steps, "off", self._solutions)
        self._curve: dict[int, float] = {}
        self._looked_closely: set[int] = set()
        self._examined: set[int] = set()
        self._searched: list[tuple[int, int]] = []
        self._mistakes: dict[int, Setback] = {}
        self._small_mistakes: dict[int, Setback] = {}
        self._bad_luck: dict[int, Setback] = {}
        self._verdict = ""
        self._is_over = self._is_cut_short = False

    def work(self) -> Iterator[float]:
        """Yield the progress, from 0 to 1, after each piece of work."""
        load_kernel(self._start.rules)
        for _ in self._find_the_loss():
            yield 0.0
        started = time.monotonic()
        for _ in chain(self._draw_the_curve(), self._explain_falls()):
            if (used := time.monotonic() - started) >= self._seconds:
                self._is_cut_short = True
                break
            yield min(max(used / self._seconds, self._work_done()), 0.99)
        self._is_over = True
        yield 1.0

    def review(self) -> Review:
        """What has been found so far."""
        mistakes, stretches = dict(self._mistakes), []
        for first, last in self._slow_falls() if self._is_over else ():
            steps = range(first + 1, last + 1)
            mistakes |= {i: self._small_mistakes[i] for i in steps if i in self._small_mistakes}
            stretches.append(self._stretch(first, last, [i for i in steps if i in mistakes]))
        return Review(
            {self._line[index]: self._curve[index] for index in sorted(self._curve)},
            [mistakes[index] for index in sorted(mistakes)],
            [self._bad_luck[index] for index in sorted(self._bad_luck)],
            stretches,
            self._verdict
            + " The time ran out before the review was complete." * self._is_cut_short,
            _caveat=caveat(self._start.rules, self._mode),
        )

    def judge(self, mistake: Setback, node: GameNode) -> tuple[bool, str] | None:
        """Whether another try from before a mistake is about as good as the better step.

        None while the try is only draws on the way to a card move.
        """
        is_by_hand = self._by_hand.last_won > self._as_set.last_won
        needs_off = is_by_hand and mistake.node is self._line[self._by_hand.index or 0]
        mode = "off" if needs_off else self._mode
        return judge_try(mistake, node, mode, StepCosts(mode, self._samples, self._seed))

    def _work_done(self) -> float:
        return self._costs.work / (_WORK_A_SAMPLE * self._samples)

    def _label(self, index: int) -> str:
        return words.label(index, self._steps[index])

    def _turns_a_card(self, index: int) -> bool:
        return turns_a_card(self._steps[index - 1].position, self._steps[index].position)

    def _find_the_loss(self) -> Iterator[None]:
        """All that is done however little time there is."""
        yield from self._by_hand.find(3)
        if self._mode != "off":
            winnable = self._steps[: self._by_hand.last_won + 1]
            self._as_set = LosingStep(winnable, self._mode, self._solutions)
            yield from self._as_set.find(1)
        for index in 0, len(self._line) - 1:
            yield from self._look(index)
        for index in sorted({self._as_set.index or 0, self._by_hand.index or 0} - {0}):
            yield from self._explain_the_loss(index)
        self._verdict = self._where_it_was_lost()

    def _explain_the_loss(self, index: int) -> Iterator[None]:
        before, node = self._steps[index - 1], self._line[index]
        is_final = index == self._by_hand.index
        yield from self._look(index - 1, closely=True)
        yield from self._look(index, closely=True)
        if hides_nothing(before.position):
            needs_off = index - 1 > self._as_set.last_won
            better, line = winning_step(before.situation(self._mode), needs_off, self._solutions)
            chances = self._curve[index - 1], self._curve[index]
            text = f"{self._label(index)}: a mistake"
            text += "" if needs_off else f", {words.change(*chances)}"
            text += ". It lost the game." if is_final else ". A win then needed automatic play off."
            text += words.answer(before.position, better, line, needs_off) if better else ""
            self._mistakes[index] = Setback(node, Moves(better), chances[0] - chances[1], text)
            self._examined.add(index)
            return
        yield from self._examine(index)
        if index in self._small_mistakes:
            self._mistakes[index] = self._small_mistakes.pop(index)
            self._bad_luck.pop(index, None)
        elif is_final and index not in self._mistakes and index not in self._bad_luck:
            text = f"{self._label(index)}: bad luck. It lost the game as the hidden cards lay."
            fall = max(self._curve[index - 1] - self._curve[index], 0)
            self._bad_luck[index] = Setback(node, Moves(), fall, text)

    def _where_it_was_lost(self) -> str:
        won, lost, last = self._by_hand.last_won, self._by_hand.first_lost, len(self._line) - 1
        if self._steps[-1].position.is_won:
            return "The game was won."
        needs_off = self._as_set.first_lost <= won
        if won == last:
            how = ", but only with automatic play off" if needs_off else ""
            return f"The game can still be won{how}."
        if lost == 0:
            return self._lost_from_the_start()
        if self._by_hand.index is None:
            after = f"step {won}" if won > 0 else "the deal"
            known = f"The game could still be won after {after}" if won >= 0 else "No win was found"
            if lost <= last:
                return f"{known}, and it was lost by step {lost}. The solver can't tell just where."
            return f"{known}. The solver can't tell whether it can be won now."
        text = f"The game was lost at s{self._label(lost)[1:]}"
        if needs_off:
            since = self._as_set.first_lost
            text += f"; from {f'step {since}' if since else 'the start'}"
            text += ", a win needed automatic play off"
        if lost in self._mistakes:
            return f"{text}."
        return f"{text}. The visible cards didn't show that: no other step was clearly better."

    def _lost_from_the_start(self) -> str:
        if not (automatic := self._steps[0].moves):
            return "The deal was lost from the start."
        deal = LosingStep([bare_start(self._start)], "off", self._solutions)
        for _ in deal.find(1):
            pass
        if deal.last_won == 0:
            return f"The deal could be won, but not after its automatic {shortened(automatic)}."
        if deal.first_lost == 0:
            return "The deal was lost from the start."
        return "The game was lost before its first step."

    def _look(self, index: int, closely: bool = False) -> Iterator[None]:
        """Put a point on the curve."""
        if index in (self._looked_closely if closely else self._curve):
            return
        step = self._steps[index]
        is_known = hides_nothing(step.position)
        if closely or is_known:
            self._looked_closely.add(index)
        if is_known and index <= self._as_set.last_won:
            self._curve[index] = 1.0
        elif is_known and index >= self._by_hand.first_lost:
            self._curve[index] = 0.0
        else:
            samples = self._samples * (_CLOSE_LOOK if closely else 1)
            found = estimate(in_sight(step.situation(self._mode)), math.inf, samples, self._seed)
            self._costs.count_games(step.position, 0 if is_known else samples, found.chance)
            is_lost = found.is_proven and index > self._by_hand.last_won
            self._curve[index] = max(found.chance, 0.0 if is_lost else _LEAST_CHANCE)
        yield

    def _draw_the_curve(self) -> Iterator[None]:
        last = len(self._line) - 1
        # Coarse to fine, in case the time runs out.
        for n in sorted(range(_FIRST_POINTS), key=lambda n: -(n & -n)):
            yield from self._look(round(last * n / (_FIRST_POINTS - 1)))
        while self._work_done() < _WORK_FOR_THE_CURVE:
            gaps = [
                (fall, points[len(points) // 2])
                for fall, before, later in self._gaps()
                if fall >= _STEEP and (points := self._points_between(before, later))
            ]
            ends = {end for fall in self._slow_falls() for end in fall} - self._looked_closely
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
        return [point for point in steps[:-1] if point in events or point + 1 in events]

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
            yield from self._costs.suspects(self._steps, points)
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

    def _was_searched(self, first: int, last: int) -> bool:
        """Most of it, as a fall's ends move when the curve gains points."""
        covered = sum(max(min(last, b) - max(first, a), 0) for a, b in self._searched)
        return 2 * covered >= last - first or (last - first == 1 and last in self._examined)

    def _examine(self, index: int) -> Iterator[None]:
        before, found = self._steps[index - 1], None
        # With nothing hidden, only a proof makes a mistake.
        if self._costs.can_matter(self._steps[index]) and not hides_nothing(before.position):
            found = yield from self._costs.compare(before, self._steps[index:])
        if found and _is_at_least(found, _SMALL_MISTAKE):
            yield from self._note_a_mistake(index, found)
        fall = self._curve.get(index - 1, 0) - self._curve.get(index, 1)
        if self._turns_a_card(index) and index not in self._mistakes and fall >= _STEEP / 2:
            yield from self._note_bad_luck(index)
        self._examined.add(index)

    def _note_a_mistake(self, index: int, found: Comparison) -> Iterator[None]:
        before = self._steps[index - 1]
        # The curve takes the trial's chances, which rest on more games.
        self._curve[index - 1] = max(found.its_chance, _LEAST_CHANCE)
        self._looked_closely.add(index - 1)
        text = f"{self._label(index)}: a mistake, {words.change(found.its_chance, found.chance)}."
        if self._turns_a_card(index):
            yield from self._look(index, closely=True)
            if abs(self._curve[index] - found.chance) >= _STEEP:
                text += f" What turned up then made it {percent(self._curve[index])}."
        elif self._curve.get(index) != 0:
            self._curve[index] = max(found.chance, _LEAST_CHANCE)
            self._looked_closely.add(index)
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
        for index in sorted(self._curve):
            is_setback = index in self._mistakes or index in self._bad_luck
            if is_setback and self._curve[index - 1] - self._curve[index] >= LARGE_FALL:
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
