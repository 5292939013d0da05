"""Checks for the lessons with hidden cards."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import Any

from .._engine.position import Position, View
from ..search import PUZZLES, breadth_first, expectimax, minimax
from ._marking import STEPS, Fault, ask, exercise, number, showing
from ._positions import HARDER_GAMBLE, SAMPLED, tiny_positions

_SAMPLES = 400
_SAMPLING_ERROR = 0.12  # nearly five standard errors


@exercise
def check_gamble(answer: Any) -> None:
    """``answer()``, or ``answer`` itself, is the chance of winning `HARDER_GAMBLE`, to 2 places."""
    got = _chance(ask(answer) if callable(answer) else answer)
    if abs(got - number(expectimax(HARDER_GAMBLE.view()).value)) > 0.005:
        raise Fault(
            f"it isn't {got:.3g}. For each first move, count the arrangements that it wins."
        )


def _chance(value: Any) -> float:
    if not 0 <= (chance := number(value)) <= 1:
        raise Fault(f"a chance lies between 0 and 1, but you say {chance:g}.")
    return chance


@exercise
def check_peeking_chance(answer: Any) -> None:
    """``answer(view, samples)`` estimates the share of its arrangements that can be won."""
    for position in [PUZZLES["gamble"].position, HARDER_GAMBLE, *SAMPLED]:
        view = position.view()
        with showing(view, f"samples = {_SAMPLES}"):
            got = _chance(ask(answer, view, _SAMPLES, steps=_SAMPLES * 20_000))
            if abs(got - (wanted := _share_winnable(view))) > _SAMPLING_ERROR:
                raise Fault(f"the share that can be won is {wanted}, but you say {got:.2f}.")


@cache
def _share_winnable(view: View) -> Fraction:
    games = [view._filled(list(order)) for order in set(permutations(view._hidden_cards()))]
    return Fraction(sum(breadth_first(game).verdict == "winnable" for game in games), len(games))


@cache
def _arbitrary_worth(view: View) -> int:
    """Unrelated to progress, and often negative, so that no mistake is right by luck."""
    return random.Random(repr((view.cards_home, view.tableau, view.waste))).randint(-99, 99)


def _cases() -> Iterator[tuple[View, int]]:
    for position in tiny_positions():
        for depth in range(5):
            yield position.view(), depth
    for deal, depth in (2, 2), (3, 2), (1, 3):
        yield Position.deal("mini-interchange", deal).view(), depth


def _showing_case(view: View, depth: int) -> AbstractContextManager[None]:
    return showing(view, f"depth = {depth} and an evaluate that gives -99 to 99")


def _leaves_evaluated(answer: Any, search: Callable[..., Any], view: View, depth: int) -> int:
    """Raises a fault unless the answer finds the same value as the search."""
    leaves = []

    def evaluate(leaf: View) -> int:
        if not isinstance(leaf, View):
            raise Fault(f"evaluate takes a View, but you gave it a {type(leaf).__name__}.")
        leaves.append(leaf)
        return _arbitrary_worth(leaf)

    wanted, nodes = _value_and_nodes(search, view, depth)
    got = number(ask(answer, view, depth, evaluate, steps=STEPS + 1_000 * nodes))
    if not math.isclose(got, wanted, abs_tol=1e-6):
        stuck = "" if view.legal_moves() else " No move is legal, so it is worth evaluate(view)."
        raise Fault(f"the value is {wanted:g}, but you say {got:g}.{stuck}")
    return len(leaves)


@cache
def _value_and_nodes(search: Callable[..., Any], view: View, depth: int) -> tuple[float, int]:
    result = search(view, depth=depth, evaluate=_arbitrary_worth)
    return float(result.value), result.generated


@exercise
def check_expectimax(answer: Any) -> None:
    """``answer(view, depth, evaluate)`` is the value that `expectimax` finds."""
    for view, depth in _cases():
        with _showing_case(view, depth):
            _leaves_evaluated(answer, expectimax, view, depth)


@exercise
def check_alpha_beta(answer: Any) -> None:
    """``answer(view, depth, evaluate)`` is the minimax value, with both players' cut-offs."""
    wasteful = None
    for view, depth in _cases():
        with _showing_case(view, depth):
            yours = _leaves_evaluated(answer, minimax, view, depth)
        if not wasteful and yours > (enough := _leaves_needed(view, depth)):
            wasteful = view, depth, yours, enough
    if wasteful:
        view, depth, yours, enough = wasteful
        with _showing_case(view, depth):
            raise Fault(
                f"the values are right, but you evaluate {yours} leaves where {enough} will do. "
                "Cut off at both kinds of node, and take moves and outcomes in the order given."
            )


@cache
def _leaves_needed(root: View, depth: int) -> int:
    """By the most cautious alpha-beta: one that doesn't cut off on a tie."""
    leaves = []

    def value(view: View, depth: int, alpha: float, beta: float) -> float:
        if depth == 0 or not view.legal_moves():
            leaves.append(view)
            return _arbitrary_worth(view)
        best = -math.inf
        for move in view.legal_moves():
            worst = math.inf
            for _, after in view.outcomes(move):
                worst = min(worst, value(after, depth - 1, max(alpha, best), min(beta, worst)))
                if worst < max(alpha, best):
                    break
            if (best := max(best, worst)) > beta:
                break
        return best

    value(root, depth, -math.inf, math.inf)
    return len(leaves)
