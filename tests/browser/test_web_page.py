"""A game saved as a web page, opened as a file."""

from playwright.sync_api import expect

from solitaire_widget import Game

NOTE = "</script><!-- <b>Why</b> not draw? ♥"


def test_the_file_replays_lines_and_notes_with_no_server(browser, tmp_path):
    game = Game("quizzie", 7, autoplay="off")
    game.play("draw draw")
    fork = game.node
    fork.note = NOTE
    game.play("draw draw")
    game.goto(fork)
    game.play("7C:w-t2")
    game.goto(fork)
    file = tmp_path / "game.html"
    file.write_text(game.to_html())

    with browser.new_context(offline=True, color_scheme="dark") as context:
        page, errors, requests = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        place, root = page.locator(".sw-replay-place"), page.locator(".sw-root")
        expect(root).to_have_attribute("data-theme", "dark")
        expect(place).to_contain_text("Step 2 of 3")
        expect(page.get_by_role("status")).to_have_text(NOTE)
        in_t2 = page.locator("[data-in=t2]")
        before = in_t2.count()
        page.keyboard.press("ArrowRight")
        expect(in_t2).to_have_count(before + 1)
        page.get_by_role("button", name="Back").click()
        page.get_by_role("button", name="draw", exact=True).click()
        expect(place).to_contain_text("Step 3 of 4")
        expect(in_t2).to_have_count(before)
        page.get_by_role("slider").fill("0")
        expect(place).to_contain_text("Step 0 of 4")
        page.keyboard.press("p")
        expect(place).to_contain_text("Step 2 of 4")
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        assert (errors, requests) == ([], [file.as_uri()])


def test_the_menu_downloads_it(plain, show):
    show("Solitaire('quizzie', 7)")
    plain.page.get_by_role("button", name="Menu", exact=True).click()
    with plain.page.expect_download() as saved:
        plain.page.get_by_role("button", name="Save as a web page").click()
    assert saved.value.suggested_filename == "quizzie-7.html"
    assert saved.value.path().read_text() == Game("quizzie", 7).to_html()
