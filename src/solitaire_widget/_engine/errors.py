"""Every error that bad input can raise."""

import sys
from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from functools import wraps
from typing import ParamSpec, TypeVar

from .callers import users_frames
from .text.english import printable

P = ParamSpec("P")
T = TypeVar("T")


class ShownBriefly(Exception):
    """IPython shows the user's own lines and the sentence, and no frame of this package."""

    def _render_traceback_(self) -> list[str]:
        tracer = sys.modules["IPython"].get_ipython().InteractiveTB
        frames = users_frames(self.__traceback__)
        return list(tracer.structured_traceback(type(self), self, frames))


class SolitaireError(ShownBriefly, ValueError):
    """The base of this package's errors, and a ``ValueError``. A refused call changes nothing."""

    def __init__(self, *args: object) -> None:  # a built-in's own has no signature to inspect
        super().__init__(*args)

    def __str__(self) -> str:
        return printable(super().__str__())


class IllegalMoveError(SolitaireError):
    """The move breaks a rule in this position."""


class AmbiguousMoveError(SolitaireError):
    """A short form fits several legal moves."""


class UnparsableMoveError(SolitaireError):
    """The text is not in the move notation."""


class RulesError(SolitaireError):
    """The rules are impossible or too large."""


class UnknownVariantError(SolitaireError):
    """No variant has this name."""


class FormatError(SolitaireError):
    """A saved game or typed position can't be read."""


def refuses_briefly(call: Callable[P, T]) -> Callable[P, T]:
    """For a call that takes moves: its refusals have no frame of ours outside IPython either."""

    @wraps(call)
    def brief(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return call(*args, **kwargs)
        except SolitaireError as error:
            error.__traceback__ = users_frames(error.__traceback__)
            raise

    return brief


def quoted(value: object) -> str:
    """Show bad input in a message, however long it is."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    if type(value).__module__.startswith("solitaire_widget") and not isinstance(value, str | list):
        return f"a {type(value).__name__}"
    text = repr(value)
    return text if len(text) <= 50 else text[:47] + "..."


def suggestion(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    nearest = get_close_matches(word[:80], list(choices), n=1, cutoff=cutoff)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def whole_number(name: str, value: object, low: int, high: int | None = None) -> int:
    """Check a count; NumPy's integers pass, booleans and floats don't."""
    if hasattr(value, "__index__") and not isinstance(value, bool):
        number: int = value.__index__()
        if low <= number and (high is None or number <= high):
            return number
    span = f"from {low:,} up" if high is None else f"from {low:,} to {high:,}"
    raise SolitaireError(f"{name} must be a whole number {span}, not {quoted(value)}")


def one_of(name: str, value: object, choices: Sequence[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise SolitaireError(
            f"{name} must be one of {', '.join(map(repr, choices))}, not {quoted(value)}."
            + suggestion(str(value), choices)
        )
