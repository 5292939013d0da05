"""The piles on a table. Pages and marks go by this list, and need not know a game's places."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from ..board import Board, draw_size, parts_of, stock_move
from ..cards import CARDS, DOWN, SUITS, Card, code_of, suit_of
from ..foundations import suit_heights
from ..moves import REDEAL, place_name
from ..policies import deals_rows, follows, gathers_suits, has_stock, has_waste, moves_groups
from ..rules import Rules

Fan = Literal["stack", "rows", "spread", "column", "apart"]


class ShownPile(NamedTuple):
    """Interchangeable places, such as the foundations, make one pile with a card for each."""

    name: str
    kind: Literal["stock", "waste", "foundations", "cells", "tableau"]
    label: str
    fan: Fan
    codes: bytes
    """Bottom first. Rank 0 is an empty foundation of that suit, or an empty cell."""


def foundation_codes(board: Board[Any]) -> bytes:
    suits = board._rules._suits
    return bytes(code_of(suit, top) for suit in suits for top in suit_heights(board._homes, suit))


def shown_piles(board: Board[Any]) -> Iterator[ShownPile]:
    cards = parts_of(board)
    if has_stock(cards.rules):
        fan: Fan = "rows" if deals_rows(cards.rules) else "stack"
        yield ShownPile("stock", "stock", "Stock", fan, cards.stock[::-1])
    if has_waste(cards.rules):
        yield ShownPile("w", "waste", "Waste", "spread", cards.waste)
    yield ShownPile("f", "foundations", "Foundations", "apart", foundation_codes(board))
    if cards.rules.cells:
        yield ShownPile("c", "cells", "Cells", "apart", cards.cells.ljust(cards.rules.cells, b"\0"))
    for number, pile in enumerate(cards.piles):
        yield ShownPile(name := place_name(number), "tableau", name, "column", pile)


def faces(codes: Iterable[int], empty: str = "") -> str:
    return " ".join(
        "?" if code == DOWN else CARDS.get(code) or empty.format(SUITS[suit_of(code)])
        for code in codes
    )


def cards_json(view: Board[Card | None]) -> dict[str, Any]:
    piles = [
        {"name": name, "kind": kind, "fan": fan}
        | ({} if label == name else {"label": label})
        | {"cards": faces(codes, "-{}" if kind == "foundations" else "-")}
        for name, kind, label, fan, codes in shown_piles(view)
    ]
    turn = {"pass": view.pass_number, "draw": draw_size(view)}
    return {"piles": piles, **turn, "canRedeal": stock_move(view) is REDEAL}


def layout_json(rules: Rules) -> dict[str, Any]:
    """What else it takes to lay the piles out."""
    passes = None if rules.unlimited_passes else len(rules.draws)
    return {
        "decks": rules.decks,
        "ranks": rules.ranks,
        "fans": max(rules.draws) > 1,
        "passes": passes,
        "wholeSuits": gathers_suits(rules),
        "carries": _carries(rules) if gathers_suits(rules) and not moves_groups(rules) else None,
    }


def _carries(rules: Rules) -> dict[str, str]:
    deck = rules._deck
    return {CARDS[up]: faces(c for c in deck if follows(up, c, rules.runs)) for up in deck}
