"""Choosing moves from a `View` alone, by solving guesses at the hidden cards.

A win in one sample proposes an option: its moves up to the first card that turns up. But that win
may rest on cards that the sample happened to put in the right place. So each option is tried in
other samples, and the one that is most often still won is played.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .._engine.autoplay import Held, held_after, next_automatic_move, settle
from .._engine.cards import DOWN
from .._engine.moves import REDEAL, Move, Moves
from .._engine.position import Position, View
from .._engine.rules import Autoplay
from .._engine.stock import trip
from . import memory_layout as layout
from .encoding import encode
from .kernel_searches import Beam, Budget
from .lines import draws_before, plays_of
from .loading import load_kernel
from .profiles import profile_for
from .solve import search, solve

_PROPOSALS = 8
_PROPOSING_WIDTH = 12
_JUDGING_WIDTH = 6
_PATIENCE = 12
_NODES_A_DECISION = 800_000
_ENDGAME_NODES = 3_000_000
_MOST_SAMPLES = 60
# A first option that wins this many samples running needs no rivals.
_CLEAN_RUN = 6
# An option that falls this many wins behind is dropped.
_LEAD = 4


@dataclass
class _Option:
    moves: list[Move]
    wins: int = 0
    shortfall: float = 0


class _Board(NamedTuple):
    """A sample, as automatic play leaves it after every move."""

    position: Position
    mode: Autoplay
    held: Held

    def after(self, move: Move) -> "_Board":
        held = held_after(self.held, move)
        return _Board(settle(self.position._after(move), self.mode, held).position, self.mode, held)

    def follow(self, log: list[list[int]]) -> "Iterator[tuple[Move, _Board]]":
        """The player's moves in a kernel's log, each with where it leads."""
        board = self
        for play in plays_of(log):
            if self.mode == "off" or not play.forced:
                for move in draws_before(board.position, play) + ([play.move] if play.code else []):
                    board = board.after(move)
                    yield move, board


class _Decision:
    def __init__(self, view: View, mode: Autoplay, held: Held, rng: random.Random) -> None:
        self._samples: Iterator[_Board] = iter(lambda: _Board(view.sample(rng), mode, held), None)
        self._weights = profile_for(view._rules).weights
        self._budget = Budget(None)
        self._options: dict[object, _Option] = {}

    def choose(self) -> list[Move]:
        self._propose(_PROPOSING_WIDTH)
        for first in self._options.values():
            if all(self._wins(first, sample) for sample in islice(self._samples, _CLEAN_RUN)):
                return first.moves
        for _ in range(_PROPOSALS - 1):
            self._propose(_PROPOSING_WIDTH)
        for _ in range(_PROPOSALS):
            if not self._options:
                self._propose(10 * _PROPOSING_WIDTH)
        return self._race([_Option(option.moves) for option in self._options.values()])

    def _beam(self, board: _Board, width: int) -> Beam:
        encoded = encode(board.position, self._weights, board.mode, board.held)
        beam = Beam(load_kernel(), encoded, width, _PATIENCE)
        for _ in beam.run(self._budget):
            pass
        return beam

    def _propose(self, width: int) -> None:
        board = next(self._samples)
        hidden, moves = board.position._unseen_count(), []
        for move, (position, *_) in board.follow(self._beam(board, width).log()):
            moves.append(move)
            if position._unseen_count() < hidden:
                shape = tuple(map(len, position._piles)), position._homes, len(position._talon)
                self._options.setdefault(shape, _Option(moves))
                return

    def _wins(self, option: _Option, board: _Board) -> bool:
        for move in option.moves:
            board = board.after(move)
        beam = self._beam(board, _JUDGING_WIDTH)
        option.wins += beam.status == layout.WON
        option.shortfall += max(beam.best_score, 0)
        return beam.status == layout.WON

    def _race(self, options: list[_Option]) -> list[Move]:
        for sample in islice(self._samples, _MOST_SAMPLES):
            if len(options) <= 1 or self._budget.spent > _NODES_A_DECISION:
                break
            for option in options:
                self._wins(option, sample)
            most = max(option.wins for option in options)
            options = [option for option in options if option.wins > most - _LEAD]
        return min(options, key=lambda o: (-o.wins, o.shortfall), default=_Option([])).moves


def _free_look(view: View) -> Moves | None:
    """With unlimited passes, a trip round the stock shows its cards and changes nothing."""
    rules = view._rules
    in_step = view._drawn % rules.draws[0] == 0
    if not (rules.unlimited_passes and in_step and DOWN in view._talon):
        return None
    moves = [stop.move for stop in trip(view)]
    return Moves(moves[: moves.index(REDEAL)])


def _endgame(board: _Board) -> Moves:
    position, mode, held = board
    if mode == "off":
        return solve(position, nodes=_ENDGAME_NODES).moves
    finding, _ = search(position, nodes=_ENDGAME_NODES, mode=mode, held=held)
    log = finding.log if finding and finding.verdict == "winnable" else []
    return Moves(move for move, _ in board.follow(log))


def plan(view: View, mode: Autoplay, held: Held, rng: random.Random) -> Moves:
    """The player's moves, to a win or to a card turning up, so that planning again can't loop."""
    if look := _free_look(view):
        return look
    board = _Board(view.sample(rng), mode, held)
    if mode != "off" and (due := next_automatic_move(board.position, mode, held)):
        return Moves([due])  # after an undo, automatic play waits for the next move
    if len(set(view._hidden_cards())) <= 1:
        return _endgame(board)
    unseen = board.position._unseen_count()
    gambles = (m for m in view.legal_moves() if board.after(m).position._unseen_count() < unseen)
    return Moves(_Decision(view, mode, held, rng).choose() or islice(gambles, 1))
