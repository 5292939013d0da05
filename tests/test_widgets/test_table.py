import random
import time

import ipywidgets
import pytest
import traitlets
from fake_page import FakePage
from helpers import arranged

from solitaire_widget import Game, Position, Solitaire, UnknownVariantError


def test_ways_to_make_a_table():
    game = Game("trigon", deal=3)
    assert Solitaire(game).game is game
    assert Solitaire(game.position).position == game.position
    assert Solitaire().variant == "quadruple-interchange"
    with pytest.raises(UnknownVariantError):
        Solitaire("pyramid")


def test_resent_requests_are_served_once_and_in_order():
    table = Solitaire(deal=97)
    page = FakePage(table, "page")
    requests = [{"n": 1, "op": "stock"}, {"n": 2, "op": "undo"}, {"n": 3, "op": "stock"}]
    for count in 1, 3, 2, 3:
        page.write(requests[:count])
    FakePage(table, "other").ask("stock")
    assert table.game.history == ["draw", "draw"]
    assert table._state["acks"] == {"page": 3, "other": 1}


def test_a_stale_move_is_refused_with_its_reason():
    table = Solitaire("quizzie", deal=7)
    state = FakePage(table, "page").ask("move", move="AC:t5-f")
    assert state["notice"]["text"] == "t5 has no face-up A♣"
    assert state["acks"] == {"page": 1}


@pytest.mark.parametrize("variant", ["quadruple-interchange", "klondike"])
def test_nothing_sent_depends_on_hidden_cards(variant):
    position = Position.deal(variant, 5).apply("draw")
    twin = position.view().sample(random.Random(1))
    assert twin != position
    one, other = Solitaire(position), Solitaire(twin)
    assert FakePage(one, "page").state == FakePage(other, "page").state
    assert not {"game", "position"} & one.get_state().keys()


def test_a_click_sends_a_card_to_its_best_place():
    table = Solitaire(arranged("lady-jane", t1="KS 7H", t2="8S", t3="8H", t4="AD", t5="5C"))
    page = FakePage(table)
    for card, pile in ("7H", "t1"), ("AD", "t4"), ("5C", "t5"):
        page.ask("send", **{"card": card, "from": pile})
    assert table.game.history == ["7H:t1-t3", "AD:t4-f"]
    assert page.notice == "5♣ has nowhere better to go"


def test_observers_fire_for_the_page_and_for_cells():
    table = Solitaire(deal=97)
    start, changes = table.position, []
    table.observe(changes.append, "position")
    FakePage(table).ask("stock")
    table.game.undo()
    drawn = start.apply("draw")
    assert [(c.old, c.new) for c in changes] == [(start, drawn), (drawn, start)]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        table.position = drawn


def test_an_observers_error_shows_on_the_board():
    table = Solitaire(deal=97)
    table.observe(lambda change: 1 / 0, "position")
    state = FakePage(table).ask("stock")
    assert state["notice"]["text"] == "ZeroDivisionError: division by zero"
    assert state["moves"] == 1


def test_links():
    table = Solitaire("quizzie", deal=7)
    number, label = ipywidgets.IntText(), ipywidgets.Label()
    ipywidgets.link((table, "deal"), (number, "value"))
    ipywidgets.dlink((table, "position"), (label, "value"), lambda p: str(len(p.stock)))
    number.value = 12
    assert table.game.deal == 12
    FakePage(table).ask("deal", deal="99")
    assert number.value == 99
    table.play("draw")
    assert label.value == str(len(table.position.stock)) == "46"


def test_a_burst_of_moves_is_published_sparingly_and_ends_right():
    table = Solitaire(deal=97)
    states = [table._state]
    table.observe(lambda change: states.append(change.new), "_state")
    for _ in range(80):
        table.play("draw")
    deadline = time.monotonic() + 20
    while states[-1]["moves"] != 80 and time.monotonic() < deadline:
        time.sleep(0.01)
    assert states[-1]["moves"] == 80
    assert len(states) < 40


def test_fallback_is_a_picture_and_a_text_board():
    table = Solitaire("quizzie", deal=7)
    bundle, _ = table._repr_mimebundle_()
    assert bundle["image/svg+xml"] == table.position.to_svg()
    assert bundle["text/plain"] == repr(table.game)


def test_a_click_on_a_run_that_is_too_long_gives_the_reason_that_a_drag_does():
    others = {f"t{number}": f"{number}C" for number in range(3, 8)}
    start = arranged("freecell", "t8", cells="KC KS KH", t1="9H 8S 7H", t2="TS", t8="QD", **others)
    page = FakePage(Solitaire(start, autoplay="off"))
    dragged = page.ask("move", move="9H:t1-t2")["notice"]["text"]
    assert "only 2 can move" in dragged
    assert page.ask("send", card="9H", **{"from": "t1"})["notice"]["text"] == dragged
    assert page.ask("send", card="8S", **{"from": "t1"})["notice"]["text"].endswith("nowhere to go")
