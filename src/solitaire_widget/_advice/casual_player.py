"""A player who looks no move ahead, and decides from the face-up cards alone."""

import random
from collections.abc import Iterator

from .._engine.board import after_legal, parts_of, playable_cards, stock_move
from .._engine.effect import Effect, Table, card_effects
from .._engine.foundations import wanted_cards
from .._engine.moves import DRAW
from .._engine.policies import deals_rows, has_stock
from .._engine.position import Position
from .._engine.stock import stops_until

# A move that could be taken back has none, so that games end.
_MERITS: Table[int] = {
    "hidden": (10, 8, 5, 1),
    "card": (10, 8, 5, 1),
    "nothing": (10, 8, 0, 0),
    "parent": (10, 0, 0, 0),
    "run": (10, 0, 0, 0),
    "cell": (10, 8, 3, 0),
    "waste": (10, 4, 4, 1),
}
_DRAW, _DEEP, _JOINS_ITS_SUIT = 2, 4, 5
_TURNS_A_CARD = 20  # a bound that real games stay far below


def _merit(effect: Effect) -> int:
    """Parking a card is worth more, the nearer beneath it lies one that could then go home."""
    merit = effect.pick(_MERITS, 0) + _JOINS_ITS_SUIT * effect.joins_its_suit
    if merit and effect.parks and effect.is_from_a_pile:
        wanted, beneath = wanted_cards(parts_of(effect.before).homes), effect.beneath[::-1]
        merit += max(
            (_DEEP - n for n, code in enumerate(beneath[:_DEEP]) if code in wanted), default=0
        )
    return merit


def play_casually(position: Position, rng: random.Random, noise: int = 3) -> Iterator[Position]:
    """The position after each turn. Each merit gains up to `noise` by chance."""
    may_draw = has_stock(position.rules)
    for _ in range(_TURNS_A_CARD * position.rules.cards):
        best, chosen = (_DRAW + noise * rng.random(), DRAW) if may_draw else (0, None)
        for effect in card_effects(position):
            if (merit := _merit(effect)) and (score := merit + noise * rng.random()) > best:
                best, chosen = score, effect.move
        if chosen is None:
            break
        if chosen is DRAW and deals_rows(position.rules):
            may_draw = stock_move(position) is DRAW
            position = after_legal(position, DRAW) if may_draw else position
        elif chosen is DRAW:
            stops, may_draw = stops_until(position, playable_cards(position))
            position = stops[-1].reached(position) if stops else position
        else:
            position, may_draw = after_legal(position, chosen), has_stock(position.rules)
        yield position
