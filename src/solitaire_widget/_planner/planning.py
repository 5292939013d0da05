"""Choosing moves from a `View` alone."""

import random
from collections.abc import Sequence
from itertools import count

from .._engine.autoplay import Held
from .._engine.cards import DOWN
from .._engine.moves import REDEAL, Move, Moves
from .._engine.policies import Autoplay
from .._engine.position import Position, View
from .._engine.situation import Situation
from .._engine.stock import trip
from .._solver.kernel_searches import Budget, narrow_beam
from .._solver.profiles import has_blind_search
from .._solver.solve import result_of, search
from .._solver.winning_lines import player_steps
from .blind_choice import BlindChoice
from .sampled_choice import SampledChoice

_ENDGAME_NODES = 3_000_000
_WIDTH = 100
# The line ends in a loss, so only its start is played. The next search then has less to cover.
_SHARE_PLAYED = 1 / 3
_MOST_SITUATIONS = 20_000


def work_left(position: Position) -> tuple[int, ...]:
    """Every plan lowers this, compared from the left, so planning again can't loop."""
    passes = () if position._rules.unlimited_passes else (-position._pass, -position._drawn)
    return position._unseen_count(), len(position._talon), *passes, -position.cards_home


def _promising(start: Situation) -> list[Move]:
    """The start of a beam's best line. It stops at a card that turns up, which is only a guess."""
    beam = narrow_beam(start, Budget(), _WIDTH)
    steps = list(player_steps(start, beam.log()))
    before, moves = work_left(start.position), []
    for taken, step in enumerate(steps, 1):
        for move, now in step:
            moves.append(move)
            if now.position._unseen_count() < start.position._unseen_count():
                return moves
        is_enough = not beam.has_won and taken >= _SHARE_PLAYED * len(steps)
        if now.position.is_won or (is_enough and work_left(now.position) < before):
            return moves
    return []


def _nearest(start: Situation) -> Sequence[Move]:
    """The fewest moves that make any progress."""
    before, seen = work_left(start.position), {start}
    waiting: list[tuple[Situation, tuple[Move, ...]]] = [(start, ())]
    for now, line in waiting:
        if len(seen) > _MOST_SITUATIONS:
            break
        for move in now.position.legal_moves():
            after = Situation.of(*now.moved(move).settled())
            if work_left(after.position) < before:
                return (*line, move)
            if after not in seen:
                seen.add(after)
                waiting.append((after, (*line, move)))
    return ()


def progress(now: Situation) -> Sequence[Move]:
    """Where no win is known: moves that lower `work_left`, or none at a dead end."""
    if now.position.is_dead_end:
        return ()
    return _promising(now) or _nearest(now)


def _free_look(view: View) -> Moves | None:
    """With unlimited passes, a trip round the stock shows its cards and changes nothing."""
    rules = view._rules
    in_step = view._drawn % rules.draws[0] == 0
    if not (rules.unlimited_passes and in_step and DOWN in view._talon):
        return None
    moves = [stop.move for stop in trip(view)]
    return Moves(moves[: moves.index(REDEAL)])


def _endgame(now: Situation) -> Moves:
    """A win if one is found, and nothing if the game is proven lost."""
    position, held, mode = now
    finding, nodes = search(position, nodes=_ENDGAME_NODES, mode=mode, held=held)
    if finding is None:
        return Moves(progress(now))
    if mode == "off":
        return result_of(position, finding, nodes).moves
    return Moves(move for step in player_steps(now, finding.log) for move, _ in step)


def plan(view: View, mode: Autoplay, held: Held, rng: random.Random) -> Moves:
    """The player's moves, to a win, a card turning up or other progress; none to resign."""
    if look := _free_look(view):
        return look
    samples = (Situation(view.sample(rng), held, mode) for _ in count())
    now = next(samples)
    if due := now.due_move():
        return Moves([due])  # after an undo, automatic play waits for the next move
    if len(set(view._hidden_cards())) <= 1:
        return _endgame(now)
    if has_blind_search(view._rules) and DOWN not in view._talon:
        return Moves(BlindChoice(view, samples, rng).moves() or progress(now))
    return Moves(SampledChoice(samples).moves() or progress(now))
