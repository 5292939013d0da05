"""Every game that a table has shown, and the order in which undo and redo cross between them."""

import pickle
import time
import weakref
from collections import deque
from pathlib import Path

from ..._game.game import Game
from ..._game.steps import UndoStep
from ..._library.store import Row
from ..._library.summary import row_of

# Older games are kept as their moves alone, so that a script's deals don't fill memory.
_GAMES_KEPT_WHOLE = 20
_OWN_KEY = "table "


class _Place:
    """Where one game lies on the shelf."""

    def __init__(self, game: Game, number: int, library: Path | None) -> None:
        self.is_listed = True
        self._own_key, self._library = f"{_OWN_KEY}{number}", library
        self._shown_at = time.time()
        self._whole: Game | None = game
        self._still_in_use = weakref.ref(game)
        self._packed = b""
        self._row = row_of(game)
        self._tally, self._followers = game._tally, game._followers

    @property
    def key(self) -> str:
        """The library's name for the game, if it has one."""
        follower = self._followers.get(self._library) if self._library else None
        return follower.key if follower else self._own_key

    @property
    def row(self) -> Row:
        """A deal that was only looked at has no date."""
        if game := self._still_in_use():
            self._row = row_of(game, played_at=self._shown_at if game._has_content else 0)
        return self._row._replace(key=self.key)

    def pack(self) -> None:
        if self._whole:
            self._packed, self._row = pickle.dumps(self._whole._parts()), self.row
            self._whole = None

    def unpack(self) -> Game:
        game = self._still_in_use()
        if game is None:
            game = Game._of_parts(*pickle.loads(self._packed))
            game._tally, game._followers, game._has_tally = self._tally, self._followers, True
            for follower in self._followers.values():
                follower.attach(game)
        self._whole, self._still_in_use, self._packed = game, weakref.ref(game), b""
        return game


class Shelf:
    def __init__(self, game: Game, library: Path | None) -> None:
        self._library = library
        self._places: list[_Place] = []
        self._by_game: weakref.WeakKeyDictionary[Game, _Place] = weakref.WeakKeyDictionary()
        self._recent: deque[_Place] = deque()
        self._earlier: list[_Place] = []
        # Each with the end of the line that leads on to it.
        self._later: list[tuple[_Place, UndoStep]] = []
        self._take(self._place_of(game))

    @property
    def game(self) -> Game:
        return self._current.unpack()

    @property
    def current_key(self) -> str:
        return self._current.key

    @staticmethod
    def is_own_key(key: str) -> bool:
        return key.startswith(_OWN_KEY)

    @property
    def has_earlier(self) -> bool:
        return bool(self._earlier)

    def has_later(self, current: Game) -> bool:
        """Whether the current game stands at the end of the line that it was left on."""
        return bool(self._later) and self._later[-1][1] == current._step

    def clear(self) -> None:
        self._places, self._earlier, self._later = [self._current], [], []
        self._recent.clear()
        self._by_game.clear()

    def show(self, game: Game) -> None:
        self._later.clear()
        self._earlier.append(self._current)
        self._take(self._place_of(game))

    def back(self) -> Game:
        later, earlier = self._current, self._take(self._earlier.pop())
        self._later.append((later, earlier._history.line[-1]._step))
        return earlier

    def forward(self) -> Game:
        self._earlier.append(self._current)
        return self._take(self._later.pop()[0])

    def find(self, key: str) -> Game | None:
        for place in self._places:
            if place.key == key:
                game = place.unpack()
                self._by_game[game] = place
                return game
        return None

    def unlist(self, key: str) -> None:
        for place in self._places:
            place.is_listed &= place.key != key

    def rows(self, *, unlisted_too: bool = False) -> list[Row]:
        """Newest first."""
        return [place.row for place in self._places[::-1] if place.is_listed or unlisted_too]

    def _place_of(self, game: Game) -> _Place:
        if game not in self._by_game:
            self._by_game[game] = _Place(game, len(self._places), self._library)
            self._places.append(self._by_game[game])
        return self._by_game[game]

    def _take(self, place: _Place) -> Game:
        self._current, game = place, place.unpack()
        self._by_game[game], place.is_listed = place, True
        if place in self._recent:
            self._recent.remove(place)
        self._recent.append(place)
        if len(self._recent) > _GAMES_KEPT_WHOLE:
            self._recent.popleft().pack()
        return game
