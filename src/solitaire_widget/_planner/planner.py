"""The call that starts the planner. Nothing heavy is imported until it is called."""

import random

from .._engine.autoplay import NONE_HELD, Held
from .._engine.bot import Notes, Turn, current_turn, game_rng
from .._engine.moves import Moves
from .._engine.policies import Autoplay
from .._engine.position import View
from .._engine.situation import Situation
from .._solver.loading import load_kernel


def _steps(turn: Turn, moves: Moves) -> Notes:
    """What is left to play before automatic play next acts, from each view along the way."""
    now = Situation(turn.view.sample(random.Random(0)), turn.held, turn.mode)
    hidden, steps = now.position._unseen_count(), Notes()
    is_guess = len(set(turn.view._hidden_cards())) > 1
    waiting: list[tuple[tuple[View, Autoplay, Held], int]] = []
    for index, move in enumerate(moves):
        waiting.append(((now.position.view(), now.mode, now.held), index))
        now = now.moved(move)
        if is_guess and now.position._unseen_count() < hidden:
            break  # from here on, the sample says nothing about the real game
        if now.due_move():
            steps.update((key, moves[start : index + 1]) for key, start in waiting)
            now, waiting = now.settled(), []
    steps.update((key, moves[start:]) for key, start in waiting)
    return steps


def plan_fairly(
    view: View, mode: Autoplay | None = None, held: Held = NONE_HELD, notes: Notes | None = None
) -> Moves | None:
    """Moves up to the first that turns up a card or sets off automatic play.

    Without a mode, it plans for the `evaluate` or `watch` in progress, or else for "off".
    Given one game's notes each time, it keeps to a plan until a card turns up; planning afresh
    could go in circles. Outside an evaluation, the same view always gets the same new plan.
    """
    turn = Turn(view, mode or "off", held, Notes() if notes is None else notes)
    if mode is None and (asked := current_turn()):
        turn = asked if asked.view == view else turn._replace(mode=asked.mode)
    key = view, turn.mode, turn.held
    if (moves := turn.notes.get(key)) is None:
        load_kernel(view.rules)
        from .planning import plan

        rng = game_rng() or random.Random(repr(view._key()))
        steps = _steps(turn, plan(view, turn.mode, turn.held, rng))
        turn.notes.clear()
        turn.notes.update(steps)
        moves = steps.get(key)
    return Moves(moves) if moves else None
