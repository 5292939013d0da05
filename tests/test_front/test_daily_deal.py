"""Today's deal can be won."""

from datetime import date

import pytest
from fake_page import FakePage

from solitaire_widget import VARIANTS, Game, Rules, Solitaire, solve
from solitaire_widget._front import daily_deal as module
from solitaire_widget._front.daily_deal import daily_deal, day_of_deal

JANUARY = [date(2027, 1, day) for day in range(1, 32)]


@pytest.mark.parametrize(
    ("variant", "lost"), [("trigon", 28), pytest.param("klondike", 4, marks=pytest.mark.full)]
)
def test_the_date_stays_unless_it_can_t_be_won(variant, lost):
    verdicts = []
    for day in JANUARY:
        digits, (deal, is_won) = int(f"{day:%Y%m%d}"), daily_deal(VARIANTS[variant], day)
        verdicts.append(solve(Game(variant, digits), nodes=3_000_000).verdict)
        assert (deal == digits) == (verdicts[-1] == "winnable") or verdicts[-1] == "unknown"
        for step in solve(game := Game(variant, deal), nodes=10_000_000).steps:
            game.play(step)
        assert (is_won, game.status, day_of_deal(str(deal))) == (True, "won", day)
    assert verdicts.count("lost") >= lost


def dealt(table):
    page = FakePage(table)
    page.ask("daily", date="2027-01-01")
    return page.wait_for("deal", lambda deal: deal.startswith("20270101")), page.notice


def test_a_player_s_automatic_play_doesn_t_change_it():
    deals = {dealt(Solitaire("trigon", 1, autoplay=mode)) for mode in ("off", "safe", "all")}
    assert deals == {(str(daily_deal(VARIANTS["trigon"], JANUARY[0])[0]), None)}
    assert deals != {("20270101", None)}


def test_the_table_says_when_no_win_is_known(monkeypatch):
    monkeypatch.setattr(module, "_NODES_IN_ALL", 20)
    deal, said = dealt(Solitaire(Rules(piles=[26, 26]), 1))
    assert (deal, said.startswith("The solver found no deal for today")) == ("20270101", True)
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert dealt(Solitaire("trigon", 1)) == (
        "20270101",
        "Without Numba, today's deal is not checked for a win.",
    )
