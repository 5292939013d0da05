"""The games that a table has put away, so that a new deal can be undone."""

from collections import deque
from typing import NamedTuple

from ..._game.game import Game
from ..._game.steps import UndoStep

_GAMES_KEPT = 20


class _Undone(NamedTuple):
    game: Game
    dealt_after: UndoStep


class Shelf:
    def __init__(self) -> None:
        self._earlier: deque[Game] = deque()
        self._later: list[_Undone] = []

    @property
    def has_earlier(self) -> bool:
        return bool(self._earlier)

    def has_later(self, current: Game) -> bool:
        """Whether the current game stands where it was left for another deal."""
        return bool(self._later) and self._later[-1].dealt_after is current._step

    def put_away(self, game: Game) -> None:
        self._later.clear()
        self._earlier.append(game)
        if len(self._earlier) > _GAMES_KEPT:
            # Leafing through deals must not push out a game in progress.
            unplayed = (
                kept for kept in self._earlier if len(kept._history.steps) == 1 and kept is not game
            )
            self._earlier.remove(next(unplayed, self._earlier[0]))

    def back_from(self, current: Game) -> Game | None:
        if not self._earlier:
            return None
        earlier = self._earlier.pop()
        self._later.append(_Undone(current, earlier._step))
        return earlier

    def forward_from(self, current: Game) -> Game | None:
        if not self.has_later(current):
            return None
        self._earlier.append(current)
        return self._later.pop().game
