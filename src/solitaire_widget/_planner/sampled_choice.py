"""Choosing how to turn up the next card by solving guesses at the hidden ones.

A win in one sample proposes an option: its moves up to the first card that turns up. But that win
may rest on cards that the sample happened to put in the right place. So each option is tried in
other samples, and the one that is most often still won is played.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from .._engine.board import parts_of, unseen_count
from .._engine.moves import Move
from .._engine.position import Position
from .._engine.situation import Situation
from .._solver.kernel_searches import Budget, Search
from .._solver.narrow_search import narrow_beam
from .._solver.winning_lines import Play, player_steps
from .comparison import Candidate, Trial

_PROPOSALS = 8
_PROPOSING_WIDTH = 12
_NODES_A_DECISION = 800_000
_MOST_SAMPLES = 60
# A first option that wins this many samples running is played without a look at others.
_CLEAN_RUN = 6
# An option that falls this many wins behind is dropped.
_LEAD = 4
# After this many samples, an option that wins this share of them is good enough.
_ENOUGH_SAMPLES, _SAFE = 24, 0.87

# Below this share the game is in danger, and narrow beams miss too many of the wins that are left.
_DANGER = 0.55
_WIDE_PROPOSALS, _WIDE_PROPOSING_WIDTH, _WIDE_TESTING_WIDTH = 4, 60, 36
_NODES_IN_DANGER = 2_400_000  # in all
_KEPT_IN_DANGER = 3
_HARD_WIN = 0.8  # what a sample is worth if only the wide beam wins it
_SAMPLES_CARRIED_OVER = 12  # what the narrow beams' shares then count for


class Opening(NamedTuple):
    """Moves that end by turning up a card. All but the last do the same whatever is hidden."""

    moves: list[Move]
    before_last: Situation
    end: Position

    @property
    def shape(self) -> object:
        """Openings of one shape are too alike to try both, unless their talons are known."""
        end = parts_of(self.end)
        return tuple(map(len, end.piles)), end.homes, len(end.talon)


def opening_of(start: Situation, log: list[Play]) -> Opening | None:
    hidden, before, moves = unseen_count(start.position), start, []
    for move, now in chain.from_iterable(player_steps(start, log)):
        moves.append(move)
        if unseen_count(now.position) < hidden:
            return Opening(moves, before, now.position)
        before = now
    return None


def sampled_opening(
    sample: Situation, budget: Budget, width: int = _PROPOSING_WIDTH
) -> Opening | None:
    return opening_of(sample, narrow_beam(sample, budget, width).log())


def _is_far_ahead(leader: Candidate, other: Candidate) -> bool:
    return leader.total - other.total >= _LEAD


def _after(candidate: Candidate, now: Situation) -> Situation:
    for move in candidate.moves:
        now = now.after(move)
    return now


def _has_won(candidate: Candidate, beam: Search) -> bool:
    candidate.tie_break += max(beam.best_score, 0)  # how far it fell short
    return beam.has_won


class SampledChoice:
    def __init__(self, samples: Iterator[Situation]) -> None:
        self._samples = samples
        # With single draws, a game has too many decisions to spend long on each.
        self._can_go_wide = next(samples).position.rules.draws[0] > 1
        self._budget = Budget()
        self._shapes: set[object] = set()

    def moves(self) -> Sequence[Move]:
        options = self._new_options(1, _PROPOSING_WIDTH)
        if options and all(self._wins(options[0], s) for s in islice(self._samples, _CLEAN_RUN)):
            return options[0].moves
        options = [Candidate(option.moves) for option in options]  # with no tie-break yet
        options += self._new_options(_PROPOSALS - 1, _PROPOSING_WIDTH)
        for _ in range(_PROPOSALS):
            options = options or self._new_options(1, 10 * _PROPOSING_WIDTH)
        if not options:
            return []
        ranked = self._ranked(options, self._wins, _NODES_A_DECISION)
        if self._can_go_wide and self._is_in_danger(ranked[0]):
            ranked = self._ranked_in_danger(ranked[:_KEPT_IN_DANGER])
        return ranked[0].moves

    def _new_options(self, tries: int, width: int) -> list[Candidate]:
        options = []
        for sample in islice(self._samples, tries):
            opening = sampled_opening(sample, self._budget, width)
            if opening and opening.shape not in self._shapes:
                self._shapes.add(opening.shape)
                options.append(Candidate(opening.moves))
        return options

    def _ranked(
        self, options: list[Candidate], result: Callable[[Candidate, Situation], float], nodes: int
    ) -> list[Candidate]:
        trial = Trial(options, result)

        def is_enough() -> bool:
            leader = trial.ranked()[0]
            is_safe = len(leader.results) >= _ENOUGH_SAMPLES and leader.share >= _SAFE
            return is_safe or self._budget.spent > nodes

        rounds = ([sample] for sample in islice(self._samples, _MOST_SAMPLES))
        return trial.run_rounds(rounds, _is_far_ahead, is_enough)

    def _is_in_danger(self, best: Candidate) -> bool:
        while len(best.results) < _SAMPLES_CARRIED_OVER:  # it had no rival, or none for long
            best.add(self._wins(best, next(self._samples)))
        return best.share < _DANGER

    def _ranked_in_danger(self, kept: list[Candidate]) -> list[Candidate]:
        options = [Candidate(option.moves) for option in kept]
        options += self._new_options(_WIDE_PROPOSALS, _WIDE_PROPOSING_WIDTH)
        for index, option in enumerate(options):
            share = kept[min(index, len(kept) - 1)].share  # new ones start level with the last
            option.add(min(share, kept[0].share) * _SAMPLES_CARRIED_OVER)
        return self._ranked(options, self._wide_result, _NODES_IN_DANGER)

    def _wins(self, candidate: Candidate, sample: Situation) -> bool:
        return _has_won(candidate, narrow_beam(_after(candidate, sample), self._budget))

    def _wide_result(self, candidate: Candidate, sample: Situation) -> float:
        now = _after(candidate, sample)
        if narrow_beam(now, self._budget).has_won:
            return 1
        return _HARD_WIN * _has_won(candidate, narrow_beam(now, self._budget, _WIDE_TESTING_WIDTH))
