"""The table from a phone to a large screen, its settings, and its win."""

from itertools import combinations

import pytest
from helpers import arranged
from playwright.sync_api import expect

from browser.test_room import BOXES, QUADRUPLE, RUN, box, strips

HALF_WON = (
    f"Solitaire(won({QUADRUPLE!r})); moves = table.game.history\n"
    "table.restart(); table.play(moves[:len(moves) * 3 // 4])"
)
TWO_CARDS = "Solitaire(Rules(ranks=2, suits=1, piles=(1, 1, 0)), deal=1)"


@pytest.fixture
def sized(plain, show):
    def sized(what, width, height):
        plain.page.set_viewport_size({"width": width + 80, "height": height + 130})
        return show(what, width=width)

    return sized


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0 and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"])


@pytest.mark.parametrize(("width", "height"), [(330, 520), (400, 700), (700, 320), (940, 515)])
def test_bars_take_one_row_and_foundations_lie_apart(sized, width, height):
    table = sized(HALF_WON, width, height)
    root = box(table.root)
    assert root["height"] <= height
    for bar in "toolbar", "footer":
        parts = table.root.locator(f".sw-{bar} :is(button, input, select):visible")
        assert all(part["right"] <= root["right"] for part in parts.evaluate_all(BOXES))
        assert box(table.root.locator(f".sw-{bar}"))["height"] < 40
    tops = table.root.locator("[data-in=f]:visible, [data-pile=f]").evaluate_all(BOXES)
    places = {(top["left"], top["top"]): top for top in tops}
    assert len(places) == 16
    assert not any(overlap(a, b) for a, b in combinations(places.values(), 2))


def test_a_phone_has_large_ranks_and_a_finger_gets_the_run_that_it_meant(plain, sized):
    table = sized(arranged(QUADRUPLE, t1=f"{RUN} AS {RUN}", t2="8H"), 400, 700)
    assert min(pixels for _, pixels in strips(table, "t1")) >= 14
    assert box(table.card("7H", "t1").locator("text"))["height"] >= 16
    table.touch(table.grip(table.card("7H", "t1")))
    expect(table.root.locator(".sw-unfolded")).to_have_count(1)
    table.settle()
    x, y = table.grip(table.card("7H", "t1"))
    table.touch((x, y + 18))
    table.settle()
    assert plain.value("table.game.history") == ["7H:t1-t2"]


def test_a_narrow_table_keeps_its_controls_in_the_menu_and_suggests_full_screen(plain, sized):
    table = sized("Solitaire(deal=97)", 330, 520)
    table.press("Menu")
    table.root.get_by_label("Variant").select_option("klondike")
    expect(table.cards("t7")).to_have_count(7)
    table.press("Menu")
    table.press("Rules")
    expect(table.root.get_by_role("dialog", name="Rules of Klondike")).to_be_visible()
    table.press("Close")
    table.press("Enlarge")
    expect(table.root).to_have_attribute("data-full", "screen")
    table.press("Leave full screen")


def test_a_large_screen_shows_a_long_pile_whole(sized):
    table = sized(arranged(QUADRUPLE, t1=f"{RUN} AS {RUN}"), 1500, 850)
    felt = box(table.root.locator(".sw-felt"))
    assert felt["height"] > 720
    assert box(table.cards("t1").last)["bottom"] <= felt["bottom"]
    assert min(pixels for _, pixels in strips(table, "t1")) >= 22


def test_settings(plain, show):
    table = show("Solitaire('klondike', deal=7)")
    felt = table.root.locator(".sw-felt")
    green = felt.evaluate("felt => getComputedStyle(felt).backgroundColor")
    table.choose("Settings")
    table.press("Wine")
    table.press("Off")
    table.root.get_by_label("Left-handed layout").check()
    table = show("Solitaire('klondike', deal=7)")
    expect(felt).not_to_have_css("background-color", green)
    assert box(table.slot("f"))["left"] < box(table.slot("w"))["left"]
    assert box(table.slot("t1"))["left"] < box(table.slot("t2"))["left"]
    plain.set_animation_speed(0)
    table.play("draw")  # which waits until nothing moves
    assert plain.value("table.game.history") == ["draw"]


def test_a_win_is_compared_with_the_best(show):
    for moves, words in ("2S:t1-t3 AS:t2-f 2S:t3-f", "1 of 1"), ("AS:t2-f 2S:t1-f", "2New best!"):
        table = show(TWO_CARDS)
        for move in moves.split():
            table.play(move)
        expect(table.root.locator(".sw-banner")).to_contain_text(words)
    table.press("Next deal")
    expect(table.root.locator(".sw-banner")).to_be_hidden()


def test_a_tree_does_not_restyle_a_table(plain, show):
    table = show("Solitaire(search.PUZZLES['greedy-trap'].position)")
    table.choose("Best moves")
    expect(table.root.locator("button.sw-step").first).to_contain_text("100%")
    styles = """root => [...root.querySelectorAll("button, select, input, textarea")].map(one => {
        const {height, padding, border} = getComputedStyle(one);
        return [height, padding, border];
    })"""
    before = table.root.evaluate(styles)
    plain.page.add_style_tag(content=plain.value("TreeExplorer(table.position)._css.__str__()"))
    assert table.root.evaluate(styles) == before


@pytest.mark.parametrize("width", [560, 1000])
def test_the_arrow_of_a_draw_leaves_the_stock_s_count_clear(plain, sized, width):
    table = sized("Solitaire('quizzie', 7)", width, 515)
    plain.run("table.play('draw'); table.annotate(arrows='draw')")
    expect(table.root.locator(".sw-arrow")).to_have_count(1)
    table.settle()
    count = table.slot("stock").locator(".sw-count")
    assert not overlap(box(table.root.locator(".sw-arrow")), box(count))
