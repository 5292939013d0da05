"""A game's review: where its chances fell, and whether that was a mistake or bad luck."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape
from itertools import pairwise
from typing import Any

from .._engine.moves import Moves
from .._engine.text.english import PrintsAnywhere, counted
from .._game.node import GameNode, depth_of
from .._migrations.fields import restored
from .._rows import optional
from .analysis import CAVEAT
from .review_text import ANSWER

LARGE_FALL = 0.2
_RECOVERY = 0.15  # a rise of this much ends a fall
_LEVEL = 0.03  # a fall's range leaves out ends that are level to within this
_WIDTH, _HEIGHT, _LEFT, _TOP = 560, 150, 46, 14


@dataclass(frozen=True, repr=False)
class Setback(PrintsAnywhere):
    """A step, or a stretch of steps, over which the win chance fell.

    Attributes
    ----------
    node
        The step's node; the choice was made at ``node.parent``. For a slow fall, its last step's.
    better
        The step to play instead: for a mistake, and where a win was last known. Otherwise empty.
    loss
        The win chance that it cost, from 0 to 1.
    text
        All that in words.
    """

    node: GameNode
    better: Moves
    loss: float
    text: str

    @property
    def moves(self) -> Moves:
        """What was played, automatic moves too."""
        return self.node.moves

    def __repr__(self) -> str:
        return f"<{self.text}>"


def without_the_answer(setback: Setback) -> str:
    """Its text, with no word of the better step."""
    return setback.text.partition(ANSWER)[0]


@dataclass(frozen=True, repr=False)
class Review(PrintsAnywhere):
    """The result of `Game.review`. It plots itself in a cell.

    Attributes
    ----------
    shares
        In order, for the nodes that were looked at: the win chance, where one is known.
    mistakes
        Steps that were clearly worse than another, judged by the cards visible then.
    bad_luck
        Steps that were sound, but turned up the wrong card or lost as the hidden cards lay.
    stretches
        Large falls that no one step explains. Their costliest steps are among the mistakes.
        Also the last known chance, if the solver can't tell that it was a mistake or bad luck.
    summary
        Where the game was lost, or that it wasn't.
    """

    shares: dict[GameNode, float]
    mistakes: list[Setback]
    bad_luck: list[Setback]
    stretches: list[Setback] = field(default_factory=list)
    summary: str = ""
    _caveat: str = field(default=CAVEAT, compare=False, kw_only=True)

    __setstate__ = restored

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each step that was looked at, in order.

        The columns are ``step``, ``moves``, ``win_chance`` (after the step) and, for a setback,
        ``kind`` (``"mistake"``, ``"bad luck"`` or ``"stretch"``), ``loss``, ``better`` and
        ``text``. A step that is two setbacks has two rows.
        """
        kinds = {"mistake": self.mistakes, "bad luck": self.bad_luck, "stretch": self.stretches}
        found: list[tuple[GameNode, tuple[object, ...]]] = [
            (one.node, (kind, one.loss, str(one.better), one.text))
            for kind in kinds
            for one in kinds[kind]
        ]
        plain = self.shares.keys() - {node for node, _ in found}
        found += [(node, (None, math.nan, None, None)) for node in plain]
        rows = [
            (depth_of(node), str(node.moves), self.shares.get(node, math.nan), *setback)
            for node, setback in sorted(found, key=lambda row: depth_of(row[0]))
        ]
        columns = "step", "moves", "win_chance", "kind", "loss", "better", "text"
        return optional("pandas", "pandas").DataFrame(rows, columns=columns)

    def _lines(self) -> list[str]:
        setbacks = self.mistakes + self.bad_luck + self.stretches
        setbacks.sort(key=lambda setback: depth_of(setback.node))
        mistakes, luck = len(self.mistakes), len(self.bad_luck)
        found = f"{counted(mistakes, 'mistake')} found, and {counted(luck, 'stroke')} of bad luck."
        return [
            f"{self.summary} {found}".strip(),
            *(setback.text for setback in setbacks),
            self._caveat,
        ]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        return self._curve() + "".join(f"<div>{escape(line)}</div>" for line in self._lines())

    def _curve(self) -> str:
        if not self.shares:
            return ""
        depths = [depth_of(node) for node in self.shares]
        first, last = min(depths), max(depths) - min(depths)

        def point(node: GameNode) -> str:
            x = _LEFT + _WIDTH * (depth_of(node) - first) / max(last, 1)
            return f"{x:.1f} {_TOP + _HEIGHT * (1 - self.shares.get(node, 1)):.1f}"

        def label(text: str, x: float, y: float) -> str:
            return f'<text x="{x:g}" y="{y:g}" text-anchor="end">{text}</text>'

        def joint(before: GameNode, node: GameNode) -> str:
            """No line is drawn over the steps that the solver can't decide."""
            falls = self.shares[before] - self.shares[node] == 1
            return "M" if falls and node.parent is not before else "L"

        line = f"M{point(next(iter(self.shares)))}"
        line += "".join(joint(*pair) + point(pair[1]) for pair in pairwise(self.shares))
        bottom, right = _TOP + _HEIGHT, _LEFT + _WIDTH
        crosses = "".join(f"M{point(s.node)}m-5-5l10 10m0-10l-10 10" for s in self.mistakes)
        diamonds = "".join(f"M{point(s.node)}m0-6l6 6-6 6-6-6z" for s in self.bad_luck)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{right + 14}" height="{bottom + 26}" '
            'role="img" fill="currentColor" font-size="12" font-family="Arial, sans-serif">'
            "<title>The win chance through the game</title>"
            + "".join(
                label(f"{n}%", _LEFT - 8, bottom + 4 - _HEIGHT * n / 100) for n in (0, 50, 100)
            )
            + label(f"✕ mistake, ◇ bad luck; {counted(last, 'step')}", right, bottom + 20)
            + '<g fill="none" stroke-width="2">'
            f'<path d="M{_LEFT} {_TOP}V{bottom}H{right}" stroke="#888" stroke-width="1"/>'
            f'<path d="{line}" stroke="#2c9553"/>'
            f'<path d="{crosses}" stroke="#e0392b"/>'
            f'<path d="{diamonds}" stroke="#c47a00"/></g></svg>'
        )


def large_falls(curve: Mapping[int, float]) -> Iterator[tuple[int, int]]:
    """The first and last point of each large fall in a curve of chances, in order."""
    for points in _descents(curve):
        top, bottom = curve[points[0]], min(curve[point] for point in points)
        if top - bottom >= LARGE_FALL:
            last = next(point for point in points if curve[point] <= bottom + _LEVEL)
            yield max(p for p in points if p < last and curve[p] >= top - _LEVEL), last


def _descents(curve: Mapping[int, float]) -> Iterator[list[int]]:
    """Runs of points that each start at their highest."""
    run: list[int] = []
    for point in sorted(curve):
        if run:
            top, bottom = curve[run[0]], min(curve[earlier] for earlier in run)
            has_recovered = top - bottom >= LARGE_FALL and curve[point] >= bottom + _RECOVERY
            if curve[point] >= top or has_recovered:
                yield run
                run = []
        run.append(point)
    if run:
        yield run
