import itertools
import json
import math
import os
import random
import time

import joblib
import pytest
from distributed import Client, LocalCluster
from fake_page import FakePage
from helpers import tiny_of_any_kind, tiny_position
from sizes import size
from tqdm.auto import tqdm

from solitaire_widget import (
    VARIANTS,
    FormatError,
    Game,
    Position,
    Rules,
    Solitaire,
    SolitaireError,
    solve,
)
from solitaire_widget._intervals import paired_difference, wilson
from solitaire_widget.bots import evaluate, greedy, planner, random_bot, survey

MINI = "mini-quizzie"
QUIET = {"progress": False}


def test_endings_are_kept_apart():
    def by_deal(view):
        """Deals 1 to 4 of Trigon differ in their first pile."""
        action = plans[view.tableau[0][0]]
        return action(view)

    actions = [
        lambda view: None,
        lambda view: view.legal_moves()[-1],
        lambda view: 1 / 0,
        lambda view: "redeal",
    ]
    plans = {Position.deal("trigon", n).tableau[0][0]: a for n, a in enumerate(actions, 1)}
    report = evaluate(by_deal, "trigon", range(1, 5), **QUIET)
    assert [(game.ending, game.reason.split(":")[0]) for game in report.games] == [
        ("lost", "resigned"),
        ("cut off", "loop"),
        ("crashed", "ZeroDivisionError"),
        ("crashed", "IllegalMoveError"),
    ]
    assert (report.won, report.lost, report.cut_off, report.crashed) == (0, 1, 1, 2)
    assert "1 / 0" in report.games[2].traceback
    assert "First crash, deal 3" in repr(report)
    assert list(report.to_pandas().deal) == [1, 2, 3, 4]
    limited = evaluate(random_bot, "quizzie", [1], max_moves=5, **QUIET).games[0]
    assert (limited.reason, limited.moves) == ("move limit", 5)


def test_a_report_opens_its_games():
    report = evaluate(greedy, MINI, range(1, 21), **QUIET)
    won = next(game for game in report.games if game.ending == "won")
    assert report.game(won.deal).status == "won"
    state = report.replay(won.deal)._state
    assert (state["playing"], state["step"], state["steps"]) == (True, 0, won.moves)


def test_intervals_match_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    half = 1.959964 * math.sqrt(21 - 10**2 / 102) / 102
    assert paired_difference(15, 5, 100) == pytest.approx((10 / 102 - half, 10 / 102 + half))


def test_bots_compare_deal_by_deal():
    strong = evaluate(planner, MINI, range(1, 61), **QUIET)
    weak = evaluate(lambda view: None, MINI, range(31, 91), **QUIET)
    comparison = strong.compare(weak)
    assert comparison.only_first == [g.deal for g in strong.games[30:] if g.ending == "won"]
    assert 0 < comparison.interval[0] < comparison.difference == len(comparison.only_first) / 30
    with pytest.raises(SolitaireError, match="same variant"):
        strong.compare(evaluate(greedy, "trigon", [1], **QUIET))


def test_ctrl_c_returns_what_has_finished():
    calls = iter(range(3))

    def interrupted(view):
        if next(calls, None) is None:
            raise KeyboardInterrupt

    report = evaluate(interrupted, "trigon", range(1, 9), **QUIET)
    assert (len(report.games), report.complete) == (3, False)


def test_a_dead_worker_loses_nothing_that_had_finished(tmp_path, monkeypatch):
    fatal, four_kept = Position.deal("trigon", 5).view(), tmp_path / "four kept"
    kept = itertools.count(1)

    def dies_on_the_last_deal(view):
        if view == fatal:
            while not four_kept.exists():
                time.sleep(0.01)
            os._exit(1)

    # The progress bar is told of each game that has come back.
    monkeypatch.setattr(tqdm, "update", lambda bar: next(kept) == 4 and four_kept.touch())
    with pytest.warns(UserWarning, match="a worker died"):
        report = evaluate(dies_on_the_last_deal, "trigon", range(1, 6), n_jobs=2, **QUIET)
    assert not report.complete
    assert report.games == evaluate(lambda view: None, "trigon", range(1, 5), **QUIET).games


@pytest.mark.parametrize(
    "bot", [random_bot, greedy, planner, lambda view: random.choice(view.legal_moves())]
)
def test_a_seed_gives_the_same_games_on_any_number_of_workers(bot):
    state = random.getstate()
    one, two = (evaluate(bot, MINI, range(1, 13), n_jobs=n, seed=5, **QUIET) for n in (1, 2))
    assert one == two
    assert one.crashed == 0
    assert random.getstate() == state


def test_the_seed_matters():
    one, other = (evaluate(random_bot, MINI, [1], seed=seed, **QUIET) for seed in (1, 2))
    assert one != other


def test_the_same_call_runs_on_a_dask_cluster():
    def names_its_process(view):
        raise RuntimeError(os.getpid())

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        workers = {f"RuntimeError: {pid}" for pid in client.run(os.getpid).values()}
        with joblib.parallel_config(backend="dask"):
            remote = evaluate(random_bot, MINI, range(1, 9), n_jobs=2, **QUIET)
            where = evaluate(names_its_process, MINI, [1, 2], **QUIET)
    assert remote == evaluate(random_bot, MINI, range(1, 9), **QUIET)
    assert {game.reason for game in where.games} <= workers


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"bot": "greedy"}, "a bot is a function"),
        ({"deals": 100}, "such as range"),
        ({"deals": range(10)}, "a deal number must be"),
        ({"deals": [1, 1]}, "listed twice"),
        ({"deals": []}, "empty"),
        ({"n_jobs": 0}, "n_jobs must be"),
        ({"autoplay": "yes"}, "autoplay must be"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(SolitaireError, match=message):
        evaluate(**{"bot": greedy, "variant": MINI, **QUIET, **arguments})


@pytest.mark.parametrize("variant", ["quadruple-interchange", "quizzie", "klondike"])
def test_changing_hidden_cards_changes_no_decision(variant):
    position, rng = Position.deal(variant, 97), random.Random(1)
    for _ in range(4):
        twin = position.view().sample(rng)
        assert twin != position
        moves = planner(position.view())
        assert planner(twin.view()) == moves
        hints = [Game(p, autoplay="off").hint(peek=False) for p in (position, twin)]
        assert hints[0] == hints[1]
        assert not hints[0].used_hidden_cards
        for move in moves:
            position = position.apply(move)


@pytest.mark.parametrize("bot", [greedy, planner])
def test_bots_play_legally_and_stop_under_any_rules(bot):
    for seed in range(size(40, 150)):
        for make in tiny_position, tiny_of_any_kind:
            report = evaluate(bot, make(seed, 24).rules, [1], **QUIET)
            assert report.won + report.lost == 1, report.games[0]


@pytest.mark.parametrize("mode", ["safe", "all"])
def test_the_planner_plays_legally_and_stops_under_automatic_play(mode):
    for seed in range(size(10, 40)):
        rules = tiny_position(seed, 24).rules
        report = evaluate(planner, rules, [1], autoplay=mode, **QUIET)
        assert report.won + report.lost == 1, report.games[0]
        followed_fair_hints(Game(rules, 1, autoplay=mode))


def followed_fair_hints(game):
    while game.status == "playing" and (hint := game.hint(peek=False)):
        game.play(hint.moves)
        assert len(game.history) < 2000
    return game.status


@pytest.mark.full
@pytest.mark.parametrize("deal", [10, 13, 20])
def test_fair_hints_allow_for_automatic_play(deal):
    """Planning as if it were off loses each of these to an automatic move."""
    assert followed_fair_hints(Game("quizzie", deal)) == "won"


def watched(table):
    page, deadline = FakePage(table), time.monotonic() + 90
    while (state := page.state)["playing"]:
        assert time.monotonic() < deadline
        page.ask("tick", step=state["step"])
        time.sleep(0.001)
    return page.notice


def test_the_table_plays_a_bot_until_it_wins_resigns_or_fails():
    won = next(g for g in evaluate(greedy, MINI, **QUIET).games if g.ending == "won")
    table = Solitaire(MINI, won.deal, autoplay="off")
    for bot, notice in (lambda view: None, "resigns"), (lambda view: 1 / 0, "ZeroDivisionError"):
        table.watch(bot)
        assert notice in watched(table)
    table.watch(greedy)
    table.play("draw")
    assert not FakePage(table).state["playing"]
    table.restart()
    table.watch(greedy)
    watched(table)
    assert table.status == "won"


@pytest.mark.parametrize("driver", ["evaluate", "watch"])
def test_automatic_play_interrupts_a_list_of_moves(driver):
    def draws_through(view):
        asked.append(view)
        return ["draw"] * -(-len(view.stock) // 3)

    asked, by_hand = [], Game("quizzie", 2)
    expected = [by_hand.position.view()]
    while by_hand.position.stock:
        home = by_hand.position.cards_home
        by_hand.play("draw")
        if by_hand.position.cards_home > home or not by_hand.position.stock:
            expected.append(by_hand.position.view())
    if driver == "evaluate":
        game = evaluate(draws_through, "quizzie", [2], autoplay="all", **QUIET).game(2)
    else:
        table = Solitaire("quizzie", 2)
        table.watch(draws_through)
        watched(table)
        game = table.game
    assert len(expected) > 2
    assert (asked, game.history) == (expected, by_hand.history)


def test_a_watched_planner_plans_for_the_table_s_mode():
    table = Solitaire("quizzie", 10)
    table.watch(planner, speed=1000)
    watched(table)
    assert table.status == "won"


def test_a_survey_counts_the_unknown_both_ways():
    result = survey("klondike", range(1, 41), nodes=3000, **QUIET)
    assert min(result.won, result.lost, result.unknown) > 0
    assert result.bounds == pytest.approx((result.won / 40, (result.won + result.unknown) / 40))
    assert result.interval == (wilson(result.won, 40)[0], wilson(40 - result.lost, 40)[1])


def test_a_survey_resumes_from_its_file(tmp_path):
    path, options = tmp_path / "survey.txt", {"nodes": 10_000, **QUIET}
    survey("trigon", range(1, 6), path=path, **options)
    path.write_text(path.read_text().replace("2 lost", "2 unknown") + "6 win")
    resumed = survey("trigon", range(1, 11), path=path, n_jobs=2, **options)
    assert resumed.verdicts == survey("trigon", range(1, 11), **options).verdicts | {2: "unknown"}
    before = path.read_text()
    assert len(before.splitlines()) == 11
    with pytest.raises(FormatError, match="left as it is"):
        survey("klondike", [1], path=path, **options)
    assert path.read_text() == before


def test_a_survey_keeps_its_nodes_and_its_automatic_play(tmp_path):
    path, options = tmp_path / "survey.txt", {"nodes": 10**6, "autoplay": "all", **QUIET}
    found = survey("mini-quizzie", range(250, 260), path=path, **options)
    for deal, verdict in found.verdicts.items():
        alone = solve(Position.deal("mini-quizzie", deal), nodes=10**6, autoplay="all")
        assert (verdict, found.nodes[deal]) == (alone.verdict, alone.nodes)
    assert survey("mini-quizzie", range(250, 260), path=path, **options).nodes == found.nodes
    with pytest.raises(FormatError, match="automatic play"):
        survey("mini-quizzie", [1], nodes=10**6, path=path, **QUIET)


def test_surveys_compare_on_the_deals_that_both_decided():
    four, two = (
        survey(VARIANTS["freecell"].replace(cells=cells), deals, nodes=10**8, **QUIET)
        for cells, deals in [(4, range(1, 31)), (2, range(1, 11))]
    )
    both = four.compare(two)
    assert (both.deals, both.only_first, both.only_second) == (10, [1, 6], [])
    assert both.names == ("freecell (cells=4)", "freecell (cells=2)")


SURVEYED = Rules("small", ranks=3, piles=[1, 2])
HEADER = {"nodes": 50, "seconds": None, "survey": 1}
HEADER["game"] = ["variant: small", "rules: piles=1,2 ranks=3"]


def test_a_survey_s_header_is_compared_by_meaning(tmp_path):
    """This header lacks most fields of Rules, as any header will lack a field added later."""
    path = tmp_path / "survey.txt"
    path.write_text(json.dumps(HEADER, separators=(" ,", " :  ")) + "\n1 unknown\n")
    assert survey(SURVEYED, [1], nodes=50, path=path, **QUIET).verdicts == {1: "unknown"}


@pytest.mark.parametrize(
    "header",
    [
        *(
            json.dumps(HEADER | change)
            for change in [
                {"nodes": 51},
                {"seconds": 1},
                {"survey": 2},
                {"autoplay": "all"},
                {"game": ["variant: small", "rules: piles=1,2 ranks=3 empty=king"]},
                {"game": ["variant: small", "rules: piles=1,2 ranks=3 jokers=2"]},
                {"game": [7]},
                {"game": None},
            ]
        ),
        *["", "{}", "[]", "null", "my notes", pytest.param("[" * 100_000, id="deep")],
    ],
)
def test_a_survey_leaves_alone_a_file_with_another_header(header, tmp_path):
    path, text = tmp_path / "survey.txt", f"{header}\n1 unknown\n2 win"
    path.write_text(text)
    with pytest.raises(FormatError, match="left as it is"):
        survey(SURVEYED, [1], nodes=50, path=path, **QUIET)
    assert path.read_text() == text
