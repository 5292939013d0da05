"""What a library keeps of each game, and a store for it that needs no file."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from operator import attrgetter
from typing import Any, Literal, NamedTuple, Protocol

from .._engine.text.rules_fields import rules_lines
from .._engine.variants import title
from .._front.game import game_of
from .._game.node import card_moves
from .._game.progress import Progress
from .._game.state import GameState

Options = dict[str, bool | str | None]
# Small facts as JSON: by shelf, then by name.
Shelves = dict[str, dict[str, Any]]
Order = Literal["first_turn", "last_turn", "resume_turn"]


class Row(NamedTuple):
    """Turns count a library's saves. They give the order, since a computer's clock can go back."""

    key: str
    variant: str
    rules: str
    title: str
    deal: str  # too large for SQLite's integers; empty for a game from a position
    status: str
    moves: int
    home: int
    cards: int
    progress: Progress
    played_at: float = 0.0
    revision: int = 0
    first_turn: int = 0
    last_turn: int = 0
    resume_turn: int = 0
    """Its last turn, or 0 while it has only been tried."""
    moves_at_reset: int = 0
    """It counts in the statistics once more moves than this have been made by hand."""
    is_deleted: bool = False
    started_at: float = 0.0
    """When it entered the library, or 0 in an older library's game until that next changes."""

    @property
    def date(self) -> float:
        """Unlike `played_at`, it stays as it is when an old game is looked through."""
        return self.started_at or self.played_at

    @property
    def is_over(self) -> bool:
        """A win that was only shown ends a game just for as long as the game stands there."""
        return self.progress.finished or self.status == "won"


def row_of(game: GameState) -> Row:
    """Call with the lock held."""
    position, rules = game.position, game.position.rules
    return Row(
        game.progress.id,
        rules.name,
        "\n".join(rules_lines(rules)),
        title(rules),
        str(game.deal or ""),
        game_of(game).status,
        card_moves(game.node),
        position.cards_home,
        rules.cards,
        game.progress,
    )


class Store(Protocol):
    """One transaction."""

    def rows(self, order: Order) -> Iterator[Row]:
        """The latest first. A deleted game keeps its row, for the statistics."""

    def row(self, key: str) -> Row | None: ...
    def record(self, key: str) -> str | None: ...
    def put(self, row: Row) -> None: ...
    def put_record(self, key: str, text: str | None) -> None: ...
    def shelf(self, shelf: str) -> dict[str, Any]: ...
    def shelve(self, facts: Shelves) -> None: ...
    def unshelve(self, shelf: str, name: str) -> None: ...


class MemoryStore:
    """Not SQLite's own, which some Pyodides lack."""

    def __init__(self) -> None:
        self._rows: dict[str, Row] = {}
        self._records: dict[str, str | None] = {}
        self._shelves: Shelves = {}

    def transaction(self, write: bool) -> AbstractContextManager[Store]:
        return nullcontext(self)

    def rows(self, order: Order) -> Iterator[Row]:
        return iter(sorted(self._rows.values(), key=attrgetter(order, "last_turn"), reverse=True))

    def row(self, key: str) -> Row | None:
        return self._rows.get(key)

    def record(self, key: str) -> str | None:
        return self._records.get(key)

    def put(self, row: Row) -> None:
        self._rows[row.key] = row

    def put_record(self, key: str, text: str | None) -> None:
        self._records[key] = text

    def shelf(self, shelf: str) -> dict[str, Any]:
        return dict(self._shelves.get(shelf, {}))

    def shelve(self, facts: Shelves) -> None:
        self._shelves = joined(self._shelves, facts)

    def unshelve(self, shelf: str, name: str) -> None:
        del self._shelves[shelf][name]


def joined(old: Shelves, new: Shelves) -> Shelves:
    return old | {shelf: old.get(shelf, {}) | new[shelf] for shelf in new}
