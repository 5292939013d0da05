"""A game as a tree: variations, notes, the bound on side lines, and format 2."""

import copy
import pickle
import sys

import pytest
from fake_page import FakePage
from helpers import FIXTURES, nodes_of, shape

from solitaire_widget import FormatError, Game, Solitaire, SolitaireError
from solitaire_widget._game import history

ROUND = ["draw"] * 24 + ["redeal"]
COPIES = {
    "text": lambda game: Game.from_text(game.to_text().encode()),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "copy": copy.copy,
    "deepcopy": copy.deepcopy,
}


def study():
    game = Game("quizzie", deal=7)
    game.play("draw draw w-t2")
    game.node.note = "the 7 is safe"
    game.play("w-t6")
    game.undo()
    game.undo()
    game.play("draw draw")
    game.undo()
    return game


def test_a_different_move_starts_a_variation_and_the_same_move_re_enters():
    game = Game(deal=97)
    game.play("draw draw")
    end = game.node
    game.restart()
    game.play("t3-f")
    assert [child.moves for child in game.root.children] == [["draw"], ["AS:t3-f"]]
    assert (game.history, game.node.parent, game.redo()) == (["AS:t3-f"], game.root, False)
    game.undo()
    game.play("draw")
    assert game.redo()
    assert game.node is end
    assert len(nodes_of(game)) == 4


def test_redo_follows_the_line_last_played():
    game = study()
    noted = game.node.parent.children[0]
    for node, last in (game.node, "draw"), (noted, "AD:w-f"):
        game.goto(node)
        game.goto(game.root)
        while game.redo():
            pass
        assert game.history[-1] == last


def test_a_restart_that_opens_differently_keeps_every_line():
    game = study()
    old_root, old_nodes = game.root, nodes_of(game)
    assert old_root.moves == ["AC:t5-f"]
    game.autoplay = "off"
    game.restart()
    assert (game.history, game.node, game.root.children) == ([], game.root, [old_root])
    assert nodes_of(game)[1:] == old_nodes
    game.autoplay = "all"
    assert game.node is old_root


def test_remove_deletes_a_line_and_nothing_else():
    game = study()
    fork, gone = game.node.parent, game.node
    game.remove(gone)
    assert game.node is fork
    assert game.redo()
    assert game.node.note == "the 7 is safe"
    for use in game.goto, game.remove, lambda node: setattr(node, "note", "x"):
        with pytest.raises(SolitaireError, match="has been removed"):
            use(gone)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.remove(game.root), "the root can't be removed"),
        (lambda game: game.goto(study().node), "belongs to another game"),
        (lambda game: game.goto(3), "expected a GameNode, such as game.root, not 3"),
        (lambda game: setattr(game.node, "note", None), "a note is text"),
    ],
)
def test_bad_nodes_and_notes_change_nothing(call, message):
    game = study()
    with pytest.raises(SolitaireError, match=message):
        call(game)
    assert shape(game) == shape(study())


@pytest.mark.parametrize("duplicate", COPIES.values(), ids=COPIES)
@pytest.mark.parametrize(
    "note",
    ["Ab", ' "x" # \\ [draw] ', "deal: 3\r\nmoves:\n", "<b>½ ♥ ｆ</b>\u2028\ufeff\0\ud83d\t,"],
    ids=["short", "punctuation", "keys", "odd"],
)
def test_a_copy_is_whole_and_its_own(duplicate, note):
    game = study()
    game.root.note = game.node.children[0].note = note
    before = shape(game)
    twin = duplicate(game)
    assert shape(twin) == before
    twin.remove(twin.node)
    twin.root.note = ""
    assert shape(game) == before


def test_a_node_pickled_with_its_game_stays_its_node():
    game = study()
    twin, node = pickle.loads(pickle.dumps([game, game.node.children[0]]))
    assert node is twin.node.children[0]


def test_one_line_without_notes_is_still_format_1():
    game = study()
    assert game.to_text().startswith("format: 2\n")
    game.remove(game.node.parent.children[0])
    assert game.to_text().endswith("moves:\n(AC:t5-f) draw draw draw\nredo:\ndraw\n")
    assert game.to_text().startswith("format: 1\n")


def test_format_2_as_first_released():
    game = Game.load(FIXTURES / "format-2.txt")
    assert (game.root.note, str(game.history)) == ('Why "7"?\nSee below.', "AC:t5-f draw draw draw")
    seven, draw, jump = game.node.parent.children
    assert (seven.moves, seven.note, draw, jump.moves) == (
        ["7C:w-t2"],
        "safe # really",
        game.node,
        ["draw", "draw"],
    )
    game.goto(seven)
    assert game.redo()
    assert [str(child.moves) for child in seven.children] == ["QD:w-t6 AD:w-f", "draw"]
    assert game.node is seven.children[1]


def test_typed_variations_may_leave_out_automatic_moves_and_repeat_a_move():
    typed = "variant: quizzie\ndeal: 7\nmoves: draw draw w-t2 'x' [draw] [w-t2 'y' w-t6 JD-t6 HERE]"
    game = Game.from_text(typed.replace("'", '"'))
    assert game.history[-2:] == ["AD:w-f", "JD:t10-t6"]
    assert [node.note for node in nodes_of(game) if node.note] == ["x\n\ny"]
    assert len(nodes_of(game)) == 7


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("draw [\ndraw draw", r"line 4: this '\[' is never closed"),
        ("draw ]", "line 4: '.' is out of place"),
        ("[draw]", "line 4: '.' is out of place"),
        ("draw []", "line 4: '.' is out of place"),
        ("draw [draw] (draw)", "line 4: '.' is out of place"),
        ("draw draw (draw draw) draw", r"line 4: 'draw' is no automatic move.*in \[…\]"),
        ("draw (t1-t2)", r"line 4, move 2 .*write a variation in \[…\]"),
        ('draw ("a note")', r"out of place.*write a variation in \[…\]"),
        ("draw here\ndraw here", "line 5: a game can stand 'here' only once"),
        ('draw "open', "line 4: the note .* must close its quotes"),
        ('draw "C:\\games"', "line 4: the note .* for a backslash"),
        ("draw draw\n[redeal]", "line 5, move 2 .* still has cards"),
    ],
)
def test_bad_variations(moves, message):
    with pytest.raises(FormatError, match=message):
        Game.from_text(f"format: 2\nvariant: trigon\ndeal: 1\nmoves: {moves}")


@pytest.mark.parametrize("duplicate", COPIES.values(), ids=COPIES)
def test_deeply_nested_variations_need_no_recursion(duplicate):
    game = Game("trigon", deal=1)
    for move in ROUND * (3 * sys.getrecursionlimit() // len(ROUND)):
        fork = game.node
        game._state.play_as_one(
            [move, *(["draw"] if len(game.position.stock) != 1 else ["redeal"])]
        )
        game.goto(fork)
        game.play(move)
    assert shape(duplicate(game)) == shape(game)


def test_many_notes_at_one_step_are_each_kept_once():
    notes = " ".join(f'"{n}" "{n}" [draw "{n + 1}"]' for n in range(0, 2000, 2))
    game = Game.from_text(f"variant: trigon\ndeal: 1\nmoves: draw {notes}")
    assert sorted(map(int, set(game.node.note.split()))) == list(range(2000))
    assert len(game.node.note.split()) == 2000


@pytest.mark.full
def test_a_very_long_line_can_be_pickled_and_removed():
    game = Game("trigon", deal=1)
    game.play(ROUND * 4000)
    assert pickle.loads(pickle.dumps(game)).history == game.history
    game.remove(game.root.children[0])
    assert (game.history, game.root.children) == ([], [])


def side_steps(game):
    return len(nodes_of(game)) - len(game._state.timeline.line)


def search(game, depth):
    for move in game.position.legal_moves() if depth else ():
        game.play(move)
        search(game, depth - 1)
        game.undo()


def test_a_search_by_play_and_undo_drops_its_oldest_lines_but_no_note(monkeypatch):
    monkeypatch.setattr(history, "MOST_SIDE_STEPS", 200)
    game = Game(deal=97)
    game.play(["draw"] * 20)
    old, noted = game.node, game.node.parent.parent
    noted.note = "keep"
    game.restart()
    search(game, 5)
    assert 180 < side_steps(game) <= 200
    assert noted in nodes_of(game)
    assert old not in nodes_of(game)
    assert shape(Game.from_text(game.to_text())) == shape(game)
    noted.note = ""
    search(game, 5)
    assert noted not in nodes_of(game)


def test_a_line_that_is_visited_again_is_dropped_last(monkeypatch):
    monkeypatch.setattr(history, "MOST_SIDE_STEPS", 5)
    game, ends = Game(deal=97), []
    for first in "draw", "t3-f", "t9-f":
        game.restart()
        game.play([first, "draw"])
        ends.append(game.node)
    game.goto(ends[0])
    game.goto(ends[2].parent)
    game.play("t3-f draw")
    game.undo()
    game.undo()
    game.play("draw")
    assert [end in nodes_of(game) for end in ends] == [True, False, True]


def test_side_lines_of_long_steps_stay_small_enough_to_save(monkeypatch):
    monkeypatch.setattr(history, "MOST_SIDE_STEPS", 99)
    monkeypatch.setattr(history, "MOST_SIDE_MOVES", 60)
    game = Game("trigon", deal=1)
    game.play(ROUND)
    for seen in game.position.seen_cards():
        game.draw_to(seen.card)
        game.undo()
    assert sorted(len(child.moves) for child in game.node.children) == [22, 23, 24]


def test_the_timeline_of_a_much_noted_game_marks_the_nearest_notes():
    game = Game("klondike-draw-one", 1)
    for move in ROUND * 30:
        game.play(move)
        game.node.note = "here"
    noted = FakePage(Solitaire(game)).ask("seek", step=500)["noted"]
    assert len(noted) < 250 and {498, 499, 500, 501, 502} <= set(noted)
