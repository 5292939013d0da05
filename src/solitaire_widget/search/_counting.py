"""How big a game is, and how searches compare on it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .._engine.board import after_legal
from .._engine.errors import whole_number
from .._engine.moves import Move
from .._engine.position import Position, check_position
from .._rows import Rows, optional
from ._algorithm import (
    Algorithm,
    a_star,
    alpha_beta,
    beam,
    breadth_first,
    depth_first,
    greedy_best_first,
    iterative_deepening,
    minimax,
    uniform_cost,
)
from ._running import run_problem
from ._spaces import Cards, space_of
from ._tree import BudgetSpent

_COUNTING_NODES = 1_000_000
_COMPARED = depth_first, breadth_first, iterative_deepening, greedy_best_first, a_star, beam


def _levels(position: Position, depth: int, nodes: int) -> Iterator[Counter[Position]]:
    """For depth 0, 1, 2, ...: the number of paths to each position."""
    level = Counter([check_position(position)])
    left = whole_number("nodes", nodes, 0)
    yield level
    for reached in range(whole_number("depth", depth, 0)):
        parents, level = level, Counter()
        for parent, paths in parents.items():
            for move in parent.legal_moves():
                level[after_legal(parent, move)] += paths
                if (left := left - 1) < 0:
                    raise BudgetSpent(
                        f"the budget's {nodes:,} nodes reach only depth {reached}, not {depth}: "
                        f"ask for depth={reached}, or give more, such as nodes={10 * nodes or 10:_}"
                    )
        yield level


def perft(position: Position, depth: int, *, nodes: int = _COUNTING_NODES) -> int:
    """The number of move sequences of exactly this length."""
    count = 0
    for level in _levels(position, depth, nodes):
        if not (count := level.total()):
            break
    return count


def tree_sizes(position: Position, depth: int, *, nodes: int = _COUNTING_NODES) -> Rows:
    """By depth: the paths, the distinct positions that they end in, and those new at that depth."""
    rows, seen = Rows(), set[Position]()
    for number, level in enumerate(_levels(position, depth, nodes)):
        new = len(level.keys() - seen)
        seen.update(level)
        rows.append({"depth": number, "paths": level.total(), "positions": len(level), "new": new})
    return rows


def compare(
    position: Any,
    searches: Iterable[Callable[..., Any]] | Mapping[str, Callable[..., Any]] = _COMPARED,
    **options: Any,
) -> Rows:
    """Run searches on one position, problem or game, a row for each.

    Parameters
    ----------
    searches
        A list, or a dictionary by name. Each is built in, a ``functools.partial`` of one, or
        your own: a copy of a listing, or a function of a `Problem`.
    options
        Passed to every search: ``nodes``, ``detect_duplicates`` and so on.
    """
    space = space_of(position)
    if searches is _COMPARED and not space.is_solitaire:
        paths = [*_COMPARED[:3], uniform_cost, *_COMPARED[3:]]
        searches = [minimax, alpha_beta] if space.has_opponent else paths
    if isinstance(searches, Mapping):
        named = list(searches.items())
    else:
        named = [(getattr(search, "func", search).__name__, search) for search in searches]
    rows, counts = Rows(), ("expanded", "generated", "duplicates", "peak_frontier", "seconds")
    for name, search in named:
        built_in = isinstance(getattr(search, "func", search), Algorithm)
        result = search(position, **options) if built_in else run_problem(search, position, options)
        found: dict[str, Any] = {"verdict": result.verdict, "moves": len(result.moves) or None}
        if space.has_opponent and result.value is not None:
            found = {"value": result.value, "best_move": result.best_move}
        elif not space.is_solitaire:
            found["cost"] = result.cost
        rows.append({"search": name} | found | {count: getattr(result, count) for count in counts})
    columns = dict.fromkeys(name for row in rows for name in row if name not in counts)
    return Rows({name: row.get(name) for name in [*columns, *counts]} for row in rows)


@dataclass(frozen=True, repr=False)
class StateGraph:
    """Positions, the start first, and the moves between them.

    Attributes
    ----------
    positions, edges
        Each edge is a position, a move and the position after it.
    complete
        Whether every position that can be reached is here, with all its moves.
    """

    positions: list[Position]
    edges: list[tuple[Position, Move, Position]]
    complete: bool

    def to_networkx(self) -> Any:
        """A ``DiGraph`` whose nodes are positions, with ``number``, ``won`` and ``move`` data."""
        graph = optional("networkx", "networkx").DiGraph()
        graph.add_nodes_from(
            (p, {"number": n, "won": p.is_won}) for n, p in enumerate(self.positions)
        )
        graph.add_edges_from((start, end, {"move": str(move)}) for start, move, end in self.edges)
        return graph

    def to_dot(self) -> str:
        """Graphviz source. Positions are numbered as in `positions`; a win has a double ring."""
        number = {position: n for n, position in enumerate(self.positions)}
        lines = [f"{n} [shape={'double' * p.is_won}circle];" for p, n in number.items()]
        lines += [f'{number[a]} -> {number[b]} [label="{move}"];' for a, move, b in self.edges]
        return "digraph {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"

    def __repr__(self) -> str:
        size = f"{len(self.positions):,} positions and {len(self.edges):,} moves"
        return f"<graph of {size}{'' if self.complete else ', cut short'}>"


def state_graph(
    position: Position, depth: int | None = None, *, nodes: int = Cards.usual_nodes
) -> StateGraph:
    """The positions within ``depth`` moves, or all of them, up to ``nodes`` moves in all."""
    deepest = None if depth is None else whole_number("depth", depth, 0)
    nodes = whole_number("nodes", nodes, 0)
    start = check_position(position)
    positions, depths, complete = [start], {start: 0}, True
    edges: list[tuple[Position, Move, Position]] = []
    for parent in positions:
        moves = parent.legal_moves()
        if moves and (depths[parent] == deepest or len(edges) + len(moves) > nodes):
            complete = False
            continue
        for move in moves:
            child = after_legal(parent, move)
            edges.append((parent, move, child))
            if child not in depths:
                depths[child] = depths[parent] + 1
                positions.append(child)
    return StateGraph(positions, edges, complete)
