"""A game's tree of variations, and the only code that changes it."""

from collections import OrderedDict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal, Protocol

from .._engine.errors import SolitaireError, quoted
from .._engine.position import Position
from .._lock import locked
from .node import GameNode, subtree
from .steps import Outline, UndoStep, bare_start, gathered

MOST_SIDE_STEPS = 100_000
MOST_SIDE_MOVES = (
    1_000_000  # a step may hold many moves, and the game must stay small enough to save
)

Change = Literal[
    "played",
    "moved",  # along its lines, or between them
    "restarted",
    "edited",  # a line was queued or removed, or automatic play was switched; also after Ctrl+C
    "noted",  # a note, or the order of the lines
    "progress",  # its help, clock, result or review alone
    "merged",  # it took in another copy
    "replaced",  # by the game that comes with the news
]


class Timeline(Protocol):
    """What other folders may read of a `History`."""

    @property
    def root(self) -> GameNode: ...
    @property
    def node(self) -> GameNode: ...
    @property
    def line(self) -> Sequence[GameNode]:
        """From the root, through the current node, to the end of the line last played."""

    @property
    def at(self) -> int: ...
    @property
    def forked(self) -> Collection[GameNode]: ...
    @property
    def noted(self) -> Collection[GameNode]: ...
    @property
    def was_shown(self) -> bool: ...
    def index(self, node: GameNode) -> int | None: ...


class History:
    """Call with the lock held. Only `set_note` reports a change; the rest is left to the caller."""

    def __init__(self, start: Position, outline: Outline) -> None:
        self.start = start
        self.front: object = None
        self.on_change: Callable[[Change], None] = lambda change: None
        self.root = self.node = GameNode(self, None, outline.steps[0])
        self.recount()
        nodes = self.graft(outline)
        for node, note in gathered((nodes[n], note) for n, note in outline.notes.items()).items():
            node._note = note
        for number in outline.shown:
            nodes[number]._shown = True
        self.node = nodes[outline.at]
        self.recount()

    @property
    def at(self) -> int:
        return self.node._depth - self.root._depth

    @property
    def was_shown(self) -> bool:
        """Whether a bot or a replay made any of the steps so far."""
        return any(node._shown for node in self.line[: self.at + 1])

    def index(self, node: GameNode) -> int | None:
        """A node's place on the line, if it is on it."""
        index = node._depth - self.root._depth
        return index if 0 <= index < len(self.line) and self.line[index] is node else None

    def checked(self, node: object) -> GameNode:
        if not isinstance(node, GameNode):
            raise SolitaireError(f"expected a GameNode, such as game.root, not {quoted(node)}")
        if node._owner() is not self:
            raise SolitaireError("that node belongs to another game")
        return node

    def add(self, steps: Iterable[UndoStep]) -> GameNode:
        """Make these steps the line from here, without going along it. Return the last."""
        node = self.node
        if node._next is None:  # the end of the line, where most moves are made: be quick
            self._moves -= node._step.moves_so_far
            for step in steps:
                node._next = node = GameNode(self, node, step)
                self.line.append(node)
                self._size += 1
            self._moves += node._step.moves_so_far
            return node
        for step in steps:
            node = self._child(node, step)
        self._lead_through(node)
        return node

    def add_shown(self, steps: Iterable[UndoStep]) -> GameNode:
        """As `add`, for steps that are not the player's own."""
        node = self.node
        for step in steps:
            size, node = self._size, self._child(node, step)
            node._shown |= self._size > size
        self._lead_through(node)
        return node

    def mark_all_shown(self) -> None:
        for node in subtree(self.root):
            node._shown = node is not self.root

    def goto(self, node: GameNode) -> None:
        self._lead_through(node)
        self.node = node

    def seek(self, index: int) -> bool:
        if found := 0 <= index < len(self.line):
            self.node = self.line[index]
        return found

    def opening(self, step: UndoStep) -> GameNode:
        """The node for one way to open. With several, the bare deal becomes the root."""
        if step.moves == self.root._step.moves:
            return self.root
        if self.root._step.moves:
            old, root = self.root, GameNode(self, None, bare_start(self.start))
            root._depth, root._next = old._depth - 1, old
            old._parent = self.root = root
            self.line.insert(0, root)
            self._size += 1
        return self._child(self.root, step) if step.moves else self.root

    def remove(self, node: GameNode) -> None:
        parent, index = node._parent, self.index(node)
        if parent is None:
            raise SolitaireError("the root can't be removed: remove its children instead")
        if index is not None:
            if index <= self.at:
                self.node = parent
            del self.line[index:]
        self.cut(node, parent)
        self._extend_line()
        self._release(parent)

    @locked
    def set_note(self, node: GameNode, text: str) -> None:
        if not isinstance(text, str):
            raise SolitaireError(f'a note is text, or "" for none, not {quoted(text)}')
        if text != self.checked(node)._note:
            node._note = str(text)
            if text:
                self.noted[node] = None
            else:
                del self.noted[node]
                self._release(node)
            self.on_change("noted")

    def promote(self, node: GameNode) -> None:
        while parent := node._parent:
            if parent._forks:
                parent._forks = {node._step.moves: node} | parent._forks
            node = parent

    def graft(self, outline: Outline) -> list[GameNode]:
        """Find or add each node of a tree with the same start. `recount` must follow."""
        nodes = [self.opening(outline.steps[0])]
        for parent, step in zip(outline.parents[1:], outline.steps[1:], strict=True):
            nodes.append(self._child(nodes[parent], step))
        # Backwards, so that the first child is the one that stays.
        for number in (*range(len(nodes) - 1, 0, -1), *outline.last_played):
            nodes[outline.parents[number]]._next = nodes[number]
        return nodes

    def recount(self) -> None:
        """Work out from the nodes alone everything else that is kept."""
        node = self.node
        while node._parent:
            node._parent._next, node = node, node._parent
        self.root, self.line = node, [node]
        nodes = list(subtree(node))
        self._size = len(nodes)
        self._moves = sum(len(node._step.played) + len(node._step.automatic) for node in nodes)
        self.noted = dict.fromkeys(node for node in nodes if node._note)
        self.forked = {node for node in nodes if node._forks}
        # The nodes off the line, in the order in which they left it, so children come first.
        self._side: OrderedDict[GameNode, None] = OrderedDict()
        self._extend_line()
        if len(self.line) < len(nodes):
            waiting, newest_first = [self.root], []
            while waiting:
                newest_first.append(waiting.pop())
                waiting += newest_first[-1].children
            self._side.update((n, None) for n in reversed(newest_first) if self.index(n) is None)
            self._trim()

    @locked
    def outline(self) -> Outline:
        if not (self.forked or self.noted):
            shown = frozenset(number for number, node in enumerate(self.line) if node._shown)
            return Outline.of_line([n._step for n in self.line], self.at)._replace(shown=shown)
        numbers = {node: number for number, node in enumerate(subtree(self.root))}
        return Outline(
            [node._step for node in numbers],
            [numbers[node._parent] if node._parent else -1 for node in numbers],
            {numbers[node]: node._note for node in self.noted},
            {numbers[n._next] for n in self.forked if n._next and n._next is not n.children[0]},
            numbers[self.node],
            frozenset(numbers[node] for node in numbers if node._shown),
        )

    def _child(self, parent: GameNode, step: UndoStep) -> GameNode:
        only = parent._next
        siblings = parent._forks or (only and {only._step.moves: only})
        if siblings and step.moves in siblings:
            return siblings[step.moves]
        child = GameNode(self, parent, step)
        if siblings:
            siblings[step.moves], parent._forks = child, siblings
            self.forked.add(parent)
        else:
            parent._next = child
        self._size += 1
        self._moves += step.moves_so_far - parent._step.moves_so_far
        return child

    def _lead_through(self, node: GameNode) -> None:
        line, below = self.line, node
        while (index := self.index(below)) is None and below._parent:
            below._parent._next, below = below, below._parent
        if below is not node and index is not None:
            self._side.update((left, None) for left in line[:index:-1])
            del line[index + 1 :]
            self._extend_line()
            self._trim()

    def _extend_line(self) -> None:
        while node := self.line[-1]._next:
            self._side.pop(node, None)
            self.line.append(node)

    def _trim(self) -> None:
        # Noted lines count too, but never so much that there is no room for a new idea.
        while len(self._side) > MOST_SIDE_STEPS // 100 and (
            self._size - len(self.line) > MOST_SIDE_STEPS
            or self._moves - self.line[-1]._step.moves_so_far > MOST_SIDE_MOVES
        ):
            node, _ = self._side.popitem(last=False)
            if node._parent and not (node._note or node._next):  # any child left leads to a note
                self.cut(node, node._parent)

    def _release(self, node: GameNode | None) -> None:
        """These nodes may no longer lead to a note, so they wait their turn to be dropped."""
        while node and self.index(node) is None:
            self._side[node] = None
            self._side.move_to_end(node)
            node = node._parent

    def cut(self, node: GameNode, parent: GameNode) -> None:
        siblings = parent._forks or {}
        siblings.pop(node._step.moves, None)
        if parent._next is node:
            parent._next = next(reversed(siblings.values()), None)
        if len(siblings) < 2:
            parent._forks = None
            self.forked.discard(parent)
        for gone in subtree(node):
            gone._history = None
            self._side.pop(gone, None)
            self.noted.pop(gone, None)
            self.forked.discard(gone)
            self._size -= 1
            self._moves -= len(gone._step.moves)

    def _mend(self) -> None:
        self.recount()
        self.on_change("edited")
