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


class Sheet:
    def __init__(self, path: Path, parts: Sequence[str]) -> None:
        self.path, self._points = path, ["total", *parts]
        self._ours = ["name", *self._points, *(f"{part} remark" for part in parts), "file", "id"]

    def _read(self) -> tuple[list[str], list[list[Any]]]:
        """A lecturer may have added columns, and saved it from a spreadsheet of any country."""
        if not (text := as_text(contents_of(self.path) or "")).strip():
            return [*self._ours], []
        delimiter = max(",;\t", key=text.partition("\n")[0].count)
        try:
            head, *rows = filter(any, csv.reader(io.StringIO(text, ""), delimiter=delimiter))
        except (csv.Error, ValueError) as error:
            raise SolitaireError(f"{self.path} can't be read: {error}") from None
        if "name" not in head:
            raise SolitaireError(f"{self.path} has no column called name: move it, or use --output")
        head += [""] * (max(map(len, [head, *rows])) - len(head))
        head += [name for name in self._ours if name not in head]
        return head, [[*map(self._cell, head, row + [""] * len(head))] for row in rows]

    def _cell(self, column: str, text: str) -> float | str:
        is_a_number = column in self._points and re.fullmatch(r"\d+([.,]\d+)?", text)
        return float(text.replace(",", ".")) if is_a_number else text

    def check(self) -> None:
        """Fail now, and not after an hour's marking."""
        self._write(*self._read())

    def put(self, new: Row, *, replaces: bool) -> Any:
        """Return the student's earlier total, or None."""
        head, rows = self._read()
        cells = {name: _as_text(v) if isinstance(v, str) else float(v) for name, v in new.items()}
        named = [row for row in rows if row[head.index("name")] in (new["name"], cells["name"])]
        # A late file may come by mail, without Moodle's number.
        ids = [row[head.index("id")] for row in named]
        is_the_only_one = len(named) == 1 and not (ids[0] and new["id"])
        if not (is_the_only_one or cells["id"] in ids):
            row: list[Any] = [""] * len(head)
            rows.append(row)
            before = None
        else:
            row = named[0 if is_the_only_one else ids.index(cells["id"])]
            before = row[head.index("total")]
        if replaces or not before:
            for name, cell in cells.items():
                row[head.index(name)] = cell if name != "id" else cell or row[head.index(name)]
            self._write(head, rows)
        return before

    def _write(self, head: list[str], rows: list[list[Any]]) -> None:
        csv.writer(text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC).writerows([head, *rows])
        write_atomically(self.path, "\ufeff" + text.getvalue())  # Excel needs the mark
