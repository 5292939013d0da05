"""A place in a game's tree."""

from collections.abc import Iterator
from typing import Any, Protocol

from .._engine.errors import SolitaireError
from .._engine.moves import Move, Moves, card_code
from .._engine.position import Position
from .steps import UndoStep


class Owner(Protocol):
    """The tree that a node is in."""

    front: object
    """The `Game`."""

    def set_note(self, node: "GameNode", text: str) -> None: ...


class GameNode:
    """One undo step of a `Game`. Get one from ``game.root`` or ``game.node``."""

    __slots__ = (
        "__weakref__",
        "_depth",
        "_draws",
        "_forks",
        "_history",
        "_next",
        "_note",
        "_parent",
        "_shown",
        "_step",
    )

    def __init__(self, history: Owner, parent: "GameNode | None", step: UndoStep) -> None:
        self._history: Owner | None = history  # None once it is removed
        self._parent = parent
        self._step = step
        self._depth: int = parent._depth + 1 if parent else 0
        self._note = ""
        self._shown = False  # only a bot or a replay has played it
        self._draws: int | None = None  # since the deal; counted when first asked for
        self._next: GameNode | None = None  # the child last played
        self._forks: dict[tuple[Move, ...], GameNode] | None = None  # by moves, if several

    @property
    def moves(self) -> Moves:
        """The moves from the parent to here, automatic ones too."""
        return Moves(self._step.moves)

    @property
    def position(self) -> Position:
        """The position after those moves."""
        return self._step.position

    @property
    def parent(self) -> "GameNode | None":
        """The node before; ``None`` at the root."""
        return self._parent

    @property
    def children(self) -> "list[GameNode]":
        """The first step of each line that leaves here: the main line, then the others by age."""
        forks, only = self._forks, self._next
        return list(forks.values()) if forks else [only] if only else []

    @property
    def note(self) -> str:
        """Any text; ``""`` for none."""
        return self._note

    @note.setter
    def note(self, text: str) -> None:
        self._owner().set_note(self, text)

    def _owner(self) -> Owner:
        if self._history is None:
            raise SolitaireError("that node has been removed from its game")
        return self._history

    def __reduce__(self) -> tuple[Any, ...]:
        route, node = [], self
        while node._parent:
            route.append(node._parent.children.index(node))
            node = node._parent
        return _node_in, (self._owner().front, route[::-1])

    def __repr__(self) -> str:
        moves = self.moves
        shown = moves if len(moves) <= 6 else f"{moves[:2]} ... {moves[-3:]}"
        place = f"move {self._step.moves_so_far}: {shown}" if moves else "the start"
        note = self._note if len(self._note) <= 40 else self._note[:37] + "..."
        return f"<GameNode at {place}{f' {note!r}' if note else ''}>"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def node_at(node: GameNode, route: list[int]) -> GameNode:
    for choice in route:
        node = node.children[choice]
    return node


def _node_in(game: Any, route: list[int]) -> GameNode:
    return node_at(game.root, route)


def step_of(node: GameNode) -> UndoStep:
    return node._step


def depth_of(node: GameNode) -> int:
    return node._depth


def next_of(node: GameNode) -> GameNode | None:
    """The child that redo goes to."""
    return node._next


def is_only_shown(node: GameNode) -> bool:
    return node._shown


def is_removed(node: GameNode) -> bool:
    return node._history is None


def card_moves(node: GameNode) -> int:
    """Since the deal, automatic ones too."""
    uncounted, above = [], node
    while above._draws is None and above._parent:
        uncounted.append(above)
        above = above._parent
    draws = above._draws or 0
    for above in reversed(uncounted):
        for move in above._step.moves:
            draws += not card_code(move)
        above._draws = draws
    return node._step.moves_so_far - draws


def way_between(start: GameNode, end: GameNode) -> tuple[Moves, Moves]:
    """The moves to take back, and those to play then, each in the order of play."""
    back: list[GameNode] = []
    on: list[GameNode] = []
    while start is not end:
        if start._depth > end._depth and start._parent:
            back.append(start)
            start = start._parent
        elif end._parent:
            on.append(end)
            end = end._parent
        else:
            return Moves(), Moves()  # they are in different games
    undone, played = (
        Moves(m for node in way[::-1] for m in node._step.moves) for way in (back, on)
    )
    return undone, played


def subtree(node: GameNode) -> Iterator[GameNode]:
    """A node and all below it: parents first, and the main line first."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if node._forks:
            waiting += reversed(node._forks.values())
        elif node._next:
            waiting.append(node._next)
