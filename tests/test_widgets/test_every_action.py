"""Every page request, every call and the linked explorer, mixed at random."""

import copy
import itertools
import pickle
import random
import time

import pytest
from fake_page import FakePage
from helpers import nodes_of, shape
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)
from sizes import FULL, size

from solitaire_widget import Game, Puzzle, Solitaire, SolitaireError, TreeExplorer, solve
from solitaire_widget._front import game as game_module
from solitaire_widget._widgets.table.requests import HANDLERS
from solitaire_widget.bots import greedy

VARIANTS = ["mini-quizzie", "mini-interchange"]
MODES = ["off", "safe", "all"]


def some_moves(position, rng, most=4):
    moves = []
    while len(moves) < rng.randint(1, most) and (legal := position.legal_moves()):
        moves.append(rng.choice(legal))
        position = position.apply(moves[-1])
    return moves


def some_seen_card(game, rng):
    return rng.choice([seen.card for seen in game.position.seen_cards()] or ["AS"])


def arguments(game, state, rng):
    """A value for each argument that any request takes."""
    move = rng.choice(game.position.legal_moves() or ["draw"])
    seen = list(enumerate(game.position.seen_cards()))
    index, card = (lambda i, s: (i, s.card))(*rng.choice(seen)) if seen else (0, "AS")
    lines = state["lines"] or {"here": [], "notes": []}
    by_op = {
        "send": {"card": getattr(move, "card", None) or "AS", "from": getattr(move, "source", "w")},
        "drawTo": {"card": card, "index": index, "spendPass": True},
        "load": {"text": game.to_text()},
        "option": {"name": rng.choice(["four_colour", "show_verdict"]), "on": rng.random() < 0.5},
        "set": {"name": "felt", "value": rng.choice(["green", "wine"])},
        "choose": {"text": ((state["analysis"] or {}).get("options") or [{"text": ""}])[0]["text"]},
        "tick": {"step": state["step"]},
    }
    shared = {
        "move": move,
        "deal": str(rng.randint(1, 50)),
        "kind": rng.choice(["any", "winnable"]),
        "mode": rng.choice(MODES),
        "name": rng.choice(VARIANTS),
        "step": rng.randint(0, state["steps"]),
        "by": rng.choice([-1, 1]),
        "speed": rng.choice([1, 64]),
        "wanted": rng.random() < 0.5,
        "node": rng.choice([state, *lines["here"], *lines["notes"]])["node"],
        "text": rng.choice(["", "a note", '"#\n']),
        "page": rng.choice([0, 0, 0, -1]),
        "game": rng.choice([e["id"] for e in (state["games"] or {}).get("entries", [])] or [""]),
        "on": rng.random() < 0.5,
        "draws": [rng.randint(1, 3)],
        "unlimited": rng.random() < 0.5,
        "fromFoundation": rng.random() < 0.5,
        "date": f"2027-01-0{rng.randint(1, 3)}",
    }
    return lambda op: {**shared, **by_op.get(op, {})}


CALLS = {
    "play": lambda t, rng: t.play(some_moves(t.position, rng)),
    "play one": lambda t, rng: t.game.play(some_moves(t.position, rng, 1)),
    "undo": lambda t, rng: rng.choice([t, t.game]).undo(),
    "redo": lambda t, rng: rng.choice([t, t.game]).redo(),
    "restart": lambda t, rng: rng.choice([t, t.game]).restart(),
    "autoplay": lambda t, rng: setattr(rng.choice([t, t.game]), "autoplay", rng.choice(MODES)),
    "draw_to": lambda t, rng: t.game.draw_to(some_seen_card(t.game, rng), spend_pass=True),
    "finish": lambda t, rng: t.game.finish(),
    "hint": lambda t, rng: (hint := t.game.hint(peek=rng.random() < 0.5)) and t.play(hint.moves),
    "last_winnable": lambda t, rng: t.game.last_winnable(),
    "goto": lambda t, rng: t.game.goto(rng.choice(nodes_of(t.game))),
    "note": lambda t, rng: setattr(rng.choice(nodes_of(t.game)), "note", rng.choice(["", "[x]"])),
    "promote": lambda t, rng: t.game.promote(rng.choice(nodes_of(t.game))),
    "remove": lambda t, rng: t.game.remove(rng.choice(nodes_of(t.game))),
    "new_game": lambda t, rng: t.new_game(rng.choice([None, *VARIANTS]), rng.randint(1, 50)),
    "deal": lambda t, rng: setattr(t, "deal", rng.randint(1, 50)),
    "game": lambda t, rng: setattr(t, "game", copy.copy(t.game)),
    "replay": lambda t, rng: t.replay(some_moves(t.position, rng)),
    "replay from the deal": lambda t, rng: t.replay(t.game.history),
    "replay a game": lambda t, rng: t.replay(t.game),
    "puzzle": lambda t, rng: t._controller.set_puzzle(Puzzle(t.position)),
    "watch": lambda t, rng: t.watch(greedy),
    "annotate": lambda t, rng: t.annotate(arrows=some_moves(t.position, rng, 1)),
}


class Sitting(RuleBasedStateMachine):
    done = set()  # noqa: RUF012

    @initialize(variant=st.sampled_from(VARIANTS), deal=st.integers(1, 50))
    def sit_down(self, variant, deal):
        self.table = Solitaire(variant, deal)
        self.tree = TreeExplorer(self.table)
        self.page, self.tree_page = FakePage(self.table), FakePage(self.tree)
        self.page.ask("lines", page=0)
        self.page.ask("games", page=0)
        self.reached, self.first_deal, self.turns = {}, deal, 0
        self.table.observe(self.note_place, "position")
        self.note_place()

    def note_place(self, change=None):
        game = game_module.game_of(self.table._controller.in_hand)  # a puzzle is not kept
        self.reached.setdefault(game, set()).add(game.node)

    def answer(self):
        deadline = time.monotonic() + 60
        while (state := self.page.state)["thinking"] or self.is_busy():
            assert time.monotonic() < deadline
            time.sleep(0.001)
        return state

    def is_busy(self):
        table = self.table._controller
        return table.playback._asked_at

    def forget_removed(self):
        if self.table.game in self.reached:
            self.reached[self.table.game] &= set(nodes_of(self.table.game))

    @rule(seed=st.integers())
    def mixture(self, seed):
        rng = random.Random(f"{seed} {self.first_deal} {self.turns}")
        self.turns += 1
        rng.choices([self.request, self.call, self.explore], [5, 4, 2])[0](rng)

    def request(self, rng):
        op = rng.choice([*HANDLERS, *["move", "tick", "undo", "accept", "goto"] * 3])
        if op == "accept":
            self.page.ask(rng.choice(["hint", "fairHint"]))
            self.answer()
        if op == "choose":
            self.page.ask("visible", on=True)  # a table that is out of sight ranks nothing
            self.page.ask("analyse", on=True)
            self.page.wait_for("analysis", lambda found: found["options"] or found["done"])
        self.page.ask(op, **arguments(self.table.game, self.page.state, rng)(op))
        notice = self.answer()["notice"]
        self.page.ask("analyse", on=False)
        self.page.ask("review", on=False)
        assert not notice or notice["kind"] != "error", notice
        if not notice or notice["kind"] != "refused":
            self.done.add(op)
        if op == "remove":
            self.forget_removed()

    def call(self, rng):
        name = rng.choice([*CALLS, *["play", "undo", "goto"] * 3])
        try:
            CALLS[name](self.table, rng)
            self.done.add(f"{name}()")
        except SolitaireError:
            assert name in ("draw_to", "finish", "remove")
        if name == "remove":
            self.forget_removed()

    def explore(self, rng):
        op = rng.choice(["select", "expand", "back", "forward", "peek", "from a cell"])
        self.tree_page.ask("ping")
        drawing, size = self.tree._drawing, len(nodes_of(self.table.game))
        if op == "from a cell":
            moves = some_moves(self.tree._nodes[0].state, rng)
            self.tree.select(moves)
            assert self.tree.moves == moves
            return
        number = rng.randrange(len(drawing["parent"]))
        state = self.tree_page.ask(op, tree=drawing["tree"], node=number, on=rng.random() < 0.5)
        assert state["notice"] is None
        if op == "back" or (op != "forward" and drawing["played"][number]):
            assert len(nodes_of(self.table.game)) == size

    @invariant()
    def nothing_reached_is_lost(self):
        self.note_place()
        in_reach = {visit._still_in_use() for visit in self.table._controller.visited._visits}
        for game, nodes in self.reached.items():
            assert game._state in in_reach
            assert nodes <= set(nodes_of(game))

    @invariant()
    def the_record_round_trips(self):
        self.answer()
        game = self.table.game
        for twin in Game.from_text(game.to_text()), pickle.loads(pickle.dumps(game)):
            assert shape(twin) == shape(game)

    @invariant()
    def page_and_python_agree(self):
        state, game = self.answer(), self.table.game
        view, line = game.position.view(), [game.node]
        while line[0].parent:
            line.insert(0, line[0].parent)
        assert [pile["cards"] for pile in state["piles"] if pile["kind"] == "tableau"] == [
            " ".join(c or "?" for c in pile) for pile in view.tableau
        ]
        assert [
            card
            for pile in state["piles"]
            if pile["kind"] == "waste"
            for card in pile["cards"].split()
        ] == list(view.waste)
        assert game.history == [move for node in line for move in node.moves]
        assert (state["step"], state["moves"]) == (len(line) - 1, len(game.history))
        assert state["note"] == game.node.note
        for marks, is_marked in ("forks", lambda n: n.children[1:]), ("noted", lambda n: n.note):
            so_far = [step for step in state[marks] if step < len(line)]
            assert so_far == [step for step, node in enumerate(line) if is_marked(node)]
        assert (self.tree.position, self.tree.moves) == (game.position, game.history)

    def teardown(self):
        if hasattr(self, "table"):
            self.tree.close()
            self.table.close()


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_no_mixture_of_actions_loses_anything(monkeypatch):
    deals = itertools.count(1)
    monkeypatch.setattr(game_module, "random_deal", deals.__next__)
    solve(Game("mini-quizzie", 1).position)
    runs = settings(max_examples=size(5, 40), stateful_step_count=90, phases=[Phase.generate])
    run_state_machine_as_test(Sitting, settings=runs)
    never_done = {*HANDLERS, *(f"{name}()" for name in CALLS)} - Sitting.done
    if FULL:
        seldom_reached = {"finish", "finish()", "solution", "better", "tryAgain", "backToMyLine"}
        assert never_done <= seldom_reached | {"covered"}  # which only ever refuses
