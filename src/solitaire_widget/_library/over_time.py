"""The player's progress: results by date, and the days on which the daily things were done."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, timedelta, tzinfo
from itertools import count, groupby, takewhile
from statistics import fmean
from typing import NamedTuple

from .._front.daily_deal import day_of_deal
from .practice import Totals, Try
from .statistics import counted_games
from .store import Row

_MOST_POINTS = 16
_PERIODS: dict[str, Callable[[date], date]] = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(day.weekday()),
    "month": lambda day: day.replace(day=1),
}


class Point(NamedTuple):
    start: date
    played: int
    won: int
    chance_lost: float | None
    """The mean of the games that were reviewed."""


class Days(NamedTuple):
    deals: set[date]
    puzzles: Counter[date]

    def streak(self, today: date) -> int:
        """Today breaks none until it is over."""
        done = self.deals | self.puzzles.keys()
        days = (today - timedelta(back) for back in count(today not in done))
        return len(list(takewhile(done.__contains__, days)))


def _day(seconds: float, zone: tzinfo) -> date:
    return datetime.fromtimestamp(seconds, zone).date()


def trend(
    rows: Iterable[Row], reviews: Mapping[str, Totals], zone: tzinfo
) -> tuple[str, list[Point]]:
    """By the shortest period that gives few enough points. One with no game gives none."""
    games = sorted(counted_games(rows), key=lambda row: row.date)
    for period, start_of in _PERIODS.items():  # noqa: B007
        points = []
        starts = [start_of(_day(row.date, zone)) for row in games]
        for start, pairs in groupby(zip(starts, games, strict=True), key=lambda pair: pair[0]):
            group = [row for _, row in pairs]
            lost = [reviews[row.key].chance_lost for row in group if row.key in reviews]
            won = sum(bool(row.progress.result) for row in group)
            points.append(Point(start, len(group), won, fmean(lost) if lost else None))
        if len(points) <= _MOST_POINTS:
            break
    return period, points[-_MOST_POINTS:]


def days_done(rows: Iterable[Row], tries: Iterable[Try], zone: tzinfo) -> Days:
    """A daily deal counts for its own day, if it was begun about then and has been won."""
    won = ((day_of_deal(row.deal), _day(row.date, zone)) for row in rows if row.progress.result)
    deals = {day for day, begun in won if day and abs((begun - day).days) <= 1}
    solved = {(_day(one.at, zone), one.puzzle) for one in tries if one.result != "missed"}
    return Days(deals, Counter(day for day, _ in solved))
