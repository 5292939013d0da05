"""A tree explorer in a page."""

import re

from playwright.sync_api import expect


class TreePage:
    def __init__(self, host, source):
        host.show(f"from solitaire_widget.search import *\n{source}")
        self.page = host.page
        self.root = host.page.locator(".solitaire-tree")
        self.canvas = self.root.locator(".sw-canvas")
        self.caption = self.root.locator(".sw-board p")
        expect(self.canvas.locator("[data-glyph]").first).to_be_attached()

    def count(self, glyph):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        paths = self.canvas.locator(f"[data-glyph={glyph}]").evaluate_all(
            "all => all.map(path => path.getAttribute('d'))"
        )
        return "".join(paths).count("M")

    def click(self, edge):
        self.click_text(edge)
        self.shows(edge + ".")

    def click_text(self, edge):
        label = self.canvas.get_by_text(edge, exact=True).first
        expect(label).to_be_attached()
        box = self.canvas.evaluate(
            """(canvas, edge) => [...canvas.querySelectorAll("text")]
                .find(text => text.textContent === edge).getBoundingClientRect().toJSON()""",
            edge,
        )
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.8)

    def step(self, times=1):
        self.root.focus()
        for _ in range(times):
            self.page.keyboard.press(".")
        expect(self.root).to_have_attribute("data-settled", "true")
        self.count("current")

    @property
    def labels(self):
        """Each label's box on screen, and its font size there."""
        return self.canvas.evaluate(
            """canvas => [...canvas.querySelectorAll("text")].map(text => ({
                ...text.getBoundingClientRect().toJSON(),
                size: parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().d}))"""
        )

    def shows(self, text):
        expect(self.caption).to_contain_text(text)
        expect(self.root).to_have_attribute("data-settled", "true")

    @property
    def matrix(self):
        self.count("plain")
        text = self.canvas.locator("g").first.get_attribute("transform")
        return [float(number) for number in re.findall(r"[-\d.e]+", text[7:])]
