"""A position as a text board. Hidden cards print as ``##``."""

from itertools import zip_longest
from typing import Any

from ..board import Board, draw_size, rows_left
from ..cards import CARDS, DOWN, pile_text
from ..foundations import top_cards
from ..policies import deals_rows, has_stock, has_waste
from ..text.english import counted
from ..variants import title


def pass_text(board: Board[Any]) -> str:
    rules = board._rules
    if not has_stock(rules):
        return counted(rules.cells - len(board._cells), "empty cell") if rules.cells else "no stock"
    if deals_rows(rules):
        return f"{counted(rows_left(board), 'row')} to deal"
    draw = f"draw {rules._draw_size(board._pass)}"
    if rules.unlimited_passes:
        return f"{draw}, unlimited passes"
    return f"{draw}, pass {board._pass} of {len(rules.draws)}"


def fanned_waste(board: Board[Any]) -> bytes:
    """The waste cards on show: one draw's worth, and at most three."""
    return board._talon[: board._drawn][-min(3, draw_size(board)) :]


def text_board(board: Board[Any]) -> str:
    waste = fanned_waste(board)
    beneath = f"({board._drawn - len(waste)} more) " if board._drawn > len(waste) else ""
    lines = [
        f"{title(board._rules)}: {board.cards_home} of {board._rules.cards} home",
    ]
    if has_stock(board._rules):
        lines.append(f"stock: {len(board._talon) - board._drawn} ({pass_text(board)})")
    if has_waste(board._rules):
        lines.append(f"w: {beneath}{pile_text(waste) or '-'}")
    if board._rules.cells:
        empty = ["-"] * (board._rules.cells - len(board._cells))
        lines.append(" ".join(["c:", *(CARDS[code] for code in board._cells), *empty]))
    lines.append(f"f: {pile_text(top_cards(board._homes)) or '-'}")
    columns = [
        [f"t{number}", *("##" if code & DOWN else CARDS[code] for code in pile)]
        for number, pile in enumerate(board._piles, 1)
    ]
    rows = zip_longest(*columns, fillvalue="")
    return "\n".join(lines + ["".join(f"{cell:4}" for cell in row).rstrip() for row in rows])
