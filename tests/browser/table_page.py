"""A table in a page, handled as a player would."""

import time

from playwright.sync_api import expect

from solitaire_widget import Move

# Only a failure waits this long.
expect.set_options(timeout=60_000)


class TablePage:
    def __init__(self, page, index=0):
        self.page = page
        self._touched_at = 0
        self.root = page.locator(".solitaire-table").nth(index)
        self.message = self.root.locator(".sw-message")
        self.root.locator(".sw-card").first.wait_for(state="attached", timeout=60_000)
        self.root.scroll_into_view_if_needed()
        self.settle()

    def settle(self):
        """Wait for Python's answer, and for the cards to land."""
        self.root.evaluate(
            """async root => {
                const deadline = Date.now() + 60000;
                const moving = () => root.getAnimations({subtree: true}).length;
                while (root.dataset.settled !== "true" || moving()) {
                    if (Date.now() > deadline) throw new Error("the table never settled");
                    await new Promise(resolve => setTimeout(resolve, 5));
                }
            }"""
        )

    def land(self):
        """Wait for the cards alone, when Python is not going to answer."""
        self.root.evaluate(
            "root => Promise.allSettled(root.getAnimations({subtree: true}).map(a => a.finished))"
        )

    def slot(self, pile):
        return self.root.locator(f"[data-pile='{pile}']").first

    def cards(self, pile):
        return self.root.locator(f"[data-in='{pile}']")

    def card(self, card, pile):
        return self.root.locator(f"[data-in='{pile}'][data-card='{card}']").last

    def faces(self, pile):
        return self.cards(pile).evaluate_all("cards => cards.map(c => c.dataset.card ?? null)")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def choose(self, item):
        self.press("Menu")
        self.press(item)

    def grip(self, locator):
        """A point on the strip of a card that shows when it is covered."""
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 5

    def click(self, card, pile, **options):
        self.page.mouse.click(*self.grip(self.card(card, pile)), **options)
        self.settle()

    def touch(self, start, *path):
        """A tap or a drag. It carries its own times, so it is never a hold or a double tap."""
        self._touched_at = max(self._touched_at + 1, time.time())
        devtools = self.page.context.new_cdp_session(self.page)
        events = [("touchStart", [start]), *(("touchMove", [to]) for to in path), ("touchEnd", [])]
        for kind, points in events:
            points = [{"x": x, "y": y} for x, y in points]
            event = {"type": kind, "touchPoints": points, "timestamp": self._touched_at}
            devtools.send("Input.dispatchTouchEvent", event)
        devtools.detach()

    def lift(self, card, pile):
        x, y = self.grip(self.card(card, pile))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 4, y + 9)

    def drop(self, pile):
        x, y = self.grip(self.slot(pile))
        self.page.mouse.move(x, y + 10)
        self.page.mouse.up()

    def play(self, move, settle=True):
        move = Move(move)
        if move.card:
            self.lift(move.card, move.source)
            self.drop(move.target)
        else:
            self.page.mouse.click(*self.grip(self.slot("stock")))
        if settle:
            self.settle()

    def shows(self, position):
        """Assert that the cards on the page are those of this position."""
        view = position.view()
        expect(self.cards("stock")).to_have_count(len(view.stock))
        expect(self.cards("f")).to_have_count(view.cards_home)
        self.settle()
        for number, pile in enumerate(view.tableau, 1):
            assert self.faces(f"t{number}") == list(pile)
        assert sorted(self.faces("c")) == sorted(view.cells)
        assert self.faces("w") == list(view.waste)
        assert self.faces("f") == [card for pile in view.foundations for card in pile]
