"""The tree explorer."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import traitlets

from ..._engine.errors import SolitaireError, whole_number
from ..._engine.moves import Moves, each_move
from ..._engine.pictures.svg import Svg
from ..._engine.text.english import counted
from ..._front.game import Game, state_of
from ..._html import bundle
from ..._lock import locked
from ...search._drawing.columns import MOST_SHOWN, drawing_json
from ...search._drawing.figures import MOST_IN_A_PICTURE, picture, trace_svg
from ...search._drawing.shown import Shown
from ...search._drawing.words import board_of, kind_of
from ...search._node import Node
from ...search._result import SearchResult, trace_of
from ...search._spaces import space_of
from ...search._spaces.space import frozen
from ...search._trace import Trace
from ..channel import Channel, Json, argument
from ..table.widget import Solitaire
from .link import GameLink
from .shown_tree import ShownTree, VisibleNodes

_MOST_OUTCOMES = 52
_MOST_IN_AN_OUTPUT = 100  # its picture is saved in the notebook
_MOST_GROWN = 4 * MOST_SHOWN


class TreeExplorer(Channel):
    """A game tree to explore by mouse, by keyboard or from cells.

    Parameters
    ----------
    source
        A `Position` or a `Game`, to grow its tree. A `View`, for a tree with chance nodes. A
        `Solitaire` table, which the tree then follows and steers. Or the result of a search run
        with ``trace=True``, to watch that search. Or any other game that the searches take.
    depth
        How many moves deep to expand at first: 1, or all of a tree in nested lists.
    """

    _esm = bundle("tree.js")
    _css = bundle("tree.css")

    position = traitlets.Any(read_only=True, help="The selected node's position or view.")
    # Apart from the state, so that a new selection doesn't send every node again.
    _drawing = traitlets.Any(None).tag(sync=True, echo_update=False)

    @locked
    def __init__(
        self,
        source: Any,
        depth: int | None = None,
        **kwargs: Any,
    ) -> None:
        self.comm = None
        depth = None if depth is None else whole_number("depth", depth, 0)
        self._table = source if isinstance(source, Solitaire) else None
        self._link: GameLink | None = None
        source = trace_of(source) if isinstance(source, SearchResult) else source
        self._searched = Shown.of_trace(source, MOST_SHOWN) if isinstance(source, Trace) else None
        self._trees_shown = 0
        self._peeks, self._is_in_sight = False, True
        self._step_shown = 0
        self._played: dict[Node, int] = {}
        if self._searched:
            self._nodes, self._space = self._searched.nodes, self._searched.space
            self._selected = self._nodes[0]
            self._draw_afresh()
        elif isinstance(source, Solitaire):
            self._link = GameLink(source.game)
            self._plant(self._link.root)
        else:
            self._plant(source.position if isinstance(source, Game) else source)
        super().__init__(**kwargs)
        self._select(self._selected)
        if self._table:
            self._follow_table()
            self._table._controller.listeners.add(self._follow_table)
        if not self._searched:
            usual = MOST_SHOWN if self._space.is_written_out else 1
            self.expand(usual if depth is None else depth)
        self._throttle.run_now()

    @property
    def moves(self) -> Moves:
        """The moves from the root to the selected node."""
        return self._selected.moves

    def select(self, moves: Any = ()) -> None:
        """Select the node that these moves reach from the root; with none, the root."""
        is_a_line = isinstance(moves, list) or moves == ()
        line = each_move(moves) if self._space.is_solitaire else moves if is_a_line else [moves]
        self._select_by_moves(list(line))

    @locked
    def to_svg(self) -> Svg:
        """The tree as a figure, which displays itself. A search is at the step on show."""
        if trace := self._searched and self._searched.trace:
            return trace_svg(trace, self._drawing["trace"]["steps"][self._step_shown][0], False)
        return picture(self._searched or self._shown(MOST_IN_A_PICTURE))

    @locked
    def _select_by_moves(self, moves: list[Any]) -> None:
        self._choose(self._walk(moves), exactly=True)

    @locked
    def expand(self, depth: int = 1, *, repeats: bool = False) -> None:
        """Expand the tree this many moves below the selected node, up to 5,000 nodes.

        A position that is already in the tree is left closed, unless ``repeats`` is true.
        """
        plies = self._space.plies
        limit = plies(self._selected) + whole_number("depth", depth, 0)
        queue = [self._selected]
        for node in queue:
            wanted = (
                repeats or self._space.has_opponent or not node.same_as or node is self._selected
            )
            if node.is_chance or (plies(node) < limit and wanted):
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

    def _plant(self, source: Any) -> None:
        self._space = space_of(source)
        self._tree = ShownTree(self._space)
        self._nodes = self._tree.nodes
        self._selected = self._tree.root
        self._draw_afresh()

    def _draw_afresh(self) -> None:
        self._visible = VisibleNodes(hides=self._link is not None and not self._peeks)
        self._visible.update(self._nodes[:1], ())
        self._is_drawn = False
        self._trees_shown += 1

    def _is_open(self, node: Node) -> bool:
        return self._tree.is_open(node) if self._link else node.children is None

    def _children(self, node: Node) -> list[Node]:
        if self._searched:
            return [child for child in self._nodes if child.parent is node]
        if self._is_open(node):
            self._is_drawn = False
            if not node.turns_up_cards:
                self._tree.expand(node)
            elif (
                sum(c.probability or 0 for c in islice(self._tree.outcomes(node), _MOST_OUTCOMES))
                < 1
            ):
                self._tell(f"A chance node shows only its first {_MOST_OUTCOMES} outcomes.")
        return node.children or []

    def _walk(self, moves: Iterable[Any]) -> Node:
        node = self._nodes[0]
        for given in moves:
            if node.turns_up_cards:
                raise SolitaireError(f"{node.action[0]} leads to a chance node: click an outcome")
            (move,) = action = self._space.checked(node.state, given)
            child = next(
                (c for c in self._children(node) if frozen(c.action) == frozen(action)), None
            )
            if child is None:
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
        self._note_a_peek()

    def _note_a_peek(self) -> None:
        if self._link and self._peeks and self._is_in_sight:
            state_of(self._link.game).note_help()

    def _serve(self, request: Json) -> None:
        if (op := request.get("op")) == "visible":
            self._is_in_sight = argument(request, "on", bool)
            return self._note_a_peek()
        self._notice = None
        if self._link and op in ("back", "forward"):
            return self._step(self._link.game, forward=op == "forward")
        if op == "peek":
            self._peeks = argument(request, "on", bool)
            self._note_a_peek()
            return self._draw_afresh()
        number = argument(request, "node", int)
        if request.get("tree") != self._trees_shown or not 0 <= number < len(self._visible.nodes):
            raise SolitaireError("that node is no longer in the tree")
        node = self._visible.nodes[number]
        if "step" in request:
            steps = self._drawing["trace"]["steps"] if self._searched else ()
            self._step_shown = max(min(argument(request, "step", int), len(steps) - 1), 0)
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
            visible = self._visible
            visible.update(self._nodes, played)
            self._drawing = drawing_json(self._searched or self._shown(), bool(self._link)) | {
                "hiding": visible.hides,
                "tree": self._trees_shown,
                "played": [played.get(node, 0) for node in visible.nodes],
            }
        super()._publish()

    def _describe(self) -> Json:
        return {
            "selected": self._visible.nodes.index(self._selected),
            "step": self._step_shown,
            "inSight": self._is_in_sight,
            "board": board_of(self._selected, self._space),
        }

    def _shown(self, most: int | None = None) -> Shown:
        visible, space = self._visible, self._space
        visible.update(self._nodes, self._played)
        nodes = visible.nodes[:most]
        kinds = [
            "hidden" if node in visible.hidden else kind_of(node, space, visible.hides)
            for node in nodes
        ]
        unexpanded = {node for node in nodes if self._is_open(node) or node in visible.hidden}
        return Shown(space, nodes, kinds, unexpanded=unexpanded)

    @locked
    def _fallback(self) -> str:
        if trace := self._searched and self._searched.trace:
            return str(trace_svg(trace, None, False, _MOST_IN_AN_OUTPUT))
        return str(picture(self._searched or self._shown(_MOST_IN_AN_OUTPUT)))

    def __repr__(self) -> str:
        return f"<tree of {counted(len(self._nodes), 'node')}, at {self.moves!r}>"
