"""Follows the share of winning arrangements along a line, and looks closely where it falls."""

import math
import random
import time
from collections.abc import Iterator
from itertools import pairwise

from ..._engine.moves import Moves
from ..._engine.rules import Autoplay
from ..._solver.hint_plans import Situation
from ..._solver.loading import load_kernel
from ..hints import instruction, shortened
from ..node import GameNode
from .analysis import Contest
from .choices import Step, after
from .review import Review, Setback
from .trials import wins_on_a_long_look, wins_quickly

_FIRST_POINTS = 25
_FIRST_SAMPLES = 40  # enough to pass over most sound steps
_MOST_SAMPLES = 300
_TIME_FOR_THE_CURVE = 0.35
# Each look into a fall gets at most this much of the whole time.
_TIME_FOR_A_FALL = 0.12
_LEAST_FALL = 0.1


class Reviewer:
    """Safe on a thread: it reads only what never changes in a node."""

    def __init__(self, line: list[GameNode], mode: Autoplay, seconds: float) -> None:
        self._line, self._mode, self._seconds = line, mode, seconds
        self._rng = random.Random(0)
        self._results: dict[int, list[bool]] = {}
        self._certain: set[int] = set()
        self._examined: set[int] = set()
        self._mistakes: dict[int, Setback] = {}
        self._bad_luck: dict[int, Setback] = {}
        self._start = 0.0

    def review(self) -> Review:
        return Review(
            {self._line[index]: self._share(index) for index in sorted(self._results)},
            [self._mistakes[index] for index in sorted(self._mistakes)],
            [self._bad_luck[index] for index in sorted(self._bad_luck)],
        )

    def work(self) -> Iterator[float]:
        """Yield the share of the time that has been used, after each piece of work."""
        load_kernel()
        self._start, last = time.monotonic(), len(self._line) - 1
        points = sorted({round(last * n / (_FIRST_POINTS - 1)) for n in range(_FIRST_POINTS)})
        samples = 0
        while not samples or (self._used() < _TIME_FOR_THE_CURVE and samples < _MOST_SAMPLES):
            for index in points:
                self._try(index)
            samples += 1
            yield self._used()
        while self._used() < 1 and (fall := self._steepest_fall()):
            before, later = fall
            if later - before == 1:
                self._examine(later)
            else:
                for _ in range(samples):
                    self._try((before + later) // 2)
            yield self._used()

    def _used(self) -> float:
        return min((time.monotonic() - self._start) / (self._seconds or 1e-9), 1)

    def _share(self, index: int) -> float:
        return sum(self._results[index]) / len(self._results[index])

    def _try(self, index: int) -> None:
        if index in self._certain:
            return
        step = self._line[index]._step
        view = step.position.view()
        now = Situation.of(view.sample(self._rng), step.held, self._mode)
        if len(set(view._hidden_cards())) <= 1:
            self._certain.add(index)
        thorough = index in self._certain and self._used() < 1
        won = wins_on_a_long_look(now) if thorough else wins_quickly(now)
        self._results.setdefault(index, []).append(bool(won))

    def _steepest_fall(self) -> tuple[int, int] | None:
        """Level stretches get the time left over, as noise or good luck can hide a mistake."""
        falls = [
            (self._share(before) - self._share(later), before, later)
            for before, later in pairwise(sorted(self._results))
            if later not in self._examined and self._may_hide_a_loss(before, later)
        ]
        return max(falls)[1:] if falls else None

    def _may_hide_a_loss(self, before: int, later: int) -> bool:
        took_a_risk = _turns_a_card(self._line[before], self._line[later])
        return self._share(before) > 0 and (self._share(later) < 1 or took_a_risk)

    def _examine(self, index: int) -> None:
        self._examined.add(index)
        node, parent = self._line[index], self._line[index - 1]
        played = _decided_in_advance(parent, node)
        contest = Contest(parent.position.view(), self._mode, parent._step.held, 0, also=played)
        mine = next((entrant for entrant in contest.entrants if entrant.moves == played), None)
        if mine is None:
            return
        turned_a_card = _turns_a_card(parent, node)
        is_steep = self._share(index - 1) - self._share(index) >= _LEAST_FALL
        for samples in _FIRST_SAMPLES, _MOST_SAMPLES:
            left = min(_TIME_FOR_A_FALL, 1 - self._used()) * self._seconds
            contest.run(0 if math.isnan(left) else left, samples)
            best, shared = contest.ranked()[0], len(mine.results)
            loss = (sum(best.results[:shared]) - sum(mine.results)) / shared
            fall = mine.share - self._share(index)
            if loss < _LEAST_FALL and not (turned_a_card and is_steep):
                return
        place = f"Move {node._card_moves()}, {shortened(node.moves)}"
        if loss >= _LEAST_FALL and contest.is_better(best, mine):
            advice = instruction(parent.position, best.moves)
            text = f"{place}: a mistake, by {100 * loss:.0f} points. Better to {advice}."
            self._mistakes[index] = Setback(node, Moves(best.moves), loss, text)
        elif turned_a_card:
            noise = math.sqrt(
                1 / shared + 1 / len(self._results[index]) * (index not in self._certain)
            )
            if fall >= max(_LEAST_FALL, noise):
                text = f"{place}: bad luck, by {100 * fall:.0f} points, in what turned up."
                self._bad_luck[index] = Setback(node, Moves(), fall, text)


def _turns_a_card(before: GameNode, later: GameNode) -> bool:
    return later.position._unseen_count() < before.position._unseen_count()


def _decided_in_advance(parent: GameNode, node: GameNode) -> Step:
    """The player's moves in a step, up to the first that turns up a card."""
    position, played = parent.position, node._step.played
    for count, move in enumerate(played, 1):
        position = after(position, [move])
        if position._unseen_count() < parent.position._unseen_count():
            return played[:count]
    return played
