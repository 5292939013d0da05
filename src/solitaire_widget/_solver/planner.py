"""Choosing moves from a `View` alone, by solving guesses at the hidden cards.

An option is a line of moves up to the first card that turns up. A win in one sample proposes one,
but may rest on cards that the sample happened to put in the right place, and spends what a blind
player needs to keep. So blind beams propose others. Each option is tried in more samples, and the
one that is most often still won is played.
"""

import random
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from .._engine.autoplay import Held, next_automatic_move
from .._engine.cards import DOWN
from .._engine.moves import HOME, REDEAL, WASTE, Move, Moves
from .._engine.position import Position, View
from .._engine.rules import Autoplay
from .._engine.stock import trip
from . import memory_layout as layout
from .blind_beam import blind_opening, blind_weights
from .board import Board, Opening
from .encoding import Weights
from .kernel_searches import Budget
from .profiles import profile_for
from .solve import search, solve

_PROPOSING_WIDTH = 12
_WIDER_TRIES = 8
_PATIENCE = 12
_ENDGAME_NODES = 3_000_000
# How far each blind beam but the first strays from the tuned weights.
_JITTER = 0.7


class _Effort(NamedTuple):
    blind_proposals: int
    sampled_proposals: int
    judging_width: int
    most_samples: int
    most_nodes: int
    lead: int  # an option that falls this many wins behind is dropped
    clean_run: int  # a first option that wins this many samples running needs no rivals
    stock_card: float  # what keeping one is worth, as a share of the samples


_SAMPLES_ONLY = _Effort(0, 8, 6, 60, 800_000, 4, 6, 0)
_FREE_PILES = _Effort(12, 4, 2, 50, 800_000, 5, 16, 0.015)
_KINGS_ONLY = _Effort(6, 6, 3, 100, 800_000, 6, 10, 0)


@dataclass
class _Option:
    moves: list[Move]
    before_last: View
    held: Held
    stock_left: int
    wins: float = 0  # with credit for the stock that it keeps
    shortfall: float = 0


def _empty_piles(position: Position | View) -> int:
    return position._piles.count(b"")


class _Decision:
    def __init__(self, view: View, mode: Autoplay, held: Held, rng: random.Random) -> None:
        self._view, self._mode, self._held, self._rng = view, mode, held, rng
        self._hidden = view._hidden_cards()
        self._weights = profile_for(view._rules).weights
        self._blind_weights = None if DOWN in view._talon else blind_weights(view._rules)
        self._has_free_piles = view._rules.empty == "anything"
        self._effort = _SAMPLES_ONLY
        if self._blind_weights:
            self._effort = _FREE_PILES if self._has_free_piles else _KINGS_ONLY
        self._budget = Budget(None)
        self._options: dict[object, _Option] = {}

    def choose(self) -> list[Move]:
        if weights := self._blind_weights:
            opening = self._propose_blind(weights)
            if opening and self._has_free_piles and self._is_affordable(opening):
                return opening.moves
        else:
            self._propose(_PROPOSING_WIDTH)
        for first in self._options.values():
            if all(self._wins(first, self._shuffled()) for _ in range(self._effort.clean_run)):
                return first.moves
            first.wins, first.shortfall = 0, 0
        if weights:
            for _ in range(self._effort.blind_proposals - 1):
                self._propose_blind(self._jittered(weights))
        for _ in range(self._effort.sampled_proposals - (not weights)):
            self._propose(_PROPOSING_WIDTH)
        for _ in range(_WIDER_TRIES):
            if not self._options:
                self._propose(10 * _PROPOSING_WIDTH)
        return self._race(list(self._options.values()))

    def _shuffled(self) -> list[int]:
        self._rng.shuffle(self._hidden)
        return self._hidden

    def _sample(self) -> Board:
        return Board(self._view._filled(self._shuffled()), self._mode, self._held)

    def _jittered(self, weights: Weights) -> Weights:
        return {k: w * (1 + self._rng.uniform(-_JITTER, _JITTER)) for k, w in weights.items()}

    def _is_affordable(self, opening: Opening) -> bool:
        """It spends no stock card and no empty pile, or there is room to spare."""
        room = _empty_piles(self._view)
        builds_from_stock = any(m._from == WASTE and m._to != HOME for m in opening.moves if m.card)
        return room >= 2 or (not builds_from_stock and _empty_piles(opening.end) >= room)

    def _add(self, opening: Opening | None) -> Opening | None:
        if opening:
            moves, (before, _, held), end = opening
            shape = tuple(map(len, end._piles)), end._homes, len(end._talon)
            self._options.setdefault(shape, _Option(moves, before.view(), held, len(end._talon)))
        return opening

    def _propose_blind(self, weights: Weights) -> Opening | None:
        return self._add(blind_opening(self._sample(), weights, self._budget))

    def _propose(self, width: int) -> None:
        board = self._sample()
        self._add(board.opening(board.beam(self._weights, width, _PATIENCE, self._budget).log()))

    def _wins(self, option: _Option, hidden: list[int]) -> bool:
        board = Board(option.before_last._filled(hidden), self._mode, option.held)
        board = board.after(option.moves[-1])
        beam = board.beam(self._weights, self._effort.judging_width, _PATIENCE, self._budget)
        option.wins += beam.status == layout.WON
        option.shortfall += max(beam.best_score, 0)
        return beam.status == layout.WON

    def _race(self, options: list[_Option]) -> list[Move]:
        for _ in range(self._effort.most_samples):
            if len(options) <= 1 or self._budget.spent > self._effort.most_nodes:
                break
            hidden = self._shuffled()
            for option in options:
                self._wins(option, hidden)
                option.wins += self._effort.stock_card * option.stock_left
            most = max(option.wins for option in options)
            options = [option for option in options if option.wins > most - self._effort.lead]
        return min(options, key=lambda o: (-o.wins, o.shortfall)).moves if options else []


def _free_look(view: View) -> Moves | None:
    """With unlimited passes, a trip round the stock shows its cards and changes nothing."""
    rules = view._rules
    in_step = view._drawn % rules.draws[0] == 0
    if not (rules.unlimited_passes and in_step and DOWN in view._talon):
        return None
    moves = [stop.move for stop in trip(view)]
    return Moves(moves[: moves.index(REDEAL)])


def _endgame(board: Board) -> Moves:
    position, mode, held = board
    if mode == "off":
        return solve(position, nodes=_ENDGAME_NODES).moves
    finding, _ = search(position, nodes=_ENDGAME_NODES, mode=mode, held=held)
    log = finding.log if finding and finding.verdict == "winnable" else []
    return Moves(move for move, _ in board.follow(log))


def plan(view: View, mode: Autoplay, held: Held, rng: random.Random) -> Moves:
    """The player's moves, to a win or to a card turning up, so that planning again can't loop."""
    board = Board(view.sample(rng), mode, held)
    if mode != "off" and (due := next_automatic_move(board.position, mode, held)):
        return Moves([due])  # after an undo, automatic play waits for the next move
    if look := _free_look(view):
        return look
    if len(set(view._hidden_cards())) <= 1:
        return _endgame(board)
    unseen = board.position._unseen_count()
    gambles = (m for m in view.legal_moves() if board.after(m).position._unseen_count() < unseen)
    return Moves(_Decision(view, mode, held, rng).choose() or islice(gambles, 1))
