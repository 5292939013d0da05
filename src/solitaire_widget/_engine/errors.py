"""Every error that bad input can raise."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from .text.english import printable


class SolitaireError(ValueError):
    """Base of this package's errors."""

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
