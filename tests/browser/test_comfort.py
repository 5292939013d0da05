"""The stock browser, finding cards, the timeline, the menu and the looks."""

import pytest
from helpers import arranged, won_game
from playwright.sync_api import expect

from solitaire_widget import Game

QUADRUPLE = "quadruple-interchange"
RUN = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"


def marked(table, name):
    cards = table.root.locator(f".sw-card.{name}")
    return cards.evaluate_all("all => all.map(c => `${c.dataset.card}:${c.dataset.in}`)")


def test_the_stock_browser_draws_to_a_seen_card_in_one_step(plain, show):
    table = show("Solitaire(deal=97)", then="table.play(['draw'] * 5)")
    table.press("Seen cards")
    expect(table.root.locator(".sw-chip")).to_have_count(5)
    table.button("Ace of hearts, playable").click()
    table.settle()
    assert table.faces("w")[-1] == "AH"
    table.press("Undo")
    assert plain.value("table.game.history") == ["draw"] * 5


def test_the_stock_browser_warns_before_spending_a_pass(plain, show):
    table = show("Solitaire('quizzie', deal=7, autoplay='off')", then="table.play(['draw'] * 3)")
    table.press("Seen cards")
    table.root.locator(".sw-chip").nth(1).click()
    expect(table.root).to_contain_text("spends a pass")
    assert plain.value("table.position.pass_number") == 1
    table.press("Spend it")
    assert plain.value("[table.position.pass_number, len(table.position.waste)]") == [2, 2]


def test_pointing_marks_copies_and_neighbours(plain, show):
    table = show(arranged(QUADRUPLE, t1="7H", t2="7H 2C", t3="8H 6H", t4="<7H> 8S"))
    plain.page.mouse.move(*table.grip(table.card("7H", "t1")))
    expect(table.root.locator(".sw-copy")).to_have_count(2)
    assert marked(table, "sw-copy") == ["7H:t1", "7H:t2"]
    assert marked(table, "sw-goes-on") == ["8H:t3"]
    assert marked(table, "sw-takes") == ["6H:t3"]


def test_a_compressed_pile_spreads_around_the_pointer(plain, show):
    table = show(arranged(QUADRUPLE, t1=f"{RUN} {RUN} AH"))
    first, pointed = table.cards("t1").first, table.cards("t1").nth(12)
    top, anchor = first.bounding_box()["y"], pointed.bounding_box()
    plain.page.mouse.move(*table.grip(pointed))
    expect(first).to_have_css("--squeeze", "1")
    table.settle()
    assert first.bounding_box()["y"] < top - 40
    assert pointed.bounding_box() == anchor


def test_finish_wins(show):
    table = show("Solitaire(won('quizzie'))", then="for _ in range(9): table.undo()")
    table.press("Step forward")
    expect(table.button("Finish")).to_be_hidden()
    table = show("Solitaire(won('quadruple-interchange'))", then="for _ in range(20): table.undo()")
    table.button("Finish").click()
    expect(table.root).to_have_attribute("data-status", "won")


@pytest.mark.full
def test_a_replay_plays_pauses_scrubs_and_can_be_taken_over(plain, show):
    line = won_game("quizzie").history
    table = show(
        "Solitaire('quizzie', deal=7, autoplay='off')",
        then="table.replay(won('quizzie').history, speed=1)",
    )
    expect(table.root.get_by_label("Timeline")).not_to_have_value("0")
    table.press("Pause")
    table.root.get_by_label("Timeline").fill("20")
    table.settle()
    table.press("Step back")
    assert plain.value("table.game.history") == line[:19]
    table.root.get_by_label("Replay speed").select_option("64")
    table.button("Replay").click()
    expect(table.root).to_have_attribute("data-status", "won")
    table.root.get_by_label("Timeline").fill("0")
    table.settle()
    table.play("draw")
    assert plain.value("[table.game.history, table.redo()]") == [["draw"], False]


def test_cells_draw_on_the_table(plain, show):
    table = show("Solitaire(deal=97)")
    plain.run("table.annotate(highlight='AS:t3', arrows='t3-f draw')")
    expect(table.root.locator(".sw-arrow")).to_have_count(2)
    assert marked(table, "sw-highlight") == ["AS:t3"]


def test_clock_statistics_and_undoing_a_new_deal(plain, show, clock):
    table = show("Solitaire('quizzie', deal=7)")
    table.play("draw")
    clock.run_for(2000)
    expect(table.root.get_by_role("timer")).not_to_have_text("0:00")
    table.press("New deal")
    table.press("Undo")
    assert plain.value("[table.deal, table.game.history]") == [7, ["AC:t5-f", "draw"]]
    table.choose("Statistics")
    expect(table.root.locator(".sw-statistics tr").last).to_contain_text("Quizzie100%000––")


def test_the_menu_copies_and_pastes_a_record(plain, show):
    table = show("Solitaire('quizzie', deal=7)")
    box = table.root.get_by_role("textbox", name="Game record")
    table.press("Menu")
    table.press("Copy game record")
    expect(box).to_have_value(Game("quizzie", deal=7).to_text())
    table.press("Menu")
    table.press("Paste game record")
    box.fill("variant: <img src=x>\ndeal: 1")
    table.press("Load")
    expect(table.root.get_by_role("dialog")).to_contain_text("no variant '<img src=x>'")
    box.fill("variant: <img src=x>\nrules: decks=1\ndeal: 1")
    table.press("Load")
    table.press("Rules")
    expect(table.root.get_by_role("dialog")).to_contain_text("Rules of <img src=x>")
    expect(table.root.locator("img")).to_have_count(0)


def test_four_colour_deck(show):
    table = show(arranged(QUADRUPLE, t1="2C 2S 2H 2D"))
    colours = "all => new Set(all.map(card => getComputedStyle(card).color)).size"
    assert table.cards("t1").evaluate_all(colours) == 2
    table.press("Menu")
    table.press("Settings")
    table.root.get_by_label("Four-colour deck").check()
    table.settle()
    assert table.cards("t1").evaluate_all(colours) == 4


@pytest.mark.parametrize(("motion", "animates"), [("reduce", False), ("no-preference", True)])
def test_reduced_motion(plain, show, motion, animates):
    plain.page.emulate_media(reduced_motion=motion)
    table = show("Solitaire(deal=97)")
    table.root.evaluate(
        """root => root.addEventListener("click", () => {
            root.dataset.animations = root.getAnimations({subtree: true}).length })"""
    )
    table.click("AS", "t3")
    assert (table.root.get_attribute("data-animations") != "0") == animates
