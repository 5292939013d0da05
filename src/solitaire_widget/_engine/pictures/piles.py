"""A view's cards as a page gets them."""

from typing import Any

from ..cards import CARDS, SUITS, rank_of, suit_of
from ..facts import draw_size, piles_of, stock_move
from ..moves import REDEAL
from ..places import CELLS, STOCK, WASTE, cards_in
from ..position import View
from .marks import foundation_codes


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
