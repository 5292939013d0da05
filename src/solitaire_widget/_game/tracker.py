"""Keeps a game's `Progress` up to date as it is played."""

import secrets
import time
from typing import Literal

from .._engine.routine import is_visibly_routine, routine_win
from .history import Change, Timeline
from .node import card_moves, step_of
from .progress import Progress, Sitting, Win, latest_sittings, merged

# The clock stops this many seconds after the last move, so a notebook left open adds no hours.
_LONGEST_THINK = 300


class Mover:
    """Who is changing games now. Only the holder of the lock may set it."""

    is_the_player = False
    is_studying = False  # the player's move is an answer in a review, and so no part of a game


class Tracker:
    """Call with the lock held."""

    def __init__(self, timeline: Timeline, progress: Progress) -> None:
        self._timeline = timeline
        self._running_since: float | None = None
        self._stops_at = 0.0
        self._sitting = ""  # named when it first adds to the game
        self._progress, self._changes = progress, 0

    @property
    def progress(self) -> Progress:
        if self._changes:  # counted apart, since a script makes them by the million
            self._add(Sitting(changes=self._changes))
            self._changes = 0
        return self._progress

    @progress.setter
    def progress(self, progress: Progress) -> None:
        self._progress, self._changes = progress, 0

    @property
    def seconds(self) -> float:
        return self._progress.seconds + self._seconds_running()

    @property
    def runs_for(self) -> float:
        return 0 if self._running_since is None else max(self._stops_at - time.monotonic(), 0)

    @property
    def whose_win(self) -> Literal["own", "helped", "other"] | None:
        if not self._timeline.node.position.is_won:
            return None
        if (win := self._progress.win) is None or self._timeline.was_shown:
            return "other"
        return "helped" if win.helped else "own"

    def identify(self) -> None:
        if not self._progress.id:
            self._set(id=secrets.token_hex(16), finished=self._timeline.node.position.is_won)

    def note(self, change: Change) -> None:
        step = step_of(self._timeline.node)
        if Mover.is_the_player and change in ("played", "noted"):
            self.identify()
        if change == "played" and step.played and not Mover.is_the_player:
            self.help()  # switching automatic play on is no help
        if not self._progress.id:
            return
        self._changes += 1
        if change == "played":
            self._note_move(is_own=Mover.is_the_player or not step.played)
        elif change == "restarted":
            self.leave()
        if step.position.is_won and change != "noted":
            self._stop()
            if not self._timeline.was_shown:
                self._set(finished=True)
        elif change in ("played", "restarted") and self._progress.finished:
            self._set(finished=False)

    def count_a_change(self) -> None:
        self._changes += bool(self._progress.id)

    def help(self) -> None:
        if not self._progress.helped:
            self._set(helped=True)
            self._bank()

    def pause(self) -> None:
        self._bank()
        self._running_since = None

    def carry_on(self) -> None:
        """Run again after a pause, unless the clock would have stopped by now anyway."""
        if self._running_since is None and time.monotonic() < self._stops_at:
            self._running_since = time.monotonic()

    def leave(self) -> None:
        """The player turns to something else, so a Finish that is on offer counts as a win."""
        self._stop()
        progress = self._progress
        win = progress.finish or (not progress.finished and self._win_in_reach())
        if win and not progress.win:
            self._set(win=win, finish=None, finished=True)

    def take_in(self, theirs: Progress, before: Progress, *, in_step: bool, is_seen: bool) -> None:
        """Copies that keep `in_step` have one clock, so time that both counted counts once."""
        mine, seconds = self.progress, max(self.seconds, theirs.seconds)
        self._progress = both = mine._replace(sittings=latest_sittings(mine, theirs))
        if in_step:
            ended_there = theirs.finished and both.moves_by_hand == theirs.moves_by_hand
            self._set_clock(theirs.seconds if ended_there and not mine.finished else seconds)
            if both.moves_by_hand > mine.moves_by_hand and is_seen:
                self._wind()
        self._progress = merged(mine, theirs, before, self._progress.sittings)
        if self._timeline.node.position.is_won or self._progress.finished > mine.finished:
            self._stop()

    def _set_clock(self, seconds: float) -> None:
        """Out of the time that is still running if possible, since that needs no saving."""
        excess = self.seconds - seconds
        if self._running_since is not None:
            self._running_since += (running := min(excess, self._seconds_running()))
            excess -= running
        own = self._progress.sittings.get(self._sitting, Sitting()).seconds
        if excess := round(min(excess, own), 3):
            self._add(Sitting(changes=1, seconds=-excess))

    def _wind(self) -> None:
        """A move has been made, so the clock runs on."""
        running, now = self._seconds_running(), time.monotonic()
        self._running_since, self._stops_at = now - running, now + _LONGEST_THINK

    def _stop(self) -> None:
        self.pause()
        self._stops_at = 0

    def _note_move(self, *, is_own: bool) -> None:
        if Mover.is_the_player and step_of(self._timeline.node).played and not Mover.is_studying:
            self._bank()
            self._add(Sitting(moves_by_hand=1))
            self._wind()
        if self._progress.win or not (is_own or self._progress.finish):
            return
        win = self._win_in_reach() if is_own else None
        if self._timeline.node.position.is_won:
            self._set(win=win or self._progress.finish, finish=None)
        else:
            self._set(finish=win)

    def _win_in_reach(self) -> Win | None:
        node, progress = self._timeline.node, self._progress
        position = node.position
        if not progress.moves_by_hand or not (position.is_won or is_visibly_routine(position)):
            return None
        moves = card_moves(node) + sum(bool(move.card) for move in routine_win(position) or ())
        win = Win(moves, round(self.seconds, 3), progress.helped)
        return None if self._timeline.was_shown else win

    def _seconds_running(self) -> float:
        since = self._running_since
        return 0 if since is None else max(min(time.monotonic(), self._stops_at) - since, 0)

    def _bank(self) -> None:
        if seconds := round(self._seconds_running(), 3):
            self._running_since = time.monotonic()
            self._add(Sitting(changes=1, seconds=seconds))

    def _add(self, more: Sitting) -> None:
        self._sitting = name = self._sitting or secrets.token_hex(4)
        sittings = self._progress.sittings
        changes, moves, seconds = sittings.get(name, Sitting())
        total = Sitting(changes + more[0], moves + more[1], round(seconds + more[2], 3))
        self._progress = self._progress._replace(sittings={**sittings, name: total})

    def _set(self, **facts: object) -> None:
        progress = self._progress._replace(**facts)  # type: ignore[arg-type]
        self._changes += bool(progress.id) and progress != self._progress
        self._progress = progress
