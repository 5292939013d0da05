"""Games as they were pickled before a pickle held their record."""

from typing import Any, NamedTuple

from .._engine.board import rearranged
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._front.game import Game, hold
from .._game.history import History
from .._game.node import GameNode, node_at
from .._game.progress import Progress
from .._game.record import unknown_play
from .._game.steps import Outline, UndoStep, bare_start, step_after
from .records import with_brackets_joined

Step = UndoStep


class FirstPickle(NamedTuple):
    start: Position
    deal: int | None
    autoplay: Autoplay
    steps: list[UndoStep]
    at: int


Record = FirstPickle


class _PickledHistory(History):
    def node_at(self, route: list[int]) -> GameNode:
        return node_at(self.root, route)


def _unpickled(
    start: Position,
    moves: list[tuple[tuple[Move, ...], tuple[Move, ...]]],
    parents: list[int],
    *rest: Any,
) -> History:
    steps: list[UndoStep] = []
    for parent, (played, automatic) in zip(parents, moves, strict=True):
        step = steps[parent] if steps else bare_start(start)
        for move in played + automatic:
            step = step_after(step, move)
        steps.append(step._replace(played=played, automatic=automatic))
    history = _PickledHistory(start, with_brackets_joined(Outline(steps, parents, *rest)))
    _of_parts(Game, None, start.rules.autoplay, history)  # a node may have been pickled alone
    return history


def _of_parts(
    kind: type[Game],
    deal: int | None,
    autoplay: Autoplay,
    history: History,
    progress: Progress | None = None,
) -> Game:
    game = kind.__new__(kind)
    hold(game, deal, autoplay, history, progress or unknown_play(history.outline()))
    return game


def _from_record(kind: type[Game], record: FirstPickle) -> Game:
    start, deal, autoplay, steps, at = record
    if start.rules.name == "klondike-draw-one":  # the user's own: there was no such variant yet
        start = rearranged(start, rules=start.rules.replace(dealing="tops-last"))
    moves, parents = [(step.played, step.automatic) for step in steps], range(-1, len(steps) - 1)
    return _of_parts(kind, deal, autoplay, _unpickled(start, moves, [*parents], {}, set(), at))


for _method in _of_parts, _from_record:
    setattr(Game, _method.__name__, classmethod(_method))
