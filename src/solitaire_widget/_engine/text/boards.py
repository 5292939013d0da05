"""The boards of PySol and fc-solve, whose piles have no names."""

import re
from itertools import pairwise
from typing import NamedTuple

from ..cards import CARD_PATTERN, Card
from ..errors import FormatError
from ..policies import deals_rows, has_stock, moves_groups
from ..rules import Rules
from ..variants import title
from .english import counted
from .fields import Field, Fields, content_lines

_HEADER = re.compile(
    r"(?:(?P<stock>talon)|(?P<foundations>foundations?|founds)|(?P<cells>freecells?|fc))\s*:",
    re.IGNORECASE,
)
_PILE_MARK = re.compile(r"([0-9]{1,2})\s*[:.)]|:")
_PILE_START = re.compile(rf"{_PILE_MARK.pattern}|<|{CARD_PATTERN}(?!\w)", re.IGNORECASE)
_CARD = re.compile(rf"(?<!\w){CARD_PATTERN}(?!\w)", re.IGNORECASE)


class _Line(NamedTuple):
    number: int
    text: str


def check_pile_count(count: int, rules: Rules, advice: str = "") -> None:
    if count != len(rules.piles):
        raise FormatError(
            f"this deal has {counted(count, 'pile')}, but {title(rules)} has {len(rules.piles)}"
            + advice
        )


def board_fields(text: str, rules: Rules) -> Fields:
    """The same position in the lines of our own format."""
    fields, piles = Fields(), list[_Line]()
    has_begun = False
    for number, line in content_lines(text, with_blanks=True):
        if header := _HEADER.match(line):
            key, rest = header.lastgroup or "", line[header.end() :]
            if key in fields or any(pile.text for pile in piles):
                raise FormatError(
                    f"line {number}: a board has one {header[0]!r} line, above its piles"
                )
            fields[key] = Field([(number, _top_cards(rest) if key == "foundations" else rest)])
            piles.clear()
        elif has_begun or not line or (not has_stock(rules) and _PILE_START.match(line)):
            piles.append(_Line(number, line))
        else:
            piles.clear()  # this is a title
        has_begun |= "stock" in fields or bool(not has_stock(rules) and line and (fields or piles))
    if has_stock(rules) and "stock" not in fields:
        raise FormatError(f"there is no 'Talon:' line, which a PySol board of {title(rules)} has")
    _refuse_rows([pile.text for pile in piles if pile.text], rules)
    for place, (number, line) in enumerate(_with_empty_piles(piles, rules), 1):
        mark = _PILE_MARK.match(line)
        if mark and mark[1] and int(mark[1]) != place:
            raise FormatError(f"line {number}: this is pile {place}, but it is numbered {mark[1]}")
        fields[f"t{place}"] = Field([(number, line[mark.end() if mark else 0 :])])
    return fields


def _top_cards(text: str) -> str:
    """``H-2 C-A S-0`` as ``2H AC``."""
    return re.sub(
        r"([CSHD])-(10|\w)", lambda m: "" if m[2] == "0" else m[2] + m[1], text, flags=re.I
    )


def _with_empty_piles(lines: list[_Line], rules: Rules) -> list[_Line]:
    """Blank lines are empty piles, unless the other lines are piles enough."""
    filled = [at for at, line in enumerate(lines) if line.text]
    advice = ". Lines are piles, not rows, and an empty pile is a blank line or a colon"
    if not 0 < len(filled) < len(rules.piles):
        check_pile_count(len(filled), rules, advice)
        return [lines[at] for at in filled]
    # The piles are a stretch of the lines, and whatever lies around it is blank.
    size, first, last = len(rules.piles), filled[0], filled[-1]
    starts = range(max(last + 1 - size, 0), min(first, len(lines) - size) + 1)
    if not starts:
        check_pile_count(max(last + 1 - first, min(len(lines), size)), rules, advice)
    if len(starts) > 1:
        raise FormatError(
            f"line {lines[first].number}: there are blank lines above and below the piles, so it "
            "is not clear which piles are empty. Write a colon for each"
        )
    return lines[starts[0] : starts[0] + size]


def _refuse_rows(lines: list[str], rules: Rules) -> None:
    """Rows, as on screen, can hold every card too, and would be read as another position."""
    if len(lines) > rules.cards or any(line.startswith(":") for line in lines):
        return
    rows = [[Card(card)._code for card in _CARD.findall(line[:1000])] for line in lines]
    widths = [len(rules.piles), *map(len, rows)]
    if len(rows) < 2 or widths != sorted(widths, reverse=True):
        return

    def builds(upper: int, lower: int) -> bool:
        return lower in rules._takes[upper]

    # A card beyond those that a pile was dealt must have been built on the one beneath it,
    # unless it came in a row or a group.
    is_unruly = deals_rows(rules) or moves_groups(rules)
    can_be_piles = is_unruly or all(
        builds(*pair)
        for pile, dealt in zip(rows, rules.piles, strict=False)
        for pair in pairwise(pile[max(dealt - 1, 0) :])
    )
    built_down = [
        sum(any(builds(upper, lower) for upper in above) for lower in row)
        for above, row in pairwise(rows)
    ]
    can_be_rows = all(
        len(rows[depth]) - built <= sum(dealt > depth for dealt in rules.piles)
        for depth, built in enumerate(built_down, 1)
    )
    # A few short lines can be both. Then it is a matter of which way the runs go.
    built_across = sum(builds(*pair) for row in rows for pair in pairwise(row))
    runs_go_down = len(rows) < len(rules.piles) and sum(built_down) > built_across
    if not can_be_piles or (can_be_rows and (len(rows) > max(rules.piles) or runs_go_down)):
        raise FormatError(
            "these lines look like rows, as on screen. Give each pile a line of its own, from its "
            "bottom card to its top one. If they are piles, start each line with a colon"
        )
