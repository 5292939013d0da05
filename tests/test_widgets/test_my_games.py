"""The library at the table: coming back, My games, the clock and the statistics."""

import re
import signal
import time
from types import SimpleNamespace

import pytest
from fake_page import FakePage
from helpers import shape

from solitaire_widget import Game, Library, Solitaire, solve
from solitaire_widget._game import record, tracker
from solitaire_widget._library import library as library_module

VARIANT = "mini-interchange"
DEALS = range(1, 50)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(tracker, "time", clock)
    return clock


def new_kernel():
    Library().games()
    library_module._writer_of.cache_clear()


def sit_down(**keywords):
    deal = next(deal for deal in DEALS if solve(Game(VARIANT, deal).position).moves)
    table = Solitaire(VARIANT, deal, **keywords)
    return table, FakePage(table), solve(table.position).moves


def by_hand(page, moves, clock=None):
    for move in moves:
        state = page.ask("move", move=move)
        if clock:
            clock.now += 1
    return state


def totals():
    (row,) = Library().statistics()
    return row["played"], row["won"], row["with_hints"]


def test_resume_restores_lines_notes_clock_and_options(clock):
    table = Solitaire("quizzie", deal=7)
    page = FakePage(table)
    page.ask("option", name="four_colour", on=True)
    by_hand(page, ["draw", "draw", "w-t2"], clock)
    page.ask("undo")
    page.ask("note", node=by_hand(page, ["draw"])["node"], text="hm")
    page.ask("option", name="mark_related", on=False)
    page.ask("autoplay", mode="safe")
    new_kernel()
    resumed = Solitaire.resume("trigon")
    state = FakePage(resumed).state
    assert resumed.game is not table.game
    assert shape(resumed.game) == shape(table.game)
    assert (state["seconds"], state["moves"], state["draws"]) == (3, 4, 3)
    assert (resumed.four_colour, state["options"]["mark_related"]) == (True, False)
    again = Solitaire.resume(four_colour=False)
    assert (again.game, again.four_colour) == (resumed.game, False)
    assert Solitaire().game.history == []


def test_resume_deals_anew_after_a_win():
    _, page, line = sit_down()
    by_hand(page, line)
    page.ask("undo")
    resumed = Solitaire.resume()
    assert (resumed.variant, resumed.game.history) == (VARIANT, [])
    assert Solitaire.resume("trigon", deal=5).deal == 5


def test_a_fresh_table_offers_the_last_unfinished_game():
    FakePage(Solitaire("trigon", deal=1)).ask("stock")
    table = Solitaire()
    page = FakePage(table)
    page.ask("visible", on=True)
    page.ask("open", game=page.wait_for("unfinished")["id"])
    page.wait_for("moves")
    assert (table.deal, table.game.history, page.state["unfinished"]) == (1, ["draw"], None)


def test_my_games_lists_copies_and_deletes():
    Library().add(Game("klondike", 9))
    table = Solitaire("trigon", deal=1)
    page = FakePage(table)
    page.ask("stock")
    table.new_game(deal=2)
    page.ask("games", page=0)
    mine, added = page.wait_for("games")["entries"]
    assert [(e["deal"], e["current"]) for e in (mine, added)] == [("1", False), ("9", False)]
    page.ask("copyGame", game=added["id"])
    assert page.wait_for("record")["text"] == Library().games()[1].open().to_text()
    for entry in mine, added:
        page.ask("deleteGame", game=entry["id"])
    page.wait_for("games", lambda games: not games["entries"])
    assert Library().games() == []
    assert totals() == (1, 0, 0)


def test_the_daily_deal_is_the_date_and_is_reopened_once_begun():
    for draws in 1, 2:
        new_kernel()
        table = Solitaire("trigon", winnable_only=True)
        page = FakePage(table)
        page.ask("daily", date="2026-12-25")
        page.wait_for("deal", lambda deal: deal == "20261225")
        assert page.ask("stock")["draws"] == draws
    assert "a date is written" in page.ask("daily", date="2026-13-01")["notice"]["text"]


def test_statistics_streaks_and_records(clock):
    for wins in True, False, True, True:
        table, page, line = sit_down()
        state = by_hand(page, line if wins else line[:1], clock)
        assert state["win"] == ("own" if wins else None)
    page.ask("undo")
    by_hand(page, line[-1:])
    table.new_game(deal=table.deal)
    by_hand(page, line[:1])
    new_kernel()
    assert Library().statistics() == [
        {
            "variant": VARIANT,
            "title": "Mini Interchange",
            "played": 5,
            "won": 3,
            "with_hints": 0,
            "streak": 2,
            "best_streak": 2,
            "best_time": len(line) - 1,
            "fewest_moves": sum(bool(move.card) for move in line),
            "win_rate": 0.6,
            "mean_time": pytest.approx((3 * len(line) - 3) / 5),
            "total_time": 3 * len(line) - 3,
        }
    ]


def test_without_a_library_the_statistics_cover_the_table():
    table, page, line = sit_down(library=False)
    by_hand(page, line)
    table.new_game()
    page.ask("stock")
    page.ask("statistics", wanted=True)
    (row,) = page.wait_for("statistics")
    assert (row["played"], row["won"]) == (2, 1)


@pytest.mark.parametrize("help", ["hint", "a cell's hint", "a cell's move", "badge"])
def test_wins_with_hints_are_told_apart(help):
    table, page, line = sit_down(show_verdict=help == "badge")
    if help == "hint":
        page.ask("hint")
        page.wait_for("offer")
    elif help == "a cell's hint":
        table.game.hint()
    elif help == "a cell's move":
        table.play(line.pop(0))
    assert by_hand(page, line)["win"] == "helped"
    assert totals() == (1, 1, 1)
    assert Library().statistics()[0]["best_time"] is None


@pytest.mark.parametrize("winner", ["Show me a win", "bot", "cell", "a replayed game"])
def test_wins_by_others_are_not_the_players_even_if_they_make_the_last_move(winner):
    table, page, line = sit_down()
    by_hand(page, line[:1])
    if winner == "cell":
        table.play(line[1:])
        assert (page.state["win"], totals()) == ("other", (1, 0, 0))
        return
    if winner == "bot":
        table.watch(lambda view: line[1:], speed=1000)
    elif winner == "a replayed game":
        other = Game(VARIANT, table.deal)
        other.play(line)
        table.replay(other, speed=1000)
    else:
        page.ask("showWin")
    while table.status != "won":
        page.ask("tick", step=page.state["step"])
    assert page.state["win"] == "other"
    last = table.game.history[-1]
    page.ask("undo")
    if winner != "a replayed game":
        new_kernel()
        page = FakePage(Solitaire(Library().games()[0].open()))
    assert by_hand(page, [last])["win"] == "other"
    assert totals()[1] == 0


def test_resume_finds_a_game_whose_player_went_back_from_a_win_that_was_shown():
    table, page, line = sit_down()
    by_hand(page, line[:2])
    page.ask("showWin")
    while table.status != "won":
        page.ask("tick", step=page.state["step"])
    assert Solitaire.resume().game is not table.game
    page.ask("seek", step=2)
    new_kernel()
    assert Solitaire.resume().game.history == line[:2]


def test_switching_automatic_play_on_is_no_game_played():
    page = FakePage(Solitaire(deal=97))
    assert page.ask("autoplay", mode="all")["moves"]
    assert Library().statistics() == []


@pytest.mark.parametrize("kind", ["a friend's", "with no identity", "a position"])
def test_a_record_that_is_pasted_again_is_the_same_game(kind):
    theirs, friend, line = sit_down(library=False)
    by_hand(friend, line[:2])
    text = theirs.position.to_text() if kind == "a position" else theirs.game.to_text()
    text = re.sub("game-progress.*", "", text) if kind == "with no identity" else text
    for _ in range(3):
        page = FakePage(table := Solitaire())
        page.ask("load", text=text)
        assert table.position == theirs.position
        by_hand(page, line[2:3])
        new_kernel()
    assert (len(Library().games()), totals()) == (1, (1, 0, 0))
    if kind == "a friend's":
        by_hand(friend, line[2:])
        FakePage(table := Solitaire()).ask("load", text=theirs.game.to_text())
        assert (table.status, len(Library().games()), totals()) == ("won", 1, (1, 0, 0))


def test_a_win_that_switching_auto_on_completes_counts():
    _, page, line = sit_down()
    by_hand(page, line[:-1])
    assert page.ask("autoplay", mode="all")["win"] == "own"
    assert totals() == (1, 1, 0)


def test_the_clock(clock):
    _, page, line = sit_down()

    def after(seconds, op="ping", **arguments):
        clock.now += seconds
        return page.ask(op, **arguments)["seconds"]

    assert after(50, "move", move=line[0]) == 0
    assert after(10, "visible", on=False) == 10
    assert after(100, "visible", on=True) == 10
    assert after(5, "restart") == after(60, "undo") == 15
    assert after(0, "restart") == after(9, "move", move=line[0]) == 15
    assert after(1000) == 315
    by_hand(page, line[1:])
    assert after(100) == 315


def test_a_game_that_leaves_an_autosave_file_goes_to_the_library(tmp_path):
    table = Solitaire("trigon", deal=1, autosave=tmp_path / "game.txt")
    table.play("draw")
    FakePage(table).ask("load", text="variant: quizzie\ndeal: 7")
    table.new_game()
    assert [entry.open().history for entry in Library().games()] == [["draw"]]


def test_a_game_resumed_from_its_autosave_file_is_still_one_game(tmp_path):
    for draws in 1, 2, 3:
        table = Solitaire("trigon", deal=1, autosave=tmp_path / "game.txt")
        assert FakePage(table).ask("stock")["draws"] == draws
        table.close()
        new_kernel()
    assert [entry.open().history for entry in Library().games()] == [["draw"] * 3]


def test_copy_and_paste_answer_during_a_replay():
    table = Solitaire(deal=97)
    page = FakePage(table)
    table.replay("draw draw draw")
    page.ask("record", wanted=True)
    assert "deal: 97" in page.ask("tick", step=0)["record"]["text"]
    page.ask("load", text="nonsense")
    assert "no 'variant:' line" in page.ask("tick", step=1)["record"]["error"]


@pytest.mark.full
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_ctrl_c_leaves_neither_page_nor_file_nor_library_stale(tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    path = tmp_path / "game.txt"
    table = Solitaire("trigon", deal=1, autosave=path)
    entry = Library().add(table.game)
    earlier = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        for attempt in range(40):
            with pytest.raises(KeyboardInterrupt):
                # It repeats, since Python drops an interrupt that lands in a finalizer.
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.002 + attempt / 9000, 0.5)
                while True:
                    table.play("draw" if table.position.stock else "redeal")
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            deadline = time.monotonic() + 20
            while (table._state["moves"], path.read_text()) != (
                len(table.game.history),
                table.game.to_text(),
            ):
                assert time.monotonic() < deadline
                time.sleep(0.01)
            assert table._state["saveError"] is None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
    assert shape(Library().games()[0].open()) == shape(entry.open()) == shape(table.game)


def test_running_a_cell_again_keeps_cells_and_mouse_on_one_game(tmp_path):
    for draws in 1, 2:
        game = Game("klondike", 3)
        table = Solitaire(game, autosave=tmp_path / "game.txt")
        with pytest.raises(TypeError, match="no argument 'typo'"):
            Solitaire(autosave=tmp_path / "game.txt", typo=1)
        FakePage(table).ask("stock")
        assert FakePage(table).save()["saveError"] is None
        assert (table.game, game.history) == (game, ["draw"] * draws)


def test_a_game_from_a_position_is_won_but_sets_no_record():
    table, _, line = sit_down()
    assert by_hand(FakePage(Solitaire(table.position)), line)["win"] == "own"
    assert totals() == (1, 1, 0)
    assert Library().statistics()[0]["fewest_moves"] is None


def test_a_game_too_large_for_a_record_is_still_there_after_many_others(monkeypatch):
    monkeypatch.setattr(record, "MAX_MOVES", 1)
    table = Solitaire("trigon", deal=1, library=False)
    table.play("draw draw draw")
    for deal in range(2, 30):
        table.deal = deal
    while table.deal != 1:
        table.undo()
    assert table.game.history == ["draw"] * 3
