"""Several bots on the same deals."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from .._engine.bot import Bot, check_bot
from .._engine.errors import SolitaireError, quoted
from .._engine.rules import Rules
from .._engine.variants import title
from .._intervals import percent_range
from .._rows import Rows, Summarised, optional
from ._evaluate import evaluate
from ._report import Report
from ._running import deal_list
from ._submissions import FileBot, read_submission, submissions_in


@dataclass(frozen=True, repr=False)
class Tournament(Summarised):
    """The result of `tournament`.

    Attributes
    ----------
    reports
        By name, best first.
    complete
        False if the run was interrupted.
    """

    reports: dict[str, Report]
    complete: bool

    @property
    def ranking(self) -> Rows:
        """A row for each bot: ``rank``, ``bot``, and its `Report`'s counts and ``win_rate``.

        Equal win rates share a rank, and ``low`` to ``high`` is the 95% interval.
        """
        reports = self.reports.values()
        return Rows(
            {
                "rank": 1 + sum(other.win_rate > report.win_rate for other in reports),
                "bot": report.name,
                "won": report.won,
                "lost": report.lost,
                "cut_off": report.cut_off,
                "crashed": report.crashed,
                "win_rate": report.win_rate,
                "low": report.interval[0],
                "high": report.interval[1],
            }
            for report in reports
        )

    def to_pandas(self) -> Any:
        """`ranking` as a ``DataFrame``."""
        return self.ranking.to_pandas()

    def plot(self, ax: Any = None) -> Any:
        """Draw the win rates with their 95% intervals, and return the matplotlib axes."""
        rows = self.ranking[::-1]
        if ax is None:
            pyplot = optional("matplotlib.pyplot", "matplotlib")
            _, ax = pyplot.subplots(figsize=(6.4, 1.2 + 0.4 * len(rows)), layout="constrained")
        rates, lows, highs = (
            [100 * row[key] for row in rows] for key in ("win_rate", "low", "high")
        )
        ax.hlines(range(len(rows)), lows, highs)
        ax.plot(rates, range(len(rows)), "o")
        ax.set_yticks(range(len(rows)), [row["bot"] for row in rows], parse_math=False)
        ax.set(xlim=(-2, 102), ylim=(-0.6, len(rows) - 0.4), xlabel="% won, with 95% intervals")
        if self.reports:
            ax.set_title(title(next(iter(self.reports.values())).rules), parse_math=False)
        return ax

    def _summary(self) -> Rows:
        rows = self.ranking
        for row in rows:
            row["win_rate"] = f"{row['win_rate']:.1%}"
            row["95% interval"] = percent_range((row.pop("low"), row.pop("high")))
        return Rows({name.replace("_", " "): row[name] for name in row} for row in rows)

    def _remarks(self) -> list[str]:
        said = [f"{name}: {r}" for name, report in self.reports.items() for r in report._remarks()]
        return said + ([] if self.complete else ["Interrupted: not every bot played every deal."])


def _entries(bots: object) -> dict[str, Bot]:
    if isinstance(bots, str | PathLike):
        found = submissions_in([Path(bots).expanduser()], ["bot"])
        names = Counter(one.name for one in found)
        return {one.name if names[one.name] == 1 else one.full_name: FileBot(one) for one in found}
    if not isinstance(bots, Mapping) or not bots or not all(isinstance(name, str) for name in bots):
        raise SolitaireError(
            f'bots are given by name, as in {{"mine": my_bot}}, or as a folder, not {quoted(bots)}'
        )
    entries: dict[str, Any] = {}
    for name, bot in bots.items():
        is_a_file = isinstance(bot, PathLike) or (isinstance(bot, str) and bot.endswith(".py"))
        entries[name] = FileBot(read_submission(Path(bot))) if is_a_file else bot
        check_bot(entries[name])
    return entries


def tournament(
    bots: Mapping[str, Bot | str | PathLike[str]] | str | PathLike[str],
    variant: str | Rules,
    deals: Iterable[int] = range(1, 101),
    *,
    seconds_per_game: float | None = 60,
    **options: Any,
) -> Tournament:
    """Play named bots on the same deals, and rank them by their wins.

    A bot that hangs, exits, fails or never finishes its answer loses that game, and the rest go
    on. One that runs out of time three times is dropped. The options are those of `evaluate`.

    Parameters
    ----------
    bots
        By name: functions, or the paths of files that each define ``bot``. Or a folder or zip
        of what a class handed in, which plays on every core. Files run with your permissions:
        this is no sandbox.
    """
    from tqdm.auto import tqdm

    entries, numbers, reports = _entries(bots), deal_list(deals), list[Report]()
    is_a_folder = not isinstance(bots, Mapping)
    options = {"max_timeouts": 3, "n_jobs": -1 if is_a_folder else None} | options
    has_one_bar = is_a_folder and options.get("progress", True)
    options |= {"progress": False} if is_a_folder else {}
    for name, bot in tqdm(entries.items(), unit="bot") if has_one_bar else entries.items():
        reports.append(
            evaluate(bot, variant, numbers, name=name, seconds_per_game=seconds_per_game, **options)
        )
        if not reports[-1].complete:
            break
    ranked = sorted((report for report in reports if report.games), key=lambda r: -r.win_rate)
    return Tournament({report.name: report for report in ranked}, reports[-1].complete)
