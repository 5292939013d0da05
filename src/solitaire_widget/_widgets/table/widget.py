"""The solitaire table."""

import copy
from collections.abc import Iterable
from typing import Any

import traitlets

from ..._engine.bot import Bot, check_bot
from ..._engine.errors import SolitaireError, quoted
from ..._engine.moves import Move
from ..._engine.pictures.marks import Marks, find_marks
from ..._engine.pictures.svg import draw
from ..._engine.position import Position
from ..._engine.rules import Autoplay, Rules
from ..._engine.variants import DEFAULT_VARIANT, find_rules
from ..._game.files import PathLike
from ..._game.game import LOCK, Game, Status, status_of
from ..._game.winnable_deals import winnable_game
from ..._solver.loading import check_numba
from ..channel import Channel, Json, bundle
from .autosave import Autosave
from .coach import Coach
from .live import Live, Snapshot, announce
from .playback import Playback, check_speed, lined_up
from .requests import OPTIONS, serve
from .scorecard import Scorecard
from .shelf import Shelf
from .wire import board_json

_NO_MARKS = Marks()
_LIVE_TRAITS = ("game", "variant", "deal", "autoplay", "position", "status")


def _dealt(
    start: str | Rules | Position, deal: int | None, autoplay: Autoplay | None, winnable: bool
) -> Game:
    if winnable and deal is None and not isinstance(start, Position):
        return winnable_game(find_rules(start), autoplay)
    return Game(start, deal, autoplay=autoplay)


class Solitaire(Channel):
    """A table to play on. The mouse and the cells share its game.

    Parameters
    ----------
    variant
        A variant's name, a `Rules`, a `Position` to start from, or a `Game` to show.
    deal
        The deal number; a random one if left out.
    autoplay
        ``"off"``, ``"safe"`` or ``"all"``; the variant's own mode if left out.
    autosave
        A file that follows the game. If it exists, the table resumes from it instead of dealing;
        if it can't be read, that is an error and the file is left alone.
    four_colour
        Green clubs and blue diamonds.
    show_verdict
        Show a badge that says whether the game can still be won.
    winnable_only
        Make every random deal one that the solver has won.
    """

    _esm = bundle("table.js")
    _css = bundle("table.css")

    position = Live[Position](lambda now: now.position, help="The position now.")
    status = Live[Status](lambda now: status_of(now.position), help="Playing, won or stuck.")
    game: Live[Game] = Live(
        lambda now: now.game,
        lambda table, game: table._show(game),
        help="The game on the table. A new deal is a new Game.",
    )
    variant = Live[str](
        lambda now: now.game.rules.name,
        lambda table, variant: table.new_game(variant),
        help="The variant's name. Setting it starts a new game.",
    )
    deal = Live[int | None](
        lambda now: now.game.deal,
        lambda table, deal: table.new_game(deal=deal),
        help="The deal number. Setting it starts that deal.",
    )
    autoplay = Live[Autoplay](
        lambda now: now.autoplay,
        lambda table, mode: setattr(table.game, "autoplay", mode),
        help="The mode of automatic play.",
    )

    four_colour = traitlets.Bool(False, help="Green clubs and blue diamonds.")
    show_verdict = traitlets.Bool(False, help="Show whether the game can still be won.")
    winnable_only = traitlets.Bool(False, help="Deal only games that the solver has won.")

    _watched: tuple[str, ...] = ()

    def __init__(
        self,
        variant: str | Rules | Position | Game = DEFAULT_VARIANT,
        deal: int | None = None,
        *,
        autoplay: Autoplay | None = None,
        autosave: PathLike | None = None,
        four_colour: bool = False,
        show_verdict: bool = False,
        winnable_only: bool = False,
        **kwargs: Any,
    ) -> None:
        self.comm = None
        if not isinstance(variant, Game):
            game = _dealt(variant, deal, autoplay, winnable_only)
        elif deal is not None:
            raise SolitaireError("give a game or a deal number, not both")
        else:
            game = variant
            game.autoplay = autoplay or game.autoplay
        with LOCK:
            self._autosave = None if autosave is None else Autosave(autosave, game, self._refresh)
            self._game = self._autosave.game if self._autosave else game
            self._games_shown = 1
            self._shelf = Shelf()
            self._scorecard = Scorecard(self._game)
            self._playback: Playback = Playback(self._report, self._refresh)
            self._marks = _NO_MARKS
            self._record_shown: str | None = None
            self._announced = self._snapshot
            self._coach: Coach = Coach(self)
            super().__init__(**kwargs)
            self.four_colour = four_colour
            self.show_verdict = show_verdict
            self.winnable_only = winnable_only
            self._game._listen(self._after_change)
            if self._game is not game:
                self._tell(f"Resumed from {autosave}.")
                self._refresh()

    def play(self, moves: Move | str | Iterable[Move | str]) -> None:
        """Play a move or a sequence, as `Game.play` does."""
        self._game.play(moves)

    def undo(self) -> bool:
        """Take back a move or, before any, the new deal. False if there is nothing."""
        with LOCK:
            return self._game.undo() or self._go_back()

    def redo(self) -> bool:
        """Play again what `undo` took back. False if there is nothing."""
        with LOCK:
            if later := self._shelf.forward_from(self._game):
                self._put_on_table(later)
                return True
            return self._game.redo()

    def restart(self) -> None:
        """Go back to the deal."""
        with LOCK:
            if self._game._opening() != self._game._steps[0]:  # so redo can't bring the moves back
                self._shelf.put_away(copy.copy(self._game))
            self._game.restart()

    def new_game(self, variant: str | Rules | None = None, deal: int | None = None) -> None:
        """Start another game: by default the same variant, and a random deal."""
        rules = self._game.rules if variant is None else find_rules(variant)
        mode = self._game.autoplay if rules == self._game.rules else None
        if self._serving and self.winnable_only and deal is None:
            self._coach.deal_winnable(rules, mode)  # a click must not wait for the solver
        else:
            self._show(_dealt(rules, deal, mode, self.winnable_only))

    def replay(self, moves: Game | str | Iterable[Move | str], *, speed: float = 4) -> None:
        """Show a line of play on the timeline, and return at once.

        The player can pause, step, or take over by making a move.

        Parameters
        ----------
        moves
            Moves from the position now or, failing that, from the deal; or a whole `Game`.
            The last two are shown on a copy, and the game on the table is put away for undo.
        speed
            Moves a second.
        """
        with LOCK:
            check_speed(speed)
            game = lined_up(self._game, moves)
            if game is not self._game:
                self._show(game)
            self._playback.set_speed(speed)
            self._playback.playing = game._at < len(game._steps) - 1
            self._refresh()

    def watch(self, bot: Bot, *, speed: float = 4) -> None:
        """Let a bot play on from here, at so many moves a second, and return at once.

        The player can pause it, or take over by making a move.
        """
        check_bot(bot)
        with LOCK:
            self._playback.set_speed(speed)
            self._playback.hand_to(bot, self._game)
            self._refresh()

    def annotate(
        self, *, highlight: str | Iterable[str] = (), arrows: str | Iterable[str] = ()
    ) -> None:
        """Highlight cards and draw move arrows until the next move; with neither, clear them.

        The arguments are those of `Position.to_svg`.
        """
        with LOCK:
            self._marks = find_marks(self.position, highlight, arrows)
            self._refresh()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        # Noting what is watched keeps a move cheap while nothing is.
        asked = [names] if isinstance(names, str) or names is traitlets.All else list(names)
        wanted = {*self._watched, *(_LIVE_TRAITS if traitlets.All in asked else asked)}
        self._watched = tuple(name for name in _LIVE_TRAITS if name in wanted)
        super().observe(handler, asked, type)

    def close(self) -> None:
        """Remove the table from the page. Its game lives on."""
        if self.comm is not None:
            with LOCK:
                self._game._unlisten(self._after_change)
                self._throttle.flush()
                self._coach.close()
                self._playback.interrupt()
                if self._autosave:
                    self._autosave.flush()
                self._shelf = Shelf()
                super().close()

    @property
    def _snapshot(self) -> Snapshot:
        game = self._game
        return Snapshot(game, game._step.position, game._autoplay)

    def _show(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise SolitaireError(f"game must be a Game, not {quoted(game)}")
        with LOCK:
            self._shelf.put_away(self._game)
            self._put_on_table(game)

    def _go_back(self) -> bool:
        if earlier := self._shelf.back_from(self._game):
            self._put_on_table(earlier)
        return earlier is not None

    def _put_on_table(self, game: Game) -> None:
        self._game._unlisten(self._after_change)
        self._game = game
        self._games_shown += 1
        self._scorecard.switch_to(game)
        game._listen(self._after_change)
        self._after_change()

    def _after_change(self) -> None:
        self._notice = self._record_shown = None
        self._marks = _NO_MARKS
        self._playback.interrupt()
        self._coach.forget()
        self._scorecard.note_change()
        if self._autosave:
            self._autosave.save(self._game)
        self._refresh()
        before, now = self._announced, self._snapshot
        self._announced = now
        for name in self._watched:
            announce(self, name, before, now)

    def _describe(self) -> Json:
        return {
            **board_json(self._game),
            **self._scorecard.describe(),
            **self._coach.describe(),
            "game": self._games_shown,
            "hasEarlier": self._shelf.has_earlier,
            "hasLater": self._shelf.has_later(self._game),
            "playing": self._playback.playing,
            "speed": self._playback.speed,
            "highlights": self._marks.highlights,
            "arrows": self._marks.arrows,
            "options": {name: getattr(self, name) for name in OPTIONS},
            "record": self._record_shown,
            "saveError": self._autosave and self._autosave.error,
        }

    def _publish(self) -> None:
        # Here and not after each move, so that a script starts few searches.
        self._coach.keep_badge_fresh()
        super()._publish()

    @traitlets.validate("show_verdict", "winnable_only")
    def _needs_solver(self, proposal: Json) -> bool:
        if proposal["value"]:
            check_numba()
        return bool(proposal["value"])

    @traitlets.observe(*OPTIONS)
    def _show_option(self, change: Json) -> None:
        with LOCK:
            self._refresh()

    def _serve(self, request: Json) -> None:
        serve(self, request)

    def _fallback(self) -> str:
        return str(draw(self.position, self._marks))

    def __repr__(self) -> str:
        return repr(self._game)
