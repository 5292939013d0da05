"""Releases that wrote only formats 1 and 2 took any move in (…), and saved it there."""

import warnings
from itertools import takewhile

from .._engine.errors import FormatError
from .._engine.moves import goes_home
from .._engine.text.fields import read_fields
from .._game.moves_reader import BRACKETS
from .._game.record import SavedGame, read_record, write_record
from .._game.steps import Outline, UndoStep


def _joined(step: UndoStep) -> UndoStep:
    split = len(step.moves) - len(list(takewhile(goes_home, reversed(step.automatic))))
    return step._replace(played=step.moves[:split], automatic=step.moves[split:])


def with_brackets_joined(outline: Outline) -> Outline:
    """The same moves. In each step, only the last ones that go home count as automatic."""
    return outline._replace(steps=list(map(_joined, outline.steps)))


def _lines(text: str | bytes) -> list[tuple[str, str]]:
    return [(key, line) for key, field in read_fields(text).items() for _, line in field.lines]


def read_any_record(text: str | bytes) -> SavedGame:
    """One that those releases would not have written, line for line, was typed, and is refused."""
    try:
        return read_record(text)
    except FormatError as error:
        if BRACKETS not in str(error):
            raise
        try:
            saved = read_record(text, only_home=False)
        except FormatError:
            raise error from None
        if saved.progress.id or _lines(write_record(saved)) != _lines(text):
            raise
    warnings.warn(
        "the moves in (…) were played as part of the line; write a variation in […]", stacklevel=2
    )
    return saved._replace(outline=with_brackets_joined(saved.outline))
