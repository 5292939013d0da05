"""Choosing moves from a `View` alone."""

import random
from itertools import count

from .._engine.autoplay import Held
from .._engine.cards import DOWN
from .._engine.moves import REDEAL, Moves
from .._engine.position import View
from .._engine.rules import Autoplay
from .._engine.stock import trip
from .blind_choice import BlindChoice
from .lines import player_steps
from .profiles import has_blind_search
from .progress import progress
from .sampled_choice import SampledChoice
from .situation import Situation
from .solve import result_of, search

_ENDGAME_NODES = 3_000_000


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
