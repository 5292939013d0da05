"""One game stays one game, and its help, clock and result go wherever its moves go."""

import copy
import json
import os
import pickle
import shutil
import time

import pytest
from fake_page import FakePage
from helpers import FIXTURES, notes_by_line, shape
from kernels import Kernel
from public_facts import library_facts, tree_facts

from solitaire_widget import VARIANTS, FormatError, Game, Library, Solitaire, SolitaireError, search

MINI = "mini-interchange"
DEAL, LINE = next(
    (deal, moves)
    for deal in range(1, 50)
    if (moves := search.breadth_first(Game(MINI, deal).position).moves)
)
RELEASED = FIXTURES / "released-2"


@pytest.fixture
def other():
    kernel = Kernel()
    yield kernel
    kernel.close()


def by_hand(page, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        page.ask("move", move=str(move))
    return page


def played(moves, variant=MINI, deal=DEAL, **keywords):
    table = Solitaire(variant, deal, **keywords)
    return table, by_hand(FakePage(table), moves)


def totals():
    return [(row["played"], row["won"], row["with_hints"]) for row in Library().statistics()]


def my_games(page):
    page.ask("games", page=-1)
    page.ask("games", page=0)
    return page.wait_for("games")["entries"]


def record_of(page):
    return page.ask("record", wanted=True)["record"]["text"]


def until_finish_is_offered(page):
    for move in LINE:
        if page.ask("move", move=str(move))["canFinish"]:
            return page
    raise AssertionError


@pytest.mark.parametrize("way_back", ["My games", "undo", "paste"])
def test_a_game_that_was_played_on_elsewhere_comes_back_whole(way_back, other):
    table, page = played("draw", "klondike", 9)
    record = record_of(page)
    page.ask("new")
    page.save()
    other("sit(Solitaire.resume())")
    other.ask("note", node=other.ask("stock")["node"], text="from there")
    other.save()
    key = my_games(page)[0]["id"]
    page.ask({"My games": "open", "paste": "load"}.get(way_back, way_back), game=key, text=record)
    page.save()
    assert notes_by_line(table.game) == {(): "", ("draw",): "", ("draw", "draw"): "from there"}
    assert len(table.game.history) == (1 if way_back == "paste" else 2)
    assert len(Library().games()) == 1


def test_an_idle_table_that_saves_its_clock_does_not_take_the_game_back(other):
    table, page = played("draw", "klondike", 9)
    page.save()
    other("sit(Solitaire.resume())")
    other.ask("stock")
    other.save()
    page.ask("visible", on=False)
    page.save()
    other.restart()
    assert other("Solitaire.resume().game.history") == table.game.history == ["draw", "draw"]


def test_a_kernel_has_one_live_copy(tmp_path):
    table, page = played("draw", "klondike", 9, autosave=tmp_path / "game.txt")
    game = table.game
    page.ask("load", text=record_of(page))
    again = Solitaire(autosave=tmp_path / "game.txt")
    assert (
        game is table.game is again.game is Solitaire.resume().game is Library().games()[0].open()
    )


def test_a_cell_that_makes_its_game_again_takes_every_table_along(tmp_path):
    tables = []
    for _ in range(2):
        tables.append(Solitaire(game := Game("klondike", 9), autosave=tmp_path / "game.txt"))
        FakePage(tables[-1]).ask("stock")
    assert [table.game for table in tables] == [game, game] == [Library().games()[0].open()] * 2
    assert (game.history, totals()) == (["draw", "draw"], [(1, 0, 0)])


@pytest.mark.parametrize("duplicate", [copy.copy, lambda game: Game.from_text(game.to_text())])
def test_a_copy_of_a_live_game_is_another_game(duplicate):
    table, _ = played(LINE)
    twin = duplicate(table.game)
    assert twin.to_text() == table.game.to_text() == pickle.loads(pickle.dumps(twin)).to_text()
    page = FakePage(Solitaire(twin))
    page.ask("undo")
    assert table.status == "won"
    by_hand(page, LINE[-1:])
    assert totals() == [(2, 2, 1)]


def test_a_saved_game_is_the_same_game_in_the_next_kernel(other, tmp_path):
    table, page = played(LINE[:3])
    page.save()
    table.game.save(path := tmp_path / "saved.txt")
    other("sit(Solitaire(Game.load(path)))", path=path)
    for move in LINE[3:]:
        other.ask("move", move=str(move))
    other.save()
    assert totals() == [(1, 1, 0)]


def test_a_record_whose_deal_was_edited_is_another_game():
    table, page = played("draw", "klondike", 9)
    page.ask("load", text=record_of(page).replace("deal: 9", "deal: 10"))
    assert [entry.deal for entry in Library().games()] == [10, 9] == [table.deal, 9]


def test_two_kernels_that_move_at_once_come_to_rest(other):
    table, page = played("draw", "quadruple-interchange", 97)
    page.save()
    other("sit(Solitaire.resume())")
    other.ask("stock")
    by_hand(page, "t3-f")
    for _ in range(3):
        other.save(), page.save()
        other.ask("visible", on=True), page.ask("visible", on=True)
    other.save(), page.save()
    settled = Library().path.read_bytes()
    other.ask("visible", on=True), page.ask("visible", on=True)
    other.save(), page.save()
    assert Library().path.read_bytes() == settled
    assert not (table._controller.library.is_owed or other("table._controller.library.is_owed"))
    assert len(notes_by_line(table.game)) == 4


@pytest.mark.parametrize("via", ["library", "one autosave file"])
def test_corrections_and_deletions_cross_between_kernels(via, other, tmp_path):
    keywords = {} if via == "library" else {"autosave": tmp_path / "game.txt", "library": False}
    table, page = played("draw t3-f", "quadruple-interchange", 97, **keywords)
    game = table.game
    game.root.note, game.node.parent.note, game.node.note = "typo", "delete me", "doomed line"
    game.undo()
    page.ask("stock")
    page.save()
    other("sit(Solitaire.resume() if not keywords else Solitaire(**keywords))", keywords=keywords)
    other("setattr(table.game.root, 'note', 'type')")
    other("setattr(table.game.node.parent, 'note', '')")
    other("setattr(table.game.node, 'note', 'same')")
    other("table.game.remove(table.game.node.parent.children[0])")
    other.save()
    page.ask("note", node=page.ask("stock")["node"], text="same")
    assert page.save()["saveError"] is None
    assert list(notes_by_line(game).values()) == ["type", "", "same", "same"]


def test_a_line_is_not_deleted_under_a_move_that_was_made_on_it(other):
    table, page = played("draw draw", "klondike", 9)
    page.save()
    other("sit(Solitaire.resume())")
    other("table.game.remove(table.game.root.children[0])")
    other.save()
    page.ask("stock")
    page.save()
    assert table.game.history == ["draw"] * 3


def test_help_and_time_outlast_restarts(other, tmp_path):
    def restart():
        other.save()
        other.restart()
        other("sit(Solitaire(v, d, autosave=path))", v=MINI, d=DEAL, path=tmp_path / "game.txt")

    other("sit(Solitaire(library=False))")
    restart()
    for move in LINE[:3]:
        other.think(10)
        other.ask("move", move=str(move))
    restart()
    other.ask("undo")
    restart()
    other("table.game.hint() and None")
    restart()
    for move in LINE[2:]:
        other.ask("move", move=str(move))
    other.save()
    assert (totals(), Library().statistics()[0]["total_time"]) == ([(1, 1, 1)], 20)


def test_a_glance_at_the_badge_is_help():
    _, page = played(LINE[:1])
    for on in True, False:
        page.ask("option", name="show_verdict", on=on)
    assert by_hand(page, LINE[1:]).state["win"] == "helped"


@pytest.mark.parametrize("with_progress", [True, False])
def test_a_win_that_was_shown_and_pasted_is_no_win_without_hints(with_progress):
    shown = Solitaire(MINI, DEAL, library=False)
    shown.replay(LINE)
    page = FakePage(Solitaire())
    page.ask("load", text=record_of(FakePage(shown)) if with_progress else shown.game.to_text())
    page.ask("seek", step=len(LINE) - 1)
    by_hand(page, LINE[-1:])
    assert totals() == [(1, 0, 0) if with_progress else (1, 1, 1)]


def test_a_friends_win_is_listed_but_not_counted(other):
    page = FakePage(Solitaire())
    page.ask("load", text=record_of(played(LINE, library=False)[1]))
    page.save()
    assert (other("len(Library().games())"), totals()) == (1, [])


def test_house_rules_have_their_own_statistics_and_daily_game():
    for draws in 1, 2, 1:
        rules = VARIANTS["klondike"].replace(draws=[draws], from_foundation=False)
        page = FakePage(table := Solitaire(rules))
        page.ask("daily", date="2026-12-25")
        page.wait_for("deal", lambda deal: deal.startswith("20261225"))
        page.ask("stock")
        assert table.game.rules == rules
    assert table.game.history == ["draw", "draw"]
    assert [(row["title"], row["played"]) for row in Library().statistics()] == [
        ("Klondike (changed): draws 1", 1),
        ("Klondike (changed): draws 2", 1),
    ]


def test_a_won_deal_that_is_played_again_is_resumed_and_still_won():
    played("draw", "klondike", None)
    table, page = played(LINE)
    page.ask("seek", step=3)
    assert (my_games(page)[0]["won"], Solitaire.resume().variant) == (True, "klondike")
    page.ask("restart")
    by_hand(page, LINE[:1])
    assert (Solitaire.resume().game, Library().games()[0].status) == (table.game, "won")


def test_a_game_that_was_shown_to_its_end_is_finished():
    table, page = played(LINE[:1])
    table.replay(LINE[1:], speed=1000)
    page.ask("tick", step=1)
    assert (table.status, totals()) == ("won", [(1, 0, 0)])
    assert Solitaire.resume().game is not table.game


def test_a_few_draws_in_a_lesson_displace_no_game():
    real, _ = played("draw t3-f", "quadruple-interchange", 97)
    lesson, page = played("draw draw", "quizzie", 7)
    assert Solitaire.resume().game is real.game
    by_hand(page, "w-t2")
    assert Solitaire.resume().game is lesson.game


def test_the_order_of_games_survives_a_clock_that_goes_back(monkeypatch):
    played("draw", "klondike", None)
    Library().games()
    earlier = time.time() - 3600
    monkeypatch.setattr(time, "time", lambda: earlier)
    table, _ = played("draw", "trigon", None)
    assert Solitaire.resume().game is table.game is Library().games()[0].open()


def test_my_games_has_no_deal_that_was_only_passed_through():
    table, page = played("draw", "klondike", 9)
    for name in "trigon", "quizzie", "interchange":
        page.ask("variant", name=name)
    table.play("draw")
    listed = [(entry["title"], entry["kept"]) for entry in my_games(page)]
    assert listed == [("Interchange", False), ("Klondike", True)]


@pytest.mark.parametrize("then", ["new", "restart", "undo", "finish"])
def test_a_game_left_with_finish_on_offer_is_won(then):
    _, page = played([])
    until_finish_is_offered(page).ask(then)
    assert totals() == [(1, 1, 0)]
    assert Library().statistics()[0]["fewest_moves"] >= VARIANTS[MINI].cards


def test_finish_on_offer_is_still_resumed():
    table, page = played([])
    until_finish_is_offered(page)
    assert Solitaire.resume().game is table.game


def test_a_reset_keeps_the_games_and_counts_only_later_play():
    library, (_, won), (_, begun) = Library(), played(LINE), played(LINE[:2])
    played("draw", "klondike", 9)
    with pytest.raises(SolitaireError, match="no variant 'klondik'"):
        library.reset_statistics("klondik")
    library.reset_statistics("Klondike")
    assert totals() == [(2, 1, 0)]
    won.ask("resetStatistics")
    won.ask("undo")
    by_hand(won, LINE[-1:])
    assert (totals(), len(library.games())) == ([], 3)
    by_hand(begun, LINE[2:])
    assert totals() == [(1, 1, 0)]


def test_promotion_reorders_every_fork_on_the_way_and_reaches_other_kernels(other):
    table, page = played("draw draw", "quadruple-interchange", 97)
    game = table.game
    for moves in "t3-f draw", "t3-f t9-f":
        game.restart()
        game.play(moves)
    page.save()
    other("sit(Solitaire.resume())")
    game.undo()
    page.ask("lines", page=0)
    page.ask("promote", node=page.state["lines"]["here"][1]["node"])
    assert [line["main"] for line in page.save()["lines"]["here"]] == [True, False]
    other.ask("stock")
    other.save()
    for text in game.to_text(), other("table.game.to_text()"):
        first = Game.from_text(text).root.children[0]
        assert (first.moves, first.children[0].moves) == (["AS:t3-f"], ["AD:t9-f"])


def test_format_3_as_first_released():
    text = (FIXTURES / "format-3.txt").read_text()
    game = Game.from_text(text)
    progress = game._state.progress
    assert (progress.helped, progress.seconds, progress.win) == (True, 75.5, (20, 70.25, False))
    assert game.to_text() == text
    with pytest.raises(FormatError, match="line 5: 'hleped' is no part"):
        Game.from_text(text.replace("helped", "hleped"))


@pytest.mark.parametrize("is_written", [False, True])
def test_the_last_releases_library_migrates_whole(is_written, tmp_path):
    expected = json.loads((RELEASED / "expected.json").read_text())["library"]
    library = Library(shutil.copy(RELEASED / "library.sqlite", tmp_path))
    if is_written:
        library.remove(library.add(Game()))
    found = library_facts(library)
    assert found["games"] == expected["games"]
    mini, one_draw, two_draws, quizzie = found["statistics"]
    assert mini.items() >= expected["statistics"][0].items()
    assert quizzie.items() >= expected["statistics"][2].items()
    assert (one_draw["played"], two_draws["title"]) == (1, "Trigon (changed): draws 2")
    assert (library.path.read_bytes() != (RELEASED / "library.sqlite").read_bytes()) == is_written
    shown = library.games()[1].open()
    assert shown.to_text().count("~") == len(notes_by_line(shown)) - 2
    assert Solitaire.resume(library=library).four_colour


def test_the_last_releases_autosave_file_and_pickle_open_whole(tmp_path):
    expected = json.loads((RELEASED / "expected.json").read_text())["study"]
    game, node = pickle.loads((RELEASED / "game.pickle").read_bytes())
    assert (tree_facts(game), node) == (expected, game.root.children[0])
    library = Library(shutil.copy(RELEASED / "library.sqlite", tmp_path))
    table = Solitaire(autosave=shutil.copy(RELEASED / "autosave.txt", tmp_path), library=library)
    assert (shape(table.game), table.game) == (shape(game), library.games()[0].open())
    page = FakePage(table)
    assert page.state["seconds"] == 4
    page.ask("stock")
    assert library.statistics()[-1]["played"] == 1
    page.save()  # or the background may be half way through
    assert sorted(os.listdir(tmp_path)) == ["autosave.txt", "library.sqlite"]
