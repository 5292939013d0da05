import math
from fractions import Fraction
from itertools import pairwise

import pytest
from fake_page import FakePage

from solitaire_widget import IllegalMoveError, Position, Solitaire, SolitaireError, TreeExplorer
from solitaire_widget.search import (
    PUZZLES,
    a_star,
    breadth_first,
    depth_first,
    greedy_best_first,
    iterative_deepening,
)

TRAP = PUZZLES["greedy-trap"].position


def test_cells_select_and_read_the_selection():
    tree, seen = TreeExplorer(TRAP), []
    tree.observe(seen.append, "position")
    tree.select("t2-t1 AS-f")
    assert (tree.moves, tree.position) == (["2S:t2-t1", "AS:t2-f"], seen[-1].new)
    with pytest.raises(IllegalMoveError):
        tree.select("draw")
    assert len(tree.moves) == 2


def test_kinds_of_node():
    tree = TreeExplorer(PUZZLES["gamble"].position.view(), depth=9)
    assert set(tree._drawing["kind"]) == {"plain", "chance", "win", "dead", "repeat"}
    assert "AS (1/3)" in tree._drawing["edge"]


def test_the_tree_follows_the_table_and_the_table_the_tree():
    table = Solitaire("quizzie", deal=7)
    tree = TreeExplorer(table)
    table.play("draw draw")
    assert (tree.moves, tree.position) == (table.game.history, table.position)
    tree.select("t5-f draw")
    assert table.game.history == ["AC:t5-f", "draw"]
    assert table.redo()
    tree.select("draw")
    assert (table.game.history, tree.position) == (["draw"], table.position)
    table.new_game("trigon", 1)
    assert (tree.moves, tree.position) == ([], table.position)
    table.play((["draw"] * 24 + ["redeal"]) * 20)
    tree.select("draw")
    assert (len(table.game.history), tree.position) == (501, table.position)
    tree.close()
    table.play("draw")
    assert tree.position != table.position


def test_a_request_for_an_old_tree_is_refused():
    page = FakePage(TreeExplorer(TRAP))
    for tree, node in (0, 1), (1, -1), (1, 99):
        assert page.ask("expand", tree=tree, node=node)["selected"] == 0
        assert page.notice == "that node is no longer in the tree"


@pytest.mark.parametrize("search", [breadth_first, iterative_deepening])
def test_a_large_trace_is_folded_but_keeps_its_win(search):
    result = search(Position.deal("mini-quizzie", 1), trace=True)
    drawing = TreeExplorer(result)._drawing
    trace = drawing["trace"]
    assert len(drawing["parent"]) == 5000 < trace["allNodes"]
    assert drawing["kind"][trace["goal"]] == "win"
    assert sum(trace["folded"]) <= trace["allNodes"] - 5000
    assert all(parent < node for node, parent in enumerate(drawing["parent"]))


def test_bad_sources():
    with pytest.raises(SolitaireError, match="trace=True"):
        TreeExplorer(a_star(TRAP))
    with pytest.raises(SolitaireError, match="expected a Position"):
        TreeExplorer("quizzie")


def test_moving_in_a_linked_tree_is_goto():
    table = Solitaire("quizzie", deal=7)
    game, tree = table.game, TreeExplorer(table)
    page = FakePage(tree)
    table.play("draw draw w-t2 w-t6 JD-t6")
    end, text = game.node, game.to_text()
    assert end.moves == ["JD:t10-t6", "AD:w-f"]
    for op, node in ("back", end.parent), ("forward", end), ("select", game.root):
        page.ask(op, tree=1, node=0)
        assert (game.node, tree.position) == (node, node.position)
    drawing = tree._drawing
    played = [edge for edge, mark in zip(drawing["edge"], drawing["played"], strict=True) if mark]
    assert played == ["", "AC:t5-f", "draw", "draw", "7C:w-t2", "QD:w-t6", *end.moves]
    page.ask("select", tree=1, node=drawing["edge"].index("JD:t10-t6"))
    assert game.to_text() == text


@pytest.mark.parametrize(
    ("h", "shown"),
    [(1517, "1517"), (1500.0, "1500"), (1517.256, "1517.26"), (0.12345, "0.123"), (-0.0, "0"),
     (Fraction(2, 3), "2/3"), (math.inf, "∞"), (-math.inf, "-∞")],
)  # fmt: skip
def test_scores_are_written_for_reading(h, shown):
    trace = TreeExplorer(a_star(TRAP, lambda position: h, trace=True))._drawing["trace"]
    assert trace["score"][0] == f"g 0 h {shown} f {shown}"


@pytest.mark.parametrize("search", [a_star, breadth_first, depth_first, greedy_best_first])
def test_the_head_of_the_frontier_is_what_the_next_step_takes(search):
    result = search(Position.deal("mini-quizzie", 1), nodes=200, trace=True)
    trace = TreeExplorer(result)._drawing["trace"]
    taken = {node for _, node, *_ in trace["steps"]}
    assert len(taken) > 20
    for (clock, *_), (_, following, *_) in pairwise(trace["steps"]):
        waiting = [n for n in trace["order"] if trace["queued"][n] <= clock < trace["left"][n]]
        assert next(n for n in waiting if n in taken) == following


def test_a_repeat_stays_one_once_expanded():
    tree = TreeExplorer(PUZZLES["cycle"].position, depth=0)
    tree.expand(9, repeats=True)
    tree._flush()
    drawing = tree._drawing
    expanded = [n for n in set(drawing["parent"][1:]) if drawing["sameAs"][n] >= 0]
    assert {drawing["kind"][n] for n in expanded} == {"repeat"}


def test_a_view_has_no_dead_end_while_the_stock_is_unseen():
    drawing = TreeExplorer(Position.deal("klondike", 8).view(), depth=1)._drawing
    assert len(drawing["kind"]) > 50
    assert "dead" not in drawing["kind"]
