"""Run the solver over many deals."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, cast, get_args

from .._engine.errors import FormatError, SolitaireError, one_of, quoted
from .._engine.policies import Autoplay
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.rules import Rules
from .._engine.situation import Situation
from .._engine.text.fields import read_fields
from .._engine.text.rules_fields import read_rules, rules_lines
from .._engine.variants import find_rules
from .._game.files import PathLike, write_atomically
from .._intervals import Interval, percent_range, wilson
from .._migrations.fields import restored
from .._rows import Rows, Summarised
from .._solver.loading import load_kernel
from .._solver.solve import check_budget, search
from ._report import Comparison, compared
from ._running import deal_list, run_deals

_LINE = re.compile(r"([0-9]{1,20})\s+(winnable|lost|unknown)(?:\s+([0-9]{1,20}))?")


@dataclass(frozen=True, repr=False)
class Survey(Summarised):
    """The result of `survey`.

    Attributes
    ----------
    verdicts
        By deal number.
    complete
        False if the run was interrupted.
    autoplay
        The automatic play that the deals were solved under.
    nodes
        The positions generated, by deal number. Deals read from a file of format 1 have none.
    """

    rules: Rules
    verdicts: dict[int, Verdict]
    complete: bool
    autoplay: Autoplay = "off"
    nodes: dict[int, int] = field(default_factory=dict, compare=False)

    __setstate__ = restored

    @property
    def won(self) -> int:
        """Deals that the solver won."""
        return [*self.verdicts.values()].count("winnable")

    @property
    def lost(self) -> int:
        """Deals proven lost."""
        return [*self.verdicts.values()].count("lost")

    @property
    def unknown(self) -> int:
        """Deals not decided."""
        return len(self.verdicts) - self.won - self.lost

    @property
    def bounds(self) -> Interval:
        """The share of these deals that is winnable, if no unknown one is and if all are."""
        deals = len(self.verdicts)
        return (self.won / deals, 1 - self.lost / deals) if deals else (0.0, 1.0)

    @property
    def interval(self) -> Interval:
        """`bounds` for all deals: widened to the ends of their Wilson 95% intervals."""
        deals = len(self.verdicts)
        return wilson(self.won, deals)[0], wilson(deals - self.lost, deals)[1]

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each deal."""
        return Rows(
            {"deal": deal, "verdict": verdict, "nodes": self.nodes.get(deal)}
            for deal, verdict in self.verdicts.items()
        ).to_pandas()

    def compare(self, other: "Survey") -> Comparison:
        """The share that can be won here less that in ``other``, on deals that both decided."""
        if not isinstance(other, Survey):
            raise SolitaireError(f"expected another survey, not {quoted(other)}")
        ours, theirs = (
            {deal: got == "winnable" for deal, got in one.verdicts.items() if got != "unknown"}
            for one in (self, other)
        )
        names = self._name_beside(other), other._name_beside(self)
        return compared(names, ours, theirs, "surveys have decided")

    def _name_beside(self, other: "Survey") -> str:
        """The variant's name; with what differs, if the other has that name too."""
        mine, theirs = (asdict(one.rules) | {"autoplay": one.autoplay} for one in (self, other))
        changes = [f"{key}={value}" for key, value in mine.items() if value != theirs[key]]
        is_twin = changes and mine["name"] == theirs["name"]
        return f"{self.rules.name} ({', '.join(changes)})" if is_twin else self.rules.name

    def _summary(self) -> Rows:
        name = self.rules.name + ("" if self.autoplay == "off" else f", autoplay {self.autoplay}")
        name += "" if self.complete else " (interrupted)"
        counts = {"won": self.won, "lost": self.lost, "unknown": self.unknown}
        ranges = {
            "winnable": percent_range(self.bounds),
            "95% interval": percent_range(self.interval),
        }
        return Rows([{"variant": name, **counts, **ranges}])


def _meaning(header_line: str) -> dict[str, object] | None:
    """A header with its rules read, so that it doesn't matter how they were written."""
    try:
        header = json.loads(header_line)
        return {**header, "game": read_rules(read_fields("\n".join(header["game"])))}
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


class _Solved(NamedTuple):
    deal: int
    verdict: Verdict
    nodes: int | None


class _Journal:
    """A JSON header, then a ``deal verdict nodes`` line for each result, appended as it comes.

    Format 1 has no automatic play and no nodes. Such a file goes on in that format.
    """

    def __init__(
        self, path: PathLike, rules: Rules, mode: Autoplay, budget: dict[str, float | None]
    ) -> None:
        header = {"survey": 2, "game": rules_lines(rules), "autoplay": mode, **budget}
        self._path = Path(path).expanduser().resolve()
        if not self._path.exists():
            write_atomically(self._path, json.dumps(header) + "\n")
        data = self._path.read_bytes()
        whole = data[: data.rfind(b"\n") + 1]  # a run that was killed may leave half a line
        first, *lines = whole.decode("utf-8-sig", "replace").splitlines() or [""]
        self._is_old = mode == "off" and _meaning(first) == {"survey": 1, "game": rules, **budget}
        if not self._is_old and _meaning(first) != {**header, "game": rules}:
            raise FormatError(
                f"{path} is not a survey of this variant with this budget and automatic play, "
                f"and was left as it is: its first line should be {json.dumps(header)}"
            )
        self.results = [self._read(line, n) for n, line in enumerate(lines, 2) if line.strip()]
        if whole != data:
            with self._path.open("r+b") as file:
                file.truncate(len(whole))

    def _read(self, line: str, number: int) -> _Solved:
        if not (match := _LINE.fullmatch(line.strip())):
            raise FormatError(f"{self._path}: line {number} is not a deal and its verdict")
        return _Solved(int(match[1]), cast(Verdict, match[2]), int(match[3]) if match[3] else None)

    def append(self, result: _Solved) -> None:
        with self._path.open("a", encoding="utf-8", newline="\n") as file:
            print(*result[: 2 if self._is_old else 3], file=file)


def _solve_deal(
    rules: Rules, mode: Autoplay, seconds: float, nodes: int | None, deal: int
) -> _Solved:
    start = Position.deal(rules, deal)
    finding, spent = search(Situation(start, mode), seconds=seconds, nodes=nodes, shorten=False)
    return _Solved(deal, finding.verdict if finding else "unknown", spent)


def survey(
    variant: str | Rules,
    deals: Iterable[int] = range(1, 101),
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    autoplay: Autoplay = "off",
    n_jobs: int | None = None,
    path: PathLike | None = None,
    progress: bool = True,
) -> Survey:
    """Solve numbered deals with every card known. Ctrl+C returns those that have finished.

    Parameters
    ----------
    seconds, nodes
        The budget for each deal, as in `solve`.
    autoplay
        The automatic play to solve under, as in `solve`.
    n_jobs, progress
        As in `evaluate`.
    path
        A file that gets each verdict as it comes. Deals already in it are not solved again.
    """
    rules, numbers = find_rules(variant), deal_list(deals)
    seconds, nodes = check_budget(seconds, nodes)
    one_of("autoplay", autoplay, get_args(Autoplay))
    load_kernel(rules)  # compile once, not in every worker
    budget = {"seconds": None if math.isinf(seconds) else seconds, "nodes": nodes}
    journal = None if path is None else _Journal(path, rules, autoplay, budget)
    results = {result.deal: result for result in journal.results} if journal else {}

    def keep(result: _Solved) -> None:
        results[result.deal] = result
        if journal:
            journal.append(result)

    complete = run_deals(
        partial(_solve_deal, rules, autoplay, seconds, nodes),
        [deal for deal in numbers if deal not in results],
        keep,
        n_jobs=n_jobs,
        title=rules.name,
        progress=progress,
    )
    done = [results[deal] for deal in numbers if deal in results]
    spent = {one.deal: one.nodes for one in done if one.nodes is not None}
    return Survey(rules, {one.deal: one.verdict for one in done}, complete, autoplay, spent)
