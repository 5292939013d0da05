"""The games and options of an older library, as they are kept now."""

import json
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from .._engine.errors import FormatError
from .._front.game import state_from
from .._game.progress import Progress, Sitting, Win, read_progress
from .._game.record import write_record
from .._library.store import Options, Row
from .records import read_any_record

if TYPE_CHECKING:
    from sqlite3 import Connection

_GAMES = """
    SELECT key, variant, title, deal, status, moves, home, cards, played_at, revision, id,
        (SELECT max(id) FROM games) + row_number() OVER (ORDER BY played_at, id),
        seconds, played, helped, inherited, finished, win_moves, win_seconds, win_helped,
        text, shown
    FROM games LEFT JOIN records USING (id)"""

Games = list[tuple[Row, str | None]]  # each with its record, unless it was deleted


def contents_of(connection: "Connection", version: int) -> tuple[Games, Options]:
    options = connection.execute("SELECT * FROM options").fetchall()
    if version == 1:
        return _games_of_version_1(connection), {name: bool(is_on) for name, is_on in options}
    found = connection.execute("SELECT * FROM games LEFT JOIN records USING (key)")
    games = [
        (Row(*facts)._replace(progress=read_progress(facts[9])), text) for *facts, text in found
    ]
    return games, {name: json.loads(text) for name, text in options}


def _games_of_version_1(connection: "Connection") -> Games:
    games: Games = []
    rules_by_title = {}
    for *facts, text, shown in connection.execute(_GAMES).fetchall():
        key, variant, title, deal, status, moves, home, cards, played_at, revision = facts[:10]
        first, last, seconds, played, helped, inherited, finished, *win = facts[10:]
        progress = Progress(
            key,
            bool(helped),
            bool(inherited),
            bool(finished) or status == "won",
            None if win[0] is None else Win(win[0], win[1], bool(win[2])),
            sittings={"0" * 8: Sitting(1, played, seconds)},
        )
        rules = "\n".join(re.findall("^(?:variant|rules): .*", text or "", re.MULTILINE))
        if rules:
            rules_by_title[title] = rules
        if text and (numbers := frozenset(json.loads(shown))):
            with suppress(FormatError):  # it is reported if the game is opened
                saved = state_from(read_any_record(text)).saved()
                outline = saved.outline._replace(shown=numbers - {0})
                text = write_record(saved._replace(outline=outline, progress=progress))
        row = Row(key, variant, rules, title, deal, status, moves, home, cards, progress)
        row = row._replace(played_at=played_at, revision=revision, is_deleted=text is None)
        games.append((row._replace(first_turn=first, last_turn=last, resume_turn=last), text))

    def likeliest_rules(row: Row) -> str:
        """A deleted game's rules went with its record, and only their title is left."""
        is_changed = row.title.endswith("(changed)")
        return rules_by_title.get(row.title, f"variant: {row.variant}" + "\nrules:" * is_changed)

    return [(row._replace(rules=row.rules or likeliest_rules(row)), text) for row, text in games]
