"""What each lesson's text says is what its cells show.

Each claim quotes the lesson, so neither can change without the other.
"""

import ast
import json
import operator
from fractions import Fraction
from pathlib import Path
from types import SimpleNamespace

import matplotlib.pyplot as plt
import pytest
from mutation import defined, solutions

from solitaire_widget.search import breadth_first, minimax

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
pytestmark = pytest.mark.full


class Lesson:
    """Runs every cell but the exercises."""

    def __init__(self, number):
        (path,) = NOTEBOOKS.glob(f"{number}-*.ipynb")
        cells = json.loads(path.read_bytes())["cells"]
        prose = (line for c in cells if c["cell_type"] == "markdown" for line in c["source"])
        self._text, self._shown = " ".join(" ".join(prose).split()), {}
        names = {name: defined(solutions(), name) for name in ("my_search", "my_evaluation")}
        plt.switch_backend("agg")
        for cell in cells:
            if cell["cell_type"] == "code" and "nbgrader" not in cell["metadata"]:
                self._run("".join(cell["source"]), names)

    def _run(self, source, names):
        lines = ast.parse(source).body
        last = lines.pop().value if isinstance(lines[-1], ast.Expr) else ast.Constant(None)
        exec(compile(ast.Module(lines, []), "<cell>", "exec"), names)
        value = eval(ast.unparse(last), names)
        plotted = [list(line.get_ydata()) for line in plt.gca().lines]
        bars = [bar.get_height() for bar in plt.gca().patches]
        plt.close("all")
        self._shown[source] = SimpleNamespace(**names, output=value, lines=plotted, bars=bars)

    def says(self, words, *, of):
        """The names, output and plot just after the one cell that holds this code."""
        assert words in self._text
        (shown,) = [self._shown[source] for source in self._shown if of in source]
        return shown

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for table in (getattr(shown, "table", None) for shown in self._shown.values()):
            if table is not None:
                table.close()


def column(rows, name):
    return [row[name] for row in rows]


def wins(position, moves):
    return position.apply(moves).is_won


def test_states_and_trees():
    with Lesson(1) as lesson:
        assert lesson.says("cut down to 16 cards", of="start = ").start.rules.cards == 16
        tree = lesson.says("with a boxed `=`", of='PUZZLES["transposition"]').tree
        assert "has 19 nodes" in lesson.says("transposition", of="repeats=True").puzzle.notes
        assert (len(tree._nodes), len({node.state for node in tree._nodes})) == (19, 9)
        paths, new = lesson.says("the graph runs out of states", of="state_graph(start)").lines
        assert (paths == sorted(paths), new[-1]) == (True, None)
        cycle = lesson.says("`draw`, `draw`, `redeal`", of='PUZZLES["cycle"]').puzzle.position
        assert cycle.apply("draw draw redeal") == cycle


def test_blind_search():
    with Lesson(2) as lesson:
        rows = lesson.says("That finds a shortest win", of="blind = ").output
        wide, deep, deepening = column(rows, "moves")
        assert wide == deepening < deep
        assert rows[2]["peak_frontier"] < rows[0]["peak_frontier"]
        rows = lesson.says("about thirty levels deep", of="blind = ").output
        assert 25 < wide < 35 and rows[2]["generated"] > 3 * rows[0]["generated"]
        assert max(lesson.says("never reaches 200 nodes", of="step.frontier").lines[0]) < 200
        rows = lesson.says("the verdict is `unknown`", of="detect_duplicates=False").output
        assert column(rows, "verdict") == ["unknown"] * 3
        rows = lesson.says("proven lost by any of them", of='"mini-quizzie", 3').output
        assert column(rows, "verdict") == ["lost"] * 3
        rows = lesson.says("fewest roads need not be the shortest", of="compare(towns").output
        assert rows[0]["moves"] < rows[3]["moves"] and rows[0]["cost"] > rows[3]["cost"]
        deal = lesson.says("Watch the shortest win", of="table.replay").deal
        assert wins(deal, breadth_first(deal).moves)


def test_heuristics():
    with Lesson(3) as lesson:
        greedy = lesson.says("walks straight into the trap", of="(greedy_best_first(trap").output
        steps = [step.node for step in greedy._searched.trace]
        assert not breadth_first(steps[1].state) and steps[-1].state.is_won
        rows = lesson.says("The first three wins are equally short", of="searches = ").output
        moves, made = column(rows, "moves"), column(rows, "generated")
        assert moves[0] == moves[1] == moves[2] < min(moves[3:])
        assert made[0] > made[1] > made[2] > max(made[3:])
        far, *estimates = lesson.says("on or under the true distance", of="line = [deal]").lines
        assert [all(map(operator.le, one, far)) for one in estimates] == [True, True, False]
        result = lesson.says("has to **reopen** it", of="edges = ").result
        assert ([step.node.state for step in result.trace], result.cost) == ([*"SQPQG"], 8)
        falls = lesson.says("so it is consistent too", of="graph = ").output
        assert falls["cards_left"] == falls["moves_needed"] == 1 < falls["disorder"]

        shown = lesson.says("has 14 cards and two cells", of="def steps_aside")
        assert (shown.freecell.rules.cards, shown.freecell.rules.cells) == (14, 2)
        assert len(set(column(shown.output, "moves"))) == 1
        assert column(shown.output, "generated") == sorted(column(shown.output, "generated"))[::-1]

        shown = lesson.says("Klondike has 52 cards", of="big = ")
        assert (shown.big.rules.cards, shown.output.verdict) == (52, "unknown")
        shown = lesson.says("width 1 fails. One of width 10 wins", of="table.replay(results[10]")
        assert not shown.results[1]
        assert wins(shown.big, shown.results[10].moves)
        assert len(shown.results[10].moves) > 100


def test_hidden_cards():
    with Lesson(4) as lesson:
        shown = lesson.says("worth 2/3, and with these particular cards it loses", of="exact = ")
        assert shown.exact.value == Fraction(2, 3)
        assert not breadth_first(shown.gamble.position.apply(shown.exact.best_move))
        bars = lesson.says("The first two bars are close to the exact", of="plt.bar_label").bars
        assert bars == [pytest.approx(1 / 3, abs=0.05), pytest.approx(2 / 3, abs=0.05), 1]
        *runs, _ = lesson.says("100 samples give about ±10 points", of='ylabel("estimate")').lines
        assert all(abs(run[-1] - 2 / 3) < 0.1 for run in runs)


def test_minimax_and_expectimax():
    with Lesson(5) as lesson:
        own = lesson.says("is the same recursion", of="def my_minimax").output
        shown = lesson.says("the same tree gives another answer", of="hopeful = ")
        assert own == shown.cautious.value
        assert shown.hopeful.best_move != shown.cautious.best_move
        whole, cut = lesson.says("The saving grows with depth", of="depths = ").lines
        assert 1 < whole[0] / cut[0] < whole[1] / cut[1] < whole[2] / cut[2]
        shown = lesson.says("looks best may be a disaster", of="horizon = ")
        near, far = (minimax(shown.horizon.position, n, shown.cards_home) for n in (1, 5))
        after = [shown.horizon.position.apply(one.best_move) for one in (near, far)]
        assert [breadth_first(one).verdict for one in after] == ["lost", "winnable"]
        reports = lesson.says("`cards_home` makes a poor player", of="bots = ").results.reports
        assert reports["cards_home"].won < 10 < reports["mine"].won


def test_two_player_games():
    with Lesson(6) as lesson:
        values = lesson.says("do not lose, but only one of those wins", of="late = ").result.values
        assert sorted(values.values()) == [-1, 0, 1]
        nodes = lesson.says("worth *at most* 2", of="[14, 5, 2]").output._nodes
        assert [node.state.tree for node in nodes if not node.scores] == [4, 6]
        figure = lesson.says("cuts off a leaf four levels below it", of="[4, 9]").output
        assert figure.count('data-glyph="pruned"') == 1
        whole, cut = lesson.says("always that of minimax. The work is not", of='"....X...."').output
        assert whole["value"] == cut["value"] and whole["generated"] > 10 * cut["generated"]
        shown = lesson.says("Minimax would make 549,945 nodes", of="orders = ")
        assert column(shown.output, "nodes") == sorted(column(shown.output, "nodes"))[::-1]
        assert minimax(shown.TicTacToe()).generated == 549_945
        values = lesson.says("the centre lies on four lines", of="def open_lines").output
        assert next(iter(values)) == 4


def test_monte_carlo_tree_search():
    with Lesson(7) as lesson:
        (shares,) = lesson.says("with a large one we never settle", of="constants = ").lines
        assert max(shares[0], shares[-1]) < max(shares) - 0.2
        shown = lesson.says("the means tend to the minimax values", of="counts = ")
        exact = minimax(shown.tree).values
        for move, means in enumerate(shown.lines):
            assert abs(means[-1] - exact[move]) <= min(abs(means[1] - exact[move]), 0.3)
        assert shown.results[-1].best_move == max(exact, key=exact.get)
        visits = lesson.says("It keeps *one* tree over views", of="mcts.steps").visits
        assert max(visits, key=lambda move: visits[move][-1]) == "2S:t2-f"
