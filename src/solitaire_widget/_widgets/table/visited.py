"""Every game that a table has shown, and the order in which undo and redo cross between them."""

import pickle
import weakref
from collections import deque
from contextlib import suppress

from ..._engine.errors import FormatError
from ..._front.game import game_of, state_of
from ..._game.node import step_of
from ..._game.state import GameState
from ..._game.steps import UndoStep
from ..._library.store import Row, row_of
from ..._library.writer import LibraryWriter

# Older games are kept as their moves alone, so that a script's deals don't fill memory.
_GAMES_KEPT_WHOLE = 20


class _Visit:
    def __init__(self, game: GameState) -> None:
        self.is_listed = True
        self._row: Row | None = None
        self._whole: GameState | None = game
        self._still_in_use, self._packed = weakref.ref(game), b""

    @property
    def row(self) -> Row | None:
        """None for a deal that was only looked at."""
        if game := self._still_in_use():
            self._row = row_of(game) if game.has_content else None
        return self._row

    def pack(self) -> None:
        if self._whole:
            with suppress(FormatError):  # a game too large for a record stays whole
                self._packed, self._row = pickle.dumps(game_of(self._whole)), self.row
                self._whole = None

    def hold(self, game: GameState) -> GameState:
        self._whole, self._still_in_use, self._packed = game, weakref.ref(game), b""
        return game

    def unpack(self, library: LibraryWriter) -> GameState:
        game = self._still_in_use() or state_of(pickle.loads(self._packed))
        game = library.live(game.progress.id) or game
        if game.is_copy:
            library.follow(game, game.saved())
        return self.hold(game)


class VisitedGames:
    def __init__(self, game: GameState, library: LibraryWriter) -> None:
        self._library = library
        self._visits: list[_Visit] = []
        self._by_game: weakref.WeakKeyDictionary[GameState, _Visit] = weakref.WeakKeyDictionary()
        self._recent: deque[_Visit] = deque()
        self._earlier: list[_Visit] = []
        # Each with the end of the line that leads on to it.
        self._later: list[tuple[_Visit, UndoStep]] = []
        self._take(self._visit_of(game), game)

    @property
    def has_earlier(self) -> bool:
        return bool(self._earlier)

    def has_later(self, current: GameState) -> bool:
        """Whether the current game stands at the end of the line that it was left on."""
        return bool(self._later) and self._later[-1][1] == current.step

    def clear(self) -> None:
        self._visits, self._earlier, self._later = [self._current], [], []
        self._recent.clear()
        self._by_game.clear()

    def show(self, game: GameState) -> None:
        self._later.clear()
        self._earlier.append(self._current)
        self._take(self._visit_of(game), game)

    def back(self) -> GameState:
        later, earlier = self._current, self._take(self._earlier.pop())
        self._later.append((later, step_of(earlier.timeline.line[-1])))
        return earlier

    def forward(self) -> GameState:
        self._earlier.append(self._current)
        return self._take(self._later.pop()[0])

    def rows(self) -> list[tuple[int, Row, bool]]:
        """Newest first, each with its number and whether it is on the table."""
        listed = ((n, visit) for n, visit in enumerate(self._visits) if visit.is_listed)
        return [(n, row, visit is self._current) for n, visit in listed if (row := visit.row)][::-1]

    def find(self, number: int) -> GameState:
        game = self._visits[number].unpack(self._library)
        self._by_game[game] = self._visits[number]
        return game

    def unlist(self, number: int) -> None:
        self._visits[number].is_listed = False

    def _visit_of(self, game: GameState) -> _Visit:
        if game not in self._by_game:
            self._visits.append(self._by_game.setdefault(game, _Visit(game)))
        return self._by_game[game]

    def _take(self, visit: _Visit, game: GameState | None = None) -> GameState:
        self.game = game = visit.unpack(self._library) if game is None else visit.hold(game)
        self._current, self._by_game[game], visit.is_listed = visit, visit, True
        if visit in self._recent:
            self._recent.remove(visit)
        self._recent.append(visit)
        if len(self._recent) > _GAMES_KEPT_WHOLE:
            self._recent.popleft().pack()
        return game
