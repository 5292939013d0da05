"""What a table does: which game is on it, and the parts that follow that game."""

import copy
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..._engine.bot import Bot, check_bot
from ..._engine.errors import SolitaireError, quoted
from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._engine.rules import Autoplay, Rules
from ..._engine.variants import find_rules
from ..._game.files import PathLike
from ..._game.game import Game
from ..._game.listeners import Listeners
from ..._game.lock import locked
from ..._game.winnable_deals import dealt_game
from ..channel import Json
from .autosave import Autosave
from .coach import Coach, CoachCalls
from .playback import Playback, check_speed, lined_up
from .scorecard import Scorecard
from .shelf import Shelf
from .wire import board_json

OPTIONS = ("four_colour", "show_verdict", "winnable_only")
_NO_MARKS = Marks()


class Page(NamedTuple):
    """What the controller may ask of its widget."""

    tell: Callable[[str | None], None]
    report: Callable[[Exception], None]
    refresh: Callable[[], None]
    option: Callable[[str], bool]
    set_option: Callable[[str, bool], None]


class Controller:
    def __init__(self, game: Game, page: Page, autosave: PathLike | None) -> None:
        self.page = page
        self._autosave = None if autosave is None else Autosave(autosave, game, page.refresh)
        self.game = self._autosave.game if self._autosave else game
        self._greeting = None if self.game is game else f"Resumed from {autosave}."
        self.listeners = Listeners[Game]()
        self.marks = _NO_MARKS
        self.record_shown: str | None = None
        self.playback = Playback(page.report, page.refresh)
        self.coach = Coach(
            CoachCalls(
                game=lambda: self.game,
                tell=page.tell,
                report=page.report,
                refresh=page.refresh,
                mark=self.mark,
                pause=self.playback.stop,
                replay=self.replay,
                show=self.show,
            )
        )
        self._games_shown = 1
        self._shelf = Shelf()
        self._scorecard = Scorecard(self.game)

    def start(self) -> None:
        """The widget is ready to be told things."""
        self.game._listeners.add(self._after_change)
        if self._greeting:
            self.page.tell(self._greeting)
            self.page.refresh()

    def close(self) -> None:
        self.game._listeners.discard(self._after_change)
        self.coach.close()
        self.playback.interrupt()
        if self._autosave:
            self._autosave.flush()
        self._shelf = Shelf()

    @locked
    def undo(self) -> bool:
        return self.game.undo() or self.go_back()

    @locked
    def redo(self) -> bool:
        if later := self._shelf.forward_from(self.game):
            self._put_on_table(later)
            return True
        return self.game.redo()

    @locked
    def restart(self) -> None:
        if (
            self.game._opening() != self.game._history.steps[0]
        ):  # so redo can't bring the moves back
            self._shelf.put_away(copy.copy(self.game))
        self.game.restart()

    def go_back(self) -> bool:
        if earlier := self._shelf.back_from(self.game):
            self._put_on_table(earlier)
        return earlier is not None

    def new_game(self, variant: str | Rules | None = None, deal: int | None = None) -> None:
        rules, mode = self._next_rules(variant)
        self.show(dealt_game(rules, deal, mode, self.page.option("winnable_only")))

    def deal_for_the_page(self, variant: str | None = None, deal: int | None = None) -> None:
        if deal is None and self.page.option("winnable_only"):
            self.coach.deal_winnable(*self._next_rules(variant))  # a click must not wait for it
        else:
            self.new_game(variant, deal)

    @locked
    def show(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise SolitaireError(f"game must be a Game, not {quoted(game)}")
        self._shelf.put_away(self.game)
        self._put_on_table(game)

    @locked
    def replay(self, line: Game | Sequence[str], speed: float) -> None:
        check_speed(speed)
        game = lined_up(self.game, line)
        if game is not self.game:
            self.show(game)
        self.playback.set_speed(speed)
        self.playback.playing = game._history.at < len(game._history.steps) - 1
        self.page.refresh()

    @locked
    def replay_timeline(self, speed: float) -> None:
        self.playback.set_speed(speed)
        self.playback.start(self.game)
        self.page.refresh()

    @locked
    def watch(self, bot: Bot, speed: float) -> None:
        check_bot(bot)
        self.playback.set_speed(speed)
        self.playback.hand_to(bot, self.game)
        self.page.refresh()

    @locked
    def mark(self, position: Position, marks: Marks) -> None:
        if position is self.game.position:
            self.marks = marks
            self.page.refresh()

    def describe(self) -> Json:
        return {
            **board_json(self.game),
            **self._scorecard.describe(),
            **self.coach.describe(self.page.option("show_verdict"), self.playback.playing),
            "game": self._games_shown,
            "hasEarlier": self._shelf.has_earlier,
            "hasLater": self._shelf.has_later(self.game),
            "playing": self.playback.playing,
            "speed": self.playback.speed,
            "highlights": self.marks.highlights,
            "arrows": self.marks.arrows,
            "options": {name: self.page.option(name) for name in OPTIONS},
            "record": self.record_shown,
            "saveError": self._autosave and self._autosave.error,
        }

    def _next_rules(self, variant: str | Rules | None) -> tuple[Rules, Autoplay | None]:
        game = self.game
        rules = game.rules if variant is None else find_rules(variant)
        return rules, game.autoplay if rules == game.rules else None

    def _put_on_table(self, game: Game) -> None:
        self.game._listeners.discard(self._after_change)
        self.game = game
        self._games_shown += 1
        self._scorecard.switch_to(game)
        game._listeners.add(self._after_change)
        self._after_change(None)

    def _after_change(self, change: None) -> None:
        self.page.tell(None)
        self.record_shown = None
        self.marks = _NO_MARKS
        self.playback.interrupt()
        self.coach.forget()
        self._scorecard.note_change()
        if self._autosave:
            self._autosave.save(self.game)
        self.page.refresh()
        self.listeners.tell(self.game)
