"""A win's moment."""

import pytest
from playwright.sync_api import expect

from solitaire_widget import search

TRAP = search.PUZZLES["greedy-trap"]


def win(plain, show, **options):
    table = show(TRAP.position, **options)
    for move in TRAP.solution[:-1]:
        table.play(move)
    plain.set_animation_speed(0)
    table.play(TRAP.solution[-1], settle=False)
    expect(table.root.get_by_text("You won!")).to_be_visible()
    return table, table.root.locator(".sw-cascade .sw-card")


def test_the_cards_cascade_until_a_click_and_enter_deals_again(plain, show):
    table, leaping = win(plain, show)
    expect(leaping).to_have_count(TRAP.position.rules.cards)
    table.root.locator(".sw-felt").click(position={"x": 5, "y": 300})
    expect(leaping).to_have_count(0)
    plain.set_animation_speed(10)
    plain.page.keyboard.press("Enter")
    expect(table.root).not_to_have_attribute("data-status", "won")
    assert plain.value("table.deal") is not None


def test_nothing_cascades_under_reduced_motion(plain, show):
    plain.page.emulate_media(reduced_motion="reduce")
    assert win(plain, show)[1].count() == 0


@pytest.mark.parametrize("height", [300, 430])
def test_the_win_s_card_is_whole_on_a_low_table(plain, show, height):
    table, _ = win(plain, show, then=f"table.height = {height}")
    felt = table.root.locator(".sw-felt").bounding_box()
    # In one go, since the banner is drawn again when the statistics arrive.
    boxes = table.root.evaluate(
        """root => [...root.querySelectorAll(".sw-banner, .sw-fan svg")]
            .map(part => part.getBoundingClientRect().toJSON()).filter(box => box.height)"""
    )
    assert len(boxes) == (1 if height == 300 else 2)
    for box in boxes:
        assert felt["y"] <= box["top"] <= box["bottom"] <= felt["y"] + felt["height"]
