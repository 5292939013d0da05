import json
import pickle
from collections import deque
from fractions import Fraction
from functools import cache, partial
from itertools import islice, permutations

import networkx
import pandas
import pytest
from helpers import FIXTURES, tiny_position, wins
from sizes import size

from solitaire_widget import Position, SolitaireError, solve
from solitaire_widget._engine.board import hidden_cards
from solitaire_widget._engine.position import filled_with
from solitaire_widget.search import (
    PUZZLES,
    Problem,
    a_star,
    beam,
    breadth_first,
    cards_left,
    compare,
    depth_first,
    expectimax,
    greedy_best_first,
    iterative_deepening,
    mcts,
    moves_needed,
    perft,
    run,
    state_graph,
    tree_sizes,
)

MINIS = ["mini-quizzie", "mini-interchange"]
COMPLETE = [depth_first, breadth_first, iterative_deepening, greedy_best_first, a_star]
TRAP = PUZZLES["greedy-trap"].position


@pytest.mark.parametrize("variant", MINIS)
def test_searches_agree_with_each_other_and_with_the_solver(variant):
    verdicts = []
    for deal in size([*range(2, 11), 17, 27], range(1, 31)):
        position = Position.deal(variant, deal)
        if breadth_first(position, nodes=size(4000, 13_000)).verdict == "unknown":
            continue  # iterative deepening would take too long for a test
        results = {search: search(position, nodes=10**6) for search in COMPLETE}
        verdicts.append(solve(position, nodes=10**6).verdict)
        for result in results.values():
            assert result.verdict == verdicts[-1]
            assert wins(position, result.moves) == (result.verdict == "winnable")
        shortest = {len(results[s].moves) for s in (breadth_first, iterative_deepening, a_star)}
        assert shortest == {min(len(result.moves) for result in results.values())}
    assert min(verdicts.count("winnable"), verdicts.count("lost")) >= size(1, 5)


@pytest.mark.full
def test_the_heuristics_are_admissible():
    starts = [tiny_position(seed, 9) for seed in range(150)]
    starts += [Position.deal(variant, deal) for variant in MINIS for deal in (1, 2, 3)]
    checked = 0
    for start in starts:
        graph = state_graph(start, nodes=8000).to_networkx()
        if won := [position for position in graph if position.is_won]:
            distances = networkx.multi_source_dijkstra_path_length(graph.reverse(copy=False), won)
            for position, distance in distances.items():
                assert cards_left(position) <= moves_needed(position) <= distance
                checked += moves_needed(position) > cards_left(position)
    assert checked > 2000


@pytest.mark.parametrize("search", [*COMPLETE, beam, mcts, expectimax])
def test_a_spent_budget_is_unknown(search):
    position = Position.deal("quadruple-interchange", 1)
    result = search(position, nodes=500)
    assert (result.verdict, result.moves, result.generated) == ("unknown", [], 500)
    assert search(position, seconds=0).verdict == "unknown"


def test_a_beam_that_dropped_nodes_proves_nothing():
    assert beam(TRAP, cards_left, width=1).verdict == "unknown"
    assert beam(TRAP, cards_left, width=2).verdict == "winnable"
    assert beam(TRAP.apply("3S-f")).verdict == "lost"


def test_the_puzzles_make_their_points():
    transposition = PUZZLES["transposition"].position
    assert sum(row["paths"] for row in tree_sizes(transposition, 4)) == 19
    assert (len(state_graph(transposition).positions), perft(transposition, 4)) == (9, 6)
    cycle = PUZZLES["cycle"].position
    assert cycle.apply("draw").apply("draw").apply("redeal") == cycle
    assert perft(cycle, 50) > 0
    assert breadth_first(TRAP).best_move == "2S:t2-t1"
    for name, puzzle in PUZZLES.items():
        if name == "horizon":  # its slide shows the tree to depth 4
            assert expectimax(puzzle.position, 4).generated < 30
        else:
            assert len(state_graph(puzzle.position).edges) < 30


def test_without_duplicate_detection_a_cycle_never_ends():
    cycle = PUZZLES["cycle"].position

    def prefers_drawing(position):
        return -len(position.stock) - len(position.waste)

    assert greedy_best_first(cycle, prefers_drawing).verdict == "winnable"
    blind = greedy_best_first(cycle, prefers_drawing, detect_duplicates=False, nodes=1000)
    assert (blind.verdict, blind.duplicates > 900) == ("unknown", True)


def test_expectimax_matches_the_value_in_the_notes():
    gamble = PUZZLES["gamble"]
    result = expectimax(gamble.position.view())
    assert result.values == {"2S:t2-f": Fraction(2, 3), "2S:t1-f": Fraction(1, 3)}
    assert (result.verdict, result.best_move) == ("unknown", "2S:t2-f")
    assert "worth 2/3" in gamble.notes
    assert expectimax(gamble.position.view(), depth=4).value == 0
    assert expectimax(gamble.position.view(), depth=5).value == Fraction(2, 3)
    assert wins(gamble.position, expectimax(gamble.position).moves)


def chance_by_brute_force(view):
    """Group whole hidden arrangements by what the player sees; no chance nodes involved."""

    @cache
    def wins_among(worlds):
        best, seen, stack = 0, {worlds}, [worlds]
        while stack:
            group = stack.pop()
            if group[0].is_won:
                return len(group)
            for move in group[0].legal_moves():
                parts = {}
                for world in group:
                    parts.setdefault(world.apply(move).view(), []).append(world.apply(move))
                parts = [tuple(part) for part in parts.values()]
                if len(parts) > 1:
                    best = max(best, sum(map(wins_among, parts)))
                elif parts[0] not in seen:
                    seen.add(parts[0])
                    stack.append(parts[0])
        return best

    worlds = tuple(
        filled_with(view, list(order)) for order in set(permutations(hidden_cards(view)))
    )
    return Fraction(wins_among(worlds), len(worlds))


def test_expectimax_equals_brute_force():
    values = []
    for seed in range(size(200, 500)):
        view = tiny_position(seed, 8).view()
        if len(hidden_cards(view)) > 5 or (value := expectimax(view, nodes=600).value) is None:
            continue
        values.append(value)
        assert value == chance_by_brute_force(view), view
    assert sum(0 < value < 1 for value in values) >= size(4, 10)


def test_mcts_is_seeded_and_finds_the_better_move():
    assert mcts(TRAP, 100) == mcts(TRAP, 100)
    assert wins(TRAP, mcts(TRAP, 100).moves)
    from_view = mcts(PUZZLES["gamble"].position.view(), 500)
    assert (from_view.verdict, from_view.best_move) == ("unknown", "2S:t2-f")


def test_steps_are_lazy_and_match_the_trace():
    position = Position.deal("quadruple-interchange", 1)
    steps = list(islice(a_star.steps(position, nodes=10**9), 5))
    trace = a_star(position, nodes=200, trace=True).trace
    assert [repr(step) for step in steps] == [repr(step) for step in trace[:5]]
    assert [node.moves[0] for node in trace[0].frontier] == position.legal_moves()
    assert steps[0].node.scores == {
        "g": 0,
        "h": moves_needed(position),
        "f": moves_needed(position),
    }


def my_breadth_first(problem):
    frontier, reached = deque([(problem.initial, [])]), {problem.initial}
    while frontier:
        state, moves = frontier.popleft()
        if problem.goal_test(state):
            return moves
        for action in problem.actions(state):
            if (child := problem.result(state, action)) not in reached:
                reached.add(child)
                frontier.append((child, [*moves, action]))
    return None


@pytest.mark.parametrize("deal", range(1, size(3, 7)))
def test_a_students_search_gets_the_same_counts_and_trace(deal):
    position = Position.deal("mini-interchange", deal)
    mine, theirs = run(my_breadth_first, position), breadth_first(position, trace=True)
    assert mine == theirs
    assert [step.node.moves for step in mine.trace] == [step.node.moves for step in theirs.trace]


def test_a_students_claims_are_checked():
    assert run(lambda problem: None, TRAP).verdict == "unknown"
    assert run(my_breadth_first, Position.deal("quizzie", 1), nodes=99).verdict == "unknown"
    with pytest.raises(SolitaireError, match="don't win"):
        run(lambda problem: ["3S-f"], TRAP)
    with pytest.raises(SolitaireError, match="came from neither"):
        Problem(TRAP).actions(Position.deal("quizzie", 1))


def test_perft_reproduces_the_fixtures():
    for variant, by_deal in json.loads((FIXTURES / "perft.json").read_text()).items():
        for deal, counts in by_deal.items():
            assert perft(Position.deal(variant, int(deal)), len(counts)) == counts[-1]
    with pytest.raises(SolitaireError, match="reach only depth"):
        perft(Position.deal("lady-jane", 1), 30, nodes=1000)


def test_a_comparison_is_a_table_and_goes_into_pandas():
    rows = compare(TRAP, [a_star, partial(beam, width=3), my_breadth_first])
    assert list(pandas.DataFrame(rows).search) == ["a_star", "beam", "my_breadth_first"]
    assert list(rows.to_pandas().moves) == [5, 5, 5]
    assert rows._repr_html_().count("<tr>") == len(repr(rows).splitlines()) == 4


def test_graph_exports():
    graph = state_graph(PUZZLES["transposition"].position)
    assert graph.complete
    assert not state_graph(TRAP, depth=1).complete
    assert graph.to_networkx().number_of_edges() == graph.to_dot().count("->") == 12
    assert '0 -> 1 [label="AS:t1-f"]' in graph.to_dot()


def test_searches_pickle_so_that_workers_can_run_them():
    assert pickle.loads(pickle.dumps(partial(beam, width=3)))(TRAP).verdict == "winnable"
