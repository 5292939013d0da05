"""The positions that answers are tried on."""

from functools import cache

from .._engine.position import Position
from ..search import PUZZLES, state_graph


def _position(name: str, rules: str, cards: str) -> Position:
    return Position.from_text(f"variant: {name}\nrules: empty=nothing {rules}\n{cards}")


SMALL_DEALS = [Position.deal("mini-interchange", deal) for deal in (1, 2, 4, 11, 17)]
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


@cache
def tiny_positions() -> list[Position]:
    """Wins, dead ends, cycles and transpositions, from the smallest graph to the largest."""
    puzzles = [PUZZLES[n].position for n in ("transposition", "cycle", "greedy-trap", "gamble")]
    return sorted([*_CORNERS, *puzzles, HARDER_GAMBLE], key=lambda p: len(graph_of(p)))


@cache
def graph_of(start: Position) -> dict[Position, int | None]:
    """Each position that can be reached, and how many moves it is from a win."""
    graph = state_graph(start)
    parents: dict[Position, list[Position]] = {state: [] for state in graph.positions}
    for parent, _, child in graph.edges:
        parents[child].append(parent)
    waiting = [state for state in graph.positions if state.is_won]
    distance = dict.fromkeys(waiting, 0)
    for state in waiting:
        for parent in parents[state]:
            if parent not in distance:
                distance[parent] = distance[state] + 1
                waiting.append(parent)
    return {state: distance.get(state) for state in graph.positions}
