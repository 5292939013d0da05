"""Rebuild a game's tree from the ``moves:`` and ``redo:`` lines, checking every move."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from .._engine.errors import FormatError, SolitaireError, quoted
from .._engine.moves import MOVE_PATTERN, Move, goes_home
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.text.fields import MOVE_KEYS, Field, Fields
from .steps import Outline, UndoStep, bare_start, empty_step, gathered, settled, step_after

_WORD = re.compile(
    rf'{MOVE_PATTERN}|"(?:[^"\\]|\\.)*+"|[()+*~\[\]]|[^\s,;()+*~\[\]]+', re.IGNORECASE
)
_PUNCTUATION = frozenset(["(", ")", "+", "*", "~", "[", "]", "here"])
BRACKETS = "(…) holds only a step's automatic moves home; write a variation in […]"

Word = tuple[int, str]


def _words(field: Field | None) -> Iterator[Word]:
    for line, text in field.lines if field else ():
        for word in _WORD.findall(text):
            yield line, word.lower() if len(word) == 4 and word[0] != '"' else word


def _is_step(word: str) -> bool:
    return word not in _PUNCTUATION and word[0] != '"'


def refuse_too_many(fields: Fields, limit: int) -> None:
    words = (word for key in MOVE_KEYS for word in _words(fields.get(key)))
    lines = (line for line, word in words if word != "auto" and _is_step(word))
    for line in islice(lines, limit, limit + 1):
        raise FormatError(f"line {line}: a saved game holds at most {limit:,} moves")


def _read_note(word: str, line: int) -> str:
    try:
        return str(json.loads(word, strict=False))
    except ValueError:
        raise FormatError(
            f"line {line}: the note {quoted(word)} must close its quotes on the same line, "
            r"with \" for a quote, \\ for a backslash and \n for a line break"
        ) from None


def _after(last: UndoStep, word: str, line: int) -> UndoStep:
    try:
        return step_after(last, word)
    except SolitaireError as error:
        where = f"line {line}, move {last.moves_so_far + 1} ({word[:20]})"
        raise FormatError(f"{where}: {error}") from None


def _automatic(last: UndoStep, word: str, line: int) -> UndoStep:
    """Chess writes its variations this way, and they must not pass for part of the line."""
    try:
        step = _after(last, word, line)
    except FormatError as error:
        raise FormatError(f"{str(error).rstrip('.')}. {BRACKETS}") from None
    if not goes_home(step.played[0]):
        raise FormatError(f"line {line}: {quoted(word)} is no automatic move. {BRACKETS}")
    return step


class _Replayer:
    def __init__(self, start: Position, mode: Autoplay = "off", only_home: bool = True) -> None:
        self.tree = Outline.of_line([settled(bare_start(start), mode)])
        self.node = 0
        self.here: int | None = None
        self.notes: list[tuple[int, str]] = []
        self.shown: set[int] = set()
        self.words_read = 0
        self._mode = mode
        self._bracketed = _automatic if only_home else _after
        # For each open bracket: the step that its variation replaces, and its line.
        self._replaced: list[tuple[int, int]] = []
        self._needs_step = False
        # The open step's moves gather in lists, so that a long step takes linear time.
        self._open: tuple[list[Move], list[Move]] | None = [], list(self.tree.steps[0].automatic)

    def read(self, field: Field | None) -> None:
        steps, pending, line = self.tree.steps, "", 0
        for line, word in _words(field):
            if not pending and _is_step(word):
                self._begin_step(word, line)
            elif self._open and pending and word != "auto" and _is_step(word):
                steps[-1] = (self._bracketed if pending == "(" else _after)(steps[-1], word, line)
                self._open[pending == "("].extend(steps[-1].played)
                pending = pending.strip("+")
            elif (pending, word) == ("(", ")"):
                pending = ""
            elif not pending and self._extends_step(word):
                pending = word
            elif pending or self._needs_step or not self._mark(word, line):
                advice = f". {BRACKETS}" if "(" in (pending, word) else ""
                raise FormatError(f"line {line}: {quoted(word)} is out of place{advice}")
            self.words_read += 1
        if pending:
            raise FormatError(f"line {line}: the moves end after an open '{pending}'")
        if self._replaced:
            raise FormatError(f"line {self._replaced[-1][1]}: this '[' is never closed")
        self._close_step()

    def _extends_step(self, word: str) -> bool:
        if self._open is None:
            return False
        played, automatic = self._open
        return word == "(" or (word == "+" and bool(played) and not automatic)

    def _begin_step(self, word: str, line: int) -> None:
        self._close_step()
        steps, last = self.tree.steps, self.tree.steps[self.node]
        step = empty_step(last) if word == "auto" else _after(last, word, line)
        steps.append(settled(step, self._mode))
        self.tree.parents.append(self.node)
        self.node, self._needs_step = len(steps) - 1, False
        self._open = list(step.played), list(steps[-1].automatic)

    def _close_step(self) -> None:
        if self._open:
            steps, (played, automatic) = self.tree.steps, self._open
            steps[-1] = UndoStep(tuple(played), tuple(automatic), *steps[-1][2:])
            self._open = None

    def _mark(self, word: str, line: int) -> bool:
        """Act on a word that is no part of a step. Return whether it may stand here."""
        self._close_step()
        tree, node = self.tree, self.node
        if word == "[" and node:
            self._replaced.append((node, line))
            self.node, self._needs_step = tree.parents[node], True
        elif word == "]" and self._replaced:
            self.node, _ = self._replaced.pop()
        elif word == "*" and node:
            tree.last_played.add(node)
        elif word == "~" and node:
            self.shown.add(node)
        elif word == "here":
            if self.here is not None:
                raise FormatError(f"line {line}: a game can stand 'here' only once")
            self.here = node
        elif word[0] == '"':
            self.notes.append((node, _read_note(word, line)))
        else:
            return False
        return True


def _replay_typed(start: Position, mode: Autoplay, moves: Field | None) -> _Replayer:
    """Typed moves may leave out the automatic ones, or list them as plain moves."""
    as_noted, as_written = _Replayer(start, mode), _Replayer(start)
    try:
        as_noted.read(moves)
        return as_noted
    except FormatError as first_error:
        try:
            as_written.read(moves)
        except FormatError:
            if as_written.words_read > as_noted.words_read:
                raise
            raise first_error from None
    steps, end = as_written.tree.steps, as_written.node
    steps[end] = settled(steps[end], mode)
    return as_written


def read_moves(
    fields: Fields, start: Position, unlisted: Autoplay, only_home: bool = True
) -> Outline:
    """`unlisted` is the automatic play that the text may have left out.

    If that is none, `only_home` says whether other moves are refused in round brackets.
    """
    if unlisted == "off":
        replayer = _Replayer(start, only_home=only_home)
        replayer.read(fields.get("moves"))
    else:
        replayer = _replay_typed(start, unlisted, fields.get("moves"))
    end = replayer.node
    replayer.read(fields.get("redo"))
    return replayer.tree._replace(
        at=end if replayer.here is None else replayer.here,
        notes=gathered(replayer.notes),
        shown=frozenset(replayer.shown),
    )
