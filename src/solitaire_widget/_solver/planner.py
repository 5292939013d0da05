"""Choosing moves from a `View` alone."""

import random
from itertools import islice

from .._engine.autoplay import Held, next_automatic_move
from .._engine.cards import DOWN
from .._engine.moves import REDEAL, Moves
from .._engine.position import View
from .._engine.rules import Autoplay
from .._engine.stock import trip
from .blind_choice import BlindChoice
from .board import Board
from .sampled_choice import SampledChoice
from .solve import search, solve

_ENDGAME_NODES = 3_000_000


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
    if look := _free_look(view):
        return look
    board = Board(view.sample(rng), mode, held)
    if mode != "off" and (due := next_automatic_move(board.position, mode, held)):
        return Moves([due])  # after an undo, automatic play waits for the next move
    if len(set(view._hidden_cards())) <= 1:
        return _endgame(board)
    knows_talon = view._rules.unlimited_passes and DOWN not in view._talon
    if knows_talon and (moves := BlindChoice(view, mode, held, rng).moves()):
        return Moves(moves)
    unseen = board.position._unseen_count()
    gambles = (m for m in view.legal_moves() if board.after(m).position._unseen_count() < unseen)
    return Moves(SampledChoice(view, mode, held, rng).moves() or islice(gambles, 1))
