"""marks.csv. A run changes the rows of the students that it marks, and keeps all else."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .._engine.errors import SolitaireError
from .._engine.text.fields import as_text
from .._game.files import contents_of, write_atomically

Row = dict[str, Any]


def _as_text(cell: str) -> str:
    """A spreadsheet would run the one as a formula, and drop a number's leading zeros."""
    looks_active = cell[:1] in tuple("=+-@\t\r") or (cell[:1] == "0" and cell.isdigit())
    return f"'{cell}" if looks_active else cell


def _key(cell: str) -> str:
    """As it was before `_as_text`, or a spreadsheet, had it."""
    return " ".join(cell.split()).lstrip("'")


class Sheet:
    def __init__(self, path: Path, parts: Sequence[str]) -> None:
        self.path, self._points = path, ["total", *parts]
        remarks = [f"{part} remark" for part in parts]
        self._ours = ["name", *self._points, *remarks, "file", "id", "package version"]

    def _read(self) -> tuple[list[str], list[list[Any]]]:
        """A lecturer may have added columns, and saved it from a spreadsheet of any country."""
        if not (text := as_text(contents_of(self.path) or "")).strip():
            return [*self._ours], []
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        lines = csv.reader(io.StringIO(text, ""), delimiter=delimiter, skipinitialspace=True)
        try:
            head, *rows = filter(any, lines)
        except (csv.Error, ValueError) as error:
            raise SolitaireError(f"{self.path} can't be read: {error}") from None
        head = [_key(one).lower() if _key(one).lower() in self._ours else one for one in head]
        if "name" not in head:
            raise SolitaireError(
                f"{self.path} has no column called name in its first row: move it, or use --output"
            )
        head += [""] * (max(map(len, [head, *rows])) - len(head))
        head += [name for name in self._ours if name not in head]
        return head, [[*map(self._cell, head, row + [""] * len(head))] for row in rows]

    def _cell(self, column: str, text: str) -> float | str:
        is_a_number = column in self._points and re.fullmatch(r"\d+([.,]\d+)?", text)
        return float(text.replace(",", ".")) if is_a_number else text

    def check(self) -> None:
        """Fail now, and not after an hour's marking."""
        self._write(*self._read())

    def put(self, new: Row, *, replaces: bool, has_a_namesake: bool = False) -> Any:
        """Return the student's earlier total, or None."""
        head, rows = self._read()
        at = {name: head.index(name) for name in new}
        cells = {name: _as_text(v) if isinstance(v, str) else float(v) for name, v in new.items()}
        named = [row for row in rows if _key(row[at["name"]]) == _key(new["name"])]
        theirs = [row for row in named if _key(row[at["id"]]).removesuffix(".0") == _key(new["id"])]
        # A late file may come by mail, without Moodle's number.
        if len(named) == 1 and not (has_a_namesake or (named[0][at["id"]] and cells["id"])):
            theirs, cells["id"] = named, cells["id"] or named[0][at["id"]]
        before = theirs[0][at["total"]] if theirs else None
        if replaces or not before:
            if not theirs:
                rows += (theirs := [[""] * len(head)])
            for name, cell in cells.items():
                theirs[0][at[name]] = cell
            self._write(head, rows)
        return before

    def _write(self, head: list[str], rows: list[list[Any]]) -> None:
        csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows([head, *rows])
        write_atomically(self.path, "\ufeff" + text.getvalue())  # Excel needs the mark
