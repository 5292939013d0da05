"""Playing by mouse."""

import pytest
from helpers import arranged, won_game
from playwright.sync_api import expect
from sizes import size

from browser.notebook_page import PANEL
from browser.table_page import TablePage
from browser.tree_page import TreePage
from solitaire_widget import Game, Position

QUADRUPLE = "quadruple-interchange"


def history(host):
    return host.value("table.game.history")


@pytest.mark.full
def test_quizzie_is_won_by_mouse(plain, show):
    table = show("Solitaire('quizzie', deal=7, autoplay='off')")
    moves = won_game("quizzie").history
    scripted = moves[: size(-40, 0)]
    plain.run(f"table.play({list(map(str, scripted))})")
    plain.page.emulate_media(reduced_motion="reduce")
    for move in moves[len(scripted) :]:
        table.play(move)
    assert history(plain) == moves
    expect(table.root.get_by_text("You won!")).to_be_visible()
    expect(table.root).to_contain_text("Home 104/104")
    expect(table.root.locator(".sw-finished")).to_have_count(8)
    expect(table.root.locator(".sw-finished .sw-marker").last).to_have_css("opacity", "1")


def test_a_run_is_dragged_to_a_lit_target_and_a_card_turns_up(plain, show):
    position = arranged(QUADRUPLE, t1="<QD> 8H 7H 6H", t2="9H", t3="9S", t4="9H")
    table = show(position)
    assert table.faces("t1") == [None, "8H", "7H", "6H"]
    table.lift("8H", "t1")
    expect(table.root.locator(".sw-held")).to_have_count(3)
    lit = table.root.locator(".sw-target").evaluate_all(
        "all => all.map(e => e.dataset.in ?? e.dataset.pile)"
    )
    assert lit == ["t2", "t4", *(f"t{n}" for n in range(5, 12))]
    table.drop("t4")
    table.settle()
    assert history(plain) == ["8H:t1-t4"]
    assert table.faces("t1") == ["QD"]
    table.shows(position.apply("8H:t1-t4"))


def test_a_refused_move_slides_back_and_says_why(plain, show):
    table = show(arranged(QUADRUPLE, t1="7H", t2="8S"))
    before = table.card("7H", "t1").bounding_box()
    table.play("7H:t1-t2")
    expect(table.message).to_have_text("7♥ can't go on 8♠: piles build down in one suit")
    assert table.card("7H", "t1").bounding_box() == before
    assert history(plain) == []


def test_a_click_animates_one_card_and_a_double_click_is_harmless(plain, show):
    table = show(arranged(QUADRUPLE, rest="waste", waste="AS AH AD"))
    plain.page.evaluate(
        """() => { window.flights = 0; const animate = Element.prototype.animate;
            Element.prototype.animate = function (...args) {
                if (this.dataset.card === "AD") window.flights++;
                return animate.apply(this, args) } }"""
    )
    table.click("AD", "w")
    assert plain.page.evaluate("window.flights") == 1
    table.click("AH", "w", click_count=2, delay=120)
    assert history(plain) == ["AD:w-f", "AH:w-f"]


@pytest.mark.full
def test_fifty_rapid_stock_clicks_give_fifty_draws_then_a_redeal(lab, show):
    table = show("Solitaire(deal=97)")
    point = table.grip(table.slot("stock"))
    for _ in range(50):
        lab.page.mouse.click(*point)
    table.settle()
    assert history(lab) == ["draw"] * 50
    expect(table.slot("stock")).to_contain_text("Stock37")
    for _ in range(38):
        lab.page.mouse.click(*point)
    table.settle()
    assert history(lab) == ["draw"] * 87 + ["redeal"]
    table.shows(Position.deal(QUADRUPLE, 97))


def test_sync_both_ways_inside_a_box(lab):
    lab.show(
        """table = Solitaire("quizzie", deal=7, autoplay="off")
label = ipywidgets.Label()
ipywidgets.dlink((table, "position"), (label, "value"), lambda p: f"{p.cards_home} at home")
ipywidgets.VBox([table, label])"""
    )
    table, game = TablePage(lab.page), Game("quizzie", deal=7, autoplay="off")
    table.click("AC", "t5")
    expect(lab.page.locator(".widget-label", has_text="1 at home")).to_be_visible()
    lab.run("table.play('draw draw w-t2')")
    game.play("t5-f draw draw w-t2")
    table.shows(game.position)
    expect(table.root).to_contain_text("pass 1/3, draw 3")
    expect(table.root).to_contain_text("Moves 2Draws 2")


def test_a_finished_foundation_gives_its_king_back(plain, show):
    table = show(arranged("quizzie", foundations="KH"))
    table.play("KH:f-t3")
    assert history(plain) == ["KH:f-t3"]
    expect(table.root.locator(".sw-finished")).to_have_count(0)


def test_toolbar(plain, show):
    table = show("Solitaire(deal=97)")
    table.play("draw")
    for name, moves in ("Undo", []), ("Redo", ["draw"]), ("Restart", []):
        table.press(name)
        assert history(plain) == moves
    table.root.get_by_label("Variant").select_option("quizzie")
    for typed in "abc", "99999999999999999999":
        table.root.get_by_label("Deal number").fill(typed)
        plain.page.keyboard.press("Enter")
        if typed == "abc":
            expect(table.message).to_contain_text("A deal number has 1 to 20 digits")
    table.shows(Game("quizzie", deal=10**20 - 1).position)
    expect(table.root.get_by_label("Deal number")).to_have_value("9" * 20)
    table.root.get_by_label("Automatic play").select_option("safe")
    table.press("New deal")
    assert plain.value("[table.variant, table.autoplay, table.deal < 10**9]") == [
        "quizzie",
        "safe",
        True,
    ]
    table.press("Rules")
    expect(table.root.get_by_role("dialog")).to_contain_text("3, 2, then 1 at a time")


def test_stuck_is_shown(show):
    table = show(arranged("forty-thieves", rest="waste", waste="KH", t1="2C").apply("w-t2"))
    expect(table.root).to_have_attribute("data-status", "playing")
    piles = {f"t{n}": card for n, card in enumerate(["KC", "KS", "KH", "KD", "5C", "5S", "5H"], 1)}
    table = show(arranged("interchange", rest="waste", waste="9D", **piles))
    expect(table.message).to_contain_text("Dead end")


@pytest.mark.parametrize("width", [700, 1200])
def test_a_long_pile_stays_legible_at_a_steady_height(show, width):
    height = show("Solitaire(deal=97)", width).root.bounding_box()["height"]
    run = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H"
    table = show(arranged(QUADRUPLE, t1=f"{run} {run} AH"), width)
    assert table.root.bounding_box()["height"] == height <= 870
    assert table.root.evaluate("e => e.scrollWidth <= e.clientWidth")
    felt = table.root.locator(".sw-felt").bounding_box()
    tops = table.cards("t1").evaluate_all("all => all.map(c => c.getBoundingClientRect().top)")
    suits = table.cards("t1").evaluate_all(
        "all => all.map(c => c.querySelector('.sw-index path').getBoundingClientRect().toJSON())"
    )
    for suit, covered_at in zip(suits, [*tops[1:], felt["y"] + felt["height"]], strict=True):
        assert suit["height"] >= 8
        assert suit["bottom"] <= covered_at


@pytest.mark.parametrize("finger", [False, True])
@pytest.mark.parametrize(("slip", "history"), [(6, ["AS:t3-f"]), (15, ["AS:t3-f"]), (30, [])])
def test_a_click_may_slip(plain, show, finger, slip, history):
    table = show("Solitaire(deal=97, autoplay='off')")
    x, y = table.grip(table.card("AS", "t3"))
    if finger:
        table.touch((x, y), (x, y + slip))
    else:
        plain.page.mouse.move(x, y)
        plain.page.mouse.down()
        plain.page.mouse.move(x, y + slip)
        plain.page.mouse.up()
    table.settle()
    assert plain.value("table.game.history") == history


@pytest.mark.full
def test_a_right_click_sends_a_card_home_and_nowhere_else(lab, show):
    table = show(arranged("klondike", t1="AS", t2="7H", t3="8S"))
    table.click("7H", "t2", button="right")
    expect(table.message).to_have_attribute("data-kind", "refused")
    table.click("AS", "t1", button="right")
    assert lab.value("table.game.history") == ["AS:t1-f"]
    expect(lab.page.locator(".lm-Menu")).to_have_count(0)


def test_escape_puts_a_dragged_card_back(plain, show):
    table = show("Solitaire(deal=97, autoplay='off')")
    table.lift("AS", "t3")
    plain.page.keyboard.press("Escape")
    table.drop("f")
    table.settle()
    assert plain.value("table.game.history") == []


def test_the_rules_are_changed_and_restored_in_their_panel(plain, show):
    table = show("Solitaire('quizzie', deal=7, autoplay='off')", then="table.play('draw')")
    draw, passes = (table.root.get_by_label(n, exact=True) for n in ("Cards in a draw", "Passes"))

    def choices():
        return draw.input_value(), passes.input_value()

    table.press("Rules")
    assert choices() == ("3, 2, 1", "3")
    expect(table.button("Start this deal again")).to_be_disabled()
    passes.select_option("unlimited")
    assert choices() == ("3", "unlimited")
    draw.select_option("3, 2, 1")
    assert choices() == ("3, 2, 1", "3")
    passes.select_option("4")
    leave = table.root.get_by_label("Cards may leave a foundation")
    allowed = leave.is_checked()
    leave.click()
    table.press("Start this deal again")
    expect(table.root).to_contain_text("pass 1/4")
    assert plain.value("[table.game.deal, table.game.history]") == [7, []]

    table.press("Rules")
    assert (*choices(), leave.is_checked()) == ("3, 2, 1, 1", "4", not allowed)
    table.press("Use the standard rules")
    assert plain.value("table.game.rules == VARIANTS['quizzie']")
    table.press("Undo")
    expect(table.root).to_contain_text("pass 1/4")


def test_advice_that_needs_the_solver_says_why_it_is_unavailable(plain, show):
    plain.run(
        "from unittest import mock\n"
        "from solitaire_widget._widgets.table import wire\n"
        "patch = mock.patch.object(wire, 'why_no_solver', lambda: 'No Numba.')\n"
        "patch.start()"
    )
    try:
        table = show("Solitaire(deal=97)")
        table.press("Menu")
        expect(table.root.get_by_role("note")).to_have_text("No Numba.")
        expect(table.root.locator("[title='No Numba.']")).to_have_count(6)
        option = table.root.get_by_label("Say if I can still win")
        for control in table.button("Show me a win"), option:
            expect(control).to_be_disabled()
            control.click(force=True)
        expect(option).to_be_visible()
        expect(option).not_to_be_checked()
    finally:
        plain.run("patch.stop()")


def test_a_linked_tree_shows_hidden_moves_only_when_asked(plain):
    tree = TreePage(plain, "TreeExplorer(Solitaire('klondike', deal=1), depth=2)")
    toggle = tree.root.get_by_role("button", name="Show hidden cards' moves")
    glyphs = tree.canvas.locator("[data-glyph=hidden]")
    for is_pressed in False, True, False:
        expect(toggle).to_have_attribute("aria-pressed", str(is_pressed).lower())
        expect(glyphs).to_have_count(0 if is_pressed else 1)
        toggle.click()


@pytest.mark.full
def test_a_closed_table_lets_go_of_its_bundle_and_the_next_one_plays(lab, show):
    show("Solitaire(deal=97)")
    lab.page.evaluate(
        f"""async id => {{
            const outputs = {PANEL}.content.widgets[0].outputArea.widgets;
            const renderer = outputs[0].widgets.at(-1);
            window.model = await (await renderer._manager.promise).get_model(id);
        }}""",
        lab.value("table.model_id"),
    )
    assert lab.page.evaluate("model.get('_esm').length") > 10_000
    lab.run("table.close()")
    lab.page.wait_for_function("model.get('_esm') + model.get('_css') === ''")
    show("Solitaire(deal=97)").play("draw")
    assert history(lab) == ["draw"]
