"""Five puzzles a day, from games that a careless player makes of real deals.

The work is counted and never timed, so everyone gets the same ones.
"""

import random
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from .._engine.board import after_legal, parts_of, wanted_singly
from .._engine.errors import SolitaireError, quoted
from .._engine.goals import Goal, GoalSearch, OutOfWorkError, distinct_moves
from .._engine.moves import Moves, goes_home
from .._engine.pictures.text_board import fanned_waste
from .._engine.position import Position
from .._engine.puzzle import Daily, Puzzle
from .._engine.rules import Rules
from .._engine.stock import stops_until
from .._engine.variants import DEFAULT_VARIANT, find_rules, is_built_in, title
from .casual_player import play_casually
from .greedy import greedy

_LENGTHS = 3, 4, 4, 5, 6  # those wanted; a variant gives the nearest that it has
A_DAY = len(_LENGTHS)
_GOALS: tuple[Goal, ...] = "turn-up", "empty-pile"
_MOST_SPARE_MOVES = 3
_CARELESS = 30  # such a player leaves good moves unmade, so that there are some to choose from
_TURNS_APART = 2
# Work, of which a second is about 150,000: to find a line, to prove it, and to play a turn.
_SEARCH, _PROOF, _TURN = 300, 3000, 12
# Before the first puzzle may be shorter, before a set that rises will do, and before any will.
_PATIENCE, _USUAL_WORK, _MOST_WORK = 100_000, 150_000, 1_500_000


class _Find(NamedTuple):
    """A lesser one is easier."""

    length: int
    builds: int  # the moves that don't go home
    effort: int
    deal: int
    goal: Goal
    solution: Moves
    position: Position


class _Prospector:
    def __init__(self, rules: Rules, day: date) -> None:
        self._rules, self._deal = rules, int(day.isoformat().replace("-", "")) * 10_000
        self.work, self.least_length = 0, _LENGTHS[0]

    def finds_in_next_deal(self) -> list[_Find]:
        """The hardest for each pile."""
        self._deal, self.work, finds = self._deal + 1, self.work + _TURN, list[_Find]()
        start = Position.deal(self._rules, self._deal)
        turns = play_casually(start, random.Random(self._deal), _CARELESS)
        for position in islice(turns, 0, None, _TURNS_APART):
            self.work += _TURN * _TURNS_APART
            if (empty := parts_of(position).piles.count(b"")) > 1:
                break  # with so much room, anything goes
            finds += filter(None, (self._find(position, goal) for goal in _GOALS[: 2 - empty]))
        return list({find.solution[-1].source: find for find in sorted(finds)}.values())

    def _find(self, position: Position, goal: Goal) -> _Find | None:
        search = GoalSearch(position, goal, _SEARCH, in_sight=True)
        proof, needed, start = GoalSearch(position, goal, _PROOF), search.at_least(position), None
        with suppress(OutOfWorkError):
            line = search.shortest(position, min(needed + _MOST_SPARE_MOVES, _LENGTHS[-1]))
            if line and self._takes_thought(line, needed) and _is_in_sight(position, line):
                start = next(
                    (p for p in _with_a_lure(position, line) if _holds(p, line, proof)), None
                )
        effort = _SEARCH - search.work_left
        self.work += effort + _PROOF - proof.work_left
        if not (start and line):
            return None
        builds = sum(not goes_home(move) for move in line)
        return _Find(len(line), builds, effort, self._deal, goal, line, start)

    def _takes_thought(self, line: Moves, needed: int) -> bool:
        """Just digging, or just sending cards home, is dull."""
        return len(line) >= max(self.least_length, needed + 1) and not all(map(goes_home, line))


def _is_in_sight(position: Position, line: Moves) -> bool:
    """Who comes to a puzzle has not seen the rest of the waste."""
    return sum(move.source == "w" for move in line) <= len(fanned_waste(position))


def _with_a_lure(position: Position, line: Moves) -> Iterator[Position]:
    """As it is; then drawn on to a card that can go home, if the line leaves the waste alone."""
    yield position
    if all(move.source != "w" for move in line):
        stops, is_found = stops_until(position, wanted_singly(position))
        if is_found:
            yield stops[-1].reached(position)


def _holds(position: Position, line: Moves, proof: GoalSearch) -> bool:
    """The obvious move fails, and so do most; and no luck in the hidden cards is quicker."""

    def works(after: Position) -> bool:
        return proof.within(after, len(line) - 1) is not None

    obvious = greedy(position.view())
    if obvious is None or works(after_legal(position, obvious)) or works(position):
        return False
    moves = distinct_moves(position)
    return 2 * sum(works(after_legal(position, move)) for move in moves) < len(moves)


def _chosen(finds: list[_Find], first: _Find) -> list[_Find]:
    """The nearest to each length that is wanted, from other deals and with other goals."""
    chosen = [first]

    def fault(length: int, find: _Find) -> tuple[int, ...]:
        same_deal = sum(find.deal == other.deal for other in chosen)
        same_goal = sum(find.goal == other.goal for other in chosen)
        return abs(find.length - length) + same_deal, same_goal - find.builds, -find.effort

    for length in _LENGTHS[:0:-1]:
        chosen.append(min((f for f in finds if f not in chosen), key=partial(fault, length)))
    return [first, *sorted(chosen[1:])]


@lru_cache(maxsize=64)
def _finds(rules: Rules, day: date, only_the_first: bool) -> list[_Find]:
    """Empty if there are too few."""
    prospector, finds, first, chosen = _Prospector(rules, day), list[_Find](), None, []
    while rules.cards >= 52 and prospector.work < _MOST_WORK:
        if not first and prospector.work > _PATIENCE:
            prospector.least_length = _LENGTHS[0] - 1
        finds += prospector.finds_in_next_deal()
        first = first or min((f for f in finds if f.length <= _LENGTHS[0]), default=None)
        if first and only_the_first:
            return [first]
        if first and len(fit := [f for f in finds if f.length >= first.length]) >= A_DAY:
            chosen = _chosen(fit, first)
            is_ideal = tuple(find.length for find in chosen) == _LENGTHS
            if is_ideal or (prospector.work > _USUAL_WORK and chosen[-1].length > first.length):
                break
    return chosen


def each_daily_puzzle(rules: Rules, day: date) -> Iterator[Puzzle]:
    """The first comes before the rest have been looked for."""
    name = rules.name if is_built_in(rules) else repr(rules)
    for index in range(A_DAY):
        if not (finds := _finds(rules, day, index == 0)):
            cause = f"its deals for {day} yield too few" if rules.cards >= 52 else "it is too small"
            raise SolitaireError(f"{title(rules)} has no daily puzzles: {cause}")
        find = finds[index]
        notes = f"Puzzle {index + 1} of {A_DAY} for {day}, from {title(rules)} deal {find.deal}."
        origin = Daily(f"{day} {index + 1} {name}", day, index + 1)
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
