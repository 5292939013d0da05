"""What a table does: which game is on it, and the parts that follow that game."""

import warnings
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..._engine.bot import Bot, check_bot
from ..._engine.errors import SolitaireError, quoted
from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._engine.rules import Autoplay, Rules
from ..._engine.variants import find_rules
from ..._game.daily import daily_deal
from ..._game.game import Game
from ..._game.history import Change
from ..._game.listeners import Listeners
from ..._game.lock import locked
from ..._game.tally import by_hand
from ..._game.winnable_deals import dealt_game
from ..._library.library import Library
from ..channel import Json
from .analyst import Analyst
from .autosave import Autosave
from .coach import Coach, CoachCalls
from .collection import Collection, CollectionCalls
from .lines import Lines
from .playback import Playback, check_speed, lined_up
from .shelf import Shelf
from .wire import board_json

OPTIONS = ("four_colour", "show_verdict", "winnable_only")
MARK_RELATED = "mark_related"  # an option of the page alone, with no trait
_NO_MARKS = Marks()


class Page(NamedTuple):
    """What the controller may ask of its widget."""

    tell: Callable[[str | None], None]
    report: Callable[[Exception], None]
    refresh: Callable[[], None]
    option: Callable[[str], bool]
    set_option: Callable[[str, bool], None]


class Controller:
    def __init__(
        self, game: Game, page: Page, autosave: Autosave | None, library: Library | None
    ) -> None:
        self.game, self.page, self._autosave = game, page, autosave
        self.listeners = Listeners[Game]()
        self.marks = _NO_MARKS
        self.marks_related = True
        self.record_shown: Json | None = None
        self.web_page: str | None = None
        self.playback = Playback(page.report, page.refresh)
        advice = CoachCalls(
            game=lambda: self.game,
            tell=page.tell,
            report=page.report,
            refresh=page.refresh,
            mark=self.mark,
            pause=self.playback.stop,
            replay=self.replay,
            show=self.show,
        )
        self.lines = Lines()
        self.coach, self.analyst = Coach(advice), Analyst(advice, self.lines.number)
        self._games_shown = 1
        self.shelf = Shelf(game, library.path if library else None)
        calls = CollectionCalls(page.report, page.refresh, self.show, self.show_record)
        self.collection = Collection(library, self.shelf, calls)
        game._keep_tally()

    def start(self) -> None:
        """The widget is ready to be told things."""
        self.game._history.listeners.add(self._after_change)
        if self._autosave:
            self.game._came_from = self._autosave.text_read
            self.page.tell(self._autosave.greeting)
            self.page.refresh()

    def close(self) -> None:
        self.game._history.listeners.discard(self._after_change)
        self.coach.close()
        self.analyst.close()
        self.playback.interrupt()
        if self._autosave:
            self._autosave.close()
        self.collection.close()
        self.shelf.clear()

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

    def back_out(self) -> None:
        """Go to the last position that was no dead end. Whatever follows a dead end is one."""
        history = self.game._history
        first = bisect_left(history.line, True, hi=history.at, key=lambda n: n.position.is_dead_end)
        self.game._seek(max(first - 1, 0))

    def new_game(self, variant: str | Rules | None = None, deal: int | None = None) -> None:
        rules, mode = self._next_rules(variant)
        self.show(dealt_game(rules, deal, mode, self.page.option("winnable_only")))

    def deal_for_the_page(self, variant: str | None = None, deal: int | None = None) -> None:
        if deal is None and self.page.option("winnable_only"):
            self.coach.deal_winnable(*self._next_rules(variant))  # a click must not wait for it
        else:
            self.new_game(variant, deal)

    def deal_daily(self, day: str) -> None:
        self.collection.open_daily(
            Game(self.game.rules, daily_deal(day), autoplay=self.game.autoplay)
        )

    def set_option(self, name: str, on: bool) -> None:
        if name == MARK_RELATED:
            self.marks_related = on
        else:
            self.page.set_option(name, on)
        self.collection.remember({name: on})

    def set_visible(self, visible: bool) -> None:
        if visible:
            self.game._tally.carry_on()
            self.collection.greet()
        else:
            self._stop_clock()

    def show_record(self, game: Game) -> None:
        try:
            self.record_shown = {"text": game.to_text(), "error": ""}
        except SolitaireError as error:
            self.record_shown = {"text": "", "error": str(error)}

    def load(self, text: str) -> None:
        try:
            with warnings.catch_warnings(record=True, action="always") as doubts:
                game, self.record_shown = Game.from_text(text), None
        except SolitaireError as error:
            self.record_shown = {"text": "", "error": str(error)}
        else:
            game._came_from = text
            self.show(game)
            self.page.tell(str(doubts[0].message) if doubts else None)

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
        if isinstance(line, Game):
            game._history.mark_all_shown()
        self.show(game)
        self.playback.set_speed(speed)
        self.playback.play_until(end, game)
        self.page.refresh()

    @locked
    def replay_whole_game(self, speed: float) -> None:
        self.playback.set_speed(speed)
        self.game._history.mark_all_shown()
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
            **self.collection.describe(),
            **self.analyst.describe(),
            **self.coach.describe(self.page.option("show_verdict"), self.playback.playing),
            "game": self._games_shown,
            **self.lines.describe(game._history),
            "hasEarlier": shelf.has_earlier,
            "canUndo": bool(game._before_restart or game.node.parent or shelf.has_earlier),
            "canRedo": bool(game.node.children or shelf.has_later(game)),
            "playing": self.playback.playing,
            "speed": self.playback.speed,
            "highlights": self.marks.highlights,
            "arrows": self.marks.arrows,
            "options": self._options(),
            "record": self.record_shown,
            "webPage": self.web_page,
            "saveError": self._autosave and self._autosave.error,
        }

    def _options(self) -> dict[str, bool]:
        return {
            **{name: self.page.option(name) for name in OPTIONS},
            MARK_RELATED: self.marks_related,
        }

    def _stop_clock(self) -> None:
        if self.game._tally.runs_for:
            self.collection.keep_clock(self.game)
        self.game._tally.pause()

    def _next_rules(self, variant: str | Rules | None) -> tuple[Rules, Autoplay | None]:
        game = self.game
        rules = game.rules if variant is None else find_rules(variant)
        return rules, game.autoplay if rules == game.rules else None

    def _put_on_table(self, game: Game) -> None:
        self._stop_clock()
        if self._autosave and self.game._has_content and not self.game._followers:
            self.collection.keep(self.game)  # the file is about to hold another game
        self.game._history.listeners.discard(self._after_change)
        self.game = game
        self._games_shown += 1
        game._keep_tally()
        game._history.listeners.add(self._after_change)
        self._after_change("moved")

    def _after_change(self, change: Change) -> None:
        game = self.game
        self.web_page = None  # in case the page that asked for it has gone
        if change not in ("noted", "grown"):
            self.page.tell(None)
            self.marks = _NO_MARKS
            self.playback.interrupt()
            self.coach.forget()
            self.collection.withdraw_offer()
        if by_hand.get() and change in ("played", "noted"):
            game._tally.helped |= self.page.option("show_verdict")
            self.collection.keep(game, self._options())
        if self._autosave:
            self._autosave.save(game)
        self.page.refresh()
        self.listeners.tell(game)

    def _mend(self) -> None:
        if self.game is not self.shelf.game:
            self._put_on_table(self.shelf.game)
        self.game._history.listeners.add(self._after_change)
        self._after_change("grown")
