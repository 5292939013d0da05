"""An evaluation function, marked by how well it plays."""

from collections.abc import Callable
from typing import Any

from .._engine.moves import Move
from .._engine.position import Position, View
from .._engine.variants import VARIANTS
from ._marking import Fault, ask, exercise, number, showing

SMALL_KLONDIKE = VARIANTS["klondike"].replace(
    name="small klondike", ranks=6, piles=[1, 2, 3, 4], draws=[1], unlimited_passes=False
)
_DEALS = range(1, 41)
_WINS_NEEDED = 20
_MOVES = 200


def bot_from(evaluate: Callable[[View], float]) -> Callable[[View], Move | None]:
    """A bot that is expectimax one move deep. If no card's move raises the value, it draws."""

    def bot(view: View) -> Move | None:
        def expected(move: Move) -> float:
            return sum(chance * evaluate(after) for chance, after in view.outcomes(move))

        moves = view.legal_moves()
        values = {move: expected(move) for move in moves if move.card}
        best = max(values, key=values.__getitem__, default=None)
        if best and values[best] > evaluate(view) + 1e-9:  # more than a rounding error
            return best
        return next((move for move in moves if not move.card), None)

    return bot


def _wins(bot: Callable[[View], Move | None], deal: int) -> bool:
    position = Position.deal(SMALL_KLONDIKE, deal)
    for _ in range(_MOVES):
        if position.is_won or not (move := bot(position.view())):
            break
        position = position.apply(move)
    return position.is_won


@exercise
def check_evaluation(answer: Any) -> None:
    """``bot_from(answer)`` wins at least half of deals 1 to 40 of `SMALL_KLONDIKE`."""

    def evaluate(view: View) -> float:
        with showing(view):
            return number(ask(answer, view))

    lost = [deal for deal in _DEALS if not _wins(bot_from(evaluate), deal)]
    if (won := len(_DEALS) - len(lost)) < _WINS_NEEDED:
        raise Fault(
            f"your bot wins {won} of {len(_DEALS)} deals, and needs {_WINS_NEEDED}. Higher must "
            f"mean better for the player. Watch it lose deal {lost[0]}: which move does it miss?"
        )
