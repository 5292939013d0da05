"""Bring two copies of one game together, so that what either has changed is kept."""

from .history import History
from .node import GameNode, subtree
from .progress import newer_of
from .steps import Outline, gathered


class _Copy:
    """One copy's tree, in terms of the nodes of the `History` that they all are laid over."""

    def __init__(self, history: History, outline: Outline | None) -> None:
        self.nodes: dict[GameNode, None] = {}
        self.notes: dict[GameNode, str] = {}
        self.children: dict[GameNode | None, list[GameNode]] = {}
        if outline:
            nodes = history.graft(outline)
            self.nodes, self.at = dict.fromkeys(nodes), nodes[outline.at]
            self.notes = gathered((nodes[n], note) for n, note in outline.notes.items())
            self.shown = {nodes[n] for n in outline.shown}
            for node in self.nodes:
                self.children.setdefault(node.parent, []).append(node)


def merge_trees(
    history: History, other: Outline, past: Outline | None, *, follow: bool, was_led: bool = False
) -> None:
    """Only `past`, a state that both came from, can show that something was deleted.

    With `follow`, go to where the other copy stands, unless this one has moved since `past`.
    If it `was_led` to where it is, by way of another store, that is no move of its own.
    """
    own, here, end = history.outline(), history.node, history.line[-1]
    before, theirs = _Copy(history, past), _Copy(history, other)
    mine = _Copy(history, own)  # last, so that redo goes where it went
    kept = {history.root}
    for node in reversed(list(subtree(history.root))):
        sides = [side for side in (mine, theirs) if node in side.nodes]
        old = before.notes.get(node, "")
        notes = [side.notes.get(node, "") for side in sides]
        node._note = _merged_note(notes, old)
        node._shown = all(node in side.shown for side in sides)
        is_wanted = len(sides) > (node in before.nodes)
        if parent := node.parent:
            if is_wanted or node in kept or node._note not in ("", old):
                kept.update((node, parent))
            else:
                history.cut(node, parent)
    for fork in history.forked:
        ours, others, olds = (side.children.get(fork, []) for side in (mine, theirs, before))
        olds = [node for node in olds if node in mine.nodes]
        order = others + ours if past and ours[: len(olds)] == olds else ours + others
        fork._forks = {node._step.moves: node for node in order + fork.children if node in kept}
    if follow and (not past or ((was_led or here is before.at) and before.at is not theirs.at)):
        here = end = theirs.at
    here, end = _nearest(here, kept), _nearest(end, kept)
    history.node = end
    history.recount()
    history.node = here


def _merged_note(notes: list[str], old: str) -> str:
    if len(notes) < 2:
        return "".join(notes)
    mine, theirs = notes
    if old in notes:
        return newer_of(mine, theirs, old)
    if mine in theirs:
        return theirs
    return "\n\n".join([mine, *(part for part in theirs.split("\n\n") if part not in mine)])


def _nearest(node: GameNode, kept: set[GameNode]) -> GameNode:
    while node not in kept and node.parent:
        node = node.parent
    return node
