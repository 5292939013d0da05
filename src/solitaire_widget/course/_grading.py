"""``solitaire-widget grade``: mark what a class has handed in."""

import io
import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import redirect_stdout
from itertools import islice
from pathlib import Path

from .._engine.text.english import printable
from .._version import __version__
from ..bots._submissions import Submission, submissions_in
from ._answering import NOT_RUN
from ._candidate import check_limit
from ._marking import Outcome
from ._project import PARTS, SECONDS, Part, check_part
from ._sheet import Sheet

_SHEET, _RESULTS = "marks.csv", "results.json"
_NAMES = [part.task.name for part in PARTS]


def _mark(part: Part, submission: Submission, seed: int, seconds: float) -> Outcome:
    with redirect_stdout(io.StringIO()):
        return check_part(part, submission, seed, seconds)


def _points(outcomes: Iterable[Outcome]) -> list[float]:
    return [round(one.score * part.points, 2) for part, one in zip(PARTS, outcomes, strict=True)]


def _write_results(folder: Path, outcomes: Sequence[Outcome]) -> None:
    """A remark shows secret deals, so a student sees at once only that the file won't run."""
    tests = [
        {
            "name": part.task.name,
            "score": points,
            "max_score": part.points,
            "output": repr(outcome),
            "visibility": "visible"
            if f"{outcome.fault}".startswith(NOT_RUN)
            else "after_published",
        }
        for part, points, outcome in zip(PARTS, _points(outcomes), outcomes, strict=True)
    ]
    results = {"score": sum(_points(outcomes)), "test_output_format": "text", "tests": tests}
    folder.mkdir(exist_ok=True)
    (folder / _RESULTS).write_text(json.dumps(results, indent=1), "utf-8")


def _folder_of(student: Submission) -> str:
    name = re.sub(r'[<>:"/\\|?*\x00-\x1f]', "_", student.full_name)
    name = name.encode()[:200].decode(errors="ignore")
    return f"{name}_" if name.lower() in (_SHEET, _RESULTS) else name


def _shown(total: float | str) -> str:
    return total if isinstance(total, str) else f"{total:g}"


def _enter(
    sheet: Sheet, student: Submission, outcomes: Sequence[Outcome], has_a_namesake: bool
) -> bool:
    """What can't be marked replaces no mark. Returns whether the row was written."""
    points = _points(outcomes)
    row = {"name": student.name, "total": sum(points), **dict(zip(_NAMES, points, strict=True))}
    row |= {f"{name} remark": repr(one) for name, one in zip(_NAMES, outcomes, strict=True)}
    file = Path(student.file).name.encode(errors="replace").decode()
    row |= {"file": file, "id": student.id, "package version": __version__}
    before = sheet.put(row, replaces=not student.fault, has_a_namesake=has_a_namesake)
    said = student.fault or _shown(sum(points))
    if is_kept := bool(student.fault and before):
        said += f", so the earlier mark of {_shown(before)} stays"
    elif before not in (None, sum(points)):
        said += f" (it was {_shown(before)})"
    print(printable(f"{student.full_name}: {said}"), flush=True)
    return not is_kept


def grade(given: Sequence[Path], seed: int, seconds: float | None, output: Path) -> None:
    from joblib import Parallel, delayed

    limit = check_limit(SECONDS if seconds is None else seconds)
    students = submissions_in(given, _NAMES, output)
    output.mkdir(parents=True, exist_ok=True)
    (sheet := Sheet(output / _SHEET, _NAMES)).check()
    # Gradescope marks one student, and reads the results from the folder itself.
    alone = [one for one in students if not one.fault] or students
    if len(alone) == 1:
        _write_results(output, [Outcome("the marking did not finish.")] * len(PARTS))
    # One student's parts run together even on one core, so that slow ones don't add up.
    workers = Parallel(max(os.cpu_count() or 1, len(PARTS)), return_as="generator", batch_size=1)
    marks = workers(delayed(_mark)(part, one, seed, limit) for one in students for part in PARTS)
    names = Counter(one.name for one in students)
    for student in students:
        outcomes = [*islice(marks, len(PARTS))]
        if [student] == alone:
            _write_results(output, outcomes)
        if _enter(sheet, student, outcomes, names[student.name] > 1):
            _write_results(output / _folder_of(student), outcomes)
    print(printable(f"Wrote {sheet.path}"))
