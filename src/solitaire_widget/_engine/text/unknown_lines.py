"""Text that is not in our format, but is plainly meant as something."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from ..cards import CARD_PATTERN
from ..errors import quoted
from ..moves import MOVE_PATTERN

_START = 5000  # characters that are enough to tell
_PILE_LINE = rf"[ \t]*+(?:[0-9]{{0,2}}[:.)])?(?:[ \t,;]*+{CARD_PATTERN})++[ \t,;]*+"
_OTHER_FORMATS = [
    (r'"tableau piles"', "Solvitaire's JSON", "read_solvitaire"),
    (r"(?im)^\W*talon\s*:", "a PySol board", "read_pysol"),
    (r"(?m)^\W*(?:[01][0-9][1-4]\s*){52}$", "a deal for ShootMe's Klondike solver", "read_shootme"),
    (  # piles with no names, in text that has none of our own
        rf"(?ims)\A(?!.*^\W*(?:variant|t[ \t]*[0-9]+)\s*[:=]).*^{_PILE_LINE}\r?$",
        "a board as fc-solve writes them",
        "read_pysol",
    ),
]
_MOVES = re.compile(rf"(?:(?:{MOVE_PATTERN})[\s,;()+]*+)++", re.IGNORECASE)
_VALUE = re.compile(
    r"on|off|safe|all|listed|[0-9][0-9,_ ]*|\w+=.*"
    rf"|(?:<?{CARD_PATTERN}>?[\s,]*+)++|{_MOVES.pattern}",
    re.IGNORECASE,
)


class OtherFormat(NamedTuple):
    name: str
    reader: str  # in `formats`

    @property
    def advice(self) -> str:
        call = f"solitaire_widget.formats.{self.reader}(text, variant)"
        return f"this is {self.name}: read it with {call}"


def other_format(text: str) -> OtherFormat | None:
    for pattern, name, reader in _OTHER_FORMATS:
        if re.search(pattern, text[:_START]):
            return OtherFormat(name, reader)
    return None


def why_no_title(line: str, missing_keys: Iterable[str]) -> str | None:
    """A line above the first key is a title, unless it is moves or a misspelt key and value."""
    if _MOVES.fullmatch(line.lstrip("(")):
        return f"{quoted(line)} looks like moves: put them after a 'moves:' line"
    word, *value = (part.strip() for part in re.split("[:=]", line[:_START], maxsplit=1))
    if value and _VALUE.fullmatch(value[0]):
        for key in get_close_matches(word.lower()[:80], list(missing_keys), n=1, cutoff=0.7):
            return f"unknown key {quoted(word)}. Did you mean {key!r}?"
    return None
