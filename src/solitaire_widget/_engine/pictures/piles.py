"""A view's cards as a page gets them."""

from typing import Any

from ..board import draw_size, parts_of, stock_move
from ..cards import CARDS, SUITS, rank_of, suit_of
from ..moves import REDEAL
from ..position import View
from .marks import foundation_codes


def faces(codes: bytes) -> str:
    return " ".join(CARDS.get(code, "?") for code in codes)


def cards_json(view: View) -> dict[str, Any]:
    return {
        "tableau": [faces(pile) for pile in parts_of(view).piles],
        "waste": faces(parts_of(view).waste),
        "stock": faces(parts_of(view).stock),
        "cells": faces(parts_of(view).cells),
        "foundations": [[SUITS[suit_of(code)], rank_of(code)] for code in foundation_codes(view)],
        "pass": view.pass_number,
        "draw": draw_size(view),
        "canRedeal": stock_move(view) is REDEAL,
    }
