"""A game as the rest of the package sees it: all that a table, a library or a bot may do to one."""

from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakSet

from .._engine.cards import Card
from .._engine.errors import IllegalMoveError
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.puzzle import Puzzle
from .._engine.situation import Situation
from .._engine.stock import nearest_copy
from .._lock import locked
from .history import Change, History, Timeline
from .listeners import Listeners
from .merging import merge_trees
from .node import GameNode, is_removed
from .progress import Progress, Sitting, newer_of
from .record import SavedGame
from .steps import (
    UndoStep,
    bare_start,
    empty_step,
    joined,
    seen_after,
    settled,
    steps_after,
    steps_by_hand,
    steps_to_seen_card,
    taken_automatically,
)
from .tracker import Mover, Tracker

_RESTARTS_KEPT = 20
_STEPS_RECALLED = 20


class Findings(NamedTuple):
    """What is worth keeping of a review."""

    puzzles: list[Puzzle]
    mistakes: int
    bad_luck: int
    chance_lost: float


class GameState:
    """Every change to a game is a method here, and is told to its listeners.

    Attributes
    ----------
    front
        The `Game` that users hold.
    is_copy
        Whether it was read, unpickled or copied, and no library has yet said whose game it is.
    findings
        Those of its latest review in this kernel, for a library to take.
    """

    def __init__(
        self,
        front: object,
        deal: int | None,
        autoplay: Autoplay,
        history: History,
        progress: Progress,
    ) -> None:
        self.front = history.front = front
        self.start, self.deal, self.autoplay = history.start, deal, autoplay
        self._history = history
        self._led_to: GameNode | None = None
        self.timeline: Timeline = history
        self._tracker = Tracker(history, progress)
        self.listeners = Listeners["GameState", Change]()
        self._restarts: list[tuple[GameNode, GameNode]] = []  # each from one node to another
        self._tables_in_sight = WeakSet[object]()
        self.is_copy = bool(progress.id)
        self.findings: Findings | None = None
        history.on_change = self._tell

    @property
    @locked
    def progress(self) -> Progress:
        return self._tracker.progress

    @property
    def clock(self) -> tuple[float, float]:
        """Its seconds, and for how many more it runs by itself."""
        return self._tracker.seconds, self._tracker.runs_for

    @property
    def whose_win(self) -> str | None:
        return self._tracker.whose_win

    @property
    def node(self) -> GameNode:
        return self._history.node

    @property
    def position(self) -> Position:
        return self._history.node._step.position

    @property
    def step(self) -> UndoStep:
        return self._history.node._step

    @property
    def situation(self) -> Situation:
        return self.step.situation(self.autoplay)

    @property
    def before_restart(self) -> GameNode | None:
        """Where the game stood before the restart that led here, until that is undone."""
        restarts = reversed(self._restarts)
        return next((a for a, b in restarts if b is self.node and not is_removed(a)), None)

    @property
    def has_content(self) -> bool:
        root = self._history.root
        return bool(root._next or root.note)

    @locked
    def nodes_so_far(self) -> list[GameNode]:
        return self._history.line[: self._history.at + 1]

    def steps_so_far(self) -> list[UndoStep]:
        return [node._step for node in self.nodes_so_far()]

    def positions_so_far(self) -> set[Position]:
        return {node.position for node in self.nodes_so_far()}

    @locked
    def saved(self) -> SavedGame:
        return SavedGame(
            self.start, self.deal, self.autoplay, self._history.outline(), self.progress
        )

    @locked
    def play(self, moves: Sequence[str]) -> None:
        try:
            steps = steps_after(self._history.node._step, moves, self.autoplay)
        except IllegalMoveError as error:
            if made := taken_automatically(self._recent_steps(), moves[0]):
                raise IllegalMoveError(
                    f"{error}. Automatic play has made {made}: to follow the solver, play "
                    "solve(game).steps"
                ) from None
            raise
        if steps:
            self._append(steps)

    @locked
    def play_as_one(self, moves: Sequence[Move]) -> None:
        if steps := steps_after(self.step, moves, self.autoplay):
            self._append([joined(steps)])

    @locked
    def play_by_hand(self, moves: Sequence[Move]) -> None:
        """As one undo step, but with automatic play after each move."""
        if steps := steps_by_hand(self.step, moves, self.autoplay):
            self._append([joined(steps)])

    @locked
    def draw_to(self, card: Card, spend_pass: bool, place: int | None = None) -> bool:
        seen = seen_after(self.step, self.autoplay)
        place = nearest_copy(seen, card, spend_pass, place)
        steps, is_reached = steps_to_seen_card(self.step, place, seen[place].moves, self.autoplay)
        if steps:
            self._append([joined(steps)])
        return is_reached

    @locked
    def play_as_written(self, node: GameNode | None, moves: list[Move]) -> None:
        """Go to a node, or to the bare deal, and play on from it with no automatic moves."""
        history = self._history
        history.goto(node or history.opening(bare_start(self.start)))
        history.node = history.add(steps_after(self.step, moves, "off"))
        self._changed("played" if moves else "moved")

    @locked
    def queue(self, moves: Sequence[str]) -> GameNode:
        """Make redo play these moves, which are not the player's. Return where they end."""
        end = self._history.add_shown(steps_after(self.step, moves, self.autoplay))
        if end is not self.node:
            self._tracker.help()
        self._changed("edited")
        return end

    @locked
    def mark_all_shown(self) -> None:
        self._history.mark_all_shown()

    @locked
    def set_autoplay(self, mode: Autoplay) -> None:
        if mode != self.autoplay:
            self.autoplay = mode
            step = settled(empty_step(self.step), mode)
            if step.automatic:
                self._append([step])
            else:
                self._changed("edited")

    @locked
    def go_by(self, steps: int) -> bool:
        return self.seek(self._history.at + steps)

    @locked
    def seek(self, at: int) -> bool:
        if found := self._history.seek(at):
            self._changed("moved")
        return found

    @locked
    def goto(self, node: GameNode) -> None:
        self._history.goto(self._history.checked(node))
        self._changed("moved")

    @locked
    def restart(self) -> None:
        history, before = self._history, self._history.node
        history.goto(history.opening(settled(bare_start(self.start), self.autoplay)))
        if before is not history.node:
            self._restarts = [*self._restarts[-_RESTARTS_KEPT:], (before, history.node)]
        self._changed("restarted")

    @locked
    def undo_restart(self) -> bool:
        if before := self.before_restart:
            self._restarts = [restart for restart in self._restarts if restart[0] is not before]
            self.goto(before)
        return before is not None

    @locked
    def remove(self, node: GameNode) -> None:
        self._history.remove(self._history.checked(node))
        self._changed("edited")

    @locked
    def promote(self, node: GameNode) -> None:
        self._history.promote(self._history.checked(node))
        self._tell("noted")

    def identify(self) -> None:
        self._track(self._tracker.identify)

    def note_help(self) -> None:
        self._track(self._tracker.help)

    @locked
    def note_review(self, findings: Findings) -> None:
        self.findings = findings
        self.listeners.tell(self, "progress")

    @locked
    def set_visible(self, table: object, visible: bool) -> None:
        (self._tables_in_sight.add if visible else self._tables_in_sight.discard)(table)
        self._track(self._tracker.carry_on if self._tables_in_sight else self._tracker.pause)

    def leave(self) -> None:
        self._track(self._tracker.leave)

    @locked
    def disown(self) -> None:
        """Make this copy another game, with the same lines, help and clock but no result."""
        old = self.progress
        self.is_copy, helped = False, old.helped or old.finished or bool(old.result)
        sittings = {name: Sitting(seconds=one.seconds) for name, one in old.sittings.items()}
        inherited = old.inherited or bool(old.moves_by_hand)
        self._tracker.progress = Progress("", helped, inherited, sittings=sittings)

    @locked
    def add(self, theirs: SavedGame, *, follow: bool = False) -> None:
        """Take in text from outside. Anyone may have edited it, so it only ever adds."""
        mine = self.saved()
        is_newer = theirs.progress.includes(mine.progress)
        self._merge_trees(theirs, None, follow)
        self._take_in(theirs, mine if is_newer else theirs, in_step=False)
        if not mine == self.saved() == theirs:
            self._tracker.count_a_change()  # since no other copy may have this result
        self.listeners.tell(self, "merged")

    @locked
    def merge(self, theirs: SavedGame, last_met: SavedGame | None) -> None:
        """Take in what another kernel has done, deletions too, to what a store last held."""
        if not (last_met and theirs.progress.includes(last_met.progress)):
            return self.add(theirs)  # they have never met, or a backup was restored
        is_news = not self.progress.includes(theirs.progress)
        self._merge_trees(theirs, last_met, is_news)
        self._take_in(theirs, last_met, in_step=True)
        self.listeners.tell(self, "merged")

    def _merge_trees(self, theirs: SavedGame, last_met: SavedGame | None, follow: bool) -> None:
        history, past = self._history, last_met.outline if last_met else None
        here = history.node
        merge_trees(history, theirs.outline, past, follow=follow, was_led=here is self._led_to)
        if history.node is not here:
            self._led_to = history.node

    def _take_in(self, theirs: SavedGame, before: SavedGame, *, in_step: bool) -> None:
        self.autoplay = newer_of(self.autoplay, theirs.autoplay, before.autoplay)
        is_seen = bool(self._tables_in_sight)
        self._tracker.take_in(theirs.progress, before.progress, in_step=in_step, is_seen=is_seen)

    @locked
    def replace_with(self, newer: "GameState") -> None:
        self.listeners.tell(newer, "replaced")

    @locked
    def _track(self, action: Callable[[], None]) -> None:
        before = self.progress
        action()
        if self.progress != before:
            self.listeners.tell(self, "progress")

    def _recent_steps(self) -> list[UndoStep]:
        at = self._history.at
        return [node._step for node in self._history.line[max(at - _STEPS_RECALLED, 0) : at + 1]]

    def _append(self, steps: list[UndoStep]) -> None:
        self._history.node = self._history.add(steps)
        self._changed("played")

    def _changed(self, change: Change) -> None:
        if change == "played" and Mover.is_the_player:
            self._history.node._shown = False
        self._tell(change)

    def _tell(self, change: Change) -> None:
        self._tracker.note(change)
        self.listeners.tell(self, change)

    def _mend(self) -> None:
        self._history._mend()
