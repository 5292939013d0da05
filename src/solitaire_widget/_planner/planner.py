"""The call that starts the planner. Nothing heavy is imported until it is called."""

import random

from .._engine.board import contents_of, unseen_count
from .._engine.bot import Notes, current_turn, game_rng
from .._engine.moves import Moves
from .._engine.position import View, hides_nothing
from .._engine.situation import Situation, as_guessed, in_sight
from .._solver.loading import load_kernel


def stand_in(seen: Situation[View]) -> Situation:
    """Any one guess. What is worked out from it can't give away a hidden card."""
    return as_guessed(seen, seen.position.sample(random.Random(0)))


def notes_for(seen: Situation[View], moves: Moves) -> Notes:
    """What is left to play before automatic play next acts, from each view along the way."""
    now, is_guess = stand_in(seen), not hides_nothing(seen.position)
    hidden, steps = unseen_count(now.position), Notes()
    waiting: list[tuple[Situation[View], int]] = []
    for index, move in enumerate(moves):
        waiting.append((in_sight(now), index))
        now = now.moved(move)
        if is_guess and unseen_count(now.position) < hidden:
            break  # from here on, the sample says nothing about the real game
        if now.due_move():
            steps.update((key, moves[start : index + 1]) for key, start in waiting)
            now, waiting = now.after(), []
    steps.update((key, moves[start:]) for key, start in waiting)
    return steps


def plan_fairly(seen: Situation[View], notes: Notes, is_undecided: bool = False) -> Moves | None:
    """Moves up to the first that turns up a card or sets off automatic play.

    Given one game's notes each time, it keeps to a plan until a card turns up; planning afresh
    could go in circles. Outside an evaluation, the same view always gets the same new plan.
    `is_undecided` says that, if nothing is hidden, the solver has been asked in vain.
    """
    if (moves := notes.get(seen)) is None:
        load_kernel(seen.position.rules)
        from .planning import plan

        rng = game_rng() or random.Random(repr(contents_of(seen.position)))
        steps = notes_for(seen, plan(seen, rng, is_undecided))
        notes.clear()
        notes.update(steps)
        moves = steps.get(seen)
    return Moves(moves) if moves else None


def plan_for_the_turn(view: View) -> Moves | None:
    """As a bot: under the automatic play of the `evaluate` or `watch` in progress, if any."""
    turn = current_turn()
    if turn and turn.seen.position == view:
        return plan_fairly(*turn)
    return plan_fairly(Situation(view, turn.seen.mode if turn else "off"), Notes())
