"""What a review says of where a game was lost, with every card known."""

from typing import Literal

from .._engine.moves import Moves
from .._engine.position import Position, hides_nothing
from .._engine.situation import Situation
from .._game.node import GameNode
from . import review_text as words
from .losing_step import LONG_NODES, LosingStep
from .review import Setback
from .words import shortened

_BY_HAND_NODES = 1_000_000


def _wins_by_hand(loss: LosingStep, now: Situation) -> bool:
    """Of a position that is not known to be winnable as the game is set."""
    by_hand = now.by_hand()
    return now != by_hand and loss.solutions.verdict(by_hand, nodes=_BY_HAND_NODES) == "winnable"


def last_chance(
    loss: LosingStep, node: GameNode, fall: float
) -> tuple[Literal["mistake", "luck", "unproven"], Setback]:
    """The step after the last position that is known to be won, with the winning step there."""
    index = loss.last_won + 1
    before, label = loss.situations[index - 1], words.label(index, loss.steps[index])
    is_open, is_lost = hides_nothing(before.position), loss.first_lost < len(loss.steps)
    kind: Literal["mistake", "luck", "unproven"]
    if loss.index and is_open:
        kind, text = "mistake", f"{label}: a mistake, {words.change(1, 0)}. It lost the game."
        if _wins_by_hand(loss, loss.situations[index]):
            text = text.replace("It lost the game", "A win then needed automatic play off")
    elif loss.index:
        kind, text = "luck", f"{label}: bad luck. It lost the game as the hidden cards lay."
    else:
        kind = "mistake" if is_open and is_lost else "unproven"
        text = f"{label}: the last known chance. The solver has a win before it, and none after."
    better, line = loss.solutions.step(before), loss.solutions.line(before)
    if better:
        text += words.answer(before.position, better, line[len(better) :], peeked=not is_open)
    return kind, Setback(node, Moves(better), fall, text)


def summary_of(loss: LosingStep, start: Position, is_blamed: bool) -> str:
    won, lost, end = loss.last_won, loss.first_lost, loss.situations[-1]
    if end.position.is_won:
        return "The game was won."
    if won == len(loss.steps) - 1:
        return "The game can still be won."
    if _wins_by_hand(loss, end):
        only = ", but only" if lost < len(loss.steps) else ""
        return f"The game can still be won{only} with automatic play off."
    if lost == 0:
        return _lost_from_the_start(loss, start)
    if loss.index is None:
        after = f"step {won}" if won > 0 else "the deal"
        known = f"The game could still be won after {after}" if won >= 0 else "No win was found"
        if lost < len(loss.steps):
            return f"{known}, and it was lost by step {lost}. The solver can't tell just where."
        return f"{known}. The solver can't tell whether it can be won now."
    text = f"The game was lost at s{words.label(lost, loss.steps[lost])[1:]}"
    if _wins_by_hand(loss, loss.situations[lost]):
        text += "; from there, a win needed automatic play off"
    unseen = " The visible cards didn't show that: no other step was clearly better."
    return f"{text}.{'' if is_blamed else unseen}"


def _lost_from_the_start(loss: LosingStep, start: Position) -> str:
    if _wins_by_hand(loss, loss.situations[0]):
        return "The deal could be won only with automatic play off."
    automatic = loss.steps[0].moves
    verdict = loss.solutions.verdict(Situation(start), nodes=LONG_NODES) if automatic else "lost"
    if verdict == "winnable":
        return f"The deal could be won, but not after its automatic {shortened(automatic)}."
    if verdict == "lost":
        return "The deal was lost from the start."
    return "The game was lost before its first step."
