"""Where a click sends a card."""

from collections.abc import Iterable

from ..._engine.board import top_run
from ..._engine.cards import rank_of, suit_of
from ..._engine.effect import Effect
from ..._engine.moves import Move, place_of

_PLACES = {"home": 0, "card": 2, "cell": 3, "empty": 4}  # lower is better
_OWN_SUIT, _KING_TO_A_CELL = 1, 5


def _order(effect: Effect) -> tuple[int, int]:
    rules, move, place = effect.before.rules, effect.move, _PLACES[effect.lands]
    if effect.goes_home or effect.parks:
        return _KING_TO_A_CELL if effect.parks and rank_of(effect.card) == rules.ranks else place, 0
    if effect.onto and suit_of(effect.onto[-1]) == suit_of(effect.card):
        place = _OWN_SUIT
    if effect.is_from_a_pile:
        return place, (place_of(move.target) - place_of(move.source)) % len(rules.piles)
    return place, -len(top_run(effect.onto, rules.runs))


def best_move(effects: Iterable[Effect]) -> Move | None:
    """Among one card's moves: home, else its own suit and the longest run, else an empty pile.

    A cell comes before an empty pile, which is worth more, unless the card is a King.
    Between piles a card takes the next place to its right, so that clicks tour the choices.
    """
    best = min((effect for effect in effects if not effect.is_idle), key=_order, default=None)
    return best.move if best else None
