"""A game's tree of variations, and the only code that changes it."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import Any, Literal

from .._engine.errors import SolitaireError, quoted
from .._engine.moves import Move
from .._engine.position import Position
from .listeners import Listeners
from .lock import locked
from .node import GameNode
from .outline import Outline, both_notes
from .steps import UndoStep, bare_start, replayed

MOST_SIDE_STEPS = 100_000
MOST_SIDE_MOVES = (
    1_000_000  # a step may hold many moves, and the game must stay small enough to save
)

# "played" is a move made; "moved" is any other change of place or line; "grown" is neither.
Change = Literal["played", "moved", "restarted", "noted", "grown"]


class History:
    """Call with the lock held. Only `set_note` tells the listeners; the rest is left to `Game`.

    Attributes
    ----------
    line
        From the root, through the current node, to the end of the line last played.
    """

    def __init__(self, start: Position, outline: Outline) -> None:
        self.start = start
        self.listeners = Listeners[Change]()
        self.root = self.node = GameNode(self, None, outline.steps[0])
        self.join(outline)

    @property
    def at(self) -> int:
        return self.node._depth - self.root._depth

    @property
    def is_study(self) -> bool:
        """Whether there is a fork or a note anywhere."""
        return self._size > len(self.line) or bool(self.noted)

    @property
    def was_shown(self) -> bool:
        """Whether a bot or a replay made any of the steps so far."""
        return any(node._shown for node in self.line[: self.at + 1])

    def index(self, node: GameNode) -> int | None:
        """A node's place on the line, if it is on it."""
        index = node._depth - self.root._depth
        return index if 0 <= index < len(self.line) and self.line[index] is node else None

    def indexes(self, nodes: Iterable[GameNode]) -> list[int]:
        """The places of those that are on the line, in order."""
        return sorted(index for index in map(self.index, nodes) if index is not None)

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
        for node in self.root._subtree():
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
        self._cut(node, parent)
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
            self.listeners.tell("noted")

    def join(self, outline: Outline, *, stay: bool = False) -> None:
        """Take in every line and note of a tree with the same start; stand here, or as it does."""
        self.recount()
        here, end = self.node, self.line[-1]
        nodes = [self.opening(outline.steps[0])]
        for parent, step in zip(outline.parents[1:], outline.steps[1:], strict=True):
            nodes.append(self._child(nodes[parent], step))
        # Backwards, so that the oldest child is the one that stays.
        for number in (*range(len(nodes) - 1, 0, -1), *outline.last_played):
            nodes[outline.parents[number]]._next = nodes[number]
        for number, note in outline.notes.items():
            nodes[number]._note = both_notes(nodes[number]._note, note)
        for number in outline.shown:
            nodes[number]._shown = True
        self.node = end if stay else nodes[outline.at]
        self.recount()
        if stay:
            self.node = here

    def recount(self) -> None:
        """Work out from the nodes alone everything else that is kept."""
        node = self.node
        while node._parent:
            node._parent._next, node = node, node._parent
        self.root, self.line = node, [node]
        nodes = list(node._subtree())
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
        if not self.is_study:
            shown = frozenset(number for number, node in enumerate(self.line) if node._shown)
            return Outline.of_line([n._step for n in self.line], self.at)._replace(shown=shown)
        numbers = {node: number for number, node in enumerate(self.root._subtree())}
        return Outline(
            [node._step for node in numbers],
            [numbers[node._parent] if node._parent else -1 for node in numbers],
            {numbers[node]: node._note for node in self.noted},
            {numbers[n._next] for n in numbers if n._forks and n._next and n._next != n._forks[0]},
            numbers[self.node],
            frozenset(numbers[node] for node in numbers if node._shown),
        )

    def route_to(self, node: GameNode) -> list[int]:
        route = []
        while node._parent:
            route.append(node._parent.children.index(node))
            node = node._parent
        return route[::-1]

    def node_at(self, route: list[int]) -> GameNode:
        node = self.root
        for choice in route:
            node = node.children[choice]
        return node

    def _child(self, parent: GameNode, step: UndoStep) -> GameNode:
        siblings = parent.children if parent._next else None
        for sibling in siblings or ():
            if sibling._step.moves == step.moves:
                return sibling
        child = GameNode(self, parent, step)
        if siblings:
            parent._forks = [*siblings, child]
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
                self._cut(node, node._parent)

    def _release(self, node: GameNode | None) -> None:
        """These nodes may no longer lead to a note, so they wait their turn to be dropped."""
        while node and self.index(node) is None:
            self._side[node] = None
            self._side.move_to_end(node)
            node = node._parent

    def _cut(self, node: GameNode, parent: GameNode) -> None:
        siblings = [child for child in parent.children if child is not node]
        parent._forks = siblings if len(siblings) > 1 else None
        if not parent._forks:
            self.forked.discard(parent)
        if parent._next is node:
            parent._next = siblings[-1] if siblings else None
        for gone in node._subtree():
            gone._history = None
            self._side.pop(gone, None)
            self.noted.pop(gone, None)
            self.forked.discard(gone)
            self._size -= 1
            self._moves -= len(gone._step.moves)

    def _mend(self) -> None:
        self.recount()
        self.listeners.tell("grown")

    def __reduce__(self) -> tuple[Any, ...]:
        steps, *rest = self.outline()
        return _unpickled, (self.start, [(step.played, step.automatic) for step in steps], *rest)


def _unpickled(
    start: Position,
    moves: list[tuple[tuple[Move, ...], tuple[Move, ...]]],
    parents: list[int],
    notes: dict[int, str],
    last_played: set[int],
    at: int,
    shown: frozenset[int],
) -> History:
    steps: list[UndoStep] = []
    for parent, (played, automatic) in zip(parents, moves, strict=True):
        steps.append(replayed(steps[parent] if steps else bare_start(start), played, automatic))
    return History(start, Outline(steps, parents, notes, last_played, at, shown))
