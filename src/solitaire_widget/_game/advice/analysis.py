"""Rank a position's steps by the share of arrangements of the hidden cards that they still win."""

import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, get_args

from ..._engine.autoplay import NONE_HELD, Held
from ..._engine.console import PrintsAnywhere
from ..._engine.errors import SolitaireError, quoted, whole_number
from ..._engine.moves import Moves
from ..._engine.position import Position, View
from ..._engine.rules import Autoplay, one_of
from ..._intervals import Interval, percent_range, wilson
from ..._rows import Rows
from ..._solver.hint_plans import Situation
from ..._solver.loading import load_kernel
from ..._solver.solve import DEFAULT_SECONDS, check_seconds, never
from ..hints import instruction
from .choices import Step, choices, reason_for
from .trials import wins_on_a_long_look, wins_quickly

CAVEAT = (
    "Each arrangement is played with every card known, so a share overstates a player's chance."
)
_MOST_SAMPLES = 1_000_000
# In standard deviations: a step this far behind is worse; this far, it gets no more samples.
_WORSE, _HOPELESS = 1.96, 2.8


@dataclass(frozen=True, repr=False)
class Option(PrintsAnywhere):
    """One step that could be played next.

    Attributes
    ----------
    moves
        For `Game.play`: any draws that reach a seen card, and one move.
    share, interval
        The share of the arrangements tried in which a win was found after it, and Wilson's 95%
        interval. With nothing hidden it is 1 or 0, and the interval is (0, 1) if undecided.
    rank
        From 1. Steps that can't be told apart have the same.
    samples
        How many arrangements it was tried in; a step far behind is tried no further.
    text, reason
        The step in words, and what it does.
    """

    moves: Moves
    share: float
    interval: Interval
    rank: int
    samples: int
    text: str
    reason: str

    def __repr__(self) -> str:
        return f"<{self.text}: {self.share:.0%} ({percent_range(self.interval)})>"


class Analysis(PrintsAnywhere, list[Option]):
    """The result of `analyse`: a list of `Option`, best first, that shows as a table."""

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each step."""
        return Rows(
            {"rank": o.rank, "moves": str(o.moves), "share": o.share}
            | {"low": o.interval[0], "high": o.interval[1]}
            | {"samples": o.samples, "reason": o.reason}
            for o in self
        ).to_pandas()

    def _summary(self) -> Rows:
        ranks = [option.rank for option in self]
        return Rows(
            {
                "rank": f"{'=' * (ranks.count(option.rank) > 1)}{option.rank}",
                "step": str(option.moves) if len(option.moves) < 4 else option.text,
                "share": f"{option.share:.0%}",
                "95% interval": percent_range(option.interval),
                "reason": option.reason,
            }
            for option in self
        )

    def __repr__(self) -> str:
        return f"{self._summary()!r}\n{CAVEAT}" if self else "(no step to choose)"

    def _repr_html_(self) -> str | None:
        return f"{self._summary()._repr_html_()}<p>{CAVEAT}</p>" if self else None


@dataclass
class Entrant:
    moves: Step
    results: list[bool] = field(default_factory=list)
    is_undecided: bool = False
    is_dropped: bool = False

    @property
    def share(self) -> float:
        return sum(self.results) / len(self.results) if self.results else 0.0

    def lead_over(self, other: "Entrant") -> float:
        """In standard deviations, on the arrangements that both were tried in (McNemar)."""
        differences = [a - b for a, b in zip(self.results, other.results, strict=False) if a != b]
        return sum(differences) / math.sqrt(len(differences) or 1)


class Contest:
    """Every step meets the same arrangements, so luck cancels out of their differences."""

    def __init__(
        self, view: View, mode: Autoplay, held: Held, seed: int, also: Step | None = None
    ) -> None:
        self._view, self._mode, self._held = view, mode, held
        self._rng = random.Random(seed)
        self._example = view.sample(random.Random(0))
        self.is_certain = len(set(view._hidden_cards())) <= 1
        self.samples = 0
        steps = dict.fromkeys([*choices(self._example), *([also] if also else [])])
        self.entrants = [Entrant(step) for step in steps]

    @property
    def is_over(self) -> bool:
        return not self.entrants or (self.is_certain and self.samples > 0)

    def run(
        self, seconds: float, samples: float = math.inf, stop: Callable[[], bool] = never
    ) -> None:
        """Whole rounds, and at least one."""
        load_kernel()
        deadline = time.monotonic() + seconds
        while not self.is_over and self.samples < samples and not stop():
            self._round(lambda: time.monotonic() > deadline or stop())
            if time.monotonic() >= deadline:
                break

    def _round(self, is_late: Callable[[], bool]) -> None:
        now = Situation.of(self._view.sample(self._rng), self._held, self._mode)
        running = [entrant for entrant in self.entrants if not entrant.is_dropped]
        for entrant in running:
            if self.is_certain and not is_late():
                won = wins_on_a_long_look(now, entrant.moves)
            else:
                won = wins_quickly(now, entrant.moves) or (None if self.is_certain else False)
            entrant.results.append(bool(won))
            entrant.is_undecided = won is None
        self.samples += 1
        if len(running) > 2 and self.samples % 4 == 0:
            leader, _, *others = self.ranked()
            for entrant in others:
                entrant.is_dropped |= leader.lead_over(entrant) > _HOPELESS

    def ranked(self) -> list[Entrant]:
        return sorted(self.entrants, key=lambda e: (e.is_dropped, -e.share, not e.is_undecided))

    def is_better(self, one: Entrant, other: Entrant) -> bool:
        if self.is_certain:
            return one.share > other.share and not other.is_undecided
        return one.lead_over(other) > _WORSE

    def analysis(self) -> Analysis:
        options, first_of_rank, rank = Analysis(), None, 1
        ranked = sorted(self.ranked(), key=lambda entrant: -entrant.share)
        for place, entrant in enumerate(ranked, 1):
            if first_of_rank is None or self.is_better(first_of_rank, entrant):
                first_of_rank, rank = entrant, place
            options.append(
                Option(
                    Moves(entrant.moves),
                    entrant.share,
                    self._interval(entrant),
                    rank,
                    len(entrant.results),
                    instruction(self._example, entrant.moves),
                    reason_for(self._example, entrant.moves),
                )
            )
        return options

    def _interval(self, entrant: Entrant) -> Interval:
        if self.is_certain:
            return entrant.share, 1.0 if entrant.is_undecided else entrant.share
        low, high = wilson(sum(entrant.results), len(entrant.results))
        return min(low, entrant.share), max(high, entrant.share)


def analyse(
    position: Position | View,
    seconds: float | None = None,
    *,
    samples: int | None = None,
    seed: int = 0,
    autoplay: Autoplay = "off",
) -> Analysis:
    """Rank the next steps, from the visible cards alone.

    A step's share is of the arrangements of the hidden cards in which it still wins. Each is played
    with every card known, so the share overstates a player's chance.

    Parameters
    ----------
    position
        A `View`, or a `Position`, whose hidden cards are not used.
    seconds
        The time to take: 2 unless ``samples`` is given. Every step is tried at least once.
    samples, seed
        How many arrangements to try, and which. With no time limit the result is reproducible.
    autoplay
        The automatic play to plan for.
    """
    if not isinstance(position, Position | View):
        raise SolitaireError(
            f"expected a Position or a View, such as game.position, not {quoted(position)}"
        )
    one_of("autoplay", autoplay, get_args(Autoplay))
    most = _MOST_SAMPLES if samples is None else whole_number("samples", samples, 1, _MOST_SAMPLES)
    if seconds is None:
        seconds = DEFAULT_SECONDS if samples is None else math.inf
    view = position.view() if isinstance(position, Position) else position
    contest = Contest(view, autoplay, NONE_HELD, whole_number("seed", seed, 0))
    contest.run(check_seconds(seconds), most)
    return contest.analysis()
