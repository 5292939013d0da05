"""A table's clock, and its games played and won."""

import time
from collections import Counter
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ..._engine.variants import title
from ..._game.game import Game
from ..channel import Json

# The clock stops this many seconds after the last move, so a notebook left open adds no hours.
_LONGEST_THINK = 300
_VARIANTS_LISTED = 16


@dataclass
class _Tally:
    seconds: float = 0
    played: bool = False
    won: bool = False


class Scorecard:
    def __init__(self, game: Game) -> None:
        self._tallies: WeakKeyDictionary[Game, _Tally] = WeakKeyDictionary()
        self._played: Counter[str] = Counter()
        self._won: Counter[str] = Counter()
        self.switch_to(game)

    def switch_to(self, game: Game) -> None:
        self._game = game
        self._tally = self._tallies.setdefault(game, _Tally())
        self._moved_at: float | None = None

    def note_move(self) -> None:
        """Only a move counts: undoing, scrubbing and watching a replay are not playing."""
        game, tally, step = self._game, self._tally, self._game._step
        if not step.played:
            return
        now = time.monotonic()
        if self._moved_at is not None:
            tally.seconds += min(now - self._moved_at, _LONGEST_THINK)
        self._moved_at = now
        if not tally.played:
            tally.played = True
            self._played[title(game.rules)] += 1
        if step.position.is_won:
            self._moved_at = None
            self._won[title(game.rules)] += not tally.won
            tally.won = True

    def describe(self) -> Json:
        thinking = runs_for = 0.0
        if self._moved_at is not None:
            thinking = min(time.monotonic() - self._moved_at, _LONGEST_THINK)
            runs_for = _LONGEST_THINK - thinking
        scores = [[name, played, self._won[name]] for name, played in self._played.items()]
        return {
            "seconds": round(self._tally.seconds + thinking, 1),
            "clockRunsFor": round(runs_for, 1),
            "scores": scores[-_VARIANTS_LISTED:],
        }
