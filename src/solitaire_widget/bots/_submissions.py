"""What a class hands in: files, a folder for each student, and zips of either."""

import ast
import io
import os
import re
import sys
import unicodedata
import warnings
import zipfile
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from .._engine.errors import SolitaireError
from .._engine.position import View
from .._engine.text.fields import as_text

Entry = Path | zipfile.Path
Contents = str | SolitaireError | None
"""A Python file's text, or why it can't be read. None for any other file."""

_MOST_MB, _MOST_MB_IN_A_ZIP, _DEEPEST = 5, 200, 5
_PYTHON = re.compile(r"(\.py)+(\.txt)?$", re.IGNORECASE)
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_")
# A name that says nothing of its author, as a browser or a file manager may have changed it.
_PROJECT = re.compile(r"(.*_assignsubmission_file_)?project([-_ ()\d]|copy)*", re.IGNORECASE)
_HANDED_OUT = re.compile(r"(\d-.*|bots|play|project|solutions)\.ipynb")
_CLUTTER = re.compile(r"\..*|__\w+|venv|site-packages|Thumbs\.db|desktop\.ini")


class Submission(NamedTuple):
    """`id` is Moodle's number for the student. `fault` is why there is no `source`."""

    name: str
    id: str = ""
    file: str = ""
    source: str = ""
    fault: str = ""

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name

    def run(self) -> dict[str, Any]:
        """The names that it defines. It is in no folder on the path, so it can hide no module."""
        if self.fault:
            raise SolitaireError(self.fault)
        module = sys.modules["submission"] = ModuleType("submission")  # dataclasses look there
        module.__file__ = self.file
        exec(compile(self.source, self.file, "exec"), vars(module))
        return vars(module)


class FileBot:
    """The function ``bot`` of a file, which is not run until it is needed."""

    def __init__(self, submission: Submission) -> None:
        self._submission = submission

    @cached_property
    def function(self) -> Any:
        if not callable(bot := self._submission.run().get("bot")):
            file = Path(self._submission.file).name
            raise SolitaireError(f"{file} defines no function called bot")
        return bot

    def __call__(self, view: View) -> Any:
        return self.function(view)


def _contents(entry: Entry, most_mb: int) -> bytes:
    try:
        with entry.open("rb") as file:
            data = file.read(most_mb * 10**6 + 1)
    except Exception as error:  # each way of packing a zip has its own
        raise SolitaireError(f"{entry.name} can't be read: {error}") from None
    if len(data) > most_mb * 10**6:
        raise SolitaireError(f"{entry.name} is larger than {most_mb} MB")
    return data


def _is_a_folder(entry: Entry) -> bool:
    return entry.is_dir() or entry.name.lower().endswith(".zip")


def _unzipped(entry: Entry) -> zipfile.Path:
    file = entry if isinstance(entry, Path) else io.BytesIO(_contents(entry, _MOST_MB_IN_A_ZIP))
    try:
        archive = zipfile.ZipFile(file, metadata_encoding="utf-8")  # macOS doesn't say that it is
    except UnicodeDecodeError:
        archive = zipfile.ZipFile(file)
    archive.filename = str(entry)
    return zipfile.Path(archive)


def _listed(folder: Entry) -> list[Entry]:
    try:
        entries: list[Entry] = [*(folder if folder.is_dir() else _unzipped(folder)).iterdir()]
    except (OSError, zipfile.BadZipFile, NotImplementedError) as error:
        raise SolitaireError(f"{folder.name} can't be opened: {error}") from None
    return sorted((one for one in entries if not _CLUTTER.fullmatch(one.name)), key=str)


def _read(entries: Sequence[Entry], depth: int = 0) -> Iterator[tuple[Entry, Contents]]:
    for entry in entries:
        try:
            if not _is_a_folder(entry):
                yield (
                    entry,
                    as_text(_contents(entry, _MOST_MB)) if _PYTHON.search(entry.name) else None,
                )
            elif depth < _DEEPEST:
                yield from _read(_listed(entry), depth + 1)
        except SolitaireError as error:
            yield entry, error


def _stem(entry: Entry) -> str:
    if _PYTHON.search(entry.name):
        return _PYTHON.sub("", entry.name)
    return entry.name if entry.is_dir() else Path(entry.name).stem


def _is_the_project(entry: Entry) -> bool:
    return bool(_PROJECT.fullmatch(_stem(entry)))


def _student(entry: Entry) -> tuple[str, str]:
    """The name, and Moodle's number."""
    label = unicodedata.normalize("NFC", _stem(entry)).encode(errors="replace").decode()
    return (found[1], found[2]) if (found := _MOODLE.match(label)) else (label or "/", "")


def _answers(source: str, wanted: Collection[str]) -> bool:
    """Whether it is more than a helper or the starter file. One that can't be parsed may be."""
    try:
        with warnings.catch_warnings(action="ignore"):
            lines = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return True
    functions = (line for line in lines if isinstance(line, ast.FunctionDef))
    return any(one.name in wanted and not isinstance(one.body[-1], ast.Raise) for one in functions)


def _the_answer(entries: Sequence[Entry], wanted: Collection[str]) -> tuple[Entry, str]:
    """Among one student's files: the one to run, and its text."""
    files = dict(_read(entries))
    sources = {file: text for file, text in files.items() if isinstance(text, str)}
    if not sources:
        others = ", ".join(file.name for file in [*files][:5])
        lack = f"there is no .py file, only {others}" if files else "there is no file"
        raise next((e for e in files.values() if isinstance(e, Exception)), SolitaireError(lack))
    likely = [file for file in sources if _answers(sources[file], wanted)] or [*sources]
    likely = [file for file in likely if _is_the_project(file)] or likely
    if len({sources[file] for file in likely}) > 1:
        names = " or ".join(file.name for file in likely[:5])
        raise SolitaireError(f"the answer could be in {names}: keep just one")
    return likely[0], sources[likely[0]]


def _submission(who: tuple[str, str], entries: list[Entry], wanted: Collection[str]) -> Submission:
    try:
        file, source = _the_answer(entries, wanted)
    except SolitaireError as error:
        return Submission(*who, fault=error.args[0])
    return Submission(*who, str(file), source)


def read_submission(path: Path) -> Submission:
    path = path.expanduser().absolute()
    return _submission(_student(path), [path], ())


def _pieces_of_work(entries: Sequence[Entry], wanted: Collection[str]) -> list[Entry]:
    """Leaving out what a student may put beside a project: a report, a helper or the lessons."""

    def is_work(entry: Entry) -> bool:
        if _PYTHON.search(entry.name) and not _is_the_project(entry):
            found = _submission(("", ""), [entry], wanted)
            return bool(found.fault) or _answers(found.source, wanted)
        is_a_notebook = entry.name.endswith(".ipynb") and not _HANDED_OUT.fullmatch(entry.name)
        return is_a_notebook or _is_a_folder(entry) or bool(_PYTHON.search(entry.name))

    return [*filter(is_work, entries)]


def _is_one_students(folder: Entry, inside: Sequence[Entry], wanted: Collection[str]) -> bool:
    work = _pieces_of_work(inside, wanted)
    return bool(_MOODLE.match(folder.name)) or (len(work) == 1 and _is_the_project(work[0]))


def _bearer_of_the_name(file: Path, wanted: Collection[str]) -> Path:
    """Of a file that was given by itself: the file, or its student's own folder."""
    folder = file.parent
    if _MOODLE.match(file.name) or not (_is_the_project(file) or _MOODLE.match(folder.name)):
        return file
    return folder if _is_one_students(folder, _listed(folder), wanted) else file


def _handed_in(
    given: Entry, wanted: Collection[str], marks: Path | None
) -> list[tuple[Entry, Entry]]:
    """Each file or folder of a student's, after the one that bears their name."""
    if isinstance(given, Path) and not given.exists():
        if not (given.name == "project.py" and given.parent.is_dir()):
            raise SolitaireError(f"there is no file or folder {given}")
        return [(given.parent, given.parent)]  # it may be there under another name
    if isinstance(given, Path) and not _is_a_folder(given):
        return [(_bearer_of_the_name(given, wanted), given)]
    inside = [entry for entry in _listed(given) if entry != marks]
    if _is_one_students(given, inside, wanted):
        return [(given, entry) for entry in inside] or [(given, given)]
    if not inside:
        raise SolitaireError(f"{given} is empty")
    if len(inside) == 1 and _is_a_folder(inside[0]):
        with suppress(SolitaireError):  # which then goes in that student's row
            if len(_pieces_of_work(_listed(inside[0]), wanted)) > 1:  # the class, in a wrapping
                return _handed_in(inside[0], wanted, marks)
    return [(entry, entry) for entry in inside]


def submissions_in(
    given: Sequence[Path], wanted: Collection[str], marks: Path | None = None
) -> list[Submission]:
    """One for each student, whatever they handed in.

    `wanted` are the functions that an answer defines, and `marks` is a folder to pass over.
    """
    entries: dict[tuple[Path, tuple[str, str]], list[Entry]] = defaultdict(list)
    for path in dict.fromkeys(Path(os.path.abspath(path)) for path in given):
        for named, entry in _handed_in(path, wanted, marks and Path(os.path.abspath(marks))):
            entries[Path(str(named)).parent, _student(named)].append(entry)
    places, found = Counter(who for _, who in entries), []
    for (folder, who), theirs in entries.items():
        name = who[0] if places[who] == 1 else f"{folder.name}-{who[0]}"
        found.append(_submission((name, who[1]), theirs, wanted))
    for name, count in Counter(one.full_name for one in found).most_common(1):
        if count > 1:
            raise SolitaireError(f"two submissions are called {name}, in folders of the same name")
    return found
