"""A review's sentences."""

from collections.abc import Sequence

from .._engine.moves import Move
from .._engine.position import Position
from .._engine.text.english import counted
from .._game.steps import UndoStep
from .hints import hinted_reason
from .win_chance import percent
from .words import instruction, shortened

ANSWER = " Better"  # in a mistake's text, all from here on is about the better step


def label(index: int, step: UndoStep) -> str:
    """Steps are counted as on the timeline, so no two of a line have the same label."""
    automatic = f"({shortened(step.automatic)})" if step.automatic else ""
    return f"Step {index}, {f'{shortened(step.played)} {automatic}'.strip()}"


def change(before: float, after: float) -> str:
    return f"from {percent(before)} to {percent(after)}"


def answer(
    position: Position, better: Sequence[Move], line: Sequence[Move], peeked: bool = False
) -> str:
    how, reason = ", as they lay," if peeked else "", hinted_reason(position, better, line, peeked)
    return f"{ANSWER}{how} to {instruction(position, better, peeked)}. It {reason}."


def stretch(
    first: int, last: int, fall: str, mistakes: Sequence[int], cards: int, was_examined: bool
) -> str:
    steps = f"Steps {first} to {last}" if first < last else f"Step {last}"
    text = f"{steps}: the chance {'slid' if first < last else 'fell'} {fall}"
    if cards:
        text += f", while {counted(cards, 'card')} turned up"
    if len(mistakes) == 1:
        return f"{text}. The costliest step found is {mistakes[0]}."
    if mistakes:
        listed = f"{', '.join(map(str, mistakes[:-1]))} and {mistakes[-1]}"
        return f"{text}. The costliest steps found are {listed}."
    if was_examined:
        return f"{text}. No clear mistake was found there."
    return f"{text}. The review ended before it looked closely there."
