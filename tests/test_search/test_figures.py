"""Trees as figures, and what the explorer says of each step."""

import json
import pickle
import random
import re
from itertools import pairwise
from types import SimpleNamespace
from xml.etree import ElementTree

import numpy as np
import pytest
from outside_games import Nim, TicTacToe, random_tree

from solitaire_widget import TreeExplorer
from solitaire_widget.search import (
    PUZZLES,
    a_star,
    alpha_beta,
    expectimax,
    graph_problem,
    greedy_best_first,
    iterative_deepening,
    minimax,
)

TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def parts(svg, attribute, value):
    return [one for one in ElementTree.fromstring(svg).iter() if one.get(attribute) == value]


def rows_of_values(svg):
    rows = {}
    for text in sorted(parts(svg, "font-weight", "bold"), key=lambda text: float(text.get("x"))):
        rows.setdefault(round(float(text.get("y")) / 66), []).append(text.text)
    return [" ".join(rows[level]) for level in sorted(rows)]


def test_the_textbook_figure_at_its_end_at_a_step_and_blank():
    result, leaves = alpha_beta(TEXTBOOK, trace=True), "3 12 8 2 4 6 14 5 2"
    end, blank = result.to_svg(), result.to_svg(blank=True)
    assert rows_of_values(end) == ["3", "3 2 2", leaves]
    assert [len(parts(end, "data-glyph", name)) for name in ("pruned", "chosen")] == [2, 1]
    assert len(parts(end, "data-edges", "principal")) == 2
    assert rows_of_values(result.to_svg(step=3)) == ["3", leaves]
    assert rows_of_values(blank) == [leaves]
    assert "pruned" not in blank
    assert "α" not in blank
    assert parts(end, "fill", "#fff")[0].tag.endswith("rect")


def full_tree(branches, depth):
    values = iter(random.Random(0).choices(range(-9, 99), k=branches**depth))

    def grown(depth):
        return [grown(depth - 1) for _ in range(branches)] if depth else next(values)

    return grown(depth)


def spans(svg):
    """Each node's level, and its left and right edges, from its outline."""
    for shape in ElementTree.fromstring(svg).iter():
        if shape.get("data-glyph") in ("end", "max", "min"):
            x, y, left = re.match(r"M(\d+) (\d+)m(-\d+|0)", shape.get("d")).groups()
            half = -int(left) or 23
            yield int(y), int(x) - half, int(x) + half


def test_no_two_nodes_overlap():
    for tree in [full_tree(4, 3), *(random_tree(random.Random(seed)) for seed in range(40))]:
        found = sorted(spans(minimax(tree, trace=True).to_svg()))
        assert len(found) == minimax(tree).generated + 1
        assert all(a[0] != b[0] or a[2] < b[1] for a, b in pairwise(found))


def on_show(drawing, index):
    return {node for node, first, last, _ in drawing["figure"]["parts"] if first <= index <= last}


@pytest.mark.parametrize(("branches", "depth"), [(3, 3), (4, 3), (2, 6), (8, 2), (64, 1)])
def test_an_exam_tree_is_whole_and_top_down_from_the_first_step(branches, depth):
    for search in alpha_beta, minimax:
        drawing = TreeExplorer(search(full_tree(branches, depth), trace=True))._drawing
        assert len(on_show(drawing, 0)) == sum(branches**level for level in range(depth + 1))
        assert drawing["figure"]["width"] < 1750


@pytest.mark.parametrize(("branches", "depth"), [(3, 2), (3, 3), (2, 6)])
def test_a_cut_branch_takes_as_much_room_as_any_other(branches, depth):
    digits = json.loads(re.sub(r"-|\d(?=\d)", "", json.dumps(full_tree(branches, depth))))
    blank = alpha_beta(digits, trace=True).to_svg(blank=True)
    *_, parents, _ = sorted({y for y, _, _ in spans(blank)})
    xs = sorted(left for y, left, _ in spans(blank) if y == parents)
    gaps = [b - a for n, (a, b) in enumerate(pairwise(xs), 1) if n % branches]
    assert max(gaps) - min(gaps) <= 1


def test_a_small_game_shows_what_lies_under_its_cuts():
    game = TicTacToe("XOX.O...X")
    cut, whole = alpha_beta(game, trace=True), minimax(game, trace=True)
    assert cut.generated < whole.generated
    assert sorted(rows_of_values(cut.to_svg(blank=True))) == sorted(
        rows_of_values(whole.to_svg(blank=True))
    )
    assert len(on_show(TreeExplorer(cut)._drawing, 0)) == whole.generated + 1


def test_a_trace_asks_a_game_for_no_more_utilities():
    game, asked = Nim(5), []
    game.utility = lambda state, player: asked.append(state) or Nim.utility(game, state, player)
    counts = [(alpha_beta(game, trace=trace), len(asked))[1] for trace in (False, True)]
    assert counts[1] == 2 * counts[0] > 0


def test_where_that_is_unknown_a_node_s_children_appear_together_and_alike():
    view = PUZZLES["safe-or-sorry"].position.view()
    drawing = TreeExplorer(alpha_beta(view, 3, lambda v: v.cards_home, trace=True))._drawing
    trace, parent = drawing["trace"], drawing["parent"]
    assert max(trace["pruned"]) >= 0
    for index, (clock, *_) in enumerate(trace["steps"]):
        entered = {node for node, born in enumerate(trace["born"]) if born <= clock}
        assert on_show(drawing, index) == {
            n for n, above in enumerate(parent) if above in {-1, *entered}
        }
        for node, first, last, source in drawing["figure"]["parts"]:
            if first <= index <= last and node not in entered:
                assert not re.search(r'bold" text-anchor="middle">[^<]*\d', source)


def boards_in(svg):
    found = parts(svg, "data-board", "")
    return ["".join(board.itertext()) for board in found]


def test_boards_are_drawn_in_their_nodes():
    result = minimax(TicTacToe("XOX.O.O.X"), trace=True)
    marks = [node.state.replace(".", "") for node in result.trace._nodes]
    assert boards_in(result.to_svg()) == boards_in(result.to_svg(blank=True)) == marks
    assert TreeExplorer(TicTacToe(), depth=2)._drawing["grid"][1] == "X\t\t\n\t\t\n\t\t"


@pytest.mark.parametrize(
    ("state", "marks"),
    [
        ((1, 2, 3, 4, 0, 5, 6, 7, 8), ["12345678"]),
        ("123405678", ["12345678"]),
        (np.eye(3, dtype=int), ["111"]),
        ([["X", None, "O"], ["<", "", ""], [" ", " ", " "]], ["XO<"]),
        ("X|O| \n-+-+-\n | |X\n-+-+-\nO| | ", ["XOXO"]),
        ("X . .\n. O .\n. . .", ["XO"]),
        ("X--\n---\n--O", ["XO"]),
        (("XO.......", "X"), ["XO"]),
        (SimpleNamespace(board="XO......."), ["XO"]),
        ("Bucharest", []),
        ((3, 4), []),
        ([], []),
    ],
)
def test_a_board_is_known_by_its_shape(state, marks):
    problem = SimpleNamespace(initial=state, actions=list, result=max, is_goal=id)
    assert boards_in(TreeExplorer(problem).to_svg()) == marks


def test_aima_s_tic_tac_toe_keeps_its_board_in_a_dictionary():
    state = SimpleNamespace(to_move="X", board={(1, 3): "X", (2, 1): "O"})
    game = SimpleNamespace(initial=state, actions=list, result=max, terminal_test=id, h=3, v=3)
    game.utility = lambda state, player: 0
    assert boards_in(TreeExplorer(game).to_svg()) == ["XO"]


def test_a_state_s_own_picture_goes_in_its_node():
    class Pictured(list):
        def _repr_svg_(self):
            return '<svg viewBox="0 0 1 1"><script>alert(1)</script></svg>'

    game = Nim(1)
    game.initial = Pictured(game.initial)
    svg = minimax(game, trace=True).to_svg()
    assert (svg.count("<image "), "<script" in svg) == (1, False)


def test_a_blank_figure_does_not_show_what_a_path_search_expanded():
    roads = {"S": {"A": 1, "B": 9}, "A": {"G": 1, "S": 1}, "B": {"C": 1}, "C": {"G": 1}}
    h = {"S": 2, "A": 1, "B": 2, "C": 1}
    result = a_star(graph_problem(roads, "S", "G", h), trace=True)
    blank = result.to_svg(blank=True)
    assert rows_of_values(blank) == ["S", "A B", "★ G C", "★ G"]
    assert re.findall(r">([fgh]=.*?)<", blank) == ["h=2", "h=1", "h=2", "h=0", "h=1", "h=0"]
    bare = graph_problem(roads, "S", "G")
    assert greedy_best_first(bare, (h | {"G": 0}).get, trace=True).to_svg(blank=True) == blank
    assert pickle.loads(pickle.dumps(result)).to_svg(blank=True) == blank


@pytest.mark.parametrize("search", [a_star, iterative_deepening])
def test_a_picture_holds_400_nodes_however_long_the_solution(search):
    result = search(graph_problem({n: [n + 1] for n in range(420)}, 0, 420), trace=True)
    for svg in result.to_svg(), result.to_svg(blank=True):
        assert len(parts(svg, "font-weight", "bold")) == 400


def test_a_value_backs_up_only_from_a_child_that_has_it():
    home = lambda view: view.cards_home  # noqa: E731
    for result in (
        alpha_beta(PUZZLES["move-order"].position.view(), 3, home, trace=True),
        expectimax(PUZZLES["gamble"].position.view(), trace=True),
        minimax(TEXTBOOK, trace=True),
    ):
        drawing, values = TreeExplorer(result)._drawing, {}
        steps = drawing["trace"]["steps"]
        for _, node, _, _, _, value, source, _ in steps:
            values[node] = value
            assert source < 0 or values.get(source, value) == value
        assert any(step[6] >= 0 for step in steps)
        assert drawing["trace"]["ending"].endswith(f" {result.best_move}, worth {result.value}.")


def test_expectimax_shows_its_leaves_values_before_it_backs_them_up():
    trace = expectimax(PUZZLES["gamble"].position.view(), trace=True).trace
    first_inner = next(step.number for step in trace if step.scores and step.node.children)
    leaves = [step for step in trace if step.node.children == []]
    assert leaves
    assert all("value" in step.scores and step.number < first_inner for step in leaves)


def test_labels_stay_text():
    name = "</script><b>&\0"
    result = a_star(graph_problem({"S": [name]}, "S", name), trace=True)
    assert "★ </script><b>& " in ElementTree.fromstring(result.to_svg()).itertext()
    assert result.to_html().count("</script>") == 2


def test_an_explorer_s_picture_is_its_tree():
    explorer = TreeExplorer(Nim(3), depth=3)
    explorer.select([1, 2])
    assert explorer.position == [0, "first"]
    assert explorer._repr_mimebundle_()[0]["image/svg+xml"] == explorer.to_svg()
    assert len(parts(explorer.to_svg(), "data-edges", "plain")) == 6
    assert rows_of_values(TreeExplorer(TEXTBOOK).to_svg()) == ["3 12 8 2 4 6 14 5 2"]


def test_a_state_shows_itself():
    class Pictured(list):
        def _repr_html_(self):
            return "<b>three</b>"

    game = Nim(3)
    assert TreeExplorer(game)._state["board"] == {
        "kind": "text",
        "source": "",
        "text": "[3, 'first']",
    }
    game.initial = Pictured(game.initial)
    assert TreeExplorer(game)._state["board"]["source"] == "<b>three</b>"
