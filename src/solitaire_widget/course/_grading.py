"""``solitaire-widget grade``: mark the project's submissions, each part in its own process."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import traceback
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from .._engine.errors import SolitaireError
from ..bots._files import load, python_files
from ._marking import Outcome
from ._project import PARTS


class Mark(NamedTuple):
    points: float
    remark: str


def _mark_here(path: Path, part: str, seed: int) -> Outcome:
    try:
        names = load(path)
    except (Exception, SystemExit) as error:
        said = "".join(traceback.format_exception_only(error)).strip()
        return Outcome(f"the file could not be run.\n{said}")
    if part not in names:
        return Outcome(f"the file defines no {part}.")
    return PARTS[part][0](names[part], seed=seed)


def _mark(path: Path, seed: int, seconds: float, part: str) -> Mark:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        report, nowhere = Path(folder, "mark.json"), subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__, path.resolve(), part, str(seed), report]
        try:
            subprocess.run(
                list(map(str, command)),
                cwd=folder,
                timeout=seconds,
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
            )
            score, remark = json.loads(report.read_bytes())
        except subprocess.TimeoutExpired:
            return Mark(0, f"Stopped after {seconds:g} seconds.")
        except (OSError, ValueError):
            return Mark(0, "The file ended its process before it was marked.")
    return Mark(round(score * PARTS[part][1], 2), remark)


def _submissions(given: Sequence[Path]) -> dict[str, Path]:
    """By the file's name or, where several share one, by its folder's too."""
    paths = [file for path in given for file in (python_files(path) if path.is_dir() else [path])]
    paths = list({path.resolve(): path for path in paths}.values())
    stems = Counter(path.stem for path in paths)
    named = {
        path.stem if stems[path.stem] == 1 else f"{path.resolve().parent.name}-{path.stem}": path
        for path in paths
    }
    if len(named) < len(paths):
        raise SolitaireError("two submissions have the same name, in folders of the same name")
    return named


def _as_text(cell: str) -> str:
    """A spreadsheet would run the one as a formula, and drop a number's leading zeros."""
    looks_active = cell[:1] in tuple("=+-@\t\r") or (cell[:1] == "0" and cell.isdigit())
    return f"'{cell}" if looks_active else cell


def _gradescope(marks: dict[str, Mark]) -> str:
    tests = [
        {"name": part, "score": points, "max_score": PARTS[part][1], "output": remark}
        for part, (points, remark) in marks.items()
    ]
    total = sum(mark.points for mark in marks.values())
    return json.dumps({"score": total, "test_output_format": "text", "tests": tests}, indent=1)


def grade(given: Sequence[Path], seed: int, seconds: float, output: Path) -> None:
    submissions, rows = _submissions(given), []
    output.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        work = {
            name: pool.map(partial(_mark, path, seed, seconds), PARTS)
            for name, path in submissions.items()
        }
        for name, found in work.items():
            marks = dict(zip(PARTS, found, strict=True))
            folder = output if len(submissions) == 1 else output / name
            folder.mkdir(exist_ok=True)
            (folder / "results.json").write_text(_gradescope(marks), "utf-8")
            points, remarks = zip(*marks.values(), strict=True)
            rows.append([_as_text(name), sum(points), *points, *map(_as_text, remarks)])
            print(f"{name}: {sum(points):g}", flush=True)
    with (output / "marks.csv").open(
        "w", encoding="utf-8-sig", errors="replace", newline=""
    ) as file:
        head = ["name", "total", *PARTS, *(f"{part} remark" for part in PARTS)]
        csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows([head, *rows])
    print(f"Wrote {output / 'marks.csv'}")


if __name__ == "__main__":
    path, part, seed, report = sys.argv[1:]
    outcome = _mark_here(Path(path), part, int(seed))
    Path(report).write_text(json.dumps([outcome.score, repr(outcome)]))
    os._exit(0)  # whatever threads the file has started
