"""What `analyse` returns."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from .._engine.moves import Moves
from .._engine.position import View, hides_nothing
from .._engine.text.english import PrintsAnywhere, counted
from .._intervals import Interval
from .._migrations.fields import restored
from .._rows import Rows, Summarised
from .win_chance import percent

CAVEAT = "A chance is an estimate of how often the planner, which never peeks, wins from there."
_NOTHING_HIDDEN = (
    "No card is hidden, so 100% means that a win was found, and 0% that there is none."
)
CHOICES_SHOWN = 5


def caveat(view: View) -> str:
    """What a chance means from here on."""
    return _NOTHING_HIDDEN if hides_nothing(view) else CAVEAT


def no_way_forward(view: View, only_by_hand: bool) -> str:
    """Why the coach has no step to give."""
    if view.is_won:
        return "The game is won."
    if only_by_hand:
        return "There is a way forward only with automatic play off."
    return "There is no way forward from here, as far as the visible cards show."


@dataclass(frozen=True, repr=False)
class Option(PrintsAnywhere):
    """One step that could be played next.

    Attributes
    ----------
    moves
        For `Game.play`: any draws that reach a seen card, and one move. Draws that set off
        automatic play end there. For a bare position, a first choice that only prepares another
        move runs on to that one.
    chance
        The `win_chance` after it, averaged over any card that it may turn up; ``None`` if nothing
        is hidden and the solver can't tell.
    interval
        A 95% interval for the luck of the samples. With nothing hidden, it is a single point
        after a proof, and (0, 1) if undecided.
    rank
        From 1. Steps within two points of each other, and not clearly apart, have the same.
    samples
        How many arrangements it was tried in; a step that falls behind is tried no further.
    text, reason
        The step in words, and what it does.
    moves_to_win
        With no stock and nothing hidden: the length of the win found, this step included.
    """

    moves: Moves
    chance: float | None
    interval: Interval
    rank: int
    samples: int
    text: str
    reason: str
    moves_to_win: int | None = field(default=None, kw_only=True)
    _kind: str = field(default="", compare=False, kw_only=True)

    __setstate__ = restored

    def _range(self) -> str:
        low, high = self.interval
        if low == high:
            return f"won in {counted(self.moves_to_win, 'move')}" if self.moves_to_win else "proven"
        if (low, high) == (0, 1):
            return "undecided"
        return " to ".join(dict.fromkeys([percent(low), percent(high)]))

    def __repr__(self) -> str:
        return f"<{self.text}: {percent(self.chance)} ({self._range()})>"


class Analysis(PrintsAnywhere, Summarised, list[Option]):
    """The result of `analyse`: a list of every `Option`, best first.

    It shows as a table of the best few, with one row for steps that are alike.
    """

    _caveat = CAVEAT

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each step."""
        return Rows(
            {"rank": o.rank, "moves": str(o.moves), "chance": o.chance}
            | {"low": o.interval[0], "high": o.interval[1]}
            | {"samples": o.samples, "reason": o.reason}
            for o in self
        ).to_pandas()

    def _best_of_each_kind(self) -> list[Option]:
        firsts: dict[object, Option] = {}
        for index, option in enumerate(self):
            firsts.setdefault(option._kind or index, option)
        return list(firsts.values())[:CHOICES_SHOWN]

    def _summary(self) -> Rows:
        shown, kinds = self._best_of_each_kind(), Counter(option._kind for option in self)
        ranks = [option.rank for option in shown]

        def step(option: Option) -> str:
            words = str(option.moves) if len(option.moves) < 4 else option.text
            alike = kinds[option._kind] if option._kind else 1
            return f"{words} (best of {alike} alike)" if alike > 1 else words

        return Rows(
            {
                "rank": f"{'=' * (ranks.count(option.rank) > 1)}{ranks.index(option.rank) + 1}",
                "step": step(option),
                "chance": percent(option.chance),
                "95% interval": option._range(),
                "reason": option.reason,
            }
            for option in shown
        )

    def _remarks(self) -> list[str]:
        if not self:
            return [self._caveat if self._caveat != CAVEAT else "(no step to choose)"]
        is_cut = len(self._best_of_each_kind()) < len(self)
        return [f"The list holds all {len(self)} steps."] * is_cut + [self._caveat]


def real_choices(options: Analysis) -> list[Option]:
    """The best of each kind first, for a panel that shows only a few."""
    firsts = options._best_of_each_kind()
    return sorted(options, key=lambda option: option not in firsts)
