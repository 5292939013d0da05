"""Five puzzles a day. The work is counted and never timed, so everyone gets the same ones."""

from collections.abc import Iterator
from datetime import date, datetime
from functools import lru_cache, partial

from .._engine.deal import number_of_day
from .._engine.errors import SolitaireError, quoted
from .._engine.puzzle import Daily, Puzzle
from .._engine.rules import Rules
from .._engine.variants import DEFAULT_VARIANT, find_rules, is_built_in, title
from .prospector import Find, Prospector

_LENGTHS = 2, 3, 4, 5, 6  # those wanted; a variant gives the nearest that it has
A_DAY = len(_LENGTHS)
_DEALS_A_DAY = 100_000
# A second is about 150,000. After the usual work, any set that rises will do.
_USUAL_WORK, _MOST_WORK = 160_000, 3_000_000
# After the first of these, the day's first puzzle may be a move longer.
_PATIENCE, _WORK_FOR_THE_FIRST = 30_000, 400_000


@lru_cache(maxsize=64)
def _first(rules: Rules, day: date) -> list[Find]:
    prospector = Prospector(rules, number_of_day(day) * _DEALS_A_DAY)
    while prospector.work < _WORK_FOR_THE_FIRST:
        most = _LENGTHS[1 if prospector.work > _PATIENCE else 0]
        if finds := prospector.finds_in_next_deal(_LENGTHS[0], most):
            return finds[:1]
    return []


def _chosen(first: Find, finds: list[Find]) -> list[Find]:
    """The nearest to each length that is wanted, from other deals and with other goals."""
    chosen = [first]

    def fault(length: int, find: Find) -> tuple[int, ...]:
        same_deal = sum(find.deal == other.deal for other in chosen)
        same_goal = sum(find.goal == other.goal for other in chosen)
        return 2 * abs(find.length - length) + same_deal, same_goal - find.builds, -find.effort

    for length in _LENGTHS[:0:-1]:
        chosen.append(min((f for f in finds if f not in chosen), key=partial(fault, length)))
    return [first, *sorted(chosen[1:])]


@lru_cache(maxsize=64)
def _all(rules: Rules, day: date) -> list[Find]:
    (first,), finds, chosen = _first(rules, day), list[Find](), list[Find]()
    prospector = Prospector(rules, first.deal)
    while prospector.work < _MOST_WORK:
        least = first.length + (prospector.work <= _USUAL_WORK)
        finds += prospector.finds_in_next_deal(least, _LENGTHS[-1])
        if len(finds) >= A_DAY - 1:
            chosen = _chosen(first, finds)
            lengths = tuple(find.length for find in chosen)
            if lengths == _LENGTHS or (prospector.work > _USUAL_WORK and lengths[-1] > lengths[0]):
                break
    return chosen


def each_daily_puzzle(rules: Rules, day: date) -> Iterator[Puzzle]:
    """The first comes before the rest have been looked for."""
    none = f"{title(rules)} has no daily puzzles"
    if rules.cards < 52:
        raise SolitaireError(f"{none}: it is too small")
    name = rules.name if is_built_in(rules) else repr(rules)
    for number in range(1, A_DAY + 1):
        if not (finds := (_first if number == 1 else _all)(rules, day)):
            raise SolitaireError(f"{none}: its deals for {day} yield too few")
        find = finds[number - 1]
        notes = f"Puzzle {number} of {A_DAY} for {day}, from {title(rules)} deal {find.deal}."
        origin = Daily(f"{day} {number} {name}", day, number)
        yield Puzzle(find.position, notes, find.goal, find.solution, _origin=origin)


def daily_puzzles(variant: str | Rules = DEFAULT_VARIANT, day: date | None = None) -> list[Puzzle]:
    """A day's five puzzles, easiest first. They are the same for everyone, and need no Numba.

    Each can be solved from the visible cards. Its solution is the shortest, and the move that
    `greedy` makes fails. A variant that yields none raises a `SolitaireError`.

    Parameters
    ----------
    variant
        A name or `Rules`.
    day
        A ``datetime.date``; today if left out.
    """
    if not isinstance(day := date.today() if day is None else day, date):
        raise SolitaireError(f"day must be a datetime.date, not {quoted(day)}")
    day = day.date() if isinstance(day, datetime) else day
    return list(each_daily_puzzle(find_rules(variant), day))
