"""Mistakes that become puzzles, and progress over time."""

import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from types import SimpleNamespace

import pandas as pd
import pytest
from fake_page import FakePage
from helpers import FIXTURES

from solitaire_widget import Game, Library, Puzzle, Solitaire, SolitaireError, search, solve
from solitaire_widget._library import library as library_module
from solitaire_widget._library import practice, writer
from solitaire_widget._widgets.table import puzzles

TRAP, HORIZON, GAMBLE = (search.PUZZLES[n].position for n in ("greedy-trap", "horizon", "gamble"))
BLUNDER = "3S:t1-f"
MINUTE, DAY = 60, 24 * 3600


@pytest.fixture
def clock(monkeypatch):
    now = datetime.now(UTC).replace(hour=12).timestamp()
    clock = SimpleNamespace(now=now, time=lambda: clock.now)
    for module in practice, writer, puzzles:
        monkeypatch.setattr(module, "time", clock)
    return clock


def new_kernel():
    Library().games()
    library_module._writer_of.cache_clear()


def lost(start=TRAP, move=BLUNDER):
    (page := FakePage(table := Solitaire(start, autoplay="off"))).ask("move", move=move)
    return table, page


def answer(puzzle, moves):
    page = FakePage(Solitaire(puzzle))
    for move in moves:
        page.ask("move", move=move)
    return page.wait_for("puzzle", lambda shown: shown["status"] != "checking")["status"]


def due():
    """What the menu's Puzzles offers in a variant that has no daily ones."""
    page, offered = FakePage(table := Solitaire("mini-quizzie")), []
    while True:
        page.ask("puzzles", date="2027-01-05")
        page.wait_for("thinking", lambda thinking: not thinking)
        if not page.state["puzzle"]:
            return offered
        offered.append(table.position)


@pytest.mark.parametrize("how", ["at the table", "in a cell", "before it was added"])
def test_a_mistake_becomes_a_puzzle_once_and_outlasts_the_kernel(how):
    table, page = lost()
    if how == "at the table":
        page.ask("review", on=True)
        page.wait_for("review", lambda review: review["progress"] == 1)
    elif how == "in a cell":
        for _ in range(2):
            table.game.review(progress=False)
    else:
        (game := Game(TRAP)).play(BLUNDER)
        game.review(progress=False)
        Library().add(game)
    new_kernel()
    (puzzle,) = Library().puzzles()
    assert (type(puzzle), puzzle.position, puzzle.goal) == (Puzzle, TRAP, "win")
    assert solve(TRAP.apply(puzzle.solution))
    assert (BLUNDER in puzzle.notes, "Better" in puzzle.notes) == (True, False)
    for move in TRAP.legal_moves():
        assert answer(puzzle, [move]) == ("solved" if solve(TRAP.apply(move)) else "missed")


@pytest.mark.full
@pytest.mark.parametrize(
    "record", sorted((FIXTURES / "lost").glob("*.txt"))[:4], ids=lambda p: p.stem
)
def test_a_real_game_s_puzzles_take_the_review_s_answers(record):
    Library().add(game := Game.load(record))
    mistakes = [one for one in game.review(samples=12, progress=False).mistakes if one.better]
    new_kernel()
    found = {puzzle.position: puzzle for puzzle in Library().puzzles()}
    assert set(found) == {mistake.node.parent.position for mistake in mistakes}
    for mistake in mistakes:
        table = Solitaire(found[mistake.node.parent.position])
        for moves, status in (mistake.moves, "missed"), (mistake.better, "solved"):
            (page := FakePage(table)).ask("restart")
            table.play(moves)
            assert page.wait_for("puzzle", lambda p: p["status"] != "checking")["status"] == status


def test_a_missed_one_comes_back_sooner_and_a_solved_one_later(clock):
    for start in TRAP, HORIZON:
        lost(start)[0].game.review(progress=False)
        clock.now += 1
    trap, horizon = Library().puzzles()
    assert due() == [TRAP, HORIZON]
    assert (answer(trap, trap.solution), answer(horizon, [BLUNDER])) == ("solved", "missed")
    assert (Library().puzzles(), due()) == ([horizon, trap], [])
    clock.now += 11 * MINUTE
    assert due() == [HORIZON]
    clock.now += 3 * DAY
    assert due() == [HORIZON, TRAP]
    answer(trap, trap.solution)
    clock.now += 8 * DAY
    assert due() == [HORIZON]
    clock.now += 2 * DAY
    assert due() == [HORIZON, TRAP]


def test_own_mistakes_follow_the_day_s_five():
    lost()[0].game.review(progress=False)
    page, said = FakePage(table := Solitaire("freecell")), []
    for _ in range(6):
        page.ask("puzzles", date="2027-01-05")
        page.wait_for("thinking", lambda thinking: not thinking)
        said.append(page.notice)
    assert said == ["Puzzle 1 of 5. After these: 1 mistake of your own.", *[None] * 5]
    assert table.position == TRAP


def test_solving_it_after_a_nudge_does_not_put_it_off(clock):
    lost()[0].game.review(progress=False)
    page = FakePage(table := Solitaire(puzzle := Library().puzzles()[0]))
    page.ask("fairHint")
    table.play(puzzle.solution)
    page.wait_for("puzzle", lambda shown: shown["status"] == "solved")
    clock.now += 11 * MINUTE
    assert due() == [TRAP]


def test_a_replay_s_mistakes_are_not_the_player_s_and_a_deleted_game_s_go():
    Library().add((table := Solitaire(HORIZON)).game)
    table.replay(BLUNDER)
    assert table.game.review(progress=False).mistakes
    assert Library().puzzles() == []
    lost()[0].game.review(progress=False)
    assert len(Library().puzzles()) == 1
    Library().remove(Library().games()[0])
    assert Library().puzzles() == []


@pytest.mark.parametrize("json", ["{", "[]", '{"game": 1}'])
def test_a_damaged_shelf_is_named(json):
    lost()[0].game.review(progress=False)
    new_kernel()
    with closing(sqlite3.connect(Library().path)) as connection, connection:
        connection.execute("UPDATE shelves SET json = ?", [json])
    for read in Library().puzzles, Library().to_pandas:
        with pytest.raises(SolitaireError, match="the library is damaged"):
            read()


def win(deal, variant="mini-interchange"):
    page = FakePage(table := Solitaire(variant, deal))
    for move in solve(table.position).moves:
        page.ask("move", move=move)
    assert page.save()["win"] == "own"
    return table


def over_time(start, zone=0):
    (page := FakePage(Solitaire(start))).ask("statistics", wanted=True, zone=zone)
    return page.wait_for("overTime")


def test_the_chart_has_a_point_a_day_for_the_rules_on_the_table(clock):
    clock.now -= 2 * DAY
    lost()[0].game.review(progress=False)
    lost()[1].save()
    lost(GAMBLE, "2S:t1-f")[1].save()
    clock.now += DAY
    page = FakePage(Solitaire(TRAP))
    for move in search.PUZZLES["greedy-trap"].solution:
        page.ask("move", move=move)
    page.save()
    clock.now += DAY
    Library().games()[-1].open().undo()  # looking at an old game doesn't move it
    assert [point[1:] for point in over_time(TRAP)["points"]] == [[2, 0, 1.0], [1, 1, None]]
    for _ in range(16):
        clock.now -= 3 * DAY
        lost()[1].save()
    weekly = over_time(TRAP)
    assert weekly["title"].endswith("by week")
    (row,) = (row for row in Library().statistics() if row["variant"] == "greedy-trap")
    totals = [sum(point[column] for point in weekly["points"]) for column in (1, 2)]
    assert totals == [row["played"], row["won"]] == [19, 1]
    Library().reset_statistics()
    assert over_time(TRAP)["points"] == []


def winnable_daily(day):
    numbers = (int(f"{day:%Y%m%d}{step:03}") for step in range(1, 99))
    return next(n for n in numbers if solve(Game("mini-interchange", n).position))


def test_the_calendar_and_the_streak(clock):
    today = datetime.fromtimestamp(noon := clock.now, UTC).date()
    lost()[0].game.review(progress=False)
    (puzzle,) = Library().puzzles()
    for back, what in (5, "deal"), (3, "miss"), (2, "puzzle"), (1, "deal"), (1, "puzzle"):
        clock.now = noon - back * DAY
        if what == "deal":
            win(winnable_daily(today - timedelta(back)))
        else:
            answer(puzzle, puzzle.solution if what == "puzzle" else [BLUNDER])
    win(winnable_daily(today - timedelta(4)))  # too late to count
    shown = over_time(TRAP)
    assert [day for day, *_ in shown["days"][-2:]] == [(today - timedelta(1)).day, today.day]
    assert (today - timedelta(len(shown["days"]) - 1)).weekday() == 0
    done = [[True, 0], [False, 0], [False, 0], [False, 1], [True, 1], [False, 0]]
    assert ([marks for _, *marks in shown["days"][-6:]], shown["streak"]) == (done, 2)
    east = {day: solved for day, _, solved in over_time(TRAP, zone=13 * 60)["days"][-7:]}
    assert [east[(today - timedelta(back)).day] for back in (2, 1, 0)] == [0, 1, 1]


def test_the_library_as_a_table(clock):
    assert list(Library().to_pandas().columns[:3]) == ["variant", "deal", "status"]
    won = win(winnable_daily(date(2027, 1, 5)))
    slips = won.game.review(progress=False).mistakes
    clock.now += 90
    review = lost()[0].game.review(progress=False)
    frame = Library().to_pandas()
    columns = ["variant", "status", "helped", "cards_home", "moves", "mistakes", "chance_lost"]
    moves = sum(bool(move.card) for move in won.game.history)
    assert frame[columns].values.tolist() == [
        ["greedy-trap", "stuck", True, 3, 1, 1, review.mistakes[0].loss],
        ["mini-interchange", "won", False, 20, moves, len(slips), sum(s.loss for s in slips)],
    ]
    assert frame.deal.tolist() == [pd.NA, won.deal]
    assert frame.played_at.tolist() == [entry.played_at for entry in Library().games()]
    assert (frame.started_at[0] - frame.started_at[1]).total_seconds() == 90
    Library().add(Game("klondike", 10**20 - 1))
    newest = Library().to_pandas().iloc[0]
    assert (newest.deal, pd.isna(newest.mistakes), pd.isna(newest.reviewed_at)) == (
        10**20 - 1,
        True,
        True,
    )


def test_a_review_as_a_table():
    review = lost()[0].game.review(progress=False)
    frame, (mistake,) = review.to_pandas(), review.mistakes
    assert frame[["step", "moves", "win_chance"]].values.tolist() == [[0, "", 1], [1, BLUNDER, 0]]
    assert frame.kind.isna().tolist() == [True, False]
    found = frame[["kind", "loss", "better", "text"]].values.tolist()[1]
    assert found == ["mistake", 1, str(mistake.better), mistake.text]


def test_looking_through_a_released_game_leaves_it_on_its_day(tmp_path, clock):
    library = Library(shutil.copy(FIXTURES / "released-3" / "library.sqlite", tmp_path))
    entry = next(entry for entry in library.games() if entry.moves)
    clock.now = entry.played_at.timestamp() + 9 * DAY
    assert entry.open().undo()
    looked_at = library.to_pandas().iloc[0]
    assert looked_at.played_at.timestamp() == pytest.approx(clock.now, abs=0.01)
    assert looked_at.started_at.timestamp() == pytest.approx(entry.played_at.timestamp(), abs=0.01)


def tables_of(path):
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: set(connection.execute(f"SELECT * FROM {name}")) for (name,) in names}


def test_a_released_library_is_read_as_it_is_and_then_upgraded_whole(tmp_path):
    released = FIXTURES / "released-3" / "library.sqlite"
    library, old = Library(shutil.copy(released, tmp_path)), tables_of(released)
    frame = library.to_pandas()
    assert (len(frame), library.puzzles()) == (len(old["records"]), [])
    assert frame.started_at.isna().all()
    assert library.path.read_bytes() == released.read_bytes()
    library.add(Game("klondike", 1))
    new = tables_of(library.path)
    assert {(*row, 0.0) for row in old["games"]} < new["games"]
    assert old["records"] < new["records"]
    assert {("options", *row) for row in old["options"]} == new["shelves"] != set()
