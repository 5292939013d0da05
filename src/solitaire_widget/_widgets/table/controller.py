"""What a table does: which game is on it, and the parts that follow that game."""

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
from ..._game.history import Change
from ..._game.listeners import Listeners
from ..._game.lock import locked
from ..._game.winnable_deals import dealt_game
from ..channel import Json
from .autosave import Autosave
from .coach import Coach, CoachCalls
from .lines import Lines, page_of, paging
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
        self.shelf = Shelf(self.game)
        self.lines = Lines()
        self.games_page = -1  # of the list of games, while it is open
        self._scorecard = Scorecard(self.game)

    def start(self) -> None:
        """The widget is ready to be told things."""
        self.game._history.listeners.add(self._after_change)
        if self._greeting:
            self.page.tell(self._greeting)
            self.page.refresh()

    def close(self) -> None:
        self.game._history.listeners.discard(self._after_change)
        self.coach.close()
        self.playback.interrupt()
        if self._autosave:
            self._autosave.flush()
        self.shelf = Shelf(self.game)

    @locked
    def undo(self) -> bool:
        if before := self.game._before_restart:
            self.game.goto(before)
            return True
        return self.game.undo() or self.go_back()

    @locked
    def redo(self) -> bool:
        if self.game.redo():
            return True
        if crosses := self.shelf.has_later(self.game):
            self._put_on_table(self.shelf.forward())
        return crosses

    def go_back(self) -> bool:
        if crosses := self.shelf.has_earlier:
            self._put_on_table(self.shelf.back())
        return crosses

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
        if game is not self.game:
            self.shelf.show(game)
            self._put_on_table(game)

    @locked
    def replay(self, line: Game | Sequence[str], speed: float) -> None:
        check_speed(speed)
        game, end = lined_up(self.game, line)
        self.show(game)
        self.playback.set_speed(speed)
        self.playback.play_until(end, game)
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
        game, shelf = self.game, self.shelf
        return {
            **board_json(game),
            **self._scorecard.describe(),
            **self.coach.describe(self.page.option("show_verdict"), self.playback.playing),
            "game": self._games_shown,
            **self.lines.describe(game._history),
            "hasEarlier": shelf.has_earlier,
            "canUndo": bool(game._before_restart or game.node.parent or shelf.has_earlier),
            "canRedo": bool(game.node.children or shelf.has_later(game)),
            "gameCount": len(shelf),
            "games": self._games() if self.games_page >= 0 else None,
            "playing": self.playback.playing,
            "speed": self.playback.speed,
            "highlights": self.marks.highlights,
            "arrows": self.marks.arrows,
            "options": {name: self.page.option(name) for name in OPTIONS},
            "record": self.record_shown,
            "saveError": self._autosave and self._autosave.error,
        }

    def _games(self) -> Json:
        pages = paging(len(self.shelf), self.games_page)
        return {**pages, "entries": page_of(self.shelf.entries(), pages["page"])}

    def _next_rules(self, variant: str | Rules | None) -> tuple[Rules, Autoplay | None]:
        game = self.game
        rules = game.rules if variant is None else find_rules(variant)
        return rules, game.autoplay if rules == game.rules else None

    def _put_on_table(self, game: Game) -> None:
        self.game._history.listeners.discard(self._after_change)
        self.game = game
        self._games_shown += 1
        self._scorecard.switch_to(game)
        game._history.listeners.add(self._after_change)
        self._after_change("moved")

    def _after_change(self, change: Change) -> None:
        self.record_shown = None
        if change != "noted":
            self.page.tell(None)
            self.marks = _NO_MARKS
            self.playback.interrupt()
            self.coach.forget()
        if change == "played":
            self._scorecard.note_move()
        if self._autosave:
            self._autosave.save(self.game)
        self.page.refresh()
        self.listeners.tell(self.game)
