"""The text format of a saved game."""

import zlib
from typing import NamedTuple, cast, get_args

from .._engine.deal import deal_number
from .._engine.errors import FormatError, one_of
from .._engine.policies import Autoplay
from .._engine.position import Position, read_position
from .._engine.rules import Rules
from .._engine.text.fields import Fields, at_line, read_fields, refuse_oversized
from .._engine.text.positions import position_keys
from .._engine.text.rules_fields import read_rules, rules_lines
from .moves_reader import read_moves, refuse_too_many
from .moves_writer import plain_lines, tree_lines
from .progress import Progress, read_progress, write_progress
from .steps import Outline

MAX_MOVES = 1_000_000


class SavedGame(NamedTuple):
    start: Position
    deal: int | None
    autoplay: Autoplay
    outline: Outline
    progress: Progress = Progress()


def _most_moves(version: int) -> int:
    """Later formats have as much room again, for the variations."""
    return MAX_MOVES if version == 1 else 2 * MAX_MOVES


def write_record(saved: SavedGame) -> str:
    start, deal, autoplay, outline, progress = saved
    version = 3 if progress.id else 1 if outline.is_plain else 2
    if sum(len(step.moves) for step in outline.steps) > _most_moves(version):
        raise FormatError(f"a saved game holds at most {_most_moves(version):,} moves")
    lines = [f"format: {version}"]
    if deal is None:
        lines += start.to_text().rstrip("\n").split("\n")
    else:
        lines += [*rules_lines(start.rules), f"deal: {deal}"]
    lines.append(f"autoplay: {autoplay}")
    if autoplay != "off":
        lines.append("automatic: listed")
    if progress.id:
        lines.append(f"game-progress: {_check_word(start)} {write_progress(progress)}")
    else:
        outline = outline._replace(shown=frozenset())
    lines += plain_lines(outline) if version == 1 else tree_lines(outline)
    text = "\n".join(lines) + "\n"
    refuse_oversized(len(text))
    return text


def _read_start(fields: Fields, rules: Rules) -> tuple[Position, int | None]:
    piles = position_keys(fields)
    if "deal" not in fields:
        if not piles:
            raise FormatError("a saved game needs a 'deal:' line or a whole position")
        return read_position(fields, rules), None
    with at_line(fields["deal"].line):
        if piles:
            raise FormatError("give a deal number or a whole position, not both")
        deal = deal_number(fields["deal"].number("deal"))
    return Position.deal(rules, deal), deal


def _read_choice(fields: Fields, key: str, choices: tuple[str, ...]) -> str | None:
    if key not in fields:
        return None
    with at_line(fields[key].line):
        one_of(key, fields[key].text.lower(), choices)
    return fields[key].text.lower()


def read_record(text: str | bytes, only_home: bool = True) -> SavedGame:
    """`only_home` says whether other moves are refused in round brackets."""
    fields = read_fields(text)
    rules = read_rules(fields)
    start, deal = _read_start(fields, rules)
    mode = cast(Autoplay, _read_choice(fields, "autoplay", get_args(Autoplay)) or rules.autoplay)
    version = fields["format"].number("format") if "format" in fields else 1
    refuse_too_many(fields, _most_moves(version))
    unlisted = "off" if _read_choice(fields, "automatic", ("listed",)) else mode
    outline = read_moves(fields, start, unlisted, only_home)
    return SavedGame(
        start, deal, mode, outline, _read_progress(fields, start) or unknown_play(outline)
    )


def _check_word(start: Position) -> str:
    return f"start={zlib.crc32(start.to_text().encode()):08x}"


def _read_progress(fields: Fields, start: Position) -> Progress | None:
    """A record whose deal or rules were edited is of another game."""
    field, check = fields.get("game-progress"), _check_word(start)
    if not field or check not in field.text.lower():
        return None
    with at_line(field.line):
        return read_progress(field.text.lower().replace(check, ""))


def unknown_play(outline: Outline) -> Progress:
    """Nothing says who made these moves, so they count as help."""
    return Progress(helped=any(step.played for step in outline.steps))
