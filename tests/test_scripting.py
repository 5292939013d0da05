"""What a new scripter meets: errors, misplaced names, Tab, help and observers."""

import doctest
import pydoc
import subprocess
import sys
import traceback
from functools import partial

import pytest
from browser.hosts import private_environment
from fake_page import FakePage
from helpers import FIXTURES
from IPython.core.completer import IPCompleter, provisionalcompleter

import solitaire_widget
from solitaire_widget import Game, IllegalMoveError, Position, Solitaire, SolitaireError, solve
from solitaire_widget.formats import write_solvitaire
from solitaire_widget.search import Problem, a_star, perft, run, state_graph

IN_IPYTHON = """
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance(colors="nocolor")
shell.run_cell("from solitaire_widget import *; from solitaire_widget.search import a_star")
shell.run_cell("def mine(position):\\n    return position.apply('t1-t1')")
for line in {!r}:
    shell.run_cell(line)
"""


@pytest.fixture
def table():
    return Solitaire("quizzie", deal=7)


def test_a_refused_move_has_no_frame_of_ours(table):
    view = table.position.view()
    calls = table.play, table.replay, table.game.play, table.position.apply
    for call in *calls, view.apply, view.outcomes, view.parse_move:
        with pytest.raises(IllegalMoveError) as caught:
            call("t1-t2")
        assert [frame.filename for frame in traceback.extract_tb(caught.tb)] == [__file__]


def test_ipython_shows_only_the_users_lines_for_any_refusal(tmp_path):
    lines = ["Solitaire('klondyke')", "Game().tableau", "a_star(Position.deal('trigon', 1), mine)"]
    command = [sys.executable, "-c", IN_IPYTHON.format(lines)]
    shown = subprocess.check_output(command, env=private_environment(tmp_path), text=True)
    wanted = [*lines, "position.apply('t1-t1')", "Did you mean 'klondike'", "IllegalMoveError: "]
    assert [part for part in wanted if part not in shown] == []
    assert "File " not in shown


def test_a_table_has_the_calls_that_people_try_first(table, tmp_path):
    table.play("draw draw")
    assert table.legal_moves() == table.game.legal_moves() == ["7C:w-t2", "draw"]
    table.play(table.hint().moves)
    table.save(tmp_path / "game.txt")
    assert Game.load(tmp_path / "game.txt").history == table.game.history != []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("table.review", "table.game.review"),
        ("table.history", "table.game.history"),
        ("table.tableau", "table.position.tableau"),
        ("table.solve", "solitaire_widget.solve(table)"),
        ("game.view", "game.position.view"),
        ("game.win_chance", "solitaire_widget.win_chance(game)"),
        ("game.push", "game.play"),
    ],
)
def test_a_misplaced_name_says_where_to_look(table, written, meant):
    names = {"table": table, "game": table.game, "solitaire_widget": solitaire_widget}
    with pytest.raises(AttributeError) as caught:
        eval(written, names)
    assert str(caught.value).endswith(f"Use {meant}.")
    assert eval(meant, names) is not None


def test_a_misspelt_name_gets_the_nearest(table):
    with pytest.raises(AttributeError, match="Did you mean 'position'"):
        _ = table.postion


def test_the_modules_need_no_import_of_their_own():
    use = "import sys, solitaire_widget as sw; assert 'solitaire_widget.bots' not in sys.modules\n"
    use += (
        "sw.bots.greedy, sw.search.a_star, sw.course.Outcome, sw.formats.read_pysol, sw.gym.observe"
    )
    subprocess.run([sys.executable, "-c", use], check=True)


@pytest.mark.parametrize("use_jedi", [True, False])
def test_tab_lists_our_names_and_not_every_widgets(table, use_jedi):
    completer = IPCompleter(namespace={"table": table}, use_jedi=use_jedi)
    with provisionalcompleter():
        names = {one.text.rpartition(".")[2] for one in completer.completions("table.", 6)}
    ours = {name for name in vars(Solitaire) if name[0] != "_"} - {"notify_change"}
    assert names == ours | {"layout", "unobserve"}
    assert table.add_class("still-works") is table


def test_help_is_a_short_tour_whose_examples_are_true():
    shown = pydoc.render_doc(solitaire_widget, renderer=pydoc.plaintext)
    assert "table.play" in shown
    assert len(shown.splitlines()) < 80
    failed, attempted = doctest.testmod(solitaire_widget)
    assert (failed, attempted > 5) == (0, True)
    assert {"Game", "Solitaire", "bots"} < set(dir(solitaire_widget))


def test_a_view_that_hides_nothing_serves_as_its_position():
    position = Position.deal("mini-freecell", 1)
    view = position.view()
    assert position.apply(solve(view).moves).is_won
    assert Game(view).root.position == Game(position).root.position
    assert state_graph(view, 2) == state_graph(position, 2)
    assert Problem(view).initial == position
    own = partial(run, lambda problem: a_star(problem.initial).moves)
    for call in a_star, own, write_solvitaire, partial(perft, depth=3):
        assert call(view) == call(position)


@pytest.mark.parametrize("call", [solve, Game, Solitaire, a_star, Problem])
def test_a_view_that_hides_cards_is_refused(call):
    with pytest.raises(SolitaireError, match="needs every card, and the view hides some"):
        call(Position.deal("klondike", 1).view())


def test_a_search_of_a_problem_is_told_how_to_take_hidden_cards():
    with pytest.raises(SolitaireError, match="or write a search that takes the view"):
        run(lambda problem: None, Position.deal("klondike", 1).view())


def test_a_fair_hint_does_not_pass_over_its_seconds():
    game = Game("mini-quizzie", 1)
    with pytest.raises(SolitaireError, match="seconds must be a number"):
        game.hint(seconds="x", peek=False)
    with pytest.warns(UserWarning, match="only a hint that peeks"):
        assert game.hint(1, peek=False) == game.hint(peek=False)
    with pytest.warns(UserWarning) as caught:
        Solitaire(game).hint(1, peek=False)
    assert [warning.filename for warning in caught] == [__file__]


def test_an_observer_is_told_the_moves_and_who_made_them(table):
    told = []
    table.observe(lambda c: told.append((str(c.undone), str(c.moves), c.by_hand)), "position")
    page = FakePage(table)
    table.play("draw draw")
    page.ask("send", card="7C", **{"from": "w"})
    table.play("w-t6 JD-t6")
    end = table.game.node
    page.ask("undo")
    table.undo()
    table.play("draw")
    table.game.goto(end)
    table.new_game()
    assert told == [
        ("", "draw draw", False),
        ("", "7C:w-t2", True),
        ("", "QD:w-t6 JD:t10-t6 AD:w-f", False),
        ("JD:t10-t6 AD:w-f", "", True),
        ("QD:w-t6", "", False),
        ("", "draw", False),
        ("draw", "QD:w-t6 JD:t10-t6 AD:w-f", False),
        ("", "", False),
    ]


def test_an_observer_can_keep_the_history_from_what_it_is_told():
    table = Solitaire(Game.load(FIXTURES / "wins/quizzie.txt"))
    game, kept = table.game, list(table.game.history)

    def follow(change):
        assert kept[len(kept) - len(change.undone) :] == change.undone
        kept[len(kept) - len(change.undone) :] = change.moves

    table.observe(follow, "position")
    for action in table.undo, table.restart, table.undo, lambda: game.remove(game.node.parent):
        action()
        assert kept == game.history
