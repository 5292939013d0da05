"""The tree explorer."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import traitlets

from ..._engine.errors import SolitaireError, quoted, whole_number
from ..._engine.moves import Move, Moves, each_move
from ..._engine.position import Position, View
from ..._engine.text.english import counted
from ..._game.game import Game
from ..._game.lock import locked
from ...search._node import Node
from ...search._result import SearchResult, Trace
from ..channel import Channel, Json, argument, bundle
from ..table.widget import Solitaire
from .link import GameLink
from .shown_tree import ShownTree
from .veil import Veil
from .wire import MOST_SHOWN, nodes_json, shown_nodes, trace_json

_MOST_OUTCOMES = 52
_MOST_GROWN = 4 * MOST_SHOWN


class TreeExplorer(Channel):
    """A game tree to explore by mouse, by keyboard or from cells.

    Parameters
    ----------
    source
        A `Position` or a `Game`, to grow its tree. A `View`, for a tree with chance nodes. A
        `Solitaire` table, which the tree then follows and steers. Or the result of a search run
        with ``trace=True``, to watch that search.
    depth
        How many moves deep to expand at first.

    Attributes
    ----------
    position
        The selected node's position or view: a read-only trait.
    """

    _esm = bundle("tree.js")
    _css = bundle("tree.css")

    position = traitlets.Any(read_only=True, help="The selected node's position or view.")
    # Apart from the state, so that a new selection doesn't send every node again.
    _drawing = traitlets.Any(None).tag(sync=True, echo_update=False)

    @locked
    def __init__(
        self,
        source: Position | View | Game | Solitaire | SearchResult | Trace,
        depth: int = 1,
        **kwargs: Any,
    ) -> None:
        self.comm = None
        depth = whole_number("depth", depth, 0)
        self._table = source if isinstance(source, Solitaire) else None
        self._link: GameLink | None = None
        self._trace = source.trace if isinstance(source, SearchResult) else source
        self._trees_shown = 0
        self._peeks = False
        self._step_shown = 0
        self._played: dict[Node, int] = {}
        if isinstance(self._trace, Trace):
            self._nodes = shown_nodes(self._trace)
            self._selected = self._nodes[0]
            self._draw_afresh()
        elif isinstance(source, Solitaire):
            self._link = GameLink(source.game)
            self._plant(self._link.root)
        elif isinstance(source, Position | View | Game):
            self._plant(source.position if isinstance(source, Game) else source)
        elif isinstance(source, SearchResult):
            raise SolitaireError("that result has no trace: run the search with trace=True")
        else:
            raise SolitaireError(
                f"give a position, view, game, table or traced search, not {quoted(source)}"
            )
        super().__init__(**kwargs)
        self._select(self._selected)
        if self._table:
            self._follow_table()
            self._table._controller.listeners.add(self._follow_table)
        if not isinstance(self._trace, Trace):
            self.expand(depth)
        self._throttle.run_now()

    @property
    def moves(self) -> Moves:
        """The moves from the root to the selected node."""
        return self._selected.moves

    def select(self, moves: Move | str | Iterable[Move | str] = ()) -> None:
        """Select the node that these moves reach from the root; with none, the root."""
        self._select_by_moves(each_move(moves))

    @locked
    def _select_by_moves(self, moves: list[str]) -> None:
        self._choose(self._walk(moves), exactly=True)

    @locked
    def expand(self, depth: int = 1, *, repeats: bool = False) -> None:
        """Expand the tree this many moves below the selected node, up to 5,000 nodes.

        A position that is already in the tree is left closed, unless ``repeats`` is true.
        """
        limit = self._selected.g + whole_number("depth", depth, 0)
        queue = [self._selected]
        for node in queue:
            wanted = repeats or not node.same_as or node is self._selected
            if node.reveal or (node.g < limit and wanted):
                if self._is_open(node) and len(self._nodes) >= MOST_SHOWN:
                    self._tell(f"Stopped expanding at {len(self._nodes):,} nodes.")
                    break
                queue += self._children(node)
        self._refresh()

    def close(self) -> None:
        """Remove the explorer from the page, and unlink it from its table."""
        if self.comm is not None:
            if self._table:
                self._table._controller.listeners.discard(self._follow_table)
            super().close()

    def _plant(self, root: Position | View) -> None:
        self._tree = ShownTree(root)
        self._nodes = self._tree.nodes
        self._selected = self._tree.root
        self._draw_afresh()

    def _draw_afresh(self) -> None:
        self._veil = Veil(hides=self._link is not None and not self._peeks)
        self._veil.update(self._nodes[:1], ())
        self._is_drawn = False
        self._trees_shown += 1

    def _is_open(self, node: Node) -> bool:
        return self._tree.is_open(node) if self._link else node.children is None

    def _children(self, node: Node) -> list[Node]:
        if self._is_open(node) and not isinstance(self._trace, Trace):
            self._is_drawn = False
            if not node.reveal:
                self._tree.expand(node)
            elif (
                sum(c.probability or 0 for c in islice(self._tree.outcomes(node), _MOST_OUTCOMES))
                < 1
            ):
                self._tell(f"A chance node shows only its first {_MOST_OUTCOMES} outcomes.")
        return node.children or []

    def _walk(self, moves: Iterable[str]) -> Node:
        node = self._nodes[0]
        for text in moves:
            if node.reveal:
                raise SolitaireError(f"{node.action[0]} leads to a chance node: click an outcome")
            move = node.state.parse_move(text)
            child = next((c for c in self._children(node) if c.action == (move,)), None)
            if child is None or (isinstance(self._trace, Trace) and child not in self._nodes):
                raise SolitaireError(f"the trace on show has no {move} after {node.moves!r}")
            node = child
        return node

    def _select(self, node: Node) -> None:
        self._selected = node
        self._refresh()
        self.set_trait("position", node.state)

    def _choose(self, node: Node, *, exactly: bool = False) -> None:
        if self._link:
            self._link.go_to(node.moves, exactly=exactly)
        elif self._selected is not node:
            self._select(node)

    def _follow_table(self, change: object = None) -> None:
        assert self._table and self._link
        game = self._table.game
        path = self._link.path(game)
        if path is None or len(self._nodes) > _MOST_GROWN:
            self._link = GameLink(game, from_the_deal=path is None)
            self._plant(self._link.root)
            path = self._link.path(game)
        node = self._walk(path or ())
        self._children(node)
        self._select(node)

    def _serve(self, request: Json) -> None:
        op, self._notice = request.get("op"), None
        if self._link and op in ("back", "forward"):
            return self._step(self._link.game, forward=op == "forward")
        if op == "peek":
            self._peeks = argument(request, "on", bool)
            if self._link and self._peeks:
                self._link.game._tally.helped = True
            return self._draw_afresh()
        number = argument(request, "node", int)
        if request.get("tree") != self._trees_shown or not 0 <= number < len(self._veil.nodes):
            raise SolitaireError("that node is no longer in the tree")
        node = self._veil.nodes[number]
        if "step" in request:
            self._step_shown = argument(request, "step", int)
        if op == "expand":
            self._children(node)
        self._choose(node)

    def _step(self, game: Game, *, forward: bool) -> None:
        if not forward:
            game.undo()
        elif not game.redo() and (children := self._children(self._selected)):
            self._choose(children[0])

    def _publish(self) -> None:
        played = self._link.played(self._tree) if self._link else {}
        if not self._is_drawn or played != self._played:
            self._is_drawn, self._played = True, played
            veil = self._veil
            veil.update(self._nodes, played)
            trace = trace_json(self._trace, self._nodes) if isinstance(self._trace, Trace) else None
            self._drawing = {
                **nodes_json(veil),
                "hiding": veil.hides,
                "tree": self._trees_shown,
                "trace": trace,
                "linked": self._link is not None,
                "open": [int(self._is_open(node) or node in veil.hidden) for node in veil.nodes],
                "played": [played.get(node, 0) for node in veil.nodes],
            }
        super()._publish()

    def _describe(self) -> Json:
        return {
            "selected": self._veil.nodes.index(self._selected),
            "step": self._step_shown,
            "board": self._fallback(),
            "boardText": repr(self._selected.state),
        }

    def _fallback(self) -> str:
        node = self._selected
        return str(node.state.to_svg(arrows=node.action if node.reveal else ()))

    def __repr__(self) -> str:
        return f"<tree of {counted(len(self._nodes), 'node')}, at {self.moves!r}>"
