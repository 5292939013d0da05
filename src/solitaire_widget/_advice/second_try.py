"""A mistake as a puzzle: judge another try at it, without giving the better step away."""

from collections.abc import Sequence
from hashlib import sha256
from typing import cast

from .._engine.board import after_all
from .._engine.errors import SolitaireError
from .._engine.policies import Autoplay
from .._engine.puzzle import Mistake, Puzzle, origin_of
from .._engine.situation import Situation, in_sight
from .._engine.variants import title_of_game
from .._game.node import GameNode, step_of
from .._game.state import GameState
from .._game.steps import UndoStep
from .._solver.solve import verdict_on
from .review import Setback, without_the_answer
from .solutions import Solutions
from .step_costs import comparison_in, decided_in_advance, turns_a_card
from .step_trial import StepTrial
from .win_chance import percent

_NODES = 1_500_000
_AS_GOOD = 0.05
_SAMPLES, _SECONDS = 200, 2
_VERDICTS = {
    "winnable": (True, "That works: the game can still be won."),
    "lost": (False, "After that the game can't be won. Another step keeps it winnable."),
    "unknown": (False, "The solver found no win after that. It has one after another step."),
}


def steps_between(start: GameNode | None, node: GameNode) -> list[UndoStep]:
    steps = []
    while node is not start:
        if node.parent is None:
            raise SolitaireError("that position doesn't follow from the one before the mistake")
        steps.append(step_of(node))
        node = node.parent
    return steps[::-1]


def puzzle_of(setback: Setback, game: GameState, mode: Autoplay, is_by_solver: bool) -> Puzzle:
    """The same mistake in the same position is one puzzle, however often it is found."""
    position, _, held = step_of(setback.node.parent or setback.node).situation(mode)
    key = sha256(f"{position.to_text()} {setback.moves}".encode()).hexdigest()[:32]
    story = without_the_answer(setback)
    answer = setback.text.removeprefix(story).strip()
    mistake = Mistake(key, mode, held, tuple(setback.moves), setback.loss, is_by_solver, answer)
    name = title_of_game(position.rules, game.deal)
    return Puzzle(position, f"{name}. {story}", "win", setback.better, _origin=mistake)


def judge_try(
    puzzle: Puzzle, steps: Sequence[UndoStep], solutions: Solutions
) -> tuple[bool, str] | None:
    """Whether it is about as good as the better step, and why. None while it is only draws."""
    mistake = cast(Mistake, origin_of(puzzle))
    start, reached = puzzle.position, steps[-1].position if steps else puzzle.position
    before = Situation(start, mistake.mode, mistake.held)
    moves, by_chance = [move for step in steps for move in step.moves], not mistake.is_by_solver
    if reached == before.after(*puzzle.solution).position:
        found = True, "That is the step that the review found."
        return found if by_chance else _VERDICTS["winnable"]
    if reached == after_all(start, mistake.played):
        return False, "That is the step that was played in the game."
    # Without peeking, a choice ends with the first card that turns up.
    is_whole = any(move.card for move in moves) or (by_chance and turns_a_card(start, reached))
    if not is_whole and reached.legal_moves():
        return None
    if not by_chance:
        return _VERDICTS[verdict_on(steps[-1].situation(mistake.mode), _NODES)]
    rivals = [puzzle.solution, decided_in_advance(start, moves)]
    trial = StepTrial(in_sight(before), rivals, solutions, seed=0)
    trial.run(_SAMPLES, _SECONDS)
    gap = comparison_in(trial, *trial.candidates)
    chances = f"a chance of {percent(gap.chance)}, against {percent(gap.its_chance)}"
    # It must be nearer to the better step than to the mistake, and not clearly behind.
    if gap.cost < mistake.loss / 2 and (gap.cost < _AS_GOOD or gap.deviations < 1):
        return True, f"That is about as good: {chances} for the review's step."
    return False, f"There is better: that leaves {chances}."
