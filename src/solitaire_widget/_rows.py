"""Small tables of results, which need no pandas to be read."""

from html import escape
from importlib import import_module
from typing import Any


def optional(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {extra}: pip install {extra}") from error


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}"
    if type(value) is int:
        return f"{value:,}"
    return "" if value is None else str(value)


class Rows(list[dict[str, Any]]):
    """A list of dictionaries that shows as a table."""

    def to_pandas(self) -> Any:
        """The rows as a ``pandas.DataFrame``."""
        return optional("pandas", "pandas").DataFrame(list(self))

    def _grid(self) -> list[list[str]]:
        return [list(self[0]), *([_cell(v) for v in row.values()] for row in self)] if self else []

    def __repr__(self) -> str:
        grid = self._grid()
        widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
        lines = ("  ".join(map(str.rjust, row, widths)) for row in grid)
        return "\n".join(lines) or "(no rows)"

    def _repr_html_(self) -> str:
        lines = [
            "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row)
            for number, row in enumerate(self._grid())
            for tag in ["td" if number else "th"]
        ]
        return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


class Summarised:
    """A result that shows as a table, with remarks under it."""

    def _summary(self) -> Rows:
        raise NotImplementedError

    def _remarks(self) -> list[str]:
        return []

    def __repr__(self) -> str:
        return "\n".join([repr(self._summary()), *self._remarks()])

    def _repr_html_(self) -> str:
        remarks = "".join(f"<p>{escape(remark)}</p>" for remark in self._remarks())
        return self._summary()._repr_html_() + remarks
