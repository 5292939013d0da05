"""Retake the README's pictures in a real JupyterLab, at a laptop's size.

Run: python benchmarks/pictures.py
"""

import io
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from browser.hosts import chromium
from browser.notebook_page import NotebookPage, open_notebook
from browser.table_page import TablePage
from PIL import Image, ImageDraw
from playwright.sync_api import expect

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
LAPTOP = {"width": 1366, "height": 635}


def show(lab: NotebookPage, record: str, moves: int) -> TablePage:
    lab.run(
        f"game = Game.load({str(FIXTURES / record)!r}); line = game.history\n"
        f"game = Game(game.rules, game.deal); game.play(line[len(game.history):{moves}])"
    )
    lab.show("table = Solitaire(game, library=False)\ntable.layout.width = '940px'\ntable")
    return TablePage(lab.page)


class Film:
    def __init__(self) -> None:
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, table: TablePage, milliseconds: int, pointer: tuple | None = None) -> None:
        box = table.root.bounding_box()
        frame = Image.open(io.BytesIO(table.page.screenshot(clip=box))).convert("RGB")
        if pointer:
            x, y = pointer[0] - box["x"], pointer[1] - box["y"]
            arrow = [(x, y), (x, y + 19), (x + 5, y + 14), (x + 13, y + 14)]
            ImageDraw.Draw(frame).polygon(arrow, "black", "white")
        self.frames.append(frame)
        self.durations.append(milliseconds)

    def save(self, path: Path) -> None:
        palette = self.frames[-1].quantize(255)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations, loop=0)


def hint(table: TablePage) -> None:
    table.press("Hint")
    expect(table.button("Play it")).to_be_visible()


def tour(lab: NotebookPage) -> Film:
    table, film, mouse = show(lab, "lost/quizzie-25.txt", 50), Film(), lab.page.mouse
    lab.run("while not (move := table.position.legal_moves()[0]).card: table.play(move)")
    expect(table.cards("w").last).to_be_visible()
    table.settle()
    card, source, target = lab.value(
        "next([m.card, m.source, m.target] for m in table.position.legal_moves() if m.card)"
    )
    (x, y) = start = table.grip(table.card(card, source))
    end_x, end_y = table.grip(table.cards(target).last)
    film.shoot(table, 900, start)
    mouse.move(x, y)
    mouse.down()
    for step in range(1, 9):
        at = x + (end_x - x) * step / 8, y + (end_y + 24 - y) * step / 8
        mouse.move(*at)
        film.shoot(table, 80, at)
    mouse.up()
    table.settle()
    film.shoot(table, 700)
    hint(table)
    film.shoot(table, 2500)
    table.press("Play it")
    film.shoot(table, 900)
    lab.run(f"table.game = Game.load({str(FIXTURES / 'lost/quizzie-25.txt')!r})")
    table.choose("Review this game")
    expect(table.root.locator(".sw-review")).to_contain_text("The game was lost")
    film.shoot(table, 2500)
    table.press("Try again")
    film.shoot(table, 3000)
    return film


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        open_notebook(browser, Path(folder), viewport=LAPTOP) as lab,
    ):
        table = show(lab, "wins/quadruple-interchange.txt", 893)
        hint(table)
        table.root.screenshot(path=ROOT / "docs" / "table.png")
        tour(lab).save(ROOT / "docs" / "tour.gif")


if __name__ == "__main__":
    main()
