"""Check that what Python sends to the pages is what their protocol.ts files say.

Real states are written as typed literals, where tsc refuses a missing key, an extra key and a
value of the wrong type. Run it with the package's Python, after `npm ci`.
"""

import json
import logging
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from solitaire_widget import VARIANTS, Library, Rules, Solitaire, TreeExplorer, search
from solitaire_widget._widgets.table import wire
from solitaire_widget._widgets.table.requests import HANDLERS

JS = Path(__file__).resolve().parent.parent
BUILD = JS / "test" / "build"
sys.path.append(str(JS.parent / "tests"))
from fake_page import FakePage  # noqa: E402
from outside_games import TicTacToe  # noqa: E402

Json = dict[str, Any]
TRAP, GAMBLE = (search.PUZZLES[name].position for name in ("greedy-trap", "gamble"))
IMPORTS = """\
import type { Board, Families, Request } from "../../src/table/protocol";
import type { Drawing, Selection } from "../../src/tree/protocol";
"""
# Every request gets them all, and takes what it needs. A refusal makes a state too.
ARGUMENTS = {"move": "draw", "deal": "3", "mode": "off", "name": "klondike", "text": "a note"}
ARGUMENTS |= {"step": 1, "by": -1, "speed": 2, "wanted": True, "page": 0}
ARGUMENTS |= {"zone": 60, "date": "2026-12-25", "on": True, "kind": "easy", "index": 0}
ARGUMENTS |= {"draws": [2, 1], "unlimited": False, "fromFoundation": True}


def ask(page: FakePage, op: str) -> Json:
    return page.ask(op, **{**page.state, **ARGUMENTS})


def studied_table() -> Solitaire:
    """Its second game, standing where two lines were tried, with a note."""
    table = Solitaire("trigon", deal=1)
    table.play("draw")
    table.new_game("quizzie", deal=7)
    table.play("draw draw")
    for move in "w-t2", "draw":
        table.play(move)
        table.undo()
    ask(FakePage(table), "note")
    return table


def advised_board() -> Json:
    table = Solitaire(TRAP, show_verdict=True)
    table.play("3S:t1-f")
    page, deadline = FakePage(table), time.monotonic() + 300
    page.ask("hint")
    while page.state["thinking"] and time.monotonic() < deadline:
        time.sleep(0.05)
    return page.state


def analysed_boards() -> Iterator[Json]:
    """The best moves, and the reviews of a mistake and of bad luck."""
    unlucky = GAMBLE.view().sample(random.Random(0))
    for position, move in (TRAP, "3S:t1-f"), (unlucky, "2S:t2-f"):
        table = Solitaire(position, autoplay="off")
        page = FakePage(table)
        page.ask("analyse", on=True)
        yield awaited(page, "analysis", lambda analysis: analysis["options"])
        page.ask("analyse", on=False)
        table.play(move)
        page.ask("review", on=True)
        yield awaited(page, "review", lambda review: review["progress"] == 1)
        table.close()
    page = FakePage(Solitaire("mini-freecell", deal=1))
    page.ask("analyse", on=True)
    yield awaited(page, "analysis", lambda analysis: analysis["options"])


def unsaved_board() -> Json:
    with TemporaryDirectory() as folder:
        table = Solitaire("quizzie", deal=7, autosave=Path(folder, "game.txt"))
        Path(folder, "game.txt").write_text("another program's")
        page = FakePage(table)
        page.ask("stock")
        return awaited(page, "saveError")


def awaited(page: FakePage, key: str, is_ready: Callable[[Any], bool] = bool) -> Json:
    """The state, once background work has filled this part of it."""
    deadline = time.monotonic() + 30
    while not is_ready(page.state[key]) and time.monotonic() < deadline:
        time.sleep(0.05)
    return page.state


def library_boards(folder: Path) -> Iterator[Json]:
    library = Library(folder / "kept.sqlite")
    tiny = Solitaire(Rules(decks=1, ranks=2, piles=(2, 2, 2)), deal=1, library=library)
    page = FakePage(tiny)
    for move in search.breadth_first(tiny.position).moves:
        page.ask("move", move=str(move))
    yield awaited(page, "standing")
    page = FakePage(trap := Solitaire(TRAP, library=library))
    page.ask("move", move="3S:t1-f")
    trap.game.review(progress=False)
    ask(page, "statistics")
    yield awaited(page, "overTime")
    yield FakePage(Solitaire(library.puzzles()[0], library=library)).state
    FakePage(Solitaire("quizzie", deal=7, library=library)).ask("stock")
    page = FakePage(Solitaire(deal=97, library=library))
    for op, key in ("visible", "unfinished"), ("games", "games"), ("statistics", "statistics"):
        ask(page, op)
        yield awaited(page, key)
    page.ask("copyGame", game=page.state["unfinished"]["id"])
    yield awaited(page, "record")

    (folder / "damaged.sqlite").write_text("not a library " * 100)
    page = FakePage(Solitaire(deal=97, library=Library(folder / "damaged.sqlite")))
    page.ask("stock")
    yield awaited(page, "libraryError")


def boards() -> Iterator[Json]:
    yield advised_board()
    yield from analysed_boards()
    yield unsaved_board()
    with patch.object(wire, "why_no_solver", lambda: "Numba is missing."):
        yield FakePage(Solitaire(deal=1, height=500)).ask("stock")
    for variant in VARIANTS:
        yield FakePage(Solitaire(variant, deal=1)).ask("stock")
    yield FakePage(Solitaire("freecell", deal=146692)).state
    for op in HANDLERS:
        table = studied_table()
        yield ask(FakePage(table), op)
        table.close()
    table = Solitaire(TRAP)
    table.annotate(highlight=["2S", "t1"], arrows=table.position.legal_moves())
    yield FakePage(table).state
    table.play(search.breadth_first(TRAP).moves)
    yield FakePage(table).state


def explorers() -> Iterator[TreeExplorer]:
    for source in TRAP, GAMBLE.view(), search.PUZZLES["cycle"].position, studied_table():
        yield TreeExplorer(source, depth=3)
    yield TreeExplorer([[1, 2], 3])
    yield TreeExplorer(TicTacToe(), depth=2)
    yield TreeExplorer(search.a_star(search.graph_problem({"S": ["G"]}, "S", "G"), trace=True))
    yield TreeExplorer(search.a_star(TRAP, trace=True))
    yield TreeExplorer(search.alpha_beta(GAMBLE.view(), trace=True))
    yield TreeExplorer(search.mcts(GAMBLE.view(), nodes=30, trace=True))


def leaves(value: Any, path: str) -> Iterator[tuple[str, bool]]:
    """Each place in a state, and whether it holds anything whose type tsc can check."""
    yield path, value not in (None, [], {})
    if isinstance(value, dict):
        for key, part in value.items():
            yield from leaves(part, f"{path}.{key}")
    elif isinstance(value, list):
        for part in value:
            yield from leaves(part, f"{path}[]")


def main(folder: Path) -> None:
    logging.disable(logging.WARNING)  # the failed saves are meant
    os.environ["SOLITAIRE_WIDGET_LIBRARY"] = str(folder / "library.sqlite")
    states = [("Board", board) for board in (*boards(), *library_boards(folder))]
    for explorer in explorers():
        states += [("Selection", FakePage(explorer).state), ("Drawing", explorer._drawing)]
    states.append(("Selection", FakePage(explorer).ask("select", tree=-1, node=0)))
    states.append(("Families", Solitaire(deal=1)._variants))
    states.append(('Record<Request["op"], true>', dict.fromkeys(HANDLERS, True)))

    BUILD.mkdir(exist_ok=True)
    literals = (
        f"export const state{number}: {kind} = {json.dumps(state, indent=1)};\n"
        for number, (kind, state) in enumerate(states)
    )
    (BUILD / "states.ts").write_text(IMPORTS + "".join(literals))
    config = {"extends": "../../tsconfig.json", "include": ["states.ts"]}
    (BUILD / "tsconfig.json").write_text(json.dumps(config))
    tsc = shutil.which("tsc", path=JS / "node_modules" / ".bin") or sys.exit("Run npm ci in js/.")
    if subprocess.call([tsc, "--project", BUILD]):
        sys.exit("Python and protocol.ts disagree.")

    found = {leaf for kind, state in states for leaf in leaves(state, kind)}
    if unchecked := sorted(path for path, _ in found if (path, True) not in found):
        sys.exit(f"Always empty, so unchecked: {', '.join(unchecked)}. Add a state that fills it.")
    print(f"{len(states) - 1} states and {len(HANDLERS)} requests match the protocol.")


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        main(Path(scratch))
