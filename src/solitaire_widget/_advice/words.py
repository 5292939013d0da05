"""Steps in words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal

from .._engine.board import Board, parts_of
from .._engine.cards import label
from .._engine.effect import LANDINGS, Effect, effect_of
from .._engine.moves import DRAW, REDEAL, Move
from .._engine.policies import deals_rows
from .._engine.position import Position
from .._engine.stock import draws_blind
from .._engine.text.english import counted

_WHENCE = {"waste": "the waste", "home": "its foundation", "cell": "its cell"}
# For each way to land: home, on a card, in an empty pile, in a cell.
_WHITHER = {
    "order": ("to a foundation", "to {card} in {pile}", "to the empty {pile}", "to a cell"),
    "brief": ("home", "to {pile}", "to {pile}", "to a cell"),
    "story": ("home", "on the {card}", "to the empty {pile}", "to a cell"),
}


def whither(effect: Effect, style: Literal["order", "brief", "story"] = "story") -> str:
    """As in "it goes …"."""
    words = _WHITHER[style][LANDINGS.index(effect.lands)]
    return words.format(card=effect.onto and label(effect.onto[-1]), pile=effect.move.target)


def _whence(effect: Effect) -> str:
    return f"from {_WHENCE.get(effect.leaves) or effect.move.source}"


def effort(end: Board[Any], draws: Sequence[Move]) -> str:
    text = counted(draws.count(DRAW), "draw")
    if REDEAL in draws:
        text += " and a redeal" if end.rules.unlimited_passes else f", into pass {end.pass_number}"
    return text


def _drawing(end: Board[Any], draws: Sequence[Move]) -> str:
    return f"draw until {label(parts_of(end).waste[-1])} ({effort(end, draws)})"


def instruction(position: Position, moves: Sequence[Move], peek: bool = False) -> str:
    """The draws and the first card move, in lower case and without a full stop.

    Unless it peeks, draws alone name no card that has yet to be seen.
    """
    if moves[0] is DRAW and deals_rows(position.rules):
        return "deal a row"
    effect = effect_of(position, moves)
    if effect.card and (draws := moves[: moves.index(effect.move)]):
        return f"{_drawing(effect.before, draws)}, then play it {whither(effect, 'order')}"
    if effect.card:
        return f"move {label(effect.card)} {_whence(effect)} {whither(effect, 'order')}"
    if len(moves) == 1:
        return "draw" if effect.move is DRAW else "turn the waste over"
    if draws_blind(position) and not peek:
        return f"draw through the stock ({effort(effect.after, moves)})"
    if effect.move is DRAW:
        return _drawing(effect.after, moves)
    return f"draw to the end, then redeal ({counted(moves.count(DRAW), 'draw')})"


def brief_instruction(position: Position, moves: Sequence[Move]) -> str:
    """For any draws and one move, where an arrow shows the rest."""
    if not (effect := effect_of(position, moves)).card:
        return instruction(position, moves)
    how = f"after {effort(effect.before, moves)}" if moves[1:] else _whence(effect)
    return f"{label(effect.card)} {whither(effect, 'brief')} {how}"


def shortened(moves: Sequence[Move]) -> str:
    """Runs of draws are counted, so that the card moves of a long step still show."""
    words: list[str] = []
    for move, run in groupby(moves):
        words.append(f"{count} draws" if (count := len(list(run))) > 1 else move)
    return " ".join(words if len(words) <= 8 else [*words[:5], "…", *words[-2:]])
