"""What the page is told of the player's progress."""

from datetime import datetime, timedelta, tzinfo

from ..._library.over_time import days_done, trend
from ..._library.practice import all_tries, review_totals
from ..._library.store import Row
from ..._library.writer import LibraryWriter
from ..channel import Json

_WEEKS = 5


def over_time_json(library: LibraryWriter, rows: list[Row], shown: Row, zone: tzinfo) -> Json:
    """The chart is of the rules on the table, since win rates differ so much between games."""
    with library.store() as store:
        reviews, days = review_totals(store), days_done(rows, all_tries(store), zone)
    period, points = trend((row for row in rows if row.rules == shown.rules), reviews, zone)
    today = datetime.now(zone).date()
    back = range(7 * (_WEEKS - 1) + today.weekday(), -1, -1)
    return {
        "title": f"{shown.title}, by {period}",
        "points": [
            [f"{start.day} {start:%b}", played, won, lost and round(lost, 3)]
            for start, played, won, lost in points
        ],
        "days": [
            [day.day, day in days.deals, days.puzzles[day]]
            for day in (today - timedelta(count) for count in back)
        ],
        "streak": days.streak(today),
    }
