"""Two kernels and an editor act at random, while the test keeps its own account of every game.

Time passes for both kernels alike, as on one computer.
"""

import random
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count, groupby

import pytest
from fake_page import cards_in
from helpers import notes_by_line, typed_into
from kernels import Kernel, at_once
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
    stands_at_a_win: bool = False
    win: tuple | None = None
    on_offer: tuple | None = None
    is_listed: bool = False
    entered: int | None = None
    touched: int = 0

    def touch(self, *, lists=False):
        self.touched, self.is_listed = next(_turns), self.is_listed or lists
        if lists and self.entered is None:
            self.entered = self.touched

    def was_shown(self, line):
        return any(line[:n] in self.shown for n in range(len(line) + 1))

    def win_in_reach(self, line, state):
        is_near = state["canFinish"] or state["status"] == "won"
        if is_near and self.played and not self.was_shown(line):
            home = sum("-A23456789TJQK".index(top[0]) for top in cards_in(state, "f").split())
            moves = sum(":" in move for move in line) + state["rules"]["cards"] - home
            return moves, self.seconds, self.helped
        return None

    def read(self, text):
        """Text from outside only adds: every line in it, and every paragraph of every note."""
        for line, note in notes_by_line(Game.from_text(text)).items():
            self.lines.add(line)
            known = self.notes.get(line, "")
            news = [part for part in note.split("\n\n") if part not in known]
            self.notes[line] = note if known in note else "\n\n".join([known, *news])


class Player:
    def __init__(self, file, accounts, rng):
        self.kernel, self.file, self.accounts, self.rng = Kernel(), file, accounts, rng
        self.in_file = self.game = self.other = None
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
        is_deleted = self.in_file and self.in_file.entered and not self.in_file.is_listed
        self.autosaves = self.rng.random() < 0.5 and not is_deleted
        unfinished = (game for game in self.accounts if not (game.finished or game.stands_at_a_win))
        waiting = [game for game in unfinished if game.is_listed]
        deal = self.rng.choice(deals())
        if self.autosaves:
            if self.in_file:
                self.in_file.read(self.file.read_text())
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

    def leave(self):
        game, state = self.game, self.kernel.ask("ping")
        win = game.on_offer or (not game.finished and game.win_in_reach(self.line, state))
        if win and not game.win:
            game.win, game.on_offer, game.finished = win, None, True
        has_content = len(game.lines) > 1 or any(game.notes.values())
        if self.autosaves and game.entered is None and has_content:
            game.touch(lists=True)

    def think(self):
        seconds = self.rng.randint(1, 400)
        for player in self, self.other:
            player.kernel.think(seconds)
        return seconds

    def count_a_move(self, line, state):
        game, is_won = self.game, state["status"] == "won"
        game.lines.add(line)
        game.shown.discard(line)
        game.played = True
        game.finished = is_won and (game.finished or not game.was_shown(line))
        game.touch(lists=True)
        if not game.win:
            win = game.win_in_reach(line, state)
            game.win, game.on_offer = (win or game.on_offer, None) if is_won else (None, win)

    def by_hand(self, players=()):
        """Given several players, their tables are side by side, and any of them may move."""
        line = self.line
        for number, move in enumerate(self.some_moves()):
            thought = self.think()
            self.game.seconds += min(thought, 300) if number else 0
            for player in players:
                player.kernel.ask("visible", on=True)
                player.kernel.save()
                assert player.line == line
            mover = self.rng.choice(players or [self]).kernel
            line = (*line, str(move))
            self.count_a_move(line, mover.ask("move", move=str(move)))
            for player in sorted(players, key=lambda player: player.kernel is not mover):
                player.kernel.ask("visible", on=True)
                player.kernel.save()
        for player in players or [self]:
            player.kernel.ask("visible", on=False)
            player.kernel.save()

    def share_a_file(self):
        """Both kernels open one file. They take turns, or move at once, and then start afresh."""
        game, players = self.game, [self, self.other]
        if not (game.is_listed and self.other.can_restart):
            return
        self.kernel("table.game.save(path)", path=(path := self.file.with_name("shared.txt")))
        for player in players:
            player.kernel.restart()
            player.kernel("sit(Solitaire(autosave=path))", path=path)
            player.game = game
        if self.rng.random() < 0.5:
            self.by_hand(players)
        else:
            self.move_at_once()
        self.look()
        assert notes_by_line(Game.load(path)).keys() == game.lines
        game.stands_at_a_win = self.position().is_won
        for player in players:
            player.kernel.restart()
        for player in players:
            player.sit_down()
            player.kernel.save()

    def move_at_once(self):
        """Neither has seen the other's move."""
        line, position, players = self.line, self.position(), [self, self.other]
        if not self.game.shown and len(win_from(position) or "") > 12:
            moves = {one.kernel: self.rng.choice(position.legal_moves()) for one in players}
            at_once(moves)
            for kernel, move in moves.items():
                self.count_a_move((*line, str(move)), kernel.ask("visible", on=False))
                kernel.save()

    def edit_the_file(self):
        """While its table is open, or to be found when it is next opened."""
        if not self.in_file:
            return
        text, first_moves = self.file.read_text(), Position.deal(VARIANT, self.in_file.deal)
        has_moves = Game.from_text(text).root.children
        variation = has_moves and self.rng.choice(first_moves.legal_moves())
        self.file.write_text(text := typed_into(text, f"typed {next(_turns)}.", variation))
        if self.autosaves:
            self.in_file.read(text)
            self.look()

    def from_a_cell(self):
        game, line = self.game, self.line
        if moves := [str(move) for move in self.some_moves()]:
            self.kernel("table.play(moves)", moves=moves)
            game.lines |= {(*line, *moves[: n + 1]) for n in range(len(moves))}
            is_won = self.position().is_won
            game.helped = True
            game.finished = is_won and (game.finished or not game.was_shown(self.line))
            game.win, game.on_offer = game.win or (is_won and game.on_offer) or None, None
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
        self.game.finished |= self.position().is_won and not self.game.was_shown(self.line)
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
            if self.rng.random() < 0.5:
                text = typed_into(text, f"pasted {next(_turns)}.")
            self.kernel.ask("load", text=text)
            game.read(text)
            game.touch(lists=True)
            self.take(game)

    @property
    def can_restart(self):
        return self.game.is_listed or self.game.entered is None

    def restart_the_kernel(self):
        if self.can_restart:
            self.kernel.restart()
            self.sit_down()


ACTIONS = {
    Player.by_hand: 8,
    Player.look_back: 3,
    Player.write_a_note: 3,
    Player.restart_the_kernel: 3,
    Player.open_a_game: 3,
    Player.edit_the_file: 3,
    Player.share_a_file: 2,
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
    players[0].other, players[1].other = players[::-1]
    try:
        for _ in range(70):
            player, other = rng.sample(players, 2)
            player.look()
            (action,) = rng.choices(list(ACTIONS), list(ACTIONS.values()))
            if other.game is player.game and player.game.is_listed and rng.random() < 0.5:
                other.look()
                action = rng.choice([Player.move_at_once, partial(Player.by_hand, players=players)])
            name = getattr(action, "__name__", "side by side")
            print(name, players.index(player), accounts.index(player.game))
            action(player)
            player.kernel.save()
            player.game.stands_at_a_win = player.position().is_won
            check(accounts, auditor)
        assert any(game.played for game in accounts)
    finally:
        for kernel in auditor, *(player.kernel for player in players):
            kernel.close()
