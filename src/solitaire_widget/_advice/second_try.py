"""Judge another try at a mistake, without giving the better step away."""

from collections.abc import Generator

from .._engine.errors import SolitaireError
from .._engine.policies import Autoplay
from .._engine.position import hides_nothing
from .._game.node import GameNode, step_of
from .._planner.comparison import Candidate
from .._solver.solve import verdict_on
from .review import Setback
from .step_costs import Comparison, StepCosts, decided_in_advance, turns_a_card
from .win_chance import percent

_NODES = 1_500_000
_AS_GOOD = 0.05
_VERDICTS = {
    "winnable": (True, "That works: the game can still be won."),
    "lost": (False, "After that the game can't be won. Another step keeps it winnable."),
    "unknown": (False, "The solver found no win after that. It has one after another step."),
}


def judge_try(
    mistake: Setback, node: GameNode, mode: Autoplay, costs: StepCosts
) -> tuple[bool, str] | None:
    start, steps, above = mistake.node.parent, [], node
    while above is not start:
        if above.parent is None:
            raise SolitaireError("that position doesn't follow from the one before the mistake")
        steps.append(step_of(above))
        above = above.parent
    steps.reverse()
    before = step_of(above)
    played = tuple(move for step in steps for move in step.played)
    if played == step_of(mistake.node).played:
        return False, "That is the step that was played in the game."
    is_answer = played == tuple(mistake.better)
    is_on_the_way = not (
        any(move.card for move in played) or turns_a_card(before.position, node.position)
    )
    if is_on_the_way and not is_answer and node.position.legal_moves():
        return None
    if hides_nothing(before.position):
        now = steps[-1].situation(mode)
        return _VERDICTS["winnable" if is_answer else verdict_on(now, _NODES)]
    tried = decided_in_advance(before.position, (move for step in steps for move in step.moves))
    if is_answer or tried == tuple(mistake.better):
        return True, "That is the step that the review found."
    found = _result(costs.chances(before, Candidate(mistake.better), Candidate(tried)))
    chances = f"a chance of {percent(found.chance)}, against {percent(found.its_chance)}"
    # It must be nearer to the better step than to the mistake, and not clearly behind.
    if found.cost < mistake.loss / 2 and (found.cost < _AS_GOOD or found.deviations < 1):
        return True, f"That is about as good: {chances} for the review's step."
    return False, f"There is better: that leaves {chances}."


def _result(work: Generator[None, None, Comparison]) -> Comparison:
    while True:
        try:
            next(work)
        except StopIteration as ended:
            found: Comparison = ended.value
            return found
