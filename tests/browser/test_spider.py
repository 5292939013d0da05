"""Spider at the table."""

from itertools import pairwise

import pytest
from helpers import all_cards
from playwright.sync_api import expect

from solitaire_widget import Game, Position, solve


def with_piles(variant, **piles):
    """Code for a table with these piles. The other cards lie face down, or in the stock."""
    left = all_cards(Position.deal(variant, 1))
    left.subtract(card.strip("<>") for pile in piles.values() for card in pile.split())
    rest = sorted(left.elements())
    lines = {f"t{n}": rest.pop() for n in range(1, 11) if f"t{n}" not in piles} | piles
    text = "".join(f"{key}: {cards}\n" for key, cards in lines.items())
    text = f"variant: {variant}\nstock: {' '.join(rest)}\n{text}"
    return f"Solitaire(Game(Position.from_text({text!r})))"


def dimmed(table, pile):
    cards = table.slot(pile).locator(".sw-stranded")
    return cards.evaluate_all("cards => cards.map(card => card.dataset.card)")


def test_the_stock_shows_its_rows_and_deals_them_from_the_left(plain, show):
    table = show("Solitaire('spider', deal=1)")
    expect(table.message).to_contain_text("Click the stock to deal a row.")
    expect(table.slot("stock").locator(".sw-card:visible")).to_have_count(5)
    plain.page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          window.delays = {};
          Element.prototype.animate = function (frames, timing) {
            if (this.dataset.card) delays[this.dataset.in] = timing.delay;
            return animate.call(this, frames, timing);
          };
        }"""
    )
    table.slot("stock").click()
    expect(table.slot("stock")).to_contain_text("4 rows")
    delays = plain.page.evaluate("delays")
    assert all(delays[f"t{n}"] < delays[f"t{n + 1}"] for n in range(1, 10))
    expect(table.root.locator(".sw-spoken")).to_contain_text("Dealt a row. On top: Queen of hearts")
    table.press("Rules")
    expect(table.root.get_by_role("group", name="Change the rules")).to_be_hidden()


def test_a_click_prefers_the_suit_and_cards_that_stay_behind_are_dimmed(plain, show):
    table = show(with_piles("spider", t1="9H 8S 7S", t2="9D", t3="9S", t4=""))
    assert dimmed(table, "t1") == ["9H"]
    table.click("8S", "t1")
    table.settle()
    assert (table.faces("t3"), dimmed(table, "t1"), dimmed(table, "t3")) == (
        ["9S", "8S", "7S"],
        [],
        [],
    )
    table.slot("stock").click()
    expect(table.message).to_have_text("Can't deal a row while a pile is empty: fill t4")


def test_a_card_under_its_twin_does_not_move_the_twin(plain, show):
    table = show(with_piles("spider-one-suit", t1="7S 2S 7S", t2="8S"))
    plain.page.mouse.click(*table.grip(table.cards("t1").first))
    expect(table.message).to_contain_text("7♠ is covered")
    assert plain.value("table.game.history") == []


def test_a_finished_suit_sweeps_home(plain, show):
    table = show(with_piles("spider", t1="5D KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H", t2="9C AH"))
    table.click("AH", "t2")
    expect(table.root.locator(".sw-finished")).to_have_count(1)
    assert table.faces("t1") == ["5D"]
    expect(table.root.locator(".sw-spoken")).to_contain_text("A whole suit of hearts from pile 1")


def test_every_index_of_a_pile_of_forty_can_be_read_on_a_laptop(plain, show):
    plain.page.set_viewport_size({"width": 1366, "height": 635})
    cards = [rank + suit for suit in "CSHD" for rank in "K2Q3J4T596"]
    pile = " ".join([*(f"<{card}>" for card in cards[:5]), *cards[5:]])
    table = show(with_piles("spider", t5=pile), width=1180)
    table.land()
    indexes = table.slot("t5").locator(".sw-index")
    boxes = [index.bounding_box() for index in indexes.all()]
    assert len(boxes) == 35 and min(box["height"] for box in boxes) >= 14
    tops = [card.bounding_box() for card in table.cards("t5").all()][5:]
    assert all(b["y"] - a["y"] >= 14 or b["x"] - a["x"] >= 24 for a, b in pairwise(tops))


def test_the_picker_has_a_line_for_each_family(plain, show):
    table = show("Solitaire('spider', deal=1)")
    table.root.get_by_label("Variant").click()
    options = table.root.get_by_label("Variant").get_by_role("option")
    assert options.all_text_contents()[:2] == ["Quadruple Interchange", "Quizzie"]
    assert len({option.bounding_box()["y"] for option in options.all()}) <= 8
    options.get_by_text("Scorpion").click()
    expect(table.slot("stock")).to_contain_text("1 row")
    plain.page.keyboard.press("d")
    expect(table.slot("stock")).not_to_contain_text("row")


@pytest.mark.full
def test_a_game_is_won_by_mouse(plain, show):
    table, game = show("Solitaire('spider-one-suit', deal=4)"), Game("spider-one-suit", 4)
    plain.page.emulate_media(reduced_motion="reduce")
    for move, *_ in solve(game, nodes=10**6).steps:
        table.play(move)
        game.play(move)
        table.shows(game.position)
    expect(table.root.get_by_text("You won!")).to_be_visible()
