"""Read ``key: value`` text as people and their editors write it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ..errors import FormatError, SolitaireError, quoted, suggestion
from .unknown_lines import other_format, why_no_title

FORMAT = 3  # the newest
MAX_TEXT = 32_000_000

POSITION_KEYS = ("pass", "stock", "waste", "foundations", "cells")
MOVE_KEYS = ("moves", "redo")
GAME_KEYS = ("deal", "autoplay", "automatic", "game-progress", *MOVE_KEYS)
_KEYS = ("format", "variant", "rules", *POSITION_KEYS, *GAME_KEYS)
_KEY = re.compile(rf"({'|'.join(_KEYS)}|t[ \t]*[0-9]{{1,3}})\s*[:=]", re.IGNORECASE)
_TITLE_LIKE_A_KEY = re.compile(r"deal\s*:.*[a-z]", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(r'(?:"(?:[^"\\]|\\.)*+"|[^#"]++|")*+')
_LINE_END = re.compile(r"\r\n|\r|\n")
_TITLES_CHECKED = 1000
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\x1a]")


@dataclass
class Field:
    """One key's value, which may run over several numbered lines."""

    lines: list[tuple[int, str]]

    @property
    def line(self) -> int:
        return self.lines[0][0]

    @property
    def text(self) -> str:
        return " ".join(text for _, text in self.lines).strip(" \t,;")

    def number(self, name: str) -> int:
        digits = self.text
        if re.fullmatch(r"[0-9]{1,3}([,_ ][0-9]{3})+", digits):
            digits = re.sub("[,_ ]", "", digits)
        if not re.fullmatch(r"[0-9]{1,30}", digits):
            raise FormatError(f"{name} must be a whole number, not {quoted(self.text)}")
        return int(digits)


Fields = dict[str, Field]


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Report any error in the block as a fault of this line."""
    try:
        yield
    except SolitaireError as error:
        raise FormatError(f"line {line}: {error}") from None


def refuse_oversized(size: int, limit: int = MAX_TEXT) -> None:
    if size > limit:
        raise FormatError(f"the text is too long: the limit is {MAX_TEXT:,} characters")


def as_text(text: str | bytes) -> str:
    if isinstance(text, bytes):
        from bs4 import UnicodeDammit

        refuse_oversized(len(text), 2 * MAX_TEXT)
        # It takes the first that fits. Libraries that guess read "€5" in UTF-8 as Windows text.
        encodings = [json.detect_encoding(text), "cp1252"]
        text = UnicodeDammit(text, user_encodings=encodings).unicode_markup or ""
    if not isinstance(text, str):
        raise FormatError(f"expected text, not {quoted(text)}")
    refuse_oversized(len(text))
    return text


def content_lines(text: str, *, with_blanks: bool = False) -> Iterator[tuple[int, str]]:
    """Without their comments. A line that holds only a comment is not a blank one."""
    lines = _LINE_END.split(text)
    for number, whole in enumerate(lines, 1):
        line = whole
        if "#" in line and (content := _BEFORE_COMMENT.match(line)):
            line = content[0]
        if not line.isascii() and '"' not in line:
            line = _INVISIBLE.sub("", unicodedata.normalize("NFKC", line))
        line = line.strip().strip("\ufeff\x1a,; \t")
        if line or (with_blanks and "#" not in whole and number < len(lines)):
            yield number, line


def read_fields(text: str | bytes) -> Fields:
    text = as_text(text)
    fields: Fields = {}
    faults, titles = [], []
    key = None
    for number, line in content_lines(text):
        if key is None and _TITLE_LIKE_A_KEY.match(line):
            continue
        if match := _KEY.match(line):
            key = "".join(match[1].lower().split())
            if key in fields:
                faults.append(f"line {number}: {key} was already given on line {fields[key].line}")
                break
            fields[key] = Field([(number, line[match.end() :].strip())])
        elif key is None:
            titles.append((number, line))
        elif key in MOVE_KEYS or (":" not in line and key not in ("format", "variant", "deal")):
            fields[key].lines.append((number, line))
        elif not faults:
            word = line.partition(":")[0].strip().lower()
            faults.append(f"line {number}: unknown key {quoted(word)}." + suggestion(word, _KEYS))
    # A newer format may have keys that this release doesn't know, so it is reported first.
    _check_format(fields)
    if (faults or "variant" not in fields) and (other := other_format(text)):
        raise FormatError(other.advice)
    for number, line in titles[-_TITLES_CHECKED:] if fields else ():
        if reason := why_no_title(line, set(_KEYS) - fields.keys()):
            raise FormatError(f"line {number}: {reason}")
    if faults:
        raise FormatError(faults[0])
    return fields


def remarks_in(text: str | bytes) -> str:
    """All that a reader skips, which is a title and any comments, as lines of comment."""
    lines = _LINE_END.split(text := as_text(text))
    first = min(field.line for field in read_fields(text).values()) - 1
    comments = (_BEFORE_COMMENT.sub("", line, count=1) for line in lines[first:] if "#" in line)
    remarks = (line.strip("\ufeff \t") for line in (*lines[:first], *comments))
    return "".join(f"{'' if line[0] == '#' else '# '}{line}\n" for line in remarks if line)


def _check_format(fields: Fields) -> None:
    if field := fields.get("format"):
        with at_line(field.line):
            version = field.number("format")
            if version > FORMAT:
                raise FormatError(
                    f"format {version} is newer than this release reads ({FORMAT}): "
                    "upgrade solitaire-widget"
                )
            if version < 1:
                raise FormatError(f"there is no format {version}")
