"""Keeps an explorer's tree and a table's game at the same place."""

from ..._engine.moves import Move
from ..._engine.position import Position
from ..._game.game import Game
from ..._game.steps import bare_start, steps_after

# A longer game is shown from its current position, to keep each move cheap.
_LONGEST_PATH = 300


class GameLink:
    """The tree's root is the position after one step of a game, or its deal."""

    def __init__(self, game: Game, from_the_deal: bool = True) -> None:
        self.game = game
        at_deal = from_the_deal and game._step.moves_so_far <= _LONGEST_PATH
        self._first = 0 if at_deal else game._history.at + 1
        self._base = bare_start(game._start) if at_deal else game._step

    @property
    def root(self) -> Position:
        return self._base.position

    def path(self, game: Game) -> list[Move] | None:
        """The game's moves since the root; ``None`` if the root no longer serves."""
        steps = game._history.steps
        if game is not self.game or game._history.at < self._first - 1:
            return None
        if self._first and steps[self._first - 1] is not self._base:
            return None
        if game._step.moves_so_far - self._base.moves_so_far > _LONGEST_PATH:
            return None
        return [m for step in steps[self._first : game._history.at + 1] for m in step.moves]

    def go_to(self, path: list[Move]) -> None:
        """Keep the steps that lie on the path, and play the rest exactly as it is written."""
        game, at, done = self.game, self._first - 1, 0
        for step in game._history.steps[self._first :]:
            moves = step.moves
            if tuple(path[done : done + len(moves)]) != moves:
                break
            at, done = at + 1, done + len(moves)
        if at < 0:  # not even the automatic moves after the deal
            game._history.restart(self._base)
            at = 0
        if rest := path[done:]:
            game._history.seek(at)
            game._append(steps_after(game._history.steps[at], rest, "off"))
        else:
            game._seek(at)
