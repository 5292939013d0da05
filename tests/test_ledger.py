"""Two kernels play at random, while the test keeps its own account of every game."""

import random
from dataclasses import dataclass, field
from functools import cache
from itertools import count, groupby

import pytest
from kernels import Kernel
from sizes import size

from solitaire_widget import Game, Position, search

VARIANT = "mini-interchange"
_turns = count()


@cache
def win_from(position):
    return search.depth_first(position).moves


@cache
def deals():
    return [deal for deal in range(1, 40) if win_from(Position.deal(VARIANT, deal))][:4]


@dataclass(eq=False)
class Account:
    deal: int
    lines: set = field(default_factory=lambda: {()})
    shown: set = field(default_factory=set)
    notes: dict = field(default_factory=dict)
    seconds: float = 0
    played: bool = False
    helped: bool = False
    finished: bool = False
    win: tuple | None = None
    on_offer: tuple | None = None
    is_listed: bool = False
    entered: int | None = None
    touched: int = 0

    def touch(self, *, lists=False):
        self.touched, self.is_listed = next(_turns), self.is_listed or lists
        if lists and self.entered is None:
            self.entered = self.touched

    def win_in_reach(self, line, state):
        if (state["canFinish"] or state["status"] == "won") and self.played:  # noqa: SIM102
            if not any(line[:n] in self.shown for n in range(len(line) + 1)):
                home = sum(rank for _, rank in state["foundations"])
                moves = sum(":" in move for move in line) + state["rules"]["cards"] - home
                return moves, self.seconds, self.helped
        return None


class Player:
    def __init__(self, file, accounts, rng):
        self.kernel, self.file, self.accounts, self.rng = Kernel(), file, accounts, rng
        self.in_file = self.game = None
        self.copied = []
        self.sit_down()

    @property
    def line(self):
        return tuple(map(str, self.kernel("table.game.history")))

    def position(self):
        game = Game(VARIANT, self.game.deal)
        game.play(self.line)
        return game.position

    def some_moves(self):
        position = self.position()
        if (win := win_from(position)) and self.rng.random() < 0.8:
            return win[: self.rng.choice([1, 3, 8, len(win) - 1, len(win)]) or 1]
        return self.rng.sample(position.legal_moves(), min(len(position.legal_moves()), 1))

    def take(self, game):
        self.game = game
        if self.autosaves:
            self.in_file = game

    def new_account(self, deal):
        self.accounts.append(Account(deal))
        return self.accounts[-1]

    def sit_down(self):
        self.autosaves = self.rng.random() < 0.5
        waiting = [game for game in self.accounts if game.is_listed and not game.finished]
        deal = self.rng.choice(deals())
        if self.autosaves:
            self.kernel("sit(Solitaire(variant, autosave=file))", variant=VARIANT, file=self.file)
        else:
            self.kernel("sit(Solitaire.resume(variant))", variant=VARIANT)
        found = self.in_file if self.autosaves else max(waiting, key=by_touch, default=None)
        if not found:
            assert self.line == ()
            self.kernel.ask("deal", deal=str(deal))
        self.take(found or self.new_account(deal))

    def look(self):
        for on in True, False:
            self.kernel.ask("visible", on=on)
            self.kernel.save()

    def leave(self, *, for_good=True):
        game, state = self.game, self.kernel.ask("ping")
        win = game.on_offer or (not game.finished and game.win_in_reach(self.line, state))
        if win and not game.win:
            game.win, game.on_offer, game.finished = win, None, True
        if for_good and self.autosaves and game.entered is None and len(game.lines) > 1:
            game.touch(lists=True)

    def by_hand(self, moves=None):
        game, line = self.game, self.line
        for number, move in enumerate(self.some_moves() if moves is None else moves):
            thought = self.rng.randint(1, 400)
            self.kernel.think(thought)
            game.seconds += min(thought, 300) if number else 0
            state, line = self.kernel.ask("move", move=str(move)), (*line, str(move))
            game.lines.add(line)
            game.shown.discard(line)
            game.played, game.finished = True, state["status"] == "won"
            game.touch(lists=True)
            if not game.win:
                win = game.win_in_reach(line, state)
                won = (win or game.on_offer, None) if game.finished else (None, win)
                game.win, game.on_offer = won
        self.kernel.ask("visible", on=False)

    def from_a_cell(self):
        game, line = self.game, self.line
        if moves := [str(move) for move in self.some_moves()]:
            self.kernel("table.play(moves)", moves=moves)
            game.lines |= {(*line, *moves[: n + 1]) for n in range(len(moves))}
            game.helped, game.finished = True, self.position().is_won
            game.win, game.on_offer = game.win or (game.finished and game.on_offer) or None, None
            game.touch()

    def watch_a_bot(self):
        game, line, moves = self.game, self.line, [str(move) for move in self.some_moves()]
        if moves and self.kernel("table.status") == "playing":
            self.kernel(
                "table.watch(lambda view, left=[None, moves]: left.pop(), speed=1000)", moves=moves
            )
            while (state := self.kernel.ask("ping"))["playing"]:
                self.kernel.ask("tick", step=state["step"])
            new = {(*line, *moves[: n + 1]) for n in range(len(moves))} - game.lines
            game.lines, game.shown, game.helped = game.lines | new, game.shown | new, True
            self.moved()

    def moved(self):
        self.game.finished |= self.position().is_won
        self.game.touch()

    def look_back(self):
        self.kernel.ask("seek", step=self.rng.randint(0, self.kernel.ask("ping")["steps"]))
        self.moved()

    def restart_the_deal(self):
        game = self.game
        game.win, game.on_offer, game.finished = game.win or game.on_offer, None, False
        self.kernel.ask("restart")
        game.touch()

    def take_a_hint(self):
        self.kernel("table.game.hint() and None")
        self.game.helped = True

    def write_a_note(self):
        text = self.rng.choice(["", "good", "good, or is it?", "bad"])
        if text != self.game.notes.get(self.line, ""):
            self.kernel.ask("note", node=self.kernel.ask("ping")["node"], text=text)
            self.game.notes[self.line] = text
            self.game.touch(lists=True)

    def deal(self):
        self.leave()
        self.kernel.ask("deal", deal=str(deal := self.rng.choice(deals())))
        self.take(self.new_account(deal))

    def listed(self):
        games = sorted((game for game in self.accounts if game.is_listed), key=by_touch)
        keys = self.kernel("[entry._row.key for entry in Library().games()]")
        return list(zip(games[::-1], keys, strict=True))

    def open_a_game(self):
        if listed := self.listed():
            game, key = self.rng.choice(listed)
            if game is not self.game:
                self.leave()
            self.kernel.ask("open", game=key)
            self.take(game)

    def delete_a_game(self):
        others = [(game, key) for game, key in self.listed() if game.win or game is self.game]
        if others:
            game, key = self.rng.choice(others)
            self.kernel.ask("deleteGame", game=key)
            game.is_listed = False

    def copy_the_record(self):
        if self.game.is_listed:
            self.copied.append(
                (self.game, self.kernel.ask("record", wanted=True)["record"]["text"])
            )

    def paste_a_record(self):
        if copies := [copy for copy in self.copied if copy[0].is_listed]:
            game, text = self.rng.choice(copies)
            if game is not self.game:
                self.leave()
            self.kernel.ask("load", text=text)
            game.touch(lists=True)
            self.take(game)

    def restart_the_kernel(self):
        if self.game.is_listed or self.game.entered is None:
            self.kernel.restart()
            self.sit_down()


ACTIONS = {
    Player.by_hand: 8,
    Player.look_back: 3,
    Player.write_a_note: 3,
    Player.restart_the_kernel: 3,
    Player.open_a_game: 3,
    Player.deal: 2,
    Player.copy_the_record: 2,
    Player.paste_a_record: 2,
    Player.restart_the_deal: 1,
    Player.from_a_cell: 0.5,
    Player.watch_a_bot: 0.5,
    Player.take_a_hint: 0.5,
    Player.delete_a_game: 0.5,
}
LIBRARY = """[
    (e.deal, e.status == "won", e.seconds, __import__("helpers").notes_by_line(e.open()))
    for e in Library().games()
], list(Library().statistics())"""


def by_touch(game):
    return game.touched


def check(accounts, auditor):
    auditor.restart()
    entries, statistics = auditor(LIBRARY)
    listed = sorted((game for game in accounts if game.is_listed), key=by_touch, reverse=True)
    for game, (deal, is_won, seconds, notes) in zip(listed, entries, strict=True):
        assert (deal, seconds) == (game.deal, game.seconds)
        assert notes == {line: game.notes.get(line, "") for line in game.lines}
        assert is_won or not (game.win or game.on_offer)
    played = sorted((game for game in accounts if game.played), key=lambda game: game.entered)
    results = [game.win or game.on_offer for game in played]
    wins = [win for win in results if win]
    own = [win for win in wins if not win[2]]
    total = sum(game.seconds for game in played)
    expected = played and {
        "played": len(played),
        "won": len(wins),
        "win_rate": len(wins) / len(played),
        "with_hints": len(wins) - len(own),
        "best_streak": max(len(list(run)) * won for won, run in groupby(map(bool, results))),
        "fewest_moves": min((win[0] for win in own), default=None),
        "best_time": min((win[1] for win in own), default=None),
        "total_time": total,
        "mean_time": round(total / len(played), 1),
    }
    assert [{name: row[name] for name in expected} for row in statistics] == [expected] * bool(
        played
    )


@pytest.mark.parametrize("seed", range(size(1, 12)))
def test_the_library_agrees_with_the_ledger(seed, tmp_path):
    rng, accounts, auditor = random.Random(seed), [], Kernel()
    players = [Player(tmp_path / f"{name}.txt", accounts, rng) for name in "ab"]
    try:
        for _ in range(70):
            player, other = rng.sample(players, 2)
            player.look()
            (action,) = rng.choices(list(ACTIONS), list(ACTIONS.values()))
            is_at_once = other.game is player.game and player.game.is_listed and rng.random() < 0.5
            if is_at_once and not player.game.shown and len(win_from(player.position()) or "") > 12:
                other.look()
                for one in player, other:  # neither has seen the other's move
                    one.by_hand(
                        rng.sample(moves := one.position().legal_moves(), min(len(moves), 1))
                    )
                    one.kernel.save()
            else:
                print(action.__name__, players.index(player), accounts.index(player.game))
                action(player)
                player.kernel.save()
            check(accounts, auditor)
        assert any(game.played for game in accounts)
    finally:
        for kernel in auditor, *(player.kernel for player in players):
            kernel.close()
