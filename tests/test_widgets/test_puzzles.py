"""Puzzles at a table."""

from datetime import date

import pytest
from fake_page import FakePage
from helpers import arranged, shape
from puzzle_truth import fewest_moves, measure

from solitaire_widget import Game, Library, Puzzle, Solitaire, SolitaireError, daily_puzzles, search

DAY = date(2027, 1, 5)
TWO_WAYS = Puzzle(
    arranged("trigon", t1="<2C> 7H 9S", t2="8H", t3="TS", t4="<3C> 4D 5C", t5="6C", t6="5D"),
    "Either pile will do.",
    "turn-up",
)


def go_on(page, day=DAY):
    page.ask("puzzles", date=str(day))
    page.wait_for("thinking", lambda thinking: not thinking)
    return page.state["puzzle"]


def play(page, moves):
    return [page.ask("move", move=move)["puzzle"] for move in moves][-1]


def test_a_day_s_puzzles_are_solved_in_turn_and_the_game_waits_untouched(tmp_path):
    table = Solitaire("freecell", 1, autosave=tmp_path / "game.txt", show_verdict=True)
    (page := FakePage(table)).ask("move", move="6S:t1-c")
    game = table.game
    page.save()

    def kept():
        page.save()
        entries = [(entry, entry.played_at, entry.moves) for entry in Library().games()]
        return shape(game), shape(Game.load(tmp_path / "game.txt")), entries, Library().statistics()

    before = kept()
    for number, puzzle in enumerate(daily_puzzles("freecell", DAY), 1):
        shown, length = go_on(page), len(puzzle.solution)
        assert (table.position, table.autoplay, page.state["badge"]) == (
            puzzle.position,
            "off",
            None,
        )
        assert (
            shown["task"]
            == f"Empty a pile in {['-', '-', 'two', 'three', 'four', 'five', 'six'][length]} moves."
        )
        assert shown["text"].startswith(f"Puzzle {number} of 5.")
        assert play(page, puzzle.solution[:-1])["status"] == "playing"
        solved = play(page, puzzle.solution[-1:])
        assert (solved["status"], solved["moves"]) == ("solved", f"Moves {length} of {length}")
        assert Solitaire.resume().game is game
    assert go_on(page) is None
    assert page.notice == "That is all for today: you solved 5 of 5."
    assert (table.game, table.autoplay, page.state["hasEarlier"]) == (game, "safe", False)
    assert kept() == before


def test_another_table_goes_on_from_the_first_that_is_unsolved():
    first, second, third, *_ = daily_puzzles("freecell", DAY)
    go_on(page := FakePage(table := Solitaire("freecell")))
    go_on(page)
    play(page, second.solution)
    page = FakePage(table := Solitaire("freecell"))
    assert [go_on(page) and table.position for _ in range(2)] == [first.position, third.position]


@pytest.mark.parametrize("variant", ["quizzie", "klondike"])
def test_a_move_is_missed_just_when_another_search_says_so(variant):
    for puzzle in daily_puzzles(variant, DAY):
        page, start = FakePage(Solitaire(puzzle)), puzzle.position
        for move in start.legal_moves():
            left, before = len(puzzle.solution) - 1, measure(start, puzzle.goal)
            is_on = fewest_moves(start.apply(move), puzzle.goal, left, before)
            assert play(page, [move])["status"] == ("playing" if is_on else "missed")
            assert page.ask("undo")["puzzle"]["status"] == "playing"


def test_any_line_in_time_is_right_and_a_late_one_is_not():
    page = FakePage(Solitaire(TWO_WAYS))
    assert "Either" not in page.state["puzzle"]["text"]
    for line in ["t1-t3", "t1-t2"], ["t4-t5", "t4-t6"]:
        assert play(page, line)["text"] == "Solved in 2 moves. Either pile will do."
        assert page.ask("restart")["puzzle"]["moves"] == "Moves 0 of 2"
    assert play(page, ["t1-t3", "t4-t5", "t1-t2"])["text"] == "Missed: the moves are used up."


def test_undo_stays_inside_it_and_a_new_deal_leaves_it():
    table = Solitaire("freecell", 1)
    table.new_game(deal=2)
    go_on(page := FakePage(table))
    start = table.position
    play(page, start.legal_moves()[:1])
    assert [table.undo(), table.undo()] == [True, False]
    for op in "undo", "previous":
        state = page.ask(op)
        assert (table.position, state["canUndo"], state["hasEarlier"]) == (start, False, False)
    assert page.ask("deal", deal="3")["puzzle"] is None
    assert (table.deal, table.autoplay) == (3, "safe")
    assert (table.undo(), table.deal) == (True, 2)


def test_a_nudge_names_the_card_from_wherever_the_player_is():
    page = FakePage(Solitaire(TWO_WAYS))
    play(page, ["t4-t5"])
    state = page.ask("fairHint")
    assert (page.notice, state["highlights"], state["arrows"]) == (
        "Look at the 4♦.",
        [["t4", 1]],
        [],
    )
    play(page, ["draw"])
    assert page.ask("hint")["puzzle"]["moves"] == "Moves 0 of 2"
    assert page.notice == "Look at the 9♠."


def test_the_solution_is_played_and_earns_nothing():
    puzzle = daily_puzzles("freecell", DAY)[0]
    go_on(page := FakePage(table := Solitaire("freecell")))
    page.ask("solution")
    while page.state["playing"]:
        page.ask("tick", step=page.state["step"])
    assert (table.game.history, page.state["puzzle"]["status"]) == (puzzle.solution, "shown")
    page.ask("restart")
    assert play(page, puzzle.solution)["status"] == "solved"
    assert page.ask("leavePuzzle")["speed"] == 4
    assert go_on(page) and table.position == puzzle.position


@pytest.mark.parametrize("op", ["analyse", "review", "showWin", "watch", "autoplay", "rules"])
def test_what_is_for_games_is_refused(op):
    page = FakePage(Solitaire(TWO_WAYS))
    assert page.ask(op, on=True)["notice"]["text"] == "that is for games: leave the puzzle first"


def test_a_lecture_s_puzzle_is_won_and_counts_nowhere():
    trap = search.PUZZLES["greedy-trap"]
    page = FakePage(table := Solitaire(trap))
    assert page.state["puzzle"]["task"] == "Win from here in five moves."
    assert play(page, ["3S:t1-f"])["status"] == "missed"
    table.restart()
    assert play(page, trap.solution)["status"] == "solved"
    page.save()
    assert (page.state["standing"], Library().games(), Library().statistics()) == (None, [], [])
    limits = {
        name: FakePage(Solitaire(one)).state["puzzle"] for name, one in search.PUZZLES.items()
    }
    assert (limits["gamble"]["moves"], limits["cycle"]["moves"]) == ("Moves 0", "Moves 0 of 4")
    with pytest.raises(SolitaireError, match="a puzzle or a deal number, not both"):
        Solitaire(trap, 3)


def test_a_variant_with_none_says_so():
    assert go_on(page := FakePage(Solitaire("mini-quizzie"))) is None
    assert page.notice == "Mini Quizzie has no daily puzzles: it is too small."


def test_a_cell_s_moves_in_the_waiting_game_are_saved(tmp_path):
    table = Solitaire("freecell", 1, autosave=tmp_path / "game.txt")
    game = table.game
    go_on(page := FakePage(table))
    game.play("6S:t1-c")
    assert page.save()["puzzle"]["moves"].startswith("Moves 0")
    assert Game.load(tmp_path / "game.txt").history == game.history
    table.game = game
    assert page.state["puzzle"] is None
