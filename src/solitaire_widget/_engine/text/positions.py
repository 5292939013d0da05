"""The text format of a position."""

import re
from collections import Counter
from typing import Any, TypeVar

from ..board import Board
from ..cards import CARD_PATTERN, CARDS, DOWN, SUITS, Card, pile_text, rank_of, suit_of
from ..deal import is_dealt_face_down
from ..errors import FormatError, quoted, whole_number
from ..foundations import cards_at_home, top_cards
from ..policies import deals_rows, gathers_suits, has_stock, has_waste, stock_size
from ..rules import Rules
from .english import counted
from .fields import GAME_KEYS, POSITION_KEYS, Field, Fields, at_line, read_fields
from .rule_words import whole_suit_rule
from .rules_fields import rules_lines

_Kind = TypeVar("_Kind", bound=Board[Any])
_FACE_UP = "waste", "foundations", "cells"
_WORD = re.compile(
    rf"<\s*(?P<down>{CARD_PATTERN})\s*>|(?P<up>{CARD_PATTERN})(?!\w)"
    r"|(?P<unknown><\s*\?\?\s*>|\?\?)|[^\s,;]+",
    re.IGNORECASE,
)


def position_to_text(position: Board[Any]) -> str:
    piles = {
        "stock": position._talon[position._drawn :],
        "waste": position._talon[: position._drawn],
        "foundations": bytes(top_cards(position._homes)),
        **({"cells": position._cells} if position._rules.cells else {}),
        **{f"t{number}": pile for number, pile in enumerate(position._piles, 1)},
    }
    lines = [*rules_lines(position._rules), f"pass: {position._pass}"]
    for key, pile in piles.items():
        text = pile_text(pile)
        lines.append(f"{key}: {text.replace('<??>', '??') if key == 'stock' else text}".rstrip())
    return "\n".join(lines) + "\n"


def position_fields(text: str | bytes) -> Fields:
    fields = read_fields(text)
    for key in GAME_KEYS:
        if key in fields:
            raise FormatError(
                f"line {fields[key].line}: '{key}:' belongs to a saved game; use Game.from_text()"
            )
    return fields


def position_keys(fields: Fields) -> list[str]:
    return [key for key in fields if key in POSITION_KEYS or key[1:].isdigit()]


class _CardReader:
    """Reads piles, and keeps count so that it can say where a card is one too many."""

    def __init__(self, rules: Rules, has_unknowns: bool) -> None:
        self._rules, self._has_unknowns = rules, has_unknowns
        self._lower_case: dict[tuple[str, int], tuple[int, str]] = {}  # by pile and row
        self._lines: dict[int, list[int]] = {code: [] for code in rules._deck}

    def pile(self, key: str, field: Field | None) -> bytes:
        codes = bytearray()
        for line, text in field.lines if field else ():
            with at_line(line):
                for word in _WORD.finditer(text):
                    if key == "cells" and word[0] == "-":  # an empty cell
                        continue
                    if not word.lastgroup:
                        raise FormatError(f"{quoted(word[0])} is not a card")
                    if word["unknown"]:
                        codes.append(self._unknown(key, len(codes)))
                        continue
                    code = Card(word[word.lastgroup])._code
                    if word[0][-1].islower() and key not in POSITION_KEYS:
                        self._lower_case[key, len(codes)] = line, word[0]
                    if word["down"] and key in _FACE_UP:
                        raise FormatError(f"{word[0]} can't be face down in the {key}")
                    self._count(code, line)
                    if key == "foundations":
                        for beneath in range(1, rank_of(code)):
                            self._count(code - beneath, line)
                    codes.append(code | (DOWN if word["down"] and key != "stock" else 0))
        if field and codes and codes[-1] & DOWN and key != "stock":
            raise FormatError(f"line {field.line}: the top card of {key} must be face up")
        return bytes(codes)

    def with_lower_case_down(self, tableau: dict[str, bytes]) -> tuple[bytes, ...]:
        """Some programs mean face down by a lower-case suit. A top card in one shows otherwise."""
        rules, lower = self._rules, self._lower_case
        if not lower or any((key, len(pile) - 1) in lower for key, pile in tableau.items()):
            return tuple(tableau.values())
        dealt_down = {
            (key, row)
            for pile, key in enumerate(tableau)
            for row in range(rules.piles[pile])
            if is_dealt_face_down(rules, pile, row)
        }
        if lower.keys() == dealt_down:
            return tuple(
                bytes(code | DOWN * ((key, row) in lower) for row, code in enumerate(pile))
                for key, pile in tableau.items()
            )
        for line, card in (lower[place] for place in lower if place in dealt_down):
            raise FormatError(
                f"line {line}: a lower-case suit means face down in some programs, so {card} could "
                f"be either. Write <{Card(card)}> for face down, or {Card(card)} for face up"
            )
        return tuple(tableau.values())

    def _unknown(self, key: str, depth: int) -> int:
        if not self._has_unknowns:
            raise FormatError("a position needs every card: read text with ?? by View.from_text()")
        if key in _FACE_UP:
            raise FormatError(f"every card in the {key} has been seen, so name it instead of ??")
        if depth >= self._rules.cards:
            raise FormatError(f"{key} has more cards than the whole game")
        return DOWN

    def _count(self, code: int, line: int) -> None:
        if code not in self._lines:
            raise FormatError(f"this game has no {CARDS[code]}")
        lines = self._lines[code]
        if len(lines) == self._rules.decks:
            raise FormatError(
                f"one {CARDS[code]} too many: the game has {len(lines)}, "
                f"already on line {' and line '.join(map(str, dict.fromkeys(lines)))}"
            )
        lines.append(line)


def _read_pass(fields: Fields, rules: Rules) -> int:
    if "pass" not in fields:
        return 1
    with at_line(fields["pass"].line):
        number = fields["pass"].number("pass")
        if rules.unlimited_passes:
            return min(whole_number("pass", number, 1), 2)
        return whole_number("pass", number, 1, len(rules.draws))


def _homes(tops: bytes, rules: Rules) -> bytes:
    heights = [[rank_of(top) for top in tops if suit_of(top) == suit] for suit in range(len(SUITS))]
    return b"".join(bytes(sorted(suit, reverse=True)).ljust(rules.decks, b"\0") for suit in heights)


def _check_implied_stock(piles: dict[str, bytes], fields: Fields, rules: Rules) -> None:
    """One ``??`` takes up every card that was forgotten, so no card is ever found missing."""
    size, dealt = len(piles["stock"] + piles["waste"]), stock_size(rules)
    needed = [key for key in piles if key not in POSITION_KEYS]
    if size < dealt:  # the game is under way, so cards may be anywhere
        needed += [
            *["waste"] * (not deals_rows(rules)),
            "foundations",
            *["cells"] * bool(rules.cells),
        ]
    if absent := ", ".join(key for key in needed if key not in fields):
        raise FormatError(
            f"line {fields['stock'].line}: there is no line for {absent}, so this ?? would take up "
            "any cards there. For an empty pile, write its name and a colon"
        )
    if size > dealt:
        raise FormatError(
            f"line {fields['stock'].line}: this ?? puts {counted(size, 'card')} in the stock and "
            f"the waste, but the deal left {dealt} there: some other cards are left out"
        )


def _check_places(piles: dict[str, bytes], fields: Fields, rules: Rules) -> None:
    if len(piles["cells"]) > rules.cells:
        raise FormatError(
            f"line {fields['cells'].line}: this game has {counted(rules.cells, 'cell')}, "
            f"too few for {counted(len(piles['cells']), 'card')}"
        )
    for key, exists in ("stock", has_stock(rules)), ("waste", has_waste(rules)):
        if piles[key] and not exists:
            raise FormatError(f"line {fields[key].line}: this game has no {key}")
    for top in piles["foundations"] if gathers_suits(rules) else ():
        if rank_of(top) != rules.ranks:
            raise FormatError(
                f"line {fields['foundations'].line}: no foundation can end in {CARDS[top]}: "
                + whole_suit_rule(rules)
            )


def read_arrangement(kind: type[_Kind], fields: Fields, rules: Rules, has_unknowns: bool) -> _Kind:
    """With unknown cards, which it leaves as bare `DOWN`s, only its view is of use."""
    tableau = [f"t{number}" for number in range(1, len(rules.piles) + 1)]
    reader = _CardReader(rules, has_unknowns)
    piles = dict.fromkeys([*POSITION_KEYS, *tableau], b"")
    for key in position_keys(fields):
        if key not in piles:
            with at_line(fields[key].line):
                raise FormatError(f"there is no pile {key}: this game has t1 to {tableau[-1]}")
        if key != "pass":
            piles[key] = reader.pile(key, fields[key])
    _check_places(piles, fields, rules)
    homes = _homes(piles.pop("foundations"), rules)

    missing = Counter(rules._deck * rules.decks)
    missing.subtract(code % DOWN for pile in piles.values() for code in pile)
    missing.subtract(cards_at_home(homes))
    codes, last_line = list(missing.elements()), max(f.lines[-1][0] for f in fields.values())
    if unknowns := sum(pile.count(DOWN) for pile in piles.values()):
        if piles["stock"] == bytes([DOWN]) and unknowns < len(codes):  # one stands for the rest
            piles["stock"] *= 1 + len(codes) - unknowns
            _check_implied_stock(piles, fields, rules)
        elif unknowns != len(codes):
            raise FormatError(
                f"line {last_line}: there are {unknowns} ??, but the text leaves "
                f"{counted(len(codes), 'card')} unnamed"
            )
        if DOWN in piles["stock"] and _read_pass(fields, rules) > 1:
            raise FormatError(
                f"line {fields['stock'].line}: after the first pass the stock has been seen, "
                "so name its cards instead of ??"
            )
    elif codes:
        absent = [key for key in (*["stock"] * has_stock(rules), *tableau) if key not in fields]
        raise FormatError(
            f"line {last_line}: the position ends with {counted(len(codes), 'card')} missing: "
            + pile_text(codes[:13])
            + (" ..." if len(codes) > 13 else "")
            + (f" (there is no line for {', '.join(absent)})" if absent else "")
        )
    return kind._make(
        rules,
        reader.with_lower_case_down({key: piles[key] for key in tableau}),
        homes,
        piles["waste"] + piles["stock"],
        len(piles["waste"]),
        _read_pass(fields, rules),
        bytes(sorted(piles["cells"], reverse=True)),
    )
