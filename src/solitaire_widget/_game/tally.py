"""How a game was played: its clock, and whose win it was."""

import time
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, NamedTuple

from .history import Change, History

# The clock stops this many seconds after the last move, so a notebook left open adds no hours.
_LONGEST_THINK = 300

# True while a request from a page is served: its moves are made by mouse, touch or key.
by_hand = ContextVar("by_hand", default=False)


class Win(NamedTuple):
    helped: bool
    seconds: float
    moves: int


@dataclass
class Tally:
    """Call with the lock held.

    Attributes
    ----------
    played
        Whether a move was made by hand.
    helped
        Whether there was a hint, other advice, or a move by a cell or a bot.
    inherited
        Whether the game arrived with moves, or from a position, so that its clock misses some play.
    win
        The player's first win.
    """

    played: bool = False
    helped: bool = False
    inherited: bool = False
    win: Win | None = None
    banked: float = 0
    _running_since: float | None = None
    _stops_at: float = 0
    _before_restart: float = 0
    _furthest_since_restart: int = 0

    @property
    def seconds(self) -> float:
        since = self._running_since
        return self.banked + (0 if since is None else min(time.monotonic(), self._stops_at) - since)

    @property
    def runs_for(self) -> float:
        return 0 if self._running_since is None else max(self._stops_at - time.monotonic(), 0)

    def pause(self) -> None:
        self.banked, self._running_since = self.seconds, None

    def carry_on(self) -> None:
        """Run again after a pause, unless the clock would have stopped by now anyway."""
        if self._running_since is None and time.monotonic() < self._stops_at:
            self._running_since = time.monotonic()

    def note(self, change: Change, history: History) -> None:
        if change == "played":
            self._note_move(history)
        elif change == "restarted":
            self._before_restart += self.seconds
            self.banked, self._running_since, self._stops_at = 0, None, 0
            self._furthest_since_restart = history.node._step.moves_so_far
        elif (
            self._before_restart and history.node._step.moves_so_far > self._furthest_since_restart
        ):
            # Back among the moves from before the restart, so their time counts again.
            self.banked, self._before_restart = self.banked + self._before_restart, 0
        if history.node._step.position.is_won:
            self.pause()
            self._stops_at = 0

    def whose_win(self, history: History) -> Literal["own", "helped", "other"] | None:
        if not history.node.position.is_won:
            return None
        if self.win is None or history.was_shown:
            return "other"
        return "helped" if self.win.helped else "own"

    def _note_move(self, history: History) -> None:
        node, now = history.node, time.monotonic()
        if self._running_since is None or now > self._stops_at:
            self.banked, self._running_since = self.seconds, now
        self._stops_at = now + _LONGEST_THINK
        if node._step.moves_so_far > self._furthest_since_restart:
            self._furthest_since_restart = node._step.moves_so_far
        if by_hand.get():
            self.played, node._shown = True, False
        elif node._step.played:  # switching automatic play on is no help
            self.helped = True
            return
        if node.position.is_won and self.played and not self.win and not history.was_shown:
            self.win = Win(self.helped, self.seconds, node._card_moves())
