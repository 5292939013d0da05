"""Judge another try at a step, without giving the better one away."""

from .._engine.errors import SolitaireError
from .._engine.policies import Autoplay
from .._game.node import GameNode, step_of
from .._solver.solve import verdict_on
from .review import Setback
from .step_costs import StepCosts, comparison_in, decided_in_advance, turns_a_card
from .win_chance import percent

_NODES = 1_500_000
_AS_GOOD = 0.05
_SAMPLES, _SECONDS = 200, 2
_VERDICTS = {
    "winnable": (True, "That works: the game can still be won."),
    "lost": (False, "After that the game can't be won. Another step keeps it winnable."),
    "unknown": (False, "The solver found no win after that. It has one after another step."),
}


def judge_try(
    setback: Setback, node: GameNode, mode: Autoplay, costs: StepCosts | None
) -> tuple[bool, str] | None:
    """By its chance, or with no `costs` by the solver. None while the try is only draws."""
    start, steps, above = setback.node.parent, [], node
    while above is not start:
        if above.parent is None:
            raise SolitaireError("that position doesn't follow from the one before the mistake")
        steps.append(step_of(above))
        above = above.parent
    before, moves = step_of(above), [move for step in reversed(steps) for move in step.moves]
    if node.position == before.situation(mode).after(*setback.better).position:
        return (True, "That is the step that the review found.") if costs else _VERDICTS["winnable"]
    if node.position == setback.node.position:
        return False, "That is the step that was played in the game."
    # Without peeking, a choice ends with the first card that turns up.
    is_whole = any(m.card for m in moves) or (
        costs and turns_a_card(before.position, node.position)
    )
    if not is_whole and node.position.legal_moves():
        return None
    if not costs:
        return _VERDICTS[verdict_on(step_of(node).situation(mode), _NODES)]
    trial = costs.trial(before, [setback.better, decided_in_advance(before.position, moves)])
    trial.run(_SAMPLES, _SECONDS)
    found = comparison_in(trial, *trial.candidates)
    chances = f"a chance of {percent(found.chance)}, against {percent(found.its_chance)}"
    # It must be nearer to the better step than to the mistake, and not clearly behind.
    if found.cost < setback.loss / 2 and (found.cost < _AS_GOOD or found.deviations < 1):
        return True, f"That is about as good: {chances} for the review's step."
    return False, f"There is better: that leaves {chances}."
