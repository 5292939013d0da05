"""The text format of a saved game."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, cast, get_args

from .._engine.deal import deal_number
from .._engine.errors import FormatError, SolitaireError, quoted
from .._engine.moves import MOVE_PATTERN, Move
from .._engine.position import Position
from .._engine.rules import Autoplay, Rules, one_of
from .._engine.text.fields import FORMAT, MOVE_KEYS, Field, Fields, at_line, read_fields
from .._engine.text.positions import position_keys, read_position
from .._engine.text.rules_fields import read_rules, rules_lines
from .steps import UndoStep, bare_start, empty_step, settled, step_after

MAX_MOVES = 1_000_000
_STEPS_PER_LINE = 10
_WORD = re.compile(rf"{MOVE_PATTERN}|[()+]|[^\s,;()+]+", re.IGNORECASE)
_PUNCTUATION = ("(", ")", "+", "auto")

Word = tuple[int, str]


class Record(NamedTuple):
    start: Position
    deal: int | None
    autoplay: Autoplay
    steps: list[UndoStep]
    at: int


def _step_text(step: UndoStep, opening: bool = False) -> str:
    played = "+".join(step.played) or ("" if opening else "auto")
    return f"{played} ({' '.join(step.automatic)})".lstrip() if step.automatic else played


def _wrapped(words: list[str]) -> list[str]:
    words = [word for word in words if word]
    starts = range(0, len(words), _STEPS_PER_LINE)
    return [" ".join(words[start : start + _STEPS_PER_LINE]) for start in starts]


def write_record(record: Record) -> str:
    start, deal, autoplay, steps, at = record
    if steps[-1].moves_so_far > MAX_MOVES:
        raise FormatError(f"a saved game holds at most {MAX_MOVES:,} moves")
    lines = [f"format: {FORMAT}"]
    if deal is None:
        lines += start.to_text().rstrip("\n").split("\n")
    else:
        lines += [*rules_lines(start.rules), f"deal: {deal}"]
    lines.append(f"autoplay: {autoplay}")
    if autoplay != "off":
        lines.append("automatic: listed")
    words = [_step_text(steps[0], opening=True), *map(_step_text, steps[1:])]
    lines += ["moves:", *_wrapped(words[: at + 1])]
    if redo := words[at + 1 :]:
        lines += ["redo:", *_wrapped(redo)]
    return "\n".join(lines) + "\n"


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


def _words(field: Field | None) -> Iterator[Word]:
    for line, text in field.lines if field else ():
        for match in _WORD.finditer(text):
            yield line, match[0].lower() if len(match[0]) == 4 else match[0]


def _refuse_too_many(fields: Fields) -> None:
    words = (word for key in MOVE_KEYS for word in _words(fields.get(key)))
    moves = (word for word in words if word[1] not in _PUNCTUATION)
    for line, _ in islice(moves, MAX_MOVES, MAX_MOVES + 1):
        raise FormatError(f"line {line}: a saved game holds at most {MAX_MOVES:,} moves")


class _Replayer:
    """Rebuilds undo steps from words, checking every move."""

    def __init__(self, start: Position, mode: Autoplay = "off") -> None:
        self.steps = [settled(bare_start(start), mode)]
        self.words_read = 0
        self._mode = mode

    def read(self, field: Field | None, *, may_extend: bool) -> None:
        # The open step's moves gather in lists, so that a long step takes linear time.
        played, automatic = list(self.steps[-1].played), list(self.steps[-1].automatic)
        inside = joining = False
        line = 0
        for line, word in _words(field):
            last = self.steps[-1]
            if word == "(" and may_extend and not inside and not joining:
                inside = True
            elif word == ")" and inside:
                inside = False
            elif word == "+" and may_extend and played and not (inside or joining or automatic):
                joining = True
            elif word in _PUNCTUATION and (word != "auto" or inside or joining):
                raise FormatError(f"line {line}: {quoted(word)} is out of place")
            elif inside or joining:
                self.steps[-1] = self._after(last, word, line)
                (automatic if inside else played).extend(self.steps[-1].played)
                joining = False
            else:
                self._close(played, automatic)
                step = empty_step(last) if word == "auto" else self._after(last, word, line)
                self.steps.append(settled(step, self._mode))
                played, automatic = list(step.played), list(self.steps[-1].automatic)
                may_extend = True
            self.words_read += 1
        if inside or joining:
            raise FormatError(
                f"line {line}: the moves end after an open '{'(' if inside else '+'}'"
            )
        self._close(played, automatic)

    def _close(self, played: list[Move], automatic: list[Move]) -> None:
        self.steps[-1] = UndoStep(tuple(played), tuple(automatic), *self.steps[-1][2:])

    @staticmethod
    def _after(last: UndoStep, word: str, line: int) -> UndoStep:
        try:
            return step_after(last, word)
        except SolitaireError as error:
            where = f"line {line}, move {last.moves_so_far + 1} ({word[:20]})"
            raise FormatError(f"{where}: {error}") from None


def _replay_typed(start: Position, mode: Autoplay, moves: Field | None) -> _Replayer:
    """Typed moves may leave out the automatic ones, or list them as plain moves."""
    as_noted, as_written = _Replayer(start, mode), _Replayer(start)
    try:
        as_noted.read(moves, may_extend=True)
        return as_noted
    except FormatError as first_error:
        try:
            as_written.read(moves, may_extend=True)
        except FormatError:
            if as_written.words_read > as_noted.words_read:
                raise
            raise first_error from None
    as_written.steps[-1] = settled(as_written.steps[-1], mode)
    return as_written


def read_record(text: str | bytes) -> Record:
    fields = read_fields(text)
    rules = read_rules(fields)
    start, deal = _read_start(fields, rules)
    mode = cast(Autoplay, _read_choice(fields, "autoplay", get_args(Autoplay)) or rules.autoplay)
    _refuse_too_many(fields)
    if _read_choice(fields, "automatic", ("listed",)) or mode == "off":
        replayer = _Replayer(start)
        replayer.read(fields.get("moves"), may_extend=True)
    else:
        replayer = _replay_typed(start, mode, fields.get("moves"))
    at = len(replayer.steps) - 1
    replayer.read(fields.get("redo"), may_extend=False)
    return Record(start, deal, mode, replayer.steps, at)
