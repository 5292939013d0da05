"""What each move of a plan does, as far as a player can foresee."""

from collections.abc import Iterable, Iterator

from ..._engine.cards import suit_of
from ..._engine.effect import Effect
from ..._engine.facts import after_legal
from ..._engine.moves import Move
from ..._engine.places import CELLS, HOME, WASTE, Place, card_code, source_of, target_of
from ..._engine.position import Position
from ..._engine.referee import objection

MOST_MOVES_AHEAD = 20


def effects(
    position: Position, line: Iterable[Move], card_moves: int, *, peek: bool = False
) -> Iterator[Effect]:
    """For so many card moves at most. Unless it peeks, it ends where a hidden card shows."""
    for move in line:
        if not card_moves or objection(position, move):
            return
        effect = Effect(position, move, after_legal(position, move))
        yield effect
        if effect.turns_up and not peek:
            return
        position, card_moves = effect.after, card_moves - bool(move.card)


def _places(move: Move) -> set[tuple[Place, int]]:
    """Each suit's foundations are a place of their own, and so is each card's cell."""
    part = {HOME: suit_of(card_code(move)), CELLS: card_code(move)}
    return {(end, part.get(end, 0)) for end in (source_of(move), target_of(move))}


def consequences(first: Effect, later: Iterable[Effect]) -> Iterator[Effect]:
    """The first move, and each later one that uses a place which it or another of these changed."""
    changed = _places(first.move)
    yield first
    for effect in later:
        if not effect.move.card:
            changed.discard((WASTE, 0))
        elif changed & _places(effect.move):
            changed |= _places(effect.move)
            yield effect
