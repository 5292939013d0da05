"""Results and moves do what they look as if they do."""

import pickle

import pytest
from helpers import FIXTURES

from solitaire_widget import (
    Game,
    IllegalMoveError,
    Move,
    Position,
    SolitaireError,
    analyse,
    search,
    solve,
)

DRAWN = Position.deal("quizzie", 7).apply("draw").apply("draw")


def test_a_result_is_true_only_if_the_game_is_winnable():
    won, lost = Position.deal("mini-quizzie", 256), Position.deal("trigon", 2)
    results = [solve(won), solve(lost), solve(Position.deal("forty-thieves", 1), nodes=1)]
    assert [(bool(result), result.verdict) for result in results] == [
        (True, "winnable"),
        (False, "lost"),
        (False, "unknown"),
    ]
    assert search.depth_first(won) and not search.breadth_first(DRAWN, nodes=5)
    assert results[1].steps == []


@pytest.mark.parametrize("variant", ["freecell", "quizzie", "mini-interchange"])
@pytest.mark.parametrize("mode", ["off", "safe", "all"])
def test_steps_are_what_each_move_by_hand_does(variant, mode):
    won = 0
    for deal in range(1, 6):
        game, clicked = Game(variant, deal, autoplay=mode), Game(variant, deal, autoplay=mode)
        result = solve(game.position, nodes=200_000, autoplay=mode)
        for step in pickle.loads(pickle.dumps(result)).steps:
            game.play(step)
            clicked.play(step[0])
            assert clicked.node.moves == step
        assert [move for step in result.steps for move in step] == result.moves
        assert (game.status == "won") == bool(result)
        won += bool(result)
    assert won


def test_automatic_moves_that_are_due_come_first():
    assert solve(Position.deal("quizzie", 7), autoplay="all").steps[0] == ["AC:t5-f"]


@pytest.mark.parametrize("name", ["result", "search-result"])
def test_an_old_result_has_steps(name):
    result = pickle.loads((FIXTURES / "released" / f"{name}.pickle").read_bytes())
    assert result.steps == [[move] for move in result.moves] != []


@pytest.mark.parametrize("solved_for", ["safe", "off"])
def test_a_move_that_automatic_play_got_ahead_of_says_so(solved_for):
    for deal in range(1, 6):
        game = Game("freecell", deal)
        with pytest.raises(IllegalMoveError, match=r"Automatic play has made .*\(game\)\.steps"):
            for move in solve(game.position, autoplay=solved_for).moves:
                game.play(move)


def test_other_illegal_moves_do_not_blame_automatic_play():
    for moves in "t1-t2", "draw draw w-t1", "redeal":
        with pytest.raises(IllegalMoveError) as refusal:
            Game("quizzie", 7).play(moves)
        assert "Automatic" not in str(refusal.value)


def test_a_move_is_among_the_legal_ones_just_if_play_takes_it():
    texts = ["w-t2", "7c - T2", "7♣:w-t2", "DRAW", "t5-f", "w-t1", "redeal", "junk", "", 7, None]
    taken = 0
    for position in DRAWN, Position.deal("freecell", 1), DRAWN.view():
        forms = [f"{m.source}-{m.target}" for m in position.legal_moves() if m.card]
        for text in texts + forms:
            try:
                move = position.parse_move(text)
            except SolitaireError:
                assert text not in position.legal_moves()
            else:
                moves, taken = position.legal_moves(), taken + 1
                assert text in moves and moves[moves.index(text)] == move and moves.count(text) == 1
                moves.remove(text)
                assert move not in moves
    assert taken > 20


def test_a_short_form_that_fits_several_moves_is_not_among_them():
    moves = DRAWN.legal_moves()
    moves += [Move("9H:t1-t3"), Move("8H:t1-t3")]
    assert "t1-t3" not in moves and "9H-t3" in moves


def test_apply_takes_a_sequence():
    game = Game("quizzie", 7, autoplay="off")
    start = game.position
    game.play(["draw"] * 17)
    options = analyse(game.position, samples=1, autoplay="off")
    assert any(len(option.moves) > 1 for option in options)
    for option in options:
        trial = Game(game.position, autoplay="off")
        trial.play(option.moves)
        assert game.position.apply(option.moves) == trial.position
        assert game.position.view().apply(option.moves) == trial.position.view()
    assert start.apply("draw draw") == start.apply(iter(["draw", "draw"])) == DRAWN
    assert start.apply([]) == start
    with pytest.raises(IllegalMoveError, match="move 3 of 3: 7♣ can't go"):
        start.apply("draw draw w-t1")


def test_a_view_follows_a_sequence_only_while_no_unknown_card_turns_up():
    view, after = DRAWN.view(), DRAWN.apply("w-t2 draw")
    with pytest.raises(SolitaireError, match="move 2 of 3: draw turns up a hidden card"):
        view.apply("w-t2 draw t5-f")
    assert view.apply("w-t2 draw", after.waste[-3:]) == after.view()
