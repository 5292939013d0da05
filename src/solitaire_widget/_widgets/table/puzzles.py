"""Puzzles at a table: today's five, then the player's own mistakes that are due."""

import time
from contextlib import suppress
from datetime import date
from functools import partial

from ..._advice.daily_puzzles import A_DAY, each_daily_puzzle
from ..._advice.solutions import Cancelled
from ..._engine.errors import SolitaireError
from ..._engine.puzzle import Daily, Mistake, Puzzle, origin_of
from ..._engine.rules import Rules
from ..._engine.text.english import counted
from ..._library.practice import all_tries, own_puzzles
from ..._library.writer import LibraryWriter
from ..._lock import Action
from .attempt import Attempt
from .shared_table import SharedTable


class PuzzleFinder:
    """Call with the lock held."""

    def __init__(self, table: SharedTable) -> None:
        self._table = table
        self._passed: frozenset[str] = frozenset()

    def go_on(self, attempt: Attempt | None, today: date) -> None:
        """To the next that is not solved, and has not been passed over since the first."""
        table, origin = self._table, attempt.origin if attempt else None
        self._passed = self._passed | {origin.key} if origin else frozenset()
        day = origin.day if isinstance(origin, Daily) else today
        wanted = table.in_hand.start.rules, day, self._passed, isinstance(origin, Mistake)

        def job(cancelled: Cancelled) -> Action:
            return partial(self._show, *_next_puzzle(table.library, *wanted))

        table.think("Looking for a puzzle…", job)

    def _show(self, puzzle: Puzzle | None, remark: str) -> None:
        self._table.set_puzzle(puzzle)
        self._table.widget._tell(remark)
        if puzzle and isinstance(origin := origin_of(puzzle), Daily):
            rules, day = puzzle.position.rules, origin.day
            self._table.jobs.submit("puzzles", lambda _: _find_the_rest(rules, day))


def _find_the_rest(rules: Rules, day: date) -> Action:
    """While the player thinks, so that Next doesn't wait."""
    with suppress(SolitaireError):
        list(each_daily_puzzle(rules, day))
    return lambda: None


def _key(puzzle: Puzzle) -> str:
    return origin.key if (origin := origin_of(puzzle)) else ""


def _next_puzzle(
    library: LibraryWriter, rules: Rules, day: date, passed: frozenset[str], own_first: bool
) -> tuple[Puzzle | None, str]:
    """With a remark for the player."""
    solved, due = set[str](), list[Puzzle]()
    with suppress(SolitaireError), library.store() as store:  # its trouble has a line of its own
        solved = {one.puzzle for one in all_tries(store) if one.result != "missed"}
        due = [one for one in own_puzzles(store, time.time()) if _key(one) not in passed]
    if due and own_first:
        return due[0], ""
    try:
        for number, puzzle in enumerate(each_daily_puzzle(rules, day), 1):
            if _key(puzzle) not in solved | passed:
                later = f"After these: {counted(len(due), 'mistake')} of your own."
                is_news = due and not passed
                return puzzle, f"Puzzle {number} of {A_DAY}. {later}" if is_news else ""
    except SolitaireError as error:
        return next(iter(due), None), "" if due else f"{error}."
    count = sum(_key(puzzle) in solved for puzzle in each_daily_puzzle(rules, day))
    done = f"That is all for today: you solved {count} of {A_DAY}."
    return (due[0], "") if due else (None, done)
