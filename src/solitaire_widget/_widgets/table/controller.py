"""What a table does: which game is on it, and the parts that follow that game."""

import warnings
from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from ..._advice.coach import coach_of
from ..._engine.bot import Bot, check_bot
from ..._engine.errors import SolitaireError
from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._engine.puzzle import Puzzle
from ..._engine.rules import Rules
from ..._engine.variants import title_of_game
from ..._front.game import Game, game_of, state_of
from ..._game.history import Change
from ..._game.listeners import Listeners
from ..._game.state import GameState
from ..._game.tracker import Mover
from ..._library.autosave import Autosave
from ..._library.lookout import Lookout
from ..._library.store import Options
from ..._library.writer import LibraryWriter
from ..._lock import locked, outside_the_lock
from ..._solver.loading import compile_in_advance
from ..channel import Channel, Json, is_in_a_notebook
from ..jobs import Job, Jobs
from .analysis import AnalysisController
from .asked_games import pasted_game
from .attempt import Attempt
from .dealer import Dealer
from .hints import HintController
from .lines import Lines
from .my_games import MyGames
from .playback import Playback, check_speed, lined_up
from .puzzles import PuzzleFinder
from .review import ReviewController
from .settings import Settings
from .visited import VisitedGames
from .wire import board_json

SWITCHES = ("four_colour", "show_verdict", "winnable_only")
OPTIONS = (*SWITCHES, "difficulty")
_NO_MARKS = Marks()


class Controller:
    """`is_preset` says that a cell chose the first game, as a lesson does."""

    def __init__(
        self,
        game: GameState,
        widget: Channel,
        autosave: Autosave | None,
        library: LibraryWriter,
        is_preset: bool,
    ) -> None:
        self.in_hand, self.widget = game, widget
        self.attempt: Attempt | None = None
        self.library, self._autosave, self._is_only_tried = library, autosave, is_preset
        self.listeners = Listeners[Game]()
        self._node, self.marks = game.node, _NO_MARKS
        self.settings = Settings()
        self.takes_kept_deck = True  # until a cell or the player chooses one
        self.record_shown: Json | None = None
        self.web_page: str | None = None
        self.jobs = Jobs(widget._report, widget._refresh)
        self.playback = Playback(self.jobs, widget._report)
        self.lines = Lines()
        self.hints = HintController(self)
        self.dealer = Dealer(self)
        self.puzzles = PuzzleFinder(self)
        self.analysis = AnalysisController(self, self.hints.agree_with)
        self.review: ReviewController | None = None
        self._games_shown = 1
        self._is_in_sight: bool | None = None  # until a page says
        files = [library.path, autosave.path if autosave else None]
        self._lookout = Lookout([file for file in files if file], self._catch_up)
        self.visited = VisitedGames(game, library)
        self.my_games = MyGames(library, self.visited, self)

    @property
    def state(self) -> GameState:
        return self.attempt.game if self.attempt else self.in_hand

    @property
    def game(self) -> Game:
        return game_of(self.state)

    def start(self) -> None:
        """The widget is ready to be told things."""
        self.state.listeners.add(self._after_change)
        if self._autosave:
            self._autosave.listeners.add(self.widget._refresh)
            self.widget._tell(self._autosave.greeting)
            self.widget._refresh()

    def close(self) -> None:
        self.set_visible(False)
        for game in self.state, self.in_hand:
            game.listeners.discard(self._after_change)
        self.jobs.cancel()
        self.playback.interrupt()
        if self._autosave:
            self._autosave.listeners.discard(self.widget._refresh)
            outside_the_lock(self._autosave.close)
        self.my_games.close()
        self.visited.clear()

    @locked
    def undo(self) -> bool:
        return self.state.undo_restart() or self.game.undo() or self.go_back()

    @locked
    def redo(self) -> bool:
        if self.game.redo():
            return True
        if crosses := self._has_later:
            self._cross_to(self.visited.forward(), "On to the next game")
        return crosses

    def go_back(self) -> bool:
        if crosses := self._has_earlier:
            self._cross_to(self.visited.back(), "Back in the previous game")
        return crosses

    @property
    def _has_earlier(self) -> bool:
        return not self.attempt and self.visited.has_earlier

    @property
    def _has_later(self) -> bool:
        return not self.attempt and self.visited.has_later(self.state)

    def _cross_to(self, game: GameState, where: str) -> None:
        self._put_on_table(game)
        self._tell(f"{where}, {title_of_game(game.start.rules, game.deal)}.")

    def back_out(self) -> None:
        """Go to the last position that was no dead end. Whatever follows a dead end is one."""
        history = self.state.timeline
        first = bisect_left(history.line, True, hi=history.at, key=lambda n: n.position.is_dead_end)
        self.state.seek(max(first - 1, 0))

    def think(self, text: str, job: Job, solving: Rules | None = None) -> None:
        self.hints.think(text, job, solving)

    def set_option(self, name: str, value: bool | str | None) -> None:
        if name in OPTIONS:
            setattr(self.widget, name, value)
        else:
            self.settings.choose(name, value)
        self.library.remember({"options": {name: value}})

    def _restore_settings(self, kept: Options) -> None:
        self.settings.restore(kept)
        if self.takes_kept_deck and "four_colour" in kept:
            self.widget.four_colour = bool(kept["four_colour"])

    def set_reviewing(self, on: bool) -> None:
        if self.review:
            self.review.close()
        self.review = None
        if on:
            self.review = ReviewController(self)

    @property
    def _shows_verdict(self) -> bool:
        return self.widget.show_verdict and not self.attempt

    def keep_advice_fresh(self) -> None:
        self.hints.keep_badge_fresh(self._shows_verdict)
        self.analysis.keep_fresh(is_in_sight=self._is_in_sight is not False)
        self.my_games.keep_standing_fresh(self.state)
        if self.review:
            self.review.keep_fresh()

    def set_visible(self, visible: bool) -> None:
        self._is_in_sight = visible
        self.in_hand.set_visible(self, visible and not self.attempt)
        self._lookout.switch(visible)
        if visible:
            self._catch_up()
            self.my_games.greet(self._restore_settings)
            self._compile_in_advance()

    def _catch_up(self) -> None:
        if self._autosave:
            self._autosave.catch_up()
        self.library.catch_up(self.in_hand)

    def _compile_in_advance(self) -> None:
        if self._is_in_sight and is_in_a_notebook():
            outside_the_lock(partial(compile_in_advance, self.state.start.rules))

    @locked
    def show_record(self, game: GameState) -> None:
        if game.has_content:
            game.identify()  # so that its record leads back to it, and says who made its moves
        try:
            self.record_shown = {"text": game_of(game).to_text(), "error": ""}
        except SolitaireError as error:
            self.record_shown = {"text": "", "error": str(error)}
        self.widget._refresh()

    def load(self, text: str) -> None:
        try:
            with warnings.catch_warnings(record=True, action="always") as doubts:
                game, self.record_shown = pasted_game(text, game_of(self.in_hand)), None
        except SolitaireError as error:
            self.record_shown = {"text": "", "error": str(error)}
        else:
            self.my_games.paste(state_of(game))
            outside_the_lock(partial(self._tell, str(doubts[0].message) if doubts else None))

    @locked
    def _tell(self, text: str | None) -> None:
        self.widget._tell(text)
        self.widget._refresh()

    @locked
    def show(self, game: GameState) -> None:
        if game is self.in_hand:
            self.set_puzzle(None)
        elif game is not self.state:
            self.visited.show(game)
            self._put_on_table(game)

    @locked
    def replay(self, line: Game | Sequence[str], speed: float) -> None:
        check_speed(speed)
        game, end = lined_up(self.state, line)
        if isinstance(line, Game):
            game.mark_all_shown()
        self.show(game)
        self.playback.set_speed(speed)
        self.playback.play_until(end, game)
        self.widget._refresh()

    @locked
    def replay_whole_game(self, speed: float) -> None:
        self.playback.set_speed(speed)
        self.state.mark_all_shown()
        self.playback.start(self.state)
        self.widget._refresh()

    @locked
    def watch(self, bot: Bot, speed: float) -> None:
        check_bot(bot)
        self.playback.set_speed(speed)
        self.playback.hand_to(bot, self.state)
        self.widget._refresh()

    @locked
    def mark(self, position: Position, marks: Marks) -> None:
        if position is self.game.position:
            self.marks = marks
            self.widget._refresh()

    def describe(self) -> Json:
        game, attempt = self.state, self.attempt
        return {
            **board_json(self.state),
            **self.my_games.describe(),
            "analysis": self.analysis.describe(),
            "review": self.review and self.review.describe(),
            **self.hints.describe(self._shows_verdict, self.playback.playing),
            "game": self._games_shown,
            "inSight": self._is_in_sight is not False,
            **self.lines.describe(game.timeline),
            "puzzle": attempt and attempt.describe(),
            "hasEarlier": self._has_earlier,
            "canUndo": bool(game.before_restart or game.node.parent or self._has_earlier),
            "canRedo": bool(game.node.children or self._has_later),
            "playing": self.playback.playing,
            "speed": self.playback.speed,
            "highlights": self.marks.highlights,
            "arrows": self.marks.arrows,
            "options": self._options() | self.settings.values,
            "record": self.record_shown,
            "webPage": self.web_page,
            "saveError": self._save_error(),
        }

    def _options(self) -> Json:
        return {name: getattr(self.widget, name) for name in OPTIONS}

    def _save_error(self) -> str | None:
        file = self._autosave
        return f"Not saved to {file.path.name}: {file.error}" if file and file.error else None

    def _put_on_table(self, game: GameState) -> None:
        left = self.in_hand
        left.listeners.discard(self._after_change)
        left.set_visible(self, False)
        left.leave()
        coach_of(left).forget()  # megabytes, for a game that is seldom taken up again
        if self._autosave and left.has_content and not self.library.live(left.progress.id):
            self.library.keep(left, revive=False)  # the file is about to hold another game
        self.in_hand, self._is_only_tried = game, False
        self._cover_with(None)

    @locked
    def set_puzzle(self, puzzle: Puzzle | None) -> None:
        """With none, go back to the game in hand."""
        if puzzle or self.attempt:
            self._cover_with(Attempt(puzzle, self) if puzzle else None)

    def _cover_with(self, attempt: Attempt | None) -> None:
        self.set_reviewing(False)
        if self.attempt:
            self.attempt.close()
            self.state.listeners.discard(self._after_change)
        if attempt:
            self.analysis.analyse(False)
        self.attempt = attempt
        self._games_shown += 1
        self.state.listeners.add(self._after_change)
        if self._is_in_sight:
            self.in_hand.set_visible(self, not attempt)
        self.library.catch_up(self.in_hand)
        self._compile_in_advance()
        self._after_change(self.state, "moved")

    def _after_change(self, game: GameState, change: Change) -> None:
        if change == "replaced":
            self.show(game)
            return
        if self._autosave and game is self.in_hand:
            self._autosave.save(game)
        if change == "progress" or game is not self.state:
            return
        self.web_page = None  # in case the page that asked for it has gone
        if change != "noted" and (change != "merged" or game.node is not self._node):
            self._node, self.marks = game.node, _NO_MARKS
            self.widget._tell(None)
            self.playback.interrupt()
            self.hints.forget()
            self.my_games.withdraw_offer()
        if self.attempt:
            self.attempt.judge()
        elif Mover.is_the_player and change in ("played", "noted"):
            self._is_only_tried &= change == "played" and not any(m.card for m in game.step.played)
            self.library.keep(game, is_only_tried=self._is_only_tried)
        self.widget._refresh()
        self.listeners.tell(game_of(game))

    def _mend(self) -> None:
        if self.in_hand is not self.visited.game:
            self._put_on_table(self.visited.game)
        self.state.listeners.add(self._after_change)
        self._after_change(self.state, "merged")
