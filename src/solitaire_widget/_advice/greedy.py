"""The bot that makes the obvious move."""

from .._engine.moves import Move
from .._engine.position import View


def greedy(view: "View") -> "Move | None":
    """The most promising move, with no look-ahead. It uses only the public interface: copy it."""

    def merit(move: "Move") -> int:
        if move.card is None:  # draw or redeal, while that can still bring something
            unseen = None in view.stock
            return int(unseen or any(seen.playable for seen in view.seen_cards()))
        if move.target == "f":
            return 5
        if move.source in ("w", "f"):
            is_too_soon = move.target == "c" and None in view.stock
            return 2 if move.source == "w" and not is_too_soon else 0
        target = () if move.target == "c" else view.tableau[int(move.target[1:]) - 1]
        if move.source == "c":
            return 4 if target else 2
        source = view.tableau[int(move.source[1:]) - 1]
        depth = max(i for i, card in enumerate(source) if card == move.card)
        if depth == 0:
            return 4 if target else 0
        beneath = source[depth - 1]
        in_place = beneath is not None and beneath.rank == move.card.rank + 1
        return 0 if in_place else 4 if target else 1 if move.target == "c" else 3

    best = max(view.legal_moves(), key=merit, default=None)
    return best if best and merit(best) else None
