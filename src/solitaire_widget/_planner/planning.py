"""Choosing moves from a `View` alone."""

import random
from collections.abc import Sequence
from itertools import count

from .._engine.board import parts_of, rows_left, unseen_count
from .._engine.moves import REDEAL, Move, Moves
from .._engine.position import View, hides_nothing
from .._engine.situation import Situation, as_guessed
from .._engine.stock import draws_blind, trip
from .._solver.kernel_searches import Budget
from .._solver.narrow_search import blind_rows, narrow_beam
from .._solver.solve import search
from .._solver.support import has_blind_rows, has_blind_search
from .._solver.winning_lines import player_steps, steps_of_win
from .blind_choice import BlindChoice
from .headway import ENDGAME_NODES, nearest_headway, work_left
from .sampled_choice import Opening, SampledChoice, opening_of

_WIDTH, _BLIND_WIDTH = 100, 60
# The line ends in a loss, so only its start is played. The next search then has less to cover.
_SHARE_PLAYED = 1 / 3
_MOST_SITUATIONS = 20_000


def _promising(start: Situation) -> list[Move]:
    """The start of a beam's best line. It stops at a card that turns up, which is only a guess."""
    beam = narrow_beam(start, Budget(), _WIDTH)
    steps = list(player_steps(start, beam.log()))
    before, moves = work_left(start.position), []
    for taken, step in enumerate(steps, 1):
        for move, now in step:
            moves.append(move)
            if unseen_count(now.position) < unseen_count(start.position):
                return moves
        is_enough = not beam.has_won and taken >= _SHARE_PLAYED * len(steps)
        if now.position.is_won or (is_enough and work_left(now.position) < before):
            return moves
    return []


def progress(now: Situation) -> Sequence[Move]:
    """Where no win is known: moves that lower `work_left`, or none at a dead end."""
    if now.position.is_dead_end:
        return ()
    return _promising(now) or nearest_headway(now, _MOST_SITUATIONS) or ()


def _free_look(view: View) -> Moves | None:
    """With unlimited passes, a trip round the stock shows its cards and changes nothing."""
    in_step = parts_of(view).drawn % view.rules.draws[0] == 0
    if not (view.rules.unlimited_passes and in_step and draws_blind(view)):
        return None
    moves = [stop.move for stop in trip(view)]
    return Moves(moves[: moves.index(REDEAL)])


def _blind_opening(now: Situation) -> Opening | None:
    return opening_of(now, blind_rows(now, _BLIND_WIDTH, stages=1).log())


def _endgame(now: Situation) -> Moves:
    """A win if one is found, and nothing if the game is proven lost."""
    finding, _ = search(now, nodes=ENDGAME_NODES)
    if finding is None:
        return Moves(progress(now))
    steps = steps_of_win(now, finding.log) if finding.verdict == "winnable" else ()
    return Moves(move for step in steps for move in step)


def plan(seen: Situation[View], rng: random.Random, is_undecided: bool = False) -> Moves:
    """The player's moves, to a win, a card turning up or other progress; none to resign."""
    if look := _free_look(view := seen.position):
        return look
    samples = (as_guessed(seen, view.sample(rng)) for _ in count())
    now = next(samples)
    if due := now.due_move():
        return Moves([due])  # after an undo, automatic play waits for the next move
    if hides_nothing(view):
        return Moves(progress(now)) if is_undecided else _endgame(now)
    if has_blind_search(view.rules) and not draws_blind(view):
        return Moves(BlindChoice(view, samples, rng).moves() or progress(now))
    if has_blind_rows(view.rules) and rows_left(view) and (opening := _blind_opening(now)):
        return Moves(opening.moves)
    return Moves(SampledChoice(samples).moves() or progress(now))
