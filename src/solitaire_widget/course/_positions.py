"""The positions that answers are tried on: a few corner cases, and many made from a seed."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar, get_args

from .._engine.errors import RulesError
from .._engine.policies import Build, Runs
from .._engine.position import Position
from .._engine.rules import Rules
from ..search import PUZZLES, state_graph

T = TypeVar("T")


def _position(name: str, rules: str, cards: str) -> Position:
    return Position.from_text(f"variant: {name}\nrules: empty=nothing {rules}\n{cards}")


HARDER_GAMBLE = _position(
    "harder gamble",
    "decks=2 suits=2 ranks=2 piles=2,3,2 from_foundation=no",
    "foundations: AS \n t1: <2H> 2S \n t2: <AS> <AH> 2S \n t3: <AH> 2H",
)
SAMPLED = [
    _position("sampled", "suits=1 ranks=5 piles=2", cards)
    for cards in (
        "t1: AS 3S \n stock: 2S 4S 5S",
        "foundations: AS \n stock: 2S 3S 4S 5S",
        "stock: AS 2S 3S 4S 5S",
    )
]

_ONE_PILE = "suits=1 ranks=3 piles=2 from_foundation=no"
_CORNERS = [
    _position("won", _ONE_PILE, "foundations: 3S"),
    _position("last card", _ONE_PILE, "foundations: 2S \n t1: 3S"),
    _position("stuck", _ONE_PILE, "t1: AS 2S 3S"),
    _position("lost in a cycle", f"{_ONE_PILE} unlimited_passes=yes", "t1: AS 3S \n stock: 2S"),
    _position("draw three", "suits=1 ranks=3 piles=0 draws=3", "stock: 3S 2S AS"),
    _position("face down", _ONE_PILE, "t1: <3S> <2S> AS"),
    _position("two ways", "suits=1 ranks=3 piles=1,1", "t1: 2S \n t2: 3S \n stock: AS"),
    _position(
        "long way round",
        "suits=1 ranks=4 piles=1 draws=2 unlimited_passes=yes",
        "t1: 4S \n stock: 3S AS 2S",
    ),
]


class Graph(NamedTuple):
    start: Position
    children: dict[Position, list[Position]]
    """Of every position that can be reached."""
    distance: dict[Position, int]
    """To a win, from those that have one."""

    @property
    def shortest(self) -> int | None:
        return self.distance.get(self.start)

    def paths(self, depth: int) -> int:
        """How many lines have at most this many moves."""
        level, count = {self.start: 1}, 1
        for _ in range(depth):
            parents, level = level, {}
            for parent, ways in parents.items():
                for child in self.children[parent]:
                    level[child] = level.get(child, 0) + ways
            count += sum(level.values())
        return count

    @property
    def has_a_cycle(self) -> bool:
        size = len(self.children)
        return self.paths(size + 1) > self.paths(size)


def graph_within(start: Position, moves: int) -> Graph | None:
    """None if the graph has more moves than that."""
    whole = state_graph(start, nodes=moves)
    if not whole.complete:
        return None
    children: dict[Position, list[Position]] = {state: [] for state in whole.positions}
    parents: dict[Position, list[Position]] = {state: [] for state in whole.positions}
    for parent, _, child in whole.edges:
        children[parent].append(child)
        parents[child].append(parent)
    waiting = [state for state in whole.positions if state.is_won]
    distance = dict.fromkeys(waiting, 0)
    for state in waiting:
        for parent in parents[state]:
            if parent not in distance:
                distance[parent] = distance[state] + 1
                waiting.append(parent)
    return Graph(start, children, distance)


@lru_cache(maxsize=64)
def graph_of(start: Position) -> Graph:
    graph = graph_within(start, 200_000)
    assert graph
    return graph


def corner_cases() -> list[Graph]:
    """Wins, dead ends, cycles and transpositions."""
    puzzles = [PUZZLES[n].position for n in ("transposition", "cycle", "greedy-trap", "gamble")]
    return smallest_first(map(graph_of, [*_CORNERS, *puzzles, HARDER_GAMBLE]))


def smallest_first(graphs: Iterable[Graph]) -> list[Graph]:
    return sorted(graphs, key=lambda graph: len(graph.children))


def random_positions(rng: random.Random, most_cards: int = 8) -> Iterator[Position]:
    """Under rules of every kind, a few moves into a deal."""
    while True:
        unlimited = rng.random() < 0.3
        with suppress(RulesError):
            rules = Rules(
                "generated",
                decks=rng.choice([1, 1, 2]),
                ranks=rng.randint(2, 6),
                suits=rng.randint(1, 3),
                piles=[rng.randint(0, 4) for _ in range(rng.randint(1, 3))],
                face_down=rng.choice(["none", "alternate", "all-but-top"]),
                build=rng.choice(get_args(Build)),
                runs=rng.choice(get_args(Runs)),
                empty=rng.choice(["anything", "king", "nothing"]),
                draws=[rng.randint(1, 3) for _ in range(1 if unlimited else rng.randint(1, 3))],
                unlimited_passes=unlimited,
                from_foundation=rng.random() < 0.3,
                cells=rng.choice([0, 0, 0, 0, 1]),
            )
            if 3 <= rules.cards <= most_cards:
                position = Position.deal(rules, rng.randrange(1, 10**9))
                for _ in range(rng.randrange(3)):
                    if moves := position.legal_moves():
                        position = position.apply(rng.choice(moves))
                yield position


def random_graphs(rng: random.Random, moves: int = 200, most_cards: int = 8) -> Iterator[Graph]:
    return filter(None, (graph_within(one, moves) for one in random_positions(rng, most_cards)))


def a_larger_deal(rng: random.Random) -> Graph:
    """One that can be won, and whose paths are far too many to try one by one."""
    while True:
        graph = graph_within(Position.deal("mini-interchange", rng.randrange(1, 10**9)), 6000)
        if (
            graph
            and graph.shortest
            and len(graph.children) > 900
            and graph.paths(graph.shortest) > 10**6
        ):
            return graph


def telling(cases: Iterable[T], mistakes: Sequence[Callable[[T], object]], each: int) -> list[T]:
    """Keep cases until every mistake shows in this many. A mistake is true where it shows."""
    kept, wanted = [], dict.fromkeys(range(len(mistakes)), each)
    for case in cases:
        if shown := [number for number in wanted if mistakes[number](case)]:
            kept.append(case)
        wanted = {n: left - (n in shown) for n, left in wanted.items() if left > (n in shown)}
        if not wanted:
            break
    return kept
