"""The daily deal."""

from datetime import date

from .._engine.errors import SolitaireError, quoted


def daily_deal(day: str) -> int:
    """The date's own digits, so that it depends on nothing else."""
    try:
        return int(date.fromisoformat(day).isoformat().replace("-", ""))
    except ValueError:
        raise SolitaireError(f"a date is written 2026-12-25, not {quoted(day)}") from None
