"""Every game that a table has shown, and the order in which undo and redo cross between them."""

import pickle
import weakref
from collections import deque

from ..._engine.errors import SolitaireError
from ..._engine.variants import title
from ..._game.game import Game
from ..._game.steps import UndoStep
from ..channel import Json

# Older games are kept as their moves alone, so that a script's deals don't fill memory.
_GAMES_KEPT_WHOLE = 20


def _summary(game: Game) -> Json:
    step = game._step
    return {
        "title": title(game.rules),
        "deal": str(game.deal or ""),
        "moves": step.moves_so_far,
        "home": step.position.cards_home,
        "cards": game.rules.cards,
        "won": step.position.is_won,
        "played": bool(game.root.children),
    }


class _Place:
    """Where one game lies on the shelf."""

    def __init__(self, game: Game) -> None:
        self._whole: Game | None = game
        self._still_in_use = weakref.ref(game)
        self._packed = b""
        self._summary: Json = {}

    @property
    def summary(self) -> Json:
        game = self._still_in_use()
        return _summary(game) if game else self._summary

    def pack(self) -> None:
        if self._whole:
            self._packed, self._summary = pickle.dumps(self._whole._parts()), self.summary
            self._whole = None

    def unpack(self) -> Game:
        self._whole = self._still_in_use() or Game._of_parts(*pickle.loads(self._packed))
        self._still_in_use, self._packed = weakref.ref(self._whole), b""
        return self._whole


class Shelf:
    def __init__(self, game: Game) -> None:
        self._places: list[_Place] = []
        self._by_game: weakref.WeakKeyDictionary[Game, _Place] = weakref.WeakKeyDictionary()
        self._recent: deque[_Place] = deque()
        self._earlier: list[_Place] = []
        # Each with the end of the line that leads on to it.
        self._later: list[tuple[_Place, UndoStep]] = []
        self._take(self._place_of(game))

    def __len__(self) -> int:
        return len(self._places)

    @property
    def has_earlier(self) -> bool:
        return bool(self._earlier)

    def has_later(self, current: Game) -> bool:
        """Whether the current game stands at the end of the line that it was left on."""
        return bool(self._later) and self._later[-1][1] == current._step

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

    def game(self, number: int) -> Game:
        if not 0 <= number < len(self._places):
            raise SolitaireError("this table has no such game")
        game = self._places[number].unpack()
        self._by_game[game] = self._places[number]
        return game

    def entries(self) -> list[Json]:
        """Newest first, but a deal that was only looked at comes after all the others."""
        entries = [
            {"id": number, "current": place is self._current, **place.summary}
            for number, place in enumerate(self._places)
        ]
        return sorted(entries, key=lambda entry: (entry.pop("played"), entry["id"]), reverse=True)

    def _place_of(self, game: Game) -> _Place:
        if game not in self._by_game:
            self._by_game[game] = _Place(game)
            self._places.append(self._by_game[game])
        return self._by_game[game]

    def _take(self, place: _Place) -> Game:
        self._current, game = place, place.unpack()
        self._by_game[game] = place
        if place in self._recent:
            self._recent.remove(place)
        self._recent.append(place)
        if len(self._recent) > _GAMES_KEPT_WHOLE:
            self._recent.popleft().pack()
        return game
