"""The deal of a day. The solver's work is counted and never timed, so everyone gets the same."""

from contextlib import suppress
from datetime import date

from .._advice.solutions import Cancelled
from .._engine.deal import number_of_day
from .._engine.position import Position
from .._engine.rules import Rules
from .._engine.situation import Situation
from .._solver.solve import never, search

_NODES_FOR_THE_DATE, _NODES_FOR_ANOTHER, _NODES_IN_ALL = 10_000_000, 1_000_000, 25_000_000
_STEPS = 1000


def day_of_deal(deal: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(deal[:8]) if len(deal) in (8, 11) else None
    return None


def daily_deal(rules: Rules, day: date, cancelled: Cancelled = never) -> tuple[int, bool]:
    """The date's digits, or else those and 001, 002 and so on: the first that the solver wins.

    That is with the rules' own automatic play. If it wins none, the first that is not proven
    lost, and False.
    """
    first, nodes_left, undecided = number_of_day(day), _NODES_IN_ALL, []
    for deal in first, *range(first * _STEPS + 1, (first + 1) * _STEPS):
        now = Situation(Position.deal(rules, deal), rules.autoplay).after()
        nodes = _NODES_FOR_THE_DATE if deal == first else _NODES_FOR_ANOTHER
        finding, spent = search(now, nodes=nodes, cancelled=cancelled, shorten=False)
        if finding and finding.verdict == "winnable":
            return deal, True
        undecided += [] if finding else [deal]
        if (nodes_left := nodes_left - spent) <= 0 or cancelled():
            break
    return [*undecided, first][0], False
