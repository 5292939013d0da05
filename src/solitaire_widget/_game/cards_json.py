"""A view's cards as a page gets them."""

from typing import Any

from .._engine.cards import CARDS, SUITS, rank_of, suit_of
from .._engine.facts import draw_size, piles_of, stock_move
from .._engine.moves import REDEAL
from .._engine.pictures.marks import foundation_codes
from .._engine.places import CELLS, STOCK, WASTE, cards_in
from .._engine.position import View


def faces(codes: bytes) -> str:
    return " ".join(CARDS.get(code, "?") for code in codes)


def cards_json(view: View) -> dict[str, Any]:
    return {
        "tableau": [faces(pile) for pile in piles_of(view)],
        "waste": faces(cards_in(view, WASTE)),
        "stock": faces(cards_in(view, STOCK)),
        "cells": faces(cards_in(view, CELLS)),
        "foundations": [[SUITS[suit_of(code)], rank_of(code)] for code in foundation_codes(view)],
        "pass": view.pass_number,
        "draw": draw_size(view),
        "canRedeal": stock_move(view) is REDEAL,
    }
