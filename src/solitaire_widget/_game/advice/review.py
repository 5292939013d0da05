"""A game's review: where its chances fell, and whether that was a mistake or bad luck."""

from dataclasses import dataclass
from html import escape

from ..._engine.console import PrintsAnywhere
from ..._engine.moves import Moves
from ..._engine.text.english import counted
from ..node import GameNode
from .analysis import CAVEAT

_WIDTH, _HEIGHT, _LEFT, _TOP = 560, 150, 46, 14


@dataclass(frozen=True, repr=False)
class Setback(PrintsAnywhere):
    """A step after which fewer arrangements of the hidden cards could be won.

    Attributes
    ----------
    node
        The step's node; the choice was made at ``node.parent``.
    better
        For a mistake, the step to play instead; empty for bad luck.
    loss
        The share that it cost.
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


@dataclass(frozen=True, repr=False)
class Review(PrintsAnywhere):
    """The result of `Game.review`. It plots itself in a cell.

    Attributes
    ----------
    shares
        In order, for the nodes that were looked at: the share of arrangements still won.
    mistakes
        Steps that were clearly worse than another, judged by the cards visible then.
    bad_luck
        Steps that were sound, but turned up the wrong card.
    """

    shares: dict[GameNode, float]
    mistakes: list[Setback]
    bad_luck: list[Setback]

    def _lines(self) -> list[str]:
        setbacks = sorted(self.mistakes + self.bad_luck, key=lambda setback: setback.node._depth)
        mistakes, luck = len(self.mistakes), len(self.bad_luck)
        found = f"{counted(mistakes, 'mistake')} found, and {counted(luck, 'stroke')} of bad luck."
        return [found, *(setback.text for setback in setbacks), CAVEAT]

    def __repr__(self) -> str:
        return "\n".join(self._lines())

    def _repr_html_(self) -> str:
        return self._curve() + "".join(f"<div>{escape(line)}</div>" for line in self._lines())

    def _curve(self) -> str:
        last = max(max(node._step.moves_so_far for node in self.shares), 1)

        def point(node: GameNode) -> str:
            x = _LEFT + _WIDTH * node._step.moves_so_far / last
            return f"{x:.1f} {_TOP + _HEIGHT * (1 - self.shares[node]):.1f}"

        def label(text: str, x: float, y: float) -> str:
            return f'<text x="{x:g}" y="{y:g}" text-anchor="end">{text}</text>'

        bottom, right = _TOP + _HEIGHT, _LEFT + _WIDTH
        crosses = "".join(f"M{point(s.node)}m-5-5l10 10m0-10l-10 10" for s in self.mistakes)
        diamonds = "".join(f"M{point(s.node)}m0-6l6 6-6 6-6-6z" for s in self.bad_luck)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{right + 14}" height="{bottom + 26}" '
            'role="img" fill="currentColor" font-size="12" font-family="Arial, sans-serif">'
            "<title>The share of arrangements still won, through the game</title>"
            + "".join(
                label(f"{n}%", _LEFT - 8, bottom + 4 - _HEIGHT * n / 100) for n in (0, 50, 100)
            )
            + label(f"✕ mistake, ◇ bad luck; {counted(last, 'move')} and draws", right, bottom + 20)
            + '<g fill="none" stroke-width="2">'
            f'<path d="M{_LEFT} {_TOP}V{bottom}H{right}" stroke="#888" stroke-width="1"/>'
            f'<path d="M{"L".join(map(point, self.shares))}" stroke="#2c9553"/>'
            f'<path d="{crosses}" stroke="#e0392b"/>'
            f'<path d="{diamonds}" stroke="#c47a00"/></g></svg>'
        )
