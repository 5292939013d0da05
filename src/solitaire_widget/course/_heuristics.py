"""Checks of heuristics, and of the A* that uses them."""

import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations, islice, pairwise
from typing import Any, NamedTuple

from .._engine.position import Position
from .._engine.text.english import counted
from ..search import a_star, cards_left, graph_problem, greedy_best_first, uniform_cost
from ._calling import ask
from ._endgames import random_endgames
from ._marking import Fault, brief, exercise, number, showing, wrong_type
from ._meter import Allowance, count_step
from ._positions import Graph, corner_cases, graph_of, random_graphs, telling

_LESSON_DEALS = [Position.deal("mini-quizzie", deal) for deal in (14, 2)]
_COMMON_ENDGAMES, _SEEDED_ENDGAMES = 1000, 300


def draws_left(position: Position, size: int | None = None) -> int:
    return math.ceil(len(position.stock) / (size or max(position.rules.draws)))


def _covered_pairs(cards: Any) -> list[tuple[Any, Any]]:
    """Each card with a higher one of its suit that lies on it."""
    return [(a, b) for a, b in combinations(cards, 2) if a.suit == b.suit and a.rank < b.rank]


def _in_piles(measure: Callable[[Any], int], position: Position) -> int:
    return sum(map(measure, position.tableau))


# What is often added to `cards_left`, though some win avoids it.
_TOO_MUCH: list[Callable[[Position], float]] = [
    lambda p: draws_left(p, p.rules.draws[-1]),
    lambda p: draws_left(p, p.rules.draws[0]),
    lambda p: draws_left(p, 2),
    lambda p: len(p.stock) // max(p.rules.draws) + bool(p.stock),
    lambda p: (len(p.stock) + len(p.waste)) // max(p.rules.draws),
    lambda p: bool(_covered_pairs(p.waste)),
    partial(_in_piles, lambda pile: bool(pile.face_down)),
    partial(_in_piles, lambda pile: bool(_covered_pairs(pile))),
    lambda p: p.rules.decks == 1 and _in_piles(lambda c: len({b for _, b in _covered_pairs(c)}), p),
    lambda p: (
        p.rules.decks == 1
        and _in_piles(lambda pile: any(a.rank < b.rank for a, b in pairwise(pile)), p)
    ),
]


def _overestimates(extra: Callable[[Position], float], graph: Graph) -> bool:
    return any(cards_left(state) + extra(state) > far for state, far in graph.distance.items())


@lru_cache(maxsize=2)
def _graphs(seed: int) -> list[Graph]:
    graphs = (one for one in random_graphs(random.Random(f"{seed} h"), 400, 10) if one.distance)
    mistakes = [partial(_overestimates, extra) for extra in _TOO_MUCH]
    chosen = [*corner_cases(), *islice(graphs, 20), *telling(graphs, mistakes, 3)]
    return [one for one in [*chosen, *map(graph_of, _LESSON_DEALS)] if one.distance]


@lru_cache(maxsize=3)
def _endgames(seed: str, count: int) -> list[list[Position]]:
    return [*islice(random_endgames(random.Random(seed)), count)]


def check_admissible(
    estimate: Callable[[Position], float], seed: int, wins: Sequence[list[Position]] = ()
) -> str:
    """Raise a fault if it overestimates. Otherwise say how much was tried.

    Each of `wins` goes back from a win, a move at a time.
    """
    graphs = _graphs(seed)
    exact = {state: far for graph in graphs for state, far in graph.distance.items()}
    _try_each(estimate, exact, "is {} from a win")
    # Most are the same under every seed, so a student's own check finds what the marking would.
    lines = _endgames("all", _COMMON_ENDGAMES) + _endgames(f"{seed} h", _SEEDED_ENDGAMES)
    at_most = {state: far for line in [*lines, *wins] for far, state in enumerate(line)}
    _try_each(estimate, at_most, "can be won in {}")
    return (
        f"No overestimate turned up in {len(exact.keys() | at_most):,} positions, from "
        f"{len(graphs)} whole games and {len(lines):,} endgames. That is no proof."
    )


def _try_each(estimate: Callable[[Position], float], far: dict[Position, int], claim: str) -> None:
    for state in sorted(far, key=far.__getitem__):
        if (got := estimate(state)) > far[state] + 1e-9:
            with showing(state):
                truth = claim.format(counted(far[state], "move"))
                raise Fault(f"this {truth}, but you say {got:g}.")


@exercise
def check_heuristic(answer: Any, seed: int) -> str:
    """``answer(position)`` never overestimates, and saves A* work over `cards_left`."""

    @cache
    def estimate(state: Position) -> float:
        with showing(state):
            return number(ask(answer, state, allowance=Allowance(steps=2_000)))

    tried = check_admissible(estimate, seed)
    yours, basic = (a_star(_LESSON_DEALS[0], h).expanded for h in (estimate, cards_left))
    if yours >= basic:
        raise Fault(f"A* expands {yours:,} nodes with it, and {basic:,} with cards_left. {tried}")
    return tried


class _Route(NamedTuple):
    edges: Mapping[str, Mapping[str, int]]
    start: str
    h: Mapping[str, int]

    def problem(self) -> Any:
        return graph_problem(self.edges, self.start, "G", self.h)

    def __str__(self) -> str:
        return f'graph_problem({self.edges}, "{self.start}", "G", h={self.h})'


def _costs_from(start: str, edges: Mapping[str, Mapping[str, int]]) -> dict[str, int]:
    costs, changed = {start: 0}, [start]
    for state in changed:
        for to, cost in edges[state].items():
            if costs[state] + cost < costs.get(to, math.inf):
                costs[to] = costs[state] + cost
                changed.append(to)
    return costs


def _random_routes(rng: random.Random) -> Iterator[_Route]:
    """Each heuristic is admissible, but many are not consistent."""
    while True:
        states = "SGABCDEFHJKLMN"[: rng.randint(3, 14)]
        share, exact = rng.choice([2.4, 3.5]) / len(states), rng.choice([0.5, 0.5, 1])
        ends = states if rng.random() < 0.8 else states.replace("G", "")
        edges = {
            a: {b: rng.randint(1, 9) for b in rng.sample(ends, len(ends)) if rng.random() < share}
            for a in states
        }
        h = {s: _costs_from(s, edges).get("G", 40) * (rng.random() < exact) for s in states}
        yield _Route(edges, "S", h)


def _cost_by_a_star(route: _Route, *, reopens: bool = True, tests_early: bool = False) -> float:
    waiting, closed = {route.start: 0}, dict[str, int]()
    while waiting:
        state = min(waiting, key=lambda one: waiting[one] + route.h[one])
        g = closed[state] = waiting.pop(state)
        if state == "G":
            return g
        for to, cost in route.edges[state].items():
            if to == "G" and tests_early:
                return g + cost
            if g + cost < waiting.get(to, closed.get(to, math.inf)) and (
                reopens or to not in closed
            ):
                waiting[to] = g + cost
    return math.inf


def _most_expanded(route: _Route) -> set[str]:
    """No A* expands a state unless some path to it has f no higher than the cheapest cost."""
    costs = _costs_from(route.start, route.edges)
    return {state for state, g in costs.items() if g + route.h[state] <= costs.get("G", math.inf)}


@lru_cache(maxsize=2)
def _routes(seed: int) -> list[_Route]:
    def misled(search: Callable[[_Route], float | None]) -> Callable[[_Route], bool]:
        return lambda route: (search(route) or math.inf) > _cost_by_a_star(route)

    def needs_its_heuristic(route: _Route) -> bool:
        steps = uniform_cost(route.problem(), trace=True).trace or ()
        return not {step.node.state for step in steps} <= _most_expanded(route)

    mistakes = [
        misled(partial(_cost_by_a_star, reopens=False)),
        misled(partial(_cost_by_a_star, tests_early=True)),
        misled(lambda route: greedy_best_first(route.problem()).cost),
        misled(lambda route: a_star(route.problem(), lambda s: 2 * route.h[s]).cost),
        needs_its_heuristic,
        lambda route: _cost_by_a_star(route) == math.inf,
    ]
    routes = _random_routes(random.Random(f"{seed} routes"))
    chosen = [*islice(routes, 300), *telling(routes, mistakes, 4)]
    at_the_goal = _Route({"G": {"A": 1}, "A": {"G": 1}}, "G", {"G": 0, "A": 1})
    return [at_the_goal, *sorted(chosen, key=lambda route: len(route.edges))]


@exercise
def check_a_star(answer: Any, seed: int) -> None:
    """``answer(problem)`` is a cheapest list of actions, or None, found by the problem's ``h``."""
    wasteful = None
    for route in _routes(seed):
        with showing(route):
            expanded = _try_route(answer, route)
        if not wasteful and (needless := expanded - _most_expanded(route)):
            wasteful = route, min(needless)
    if wasteful:
        with showing(wasteful[0]):
            raise Fault(
                f"your routes are the cheapest, but you expand {wasteful[1]}, whose g + h is more "
                "than the cost of the whole route. Order the frontier by g + h.",
                0.5,
            )


def _try_route(answer: Any, route: _Route) -> set[str]:
    problem, expanded, best = route.problem(), set[str](), _cost_by_a_star(route)
    actions = problem.actions

    def counted_actions(state: str) -> Any:
        count_step()
        expanded.add(state)
        return actions(state)

    problem.actions = counted_actions
    got = ask(answer, problem, allowance=Allowance(steps=10_000))
    if hasattr(got, "solution"):  # an aima-python node
        got = ask(got.solution)
    if best == math.inf or got is None:
        if best < math.inf:
            raise Fault(f"there is a route that costs {best}, but you return None.")
        if got is not None:
            raise Fault(f"there is no route, so return None, not {brief(got)}.")
        return expanded
    if not isinstance(got, list | tuple) or not all(isinstance(action, str) for action in got):
        raise wrong_type(got, "a list of actions")
    states = [route.start, *got]
    for here, there in pairwise(states):
        if there not in route.edges[here]:
            raise Fault(f"your route is {list(got)}, but {there!r} is not an action in {here}.")
    if states[-1] != "G":
        raise Fault(f"your route {list(got)} doesn't end at the goal.")
    if (cost := sum(route.edges[a][b] for a, b in pairwise(states))) > best:
        raise Fault(f"your route {list(got)} costs {cost}, where {best} will do.")
    return expanded
