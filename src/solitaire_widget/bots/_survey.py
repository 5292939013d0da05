"""Run the solver over many deals."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, get_args

from .._engine.errors import FormatError
from .._engine.position import Position
from .._engine.result import Verdict
from .._engine.rules import Rules
from .._engine.text.fields import read_fields
from .._engine.text.rules_fields import read_rules, rules_lines
from .._engine.variants import find_rules
from .._game.files import PathLike, write_atomically
from .._intervals import Interval, percent_range, wilson
from .._rows import Rows
from .._solver.loading import load_kernel
from .._solver.solve import check_budget, search
from ._running import deal_list, run_deals


@dataclass(frozen=True, repr=False)
class Survey:
    """The result of `survey`.

    Attributes
    ----------
    verdicts
        By deal number.
    complete
        False if the run was interrupted.
    """

    rules: Rules
    verdicts: dict[int, Verdict]
    complete: bool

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
        return Rows({"deal": d, "verdict": v} for d, v in self.verdicts.items()).to_pandas()

    def _summary(self) -> Rows:
        name = self.rules.name + ("" if self.complete else " (interrupted)")
        counts = {"won": self.won, "lost": self.lost, "unknown": self.unknown}
        ranges = {
            "winnable": percent_range(self.bounds),
            "95% interval": percent_range(self.interval),
        }
        return Rows([{"variant": name, **counts, **ranges}])

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()


def _meaning(header_line: str) -> dict[str, object] | None:
    """A header with its rules read, so that it doesn't matter how they were written."""
    try:
        header = json.loads(header_line)
        return {**header, "game": read_rules(read_fields("\n".join(header["game"])))}
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


class _Journal:
    """A JSON header, then a ``deal verdict`` line for each result, appended as it comes."""

    def __init__(self, path: PathLike, rules: Rules, budget: dict[str, float | None]) -> None:
        header = {"survey": 1, "game": rules_lines(rules), **budget}
        self._path = Path(path).expanduser().resolve()
        if not self._path.exists():
            write_atomically(self._path, json.dumps(header) + "\n")
        data = self._path.read_bytes()
        whole = data[: data.rfind(b"\n") + 1]  # a run that was killed may leave half a line
        first, *lines = whole.decode("utf-8-sig", "replace").splitlines() or [""]
        if _meaning(first) != {**header, "game": rules}:
            raise FormatError(
                f"{path} is not a survey of this variant with this budget, and was left as it is: "
                f"its first line should be {json.dumps(header)}"
            )
        self.verdicts = dict(self._read(line, n) for n, line in enumerate(lines, 2) if line.strip())
        if whole != data:
            with self._path.open("r+b") as file:
                file.truncate(len(whole))

    def _read(self, line: str, number: int) -> tuple[int, Any]:
        deal, _, verdict = line.strip().partition(" ")
        if not (
            deal.isascii() and deal.isdigit() and len(deal) <= 20 and verdict in get_args(Verdict)
        ):
            raise FormatError(f"{self._path}: line {number} is not a deal and its verdict")
        return int(deal), verdict

    def append(self, deal: int, verdict: Verdict) -> None:
        with self._path.open("a", encoding="utf-8", newline="\n") as file:
            file.write(f"{deal} {verdict}\n")


def _solve_deal(rules: Rules, seconds: float, nodes: int | None, deal: int) -> tuple[int, Verdict]:
    finding, _ = search(Position.deal(rules, deal), seconds=seconds, nodes=nodes, shorten=False)
    return deal, finding.verdict if finding else "unknown"


def survey(
    variant: str | Rules,
    deals: Iterable[int] = range(1, 101),
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    n_jobs: int | None = None,
    path: PathLike | None = None,
    progress: bool = True,
) -> Survey:
    """Solve numbered deals with every card known. Ctrl+C returns those that have finished.

    Parameters
    ----------
    seconds, nodes
        The budget for each deal, as in `solve`.
    n_jobs, progress
        As in `evaluate`.
    path
        A file that gets each verdict as it comes. Deals already in it are not solved again.
    """
    rules, numbers = find_rules(variant), deal_list(deals)
    seconds, nodes = check_budget(seconds, nodes)
    load_kernel()  # compile once, not in every worker
    budget = {"seconds": None if math.isinf(seconds) else seconds, "nodes": nodes}
    journal = None if path is None else _Journal(path, rules, budget)
    verdicts: dict[int, Verdict] = journal.verdicts if journal else {}

    def keep(result: tuple[int, Verdict]) -> None:
        verdicts.update([result])
        if journal:
            journal.append(*result)

    complete = run_deals(
        partial(_solve_deal, rules, seconds, nodes),
        [deal for deal in numbers if deal not in verdicts],
        keep,
        n_jobs=n_jobs,
        title=rules.name,
        progress=progress,
    )
    return Survey(rules, {deal: verdicts[deal] for deal in numbers if deal in verdicts}, complete)
