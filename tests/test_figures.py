"""Trees as figures, and what the explorer says of each step."""

import random
from itertools import combinations
from xml.etree import ElementTree

from outside_games import Nim, random_tree

from solitaire_widget import TreeExplorer
from solitaire_widget.search import PUZZLES, a_star, alpha_beta, expectimax, graph_problem, minimax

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


def test_no_two_nodes_overlap():
    for seed in range(40):
        figure = TreeExplorer(minimax(random_tree(random.Random(seed)), trace=True))._drawing[
            "figure"
        ]
        for (x1, y1), (x2, y2) in combinations(figure["places"] if figure else [], 2):
            assert y1 != y2 or abs(x1 - x2) >= 32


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
