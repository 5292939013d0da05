import copy
import pickle
import pickletools

import pytest
from helpers import arranged, can_be_won, tiny_position, won_game

from solitaire_widget import Game, IllegalMoveError, Position, Rules, SolitaireError
from solitaire_widget._front.game import state_of


def test_a_sequence_is_all_or_nothing():
    game = Game("quizzie", deal=7, autoplay="off")
    game.play("draw")
    game.undo()
    before = game.to_text()
    with pytest.raises(IllegalMoveError, match="move 3 of 3"):
        game.play("draw draw redeal")
    assert game.to_text() == before


def test_a_printed_history_can_be_played():
    history = won_game("quizzie").history
    for written in str(history), repr(history), iter(history):
        game = Game("quizzie", deal=7, autoplay="off")
        game.play(written)
        assert game.status == "won"


def test_restart_keeps_the_line_to_redo():
    game = won_game("quizzie")
    game.restart()
    assert game.position == Position.deal("quizzie", 7)
    assert not game.undo()
    while game.redo():
        pass
    assert game.status == "won"


def test_quizzie_plays_automatically_after_the_deal():
    game = Game("quizzie", deal=7)
    assert game.history == ["AC:t5-f"]
    assert not game.undo()
    game.autoplay = "off"
    game.restart()
    assert game.history == []


def test_automatic_moves_undo_with_their_cause():
    game = Game(arranged("quizzie", t1="2H AH 5S", t2="6S"))
    game.play("t1-t2")
    assert game.history == ["5S:t1-t2", "AH:t1-f", "2H:t1-f"]
    game.undo()
    assert game.history == []


def test_automatic_play_waits_for_the_end_of_a_sequence():
    game = Game(arranged("quizzie", t1="AH 5S", t2="6S"))
    game.play("t1-t2 AH:t1-t3")
    assert game.history == ["5S:t1-t2", "AH:t1-t3", "AH:t3-f"]


def test_switching_automatic_play_on_is_one_undo_step():
    game = Game("quizzie", deal=7, autoplay="off")
    game.autoplay = "all"
    assert game.history == ["AC:t5-f"]
    assert game.undo()
    assert game.history == []
    with pytest.raises(SolitaireError, match="autoplay must be one of"):
        game.autoplay = "on"


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize(
    ("moves", "goes_home"),
    [([], False), (["t4-t5"], False), (["3H-t5"], True), (["w-t1", "2H:t1-t5"], True)],
)
def test_a_card_taken_back_stays_until_moved_or_covered(moves, goes_home, reload):
    game = Game(arranged("quizzie", t4="9C", waste="2H", foundations="4H"))
    game.play("4H:f-t1 3H:f-t1")
    if reload:
        game = Game.from_text(game.to_text())
    for move in moves:
        game.play(move)
    assert ("3H" in game.position.foundations[4]) == goes_home


def test_safe_waits_for_every_foundation_of_the_suit():
    waiting = arranged("quizzie", t1="3H", foundations="2H AH")
    assert Game(waiting, autoplay="safe").history == []
    ready = arranged("quizzie", t1="3H", foundations="2H 2H")
    assert Game(ready, autoplay="safe").history == ["3H:t1-f"]


@pytest.mark.parametrize(("pass_number", "played"), [(1, []), (2, ["AH:w-f"])])
def test_safe_leaves_the_waste_while_it_would_shift_a_later_draw(pass_number, played):
    position = arranged("quizzie", pass_number=pass_number, waste="AH")
    assert Game(position, autoplay="safe").history == played


def test_safe_never_loses_and_stuck_is_never_winnable():
    played = stuck = 0
    for seed in range(1500):
        position = tiny_position(seed)
        game = Game(position, autoplay="safe")
        if game.history:
            played += 1
            assert can_be_won(game.position) == can_be_won(position), position.to_text()
        if game.status == "stuck":
            stuck += 1
            assert not can_be_won(game.position)
    assert played > 300
    assert stuck > 30


def test_stuck_when_only_fruitless_trips_remain():
    rules = Rules(ranks=6, suits=1, piles=[1], empty="nothing", draws=[3], unlimited_passes=True)
    assert Game(arranged(rules, stock="AS 2S 3S 4S 5S 6S")).status == "stuck"
    assert Game(arranged(rules, stock="2S 3S AS 4S 5S 6S")).status == "playing"
    assert Game(arranged(rules, waste="2S 3S AS 4S", stock="5S 6S")).status == "playing"
    later_draws_one = rules.replace(draws=[3, 1], unlimited_passes=False)
    assert Game(arranged(later_draws_one, stock="AS 2S 3S 4S 5S 6S")).status == "playing"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: game.play(game.hint(seconds=0)), "not a Hint: give its .moves"),
        (lambda game: Game(game), "not a Game"),
        (lambda game: game.position.view().sample(1), "rng must be a random.Random, not 1"),
        (lambda game: game.position.to_svg(highlight=5), "can't highlight 5"),
    ],
)
def test_the_wrong_kind_of_argument_is_named(call, message):
    with pytest.raises(SolitaireError, match=message):
        call(Game("quizzie", deal=7))


def test_a_pickle_holds_the_record_and_names_only_the_game():
    game = Game("quizzie", 7)
    game.play("draw draw")
    game.node.note = "a note"
    texts = [one for _, one, _ in pickletools.genops(pickle.dumps(game)) if isinstance(one, str)]
    assert texts[1:-1] == ["Game"]
    assert Game.from_text(texts[-1]).node.note == "a note"


@pytest.mark.parametrize("again", [lambda one: pickle.loads(pickle.dumps(one)), copy.deepcopy])
def test_a_copy_keeps_help_that_its_text_has_no_place_for(again):
    game = Game("mini-quizzie", 14, autoplay="off")
    state_of(game).queue(["draw"])
    twin, node = again([game, game.root.children[0]])
    assert state_of(twin).saved() == state_of(game).saved()
    assert (state_of(twin).progress.helped, twin.to_text()) == (True, game.to_text())
    assert node is twin.root.children[0]
