"""Checks for the lessons with hidden cards."""

import math
import random
import zlib
from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice, permutations
from typing import Any, NamedTuple

from .._engine.board import contents_of, hidden_cards
from .._engine.position import View, filled_with
from ..search import PUZZLES, breadth_first, expectimax, minimax
from ._calling import ask
from ._marking import Fault, exercise, number, showing
from ._meter import Allowance
from ._positions import (
    HARDER_GAMBLE,
    SAMPLED,
    corner_cases,
    graph_within,
    random_positions,
    telling,
)

_SAMPLES = 400
_ANYTHING = Allowance(math.inf, math.inf, forbidden={})
_SAMPLING_ERROR = 0.12  # nearly five standard errors


@exercise
def check_gamble(answer: Any, seed: int) -> None:
    """``answer()``, or ``answer`` itself, is the chance of winning `HARDER_GAMBLE`, to 2 places.

    It is a question about one position, so the seed changes nothing.
    """
    got = _chance(ask(answer) if callable(answer) else answer)
    if abs(got - number(expectimax(HARDER_GAMBLE.view()).value)) > 0.005:
        raise Fault(
            f"it isn't {got:.3g}. For each first move, count the arrangements that it wins."
        )


def _chance(value: Any) -> float:
    if not 0 <= (chance := number(value)) <= 1:
        raise Fault(f"a chance lies between 0 and 1, but you say {chance:g}.")
    return chance


@lru_cache(maxsize=64)
def _share_winnable(view: View) -> Fraction:
    games = [filled_with(view, list(order)) for order in set(permutations(hidden_cards(view)))]
    return Fraction(sum(breadth_first(game).verdict == "winnable" for game in games), len(games))


@lru_cache(maxsize=2)
def _uncertain_views(seed: int) -> list[View]:
    small = (p.view() for p in random_positions(random.Random(seed), 6) if graph_within(p, 30))
    views = (view for view in small if len(hidden_cards(view)) <= 4)
    shares: list[Callable[[View], bool]] = [
        lambda view: 0.15 < _share_winnable(view) < 0.35,
        lambda view: 0.6 < _share_winnable(view) < 0.85,
    ]
    return telling(views, shares, 1)


@exercise
def check_peeking_chance(answer: Any, seed: int) -> None:
    """``answer(view, samples)`` estimates the share of its arrangements that can be won."""
    fixed = [PUZZLES["gamble"].position, HARDER_GAMBLE, *SAMPLED]
    for view in [*(position.view() for position in fixed), *_uncertain_views(seed)]:
        with showing(view, f"samples = {_SAMPLES}"):
            got = _chance(ask(answer, view, _SAMPLES, allowance=_ANYTHING, patience=6))
            if abs(got - (wanted := _share_winnable(view))) > _SAMPLING_ERROR:
                raise Fault(f"the share that can be won is {wanted}, but you say {got:.2f}.")


class _Case(NamedTuple):
    view: View
    depth: int
    seed: int

    def worth(self, view: View) -> int:
        """Unrelated to progress, and often negative, so that no mistake is right by luck."""
        return zlib.crc32(repr((self.seed, contents_of(view))).encode()) % 199 - 99

    def shown(self) -> AbstractContextManager[None]:
        return showing(self.view, f"depth = {self.depth} and an evaluate that gives -99 to 99")


@lru_cache(maxsize=2)
def _cases(seed: int) -> list[_Case]:
    rng = random.Random(f"{seed} chance")
    views = (position.view() for position in random_positions(rng))
    made = (_Case(view, rng.randint(2, 4), seed) for view in views)
    small = (c for c in made if minimax(c.view, c.depth, c.worth, nodes=300).value is not None)

    def is_wasteful_without(lacks: str, case: _Case) -> bool:
        return _leaves_needed(case, lacks, cuts_ties=True) > _leaves_needed(case)

    mistakes = [partial(is_wasteful_without, lacks) for lacks in ("max", "min", "alpha", "beta")]
    corners = [_Case(one.start.view(), depth, seed) for one in corner_cases() for depth in range(5)]
    return [*corners, *islice(small, 25), *telling(small, mistakes, 3)]


def _leaves_evaluated(answer: Any, search: Callable[..., Any], case: _Case) -> int:
    """Raises a fault unless the answer finds the same value as the search."""
    leaves, (view, depth, _) = [], case

    def evaluate(leaf: View) -> int:
        if not isinstance(leaf, View):
            raise Fault(f"evaluate takes a View, but you gave it a {type(leaf).__name__}.")
        leaves.append(leaf)
        return case.worth(leaf)

    result = search(view, depth=depth, evaluate=case.worth)
    got = number(ask(answer, view, depth, evaluate))
    if not math.isclose(got, wanted := float(result.value), abs_tol=1e-6):
        stuck = "" if view.legal_moves() else " No move is legal, so it is worth evaluate(view)."
        raise Fault(f"the value is {wanted:g}, but you say {got:g}.{stuck}")
    return len(leaves)


@exercise
def check_expectimax(answer: Any, seed: int) -> None:
    """``answer(view, depth, evaluate)`` is the value that `expectimax` finds."""
    for case in _cases(seed):
        with case.shown():
            _leaves_evaluated(answer, expectimax, case)


@exercise
def check_alpha_beta(answer: Any, seed: int) -> None:
    """``answer(view, depth, evaluate)`` is the minimax value, with both players' cut-offs."""
    wasteful = None
    for case in _cases(seed):
        with case.shown():
            yours = _leaves_evaluated(answer, minimax, case)
        if not wasteful and yours > (enough := _leaves_needed(case)):
            wasteful = case, yours, enough
    if wasteful:
        case, yours, enough = wasteful
        with case.shown():
            raise Fault(
                f"the values are right, but you evaluate {yours} leaves where {enough} will do. "
                "Cut off at both kinds of node, and take moves and outcomes in the order given.",
                0.5,
            )


def _leaves_needed(case: _Case, lacks: str = "", cuts_ties: bool = False) -> int:
    """By the most cautious alpha-beta, or by one that lacks a kind of cut or an inherited bound."""
    leaves, margin = [], 0.5 * cuts_ties

    def value(view: View, depth: int, alpha: float, beta: float) -> float:
        if depth == 0 or not view.legal_moves():
            leaves.append(view)
            return case.worth(view)
        best, alpha = -math.inf, -math.inf if lacks == "alpha" else alpha
        for move in view.legal_moves():
            worst = math.inf
            for _, after in view.outcomes(move):
                below = worst if lacks == "beta" else min(beta, worst)
                worst = min(worst, value(after, depth - 1, max(alpha, best), below))
                if worst - margin < max(alpha, best) and lacks != "min":
                    break
            if (best := max(best, worst)) + margin > beta and lacks != "max":
                break
        return best

    value(case.view, case.depth, -math.inf, math.inf)
    return len(leaves)
