"""Other programs' deals. None names its rules, so each reader takes the variant."""

import json
import re
from collections import Counter
from typing import Any

from ._engine.board import parts_of
from ._engine.cards import DOWN, RANKS, Card, pile_text, rank_of
from ._engine.deal import is_dealt_face_down
from ._engine.errors import FormatError, SolitaireError, quoted
from ._engine.foundations import cards_at_home
from ._engine.microsoft import FREECELL, microsoft_position
from ._engine.moves import card_code
from ._engine.position import Position, check_position, read_position
from ._engine.rules import Rules
from ._engine.text.boards import board_fields, check_pile_count
from ._engine.text.fields import Field, as_text, content_lines
from ._engine.variants import find_rules, title

__all__ = ["microsoft_deal", "read_pysol", "read_shootme", "read_solvitaire", "write_solvitaire"]

_SOLVITAIRE_KEYS = ("tableau piles", "stock", "waste", "foundations", "cells")
_SHOOTME_PILES = (1, 2, 3, 4, 5, 6, 7)


def _position(rules: Rules, tableau: list[list[int]], **others: list[int]) -> Position:
    check_pile_count(len(tableau), rules)
    piles = {**others, **{f"t{number}": pile for number, pile in enumerate(tableau, 1)}}
    try:
        return read_position({key: Field([(0, pile_text(p))]) for key, p in piles.items()}, rules)
    except FormatError as error:  # these formats have no lines to name
        raise FormatError(re.sub("^line 0: |, already on line 0", "", str(error))) from None


def _as_dealt(rules: Rules, tableau: list[list[int]]) -> list[list[int]]:
    return [
        [code | DOWN * is_dealt_face_down(rules, number, row) for row, code in enumerate(pile)]
        for number, pile in enumerate(tableau)
    ]


def microsoft_deal(number: int) -> Position:
    """The deal of this number, 1 to 1,000,000, in Microsoft's FreeCell.

    Below 32,000 it is our own deal of that number too.
    """
    return microsoft_position(FREECELL, number)


def read_pysol(text: str | bytes, variant: str | Rules) -> Position:
    """Read a PySol board: a ``Talon:`` line, then a line for each pile.

    For a game without a stock it reads fc-solve's boards, which have no ``Talon:`` line and may
    start with ``Foundations:`` and ``Freecells:``. A pile's line may start with a colon or with
    its number, and a blank line is an empty pile.
    """
    rules = find_rules(variant)
    return read_position(board_fields(as_text(text), rules), rules)


def read_shootme(text: str | bytes, variant: str | Rules) -> Position:
    """Read the 156 digits of a deal for ShootMe's Klondike solver."""
    rules, digits = find_rules(variant), "".join(line for _, line in content_lines(as_text(text)))
    digits = "".join(digits.split())
    if (rules.piles, rules.cards) != (_SHOOTME_PILES, 52):
        raise FormatError(f"this format holds Klondike's layout, which {title(rules)} doesn't have")
    if not re.fullmatch("[0-9]{156}", digits):
        raise FormatError(f"a deal is 156 digits, not {len(digits):,} characters: {quoted(digits)}")
    codes = []
    for number, card in enumerate(re.findall("...", digits), 1):
        rank, suit = int(card[:2]), int(card[2])
        if not (1 <= rank <= 13 and 1 <= suit <= 4):
            raise FormatError(f"card {number} is {card}: a rank is 01 to 13, and a suit 1 to 4")
        codes.append(card_code(Card(RANKS[rank - 1] + "CDHS"[suit - 1])))
    cards, tableau = iter(codes), [list[int]() for _ in _SHOOTME_PILES]
    for row in range(len(tableau)):
        for pile in tableau[row:]:
            pile.append(next(cards))
    return _position(rules, _as_dealt(rules, tableau), stock=list(cards))


def _json_list(value: Any, name: str) -> list[Any]:
    if not isinstance(value, list):
        raise FormatError(f"{name} must be a list, not {quoted(value)}")
    return value


def _json_card(name: Any, marks_face_down: bool) -> int:
    if isinstance(name, str):
        name = re.sub("^0*(1[0-3]|[1-9])(?![0-9])", lambda n: RANKS[int(n[1]) - 1], name.strip())
    return card_code(Card(name)) | DOWN * (marks_face_down and name[-1].islower())


def _json_cards(value: Any, name: str, *, marks_face_down: bool = False) -> list[int]:
    cards = _json_list(value, name)
    try:
        return [_json_card(card, marks_face_down) for card in cards]
    except SolitaireError as error:
        raise FormatError(f"{name}: {error}") from None


def _foundation_tops(cards: list[int]) -> list[int]:
    """The cards that no other lies on. A list of the top cards alone gives itself."""
    covered = Counter(code - 1 for code in cards if rank_of(code) > 1)
    return cards if covered - Counter(cards) else list((Counter(cards) - covered).elements())


def read_solvitaire(text: str | bytes, variant: str | Rules) -> Position:
    """Read a deal in Solvitaire's JSON.

    A rank may be a number, as in ``11D``. In a variant with face-down cards, a lower-case suit is
    face down, and a fresh deal that is all upper case gets the variant's own.
    """
    rules = find_rules(variant)
    try:
        deal = json.loads(as_text(text).lstrip("\ufeff"))
    except (json.JSONDecodeError, RecursionError) as error:
        raise FormatError(f"this is not JSON: {error}") from None
    if not isinstance(deal, dict) or "tableau piles" not in deal:
        raise FormatError('there is no "tableau piles", so this is not a deal of Solvitaire\'s')
    for key in deal.keys() - _SOLVITAIRE_KEYS[: None if rules.cells else -1]:
        if deal[key]:
            raise FormatError(f"{title(rules)} has no {quoted(key)}")
    tableau = [
        _json_cards(pile, f"pile {number}", marks_face_down=rules.face_down != "none")
        for number, pile in enumerate(_json_list(deal["tableau piles"], '"tableau piles"'), 1)
    ]
    stock, waste, home = (_json_cards(deal.get(key, []), key) for key in _SOLVITAIRE_KEYS[1:4])
    cells = _json_cards(
        [c for c in _json_list(deal.get("cells") or [], "cells") if c != ""], "cells"
    )
    is_fresh = tuple(map(len, tableau)) == rules.piles and not (waste or home)
    if is_fresh and not any(code & DOWN for pile in tableau for code in pile):
        tableau = _as_dealt(rules, tableau)
    tops = _foundation_tops(home)
    return _position(rules, tableau, stock=stock[::-1], waste=waste, foundations=tops, cells=cells)


def write_solvitaire(position: Position) -> str:
    """A position in Solvitaire's JSON, which has no place for the rules or the pass."""

    def names(codes: bytes | list[int]) -> list[str]:
        cards = pile_text(codes).replace("T", "10").split()
        return [card[1:-1].lower().capitalize() if card[0] == "<" else card for card in cards]

    parts = parts_of(check_position(position))
    at_home = bytes(sorted(cards_at_home(parts.homes)))
    others = {"waste": parts.waste, "foundations": at_home, "cells": parts.cells}
    return json.dumps(
        {
            "tableau piles": [names(pile) for pile in parts.piles],
            "stock": names(parts.stock[::-1]),
            **{key: names(codes) for key, codes in others.items() if codes},
        }
    )
