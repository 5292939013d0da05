"""Bring two copies of one game together, so that what either has changed is kept."""

from .history import History
from .node import GameNode, subtree
from .outline import Outline, gathered
from .progress import newer_of
from .record import SavedGame


def common_past(mine: SavedGame, theirs: SavedGame, last_met: SavedGame | None) -> SavedGame | None:
    """A state that both copies came from, if one is known."""
    if last_met and not theirs.progress.includes(last_met.progress):
        last_met = None  # theirs went back in time, as a restored backup does
    if last_met and last_met.progress.includes(theirs.progress):
        return last_met
    is_ahead = mine.progress.includes(theirs.progress)
    if (
        is_ahead != theirs.progress.includes(mine.progress)
        and mine.progress.id == theirs.progress.id
    ):
        return theirs if is_ahead else mine
    return last_met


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
    history: History, other: Outline, past: Outline | None, *, deletes: bool, follow: bool
) -> None:
    """With `follow`, stand where the other copy does. Without `deletes`, no line is lost."""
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
        is_wanted = sides and (not deletes or len(sides) == 2 or node not in before.nodes)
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
    here, end = (_nearest(node, kept) for node in ((theirs.at,) * 2 if follow else (here, end)))
    history.node = end
    history.recount()
    history.node = here


def _merged_note(notes: list[str], old: str) -> str:
    if len(notes) < 2:
        return "".join(notes)
    mine, theirs = notes
    if old in notes:
        return newer_of(mine, theirs, old)
    return max(notes, key=len) if mine in theirs or theirs in mine else f"{mine}\n\n{theirs}"


def _nearest(node: GameNode, kept: set[GameNode]) -> GameNode:
    while node not in kept and node.parent:
        node = node.parent
    return node
