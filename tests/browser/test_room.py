"""Room to play: a laptop's window, long piles, full screen, and themes that the host forces."""

from itertools import combinations, pairwise

import pytest
from helpers import arranged, won_game
from playwright.sync_api import expect

from solitaire_widget import Solitaire

QUADRUPLE = "quadruple-interchange"
RUN = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
LAPTOP = {"width": 1366, "height": 635}
# An output's width in that window, with the file browser open.
WIDTH = 940
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"
GROW_AND_RENDER = """async ([source, traits]) => {
    const el = document.getElementById("output"), {signal} = new AbortController();
    new ResizeObserver(() => { frameElement.height = el.offsetHeight }).observe(el);
    const model = {get: name => traits[name], set() {}, on() {}, save_changes() {}};
    const url = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
    const widget = (await import(url)).default();
    widget.initialize({model, signal});
    widget.render({model, signal, el});
}"""


@pytest.fixture
def laptop(lab):
    lab.page.set_viewport_size(LAPTOP)
    return lab


def box(locator):
    return locator.evaluate_all(BOXES)[0]


def strips(table, pile):
    """What shows of each covered card, as (its face or None, pixels)."""
    tops = [card["top"] for card in table.cards(pile).evaluate_all(BOXES)]
    return list(zip(table.faces(pile), (b - a for a, b in pairwise(tops)), strict=False))


def one_pass_of_a_win():
    history = won_game(QUADRUPLE).history
    steps = history[: history.index("redeal")]
    return f"Solitaire(won({QUADRUPLE!r})); table.restart(); table.play({list(map(str, steps))})"


@pytest.mark.parametrize("variant", ["klondike", "quizzie", QUADRUPLE])
def test_the_whole_table_fits_a_laptop(laptop, show, variant):
    table = show(f"Solitaire({variant!r}, deal=7)", width=WIDTH)
    notebook = box(laptop.page.locator(".jp-WindowedPanel-outer"))
    assert notebook["height"] - 30 < box(table.root)["height"] <= notebook["height"]
    expect(table.root.locator(".sw-sheet:visible")).to_have_count(0)
    stock, first, home = (box(table.slot(pile)) for pile in ["stock", "t1", "f"])
    assert stock["top"] == first["top"] == home["top"]


def test_a_table_that_was_just_run_comes_wholly_into_view(laptop):
    laptop.show("first = 1\n\n\nsecond = 2", "")
    editor = laptop.page.locator(".jp-Cell .cm-content").first
    editor.fill("table = Solitaire(deal=97)\n\n\ntable")
    editor.press("Shift+Enter")
    expect(laptop.page.locator(".sw-card").first).to_be_attached()
    expect(laptop.page.locator(".solitaire-table")).to_be_in_viewport(ratio=0.995)


@pytest.mark.parametrize("played", [False, True])
def test_piles_stay_readable_above_the_seen_cards(laptop, show, played):
    only_draws = "Solitaire(deal=97)\nwhile table.position.stock: table.play('draw')"
    table = show(one_pass_of_a_win() if played else only_draws, width=WIDTH)
    height = box(table.root)["height"]
    table.press("Seen cards")
    assert box(table.root)["height"] == height
    sheet = box(table.root.locator(".sw-seen"))
    piles = [f"t{n + 1}" for n in range(laptop.value("len(table.position.tableau)"))]
    shown = [strip for pile in piles for strip in strips(table, pile)]
    assert min(pixels for face, pixels in shown if face) >= 16
    assert min(pixels for face, pixels in shown if not face) >= 5
    cards = table.root.locator(".sw-card:not([hidden])").evaluate_all(BOXES)
    assert max(card["bottom"] for card in cards) <= sheet["top"]


def test_a_finger_can_pick_any_card_of_a_long_pile(laptop, show):
    table = show(arranged(QUADRUPLE, t1=f"{RUN} AS {RUN}", t2="8H"), width=WIDTH)
    assert min(pixels for _, pixels in strips(table, "t1")) >= 12
    assert box(table.cards("t1").last)["bottom"] <= box(table.root.locator(".sw-felt"))["bottom"]
    table.touch(table.grip(table.card("7H", "t1")))
    table.settle()
    assert laptop.value("table.game.history") == []
    reached = table.cards("t1").evaluate_all(
        """cards => cards.filter(card => [1, 24].every(down => {
            const {x, y, width} = card.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + down) === card;
        })).length"""
    )
    assert reached == 25
    table.touch(table.grip(table.card("7H", "t1")))
    table.settle()
    assert laptop.value("table.game.history") == ["7H:t1-t2"]
    expect(table.root.locator(".sw-unfolded")).to_have_count(0)


@pytest.mark.full
def test_python_sets_the_height(lab, show):
    table = show("Solitaire(deal=97, height=800)")
    assert box(table.root)["height"] == 800
    lab.run("table.height = 300")
    expect(table.root).to_have_css("height", "300px")
    table.press("Seen cards")
    assert box(table.root)["height"] == 300
    lab.run("table.height = None")
    expect(table.root).not_to_have_css("height", "300px")
    assert box(table.root)["height"] == box(show("Solitaire(deal=97)").root)["height"]


@pytest.mark.full
@pytest.mark.parametrize("mode", ["screen", "frame"])
def test_full_screen_and_back(laptop, show, mode):
    table = show("Solitaire(deal=97)", width=WIDTH)
    before, card = box(table.root), box(table.slot("t1"))
    if mode == "frame":
        table.root.evaluate("root => { root.requestFullscreen = () => Promise.reject() }")
    table.press("Full screen")
    expect(table.root).to_have_attribute("data-full", mode)
    expect(table.slot("t1")).not_to_have_css("width", f"{card['width']}px")
    assert table.root.bounding_box() == {"x": 0, "y": 0, **LAPTOP}
    table.click("AS", "t3")
    assert laptop.value("table.game.history") == ["AS:t3-f"]
    if mode == "frame":
        laptop.page.keyboard.press("Escape")
    else:
        table.press("Leave full screen")
    expect(table.slot("t1")).to_have_css("width", f"{card['width']}px")
    expect(table.root).to_be_focused()
    assert box(table.root) == before


def test_in_a_frame_that_grows_with_its_content(browser):
    widget = Solitaire(deal=97)
    with browser.new_context(viewport={"width": 1000, "height": 1000}) as context:
        page = context.new_page()
        page.set_content("""<iframe allow="fullscreen 'none'" width=950 height=50></iframe>""")
        frame = page.frames[1]
        frame.set_content("<!doctype html><body style='margin: 0'><div id='output'></div>")
        frame.add_style_tag(content=widget._css)
        frame.evaluate(GROW_AND_RENDER, [widget._esm, widget.get_state(["_state", "_variants"])])
        root = frame.locator(".solitaire-table")
        expect(root.locator(".sw-card").first).to_be_attached()
        height = box(root)["height"]
        frame.wait_for_function("height => innerHeight === height", arg=height)
        root.get_by_label("Full screen").click()
        expect(root).to_have_attribute("data-full", "frame")
        frame.wait_for_function("height => innerHeight > height", arg=height)
        assert box(root)["height"] == frame.evaluate("innerHeight") < 1000
        root.get_by_label("Leave full screen").click()
        frame.wait_for_function("height => innerHeight === height", arg=height)


def test_seen_cards_sort_by_suit_and_still_draw_to_the_right_one(plain, show):
    table = show("Solitaire(deal=97)", then="table.play(['draw'] * 30)")
    table.press("Seen cards")
    table.press("Sort by suit")
    waste = plain.value("table.position.waste")
    cards = sorted(waste, key=lambda card: ("CDSH".index(card[1]), "A23456789TJQK".index(card[0])))
    chips = table.root.locator(".sw-chip")
    shown = chips.evaluate_all("all => all.map(chip => chip.textContent + chip.dataset.suit)")
    assert shown == [card.replace("T", "10") for card in cards]
    chips.nth(12).click()
    table.settle()
    assert table.faces("w")[-1] == cards[12]


def test_the_question_says_how_many_passes_a_card_spends(plain, show):
    table = show("Solitaire('quizzie', deal=7)", then="table.play(['draw'] * 5)")
    table.press("Seen cards")
    expect(table.root.locator(".sw-on-top")).to_have_css("border-top-style", "solid")
    queen = table.root.get_by_role("button", name="Queen of diamonds").first
    expect(queen).to_have_css("border-top-style", "dashed")
    queen.click()
    expect(table.root).to_contain_text("Queen of diamonds spends 2 passes")
    table.press("Spend them")
    assert plain.value("table.position.pass_number") == 3


def test_cards_keep_their_colours_under_a_forced_theme(plain, show):
    table = show("Solitaire(deal=97)", then="table.play(['draw'] * 5)")
    table.press("Seen cards")
    looks = """all => all.map(element => {
        const {color, fill, backgroundColor, backgroundImage} = getComputedStyle(element);
        return [color, fill, backgroundColor, backgroundImage];
    })"""
    parts = table.root.locator(".sw-card, .sw-card > svg, .sw-chip")
    before = parts.evaluate_all(looks)
    plain.page.emulate_media(forced_colors="active")
    forced = parts.evaluate_all(looks)
    plain.page.emulate_media(forced_colors="none")
    assert forced == before


@pytest.mark.parametrize("width", [300, 390, WIDTH])
@pytest.mark.parametrize("variant", ["klondike", "quizzie"])
def test_no_label_covers_another(laptop, show, variant, width):
    table = show(f"Solitaire({variant!r}, deal=7)", width=width)
    texts = table.root.locator(".sw-label:not(:empty), .sw-pass").evaluate_all(
        """all => all.map(label => {
            const range = new Range();
            range.selectNodeContents(label);
            return [label.textContent, range.getBoundingClientRect().toJSON()];
        })"""
    )
    for (one, a), (other, b) in combinations(texts, 2):
        apart = a["right"] <= b["left"] or b["right"] <= a["left"]
        assert apart or a["bottom"] <= b["top"] or b["bottom"] <= a["top"], (one, other)
