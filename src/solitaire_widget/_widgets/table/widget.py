"""The solitaire table."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import traitlets

from ..._advice.difficulty import DIFFICULTIES, Difficulty
from ..._advice.hints import Hint
from ..._engine.bot import Bot
from ..._engine.errors import SolitaireError, one_of, quoted, refuses_briefly, whole_number
from ..._engine.moves import Move, Moves, each_move
from ..._engine.pictures.marks import find_marks
from ..._engine.pictures.svg import draw
from ..._engine.policies import Autoplay
from ..._engine.position import Position, View
from ..._engine.puzzle import Puzzle
from ..._engine.rules import Rules
from ..._engine.situation import Advised, game_behind
from ..._engine.variants import DEFAULT_VARIANT, VARIANTS
from ..._front.deals import dealt_game
from ..._front.game import Game, Status, game_of, state_of, status_of
from ..._front.signposts import signpost
from ..._game.files import PathLike
from ..._game.state import GameState
from ..._html import bundle
from ..._library import queries
from ..._library.autosave import Autosave
from ..._library.library import Library, writer_for
from ..._library.writer import LibraryWriter
from ..._lock import locked
from ..._solver.loading import check_numba, has_numba
from ..channel import Channel, Json
from .controller import OPTIONS, Controller
from .live import Announcer, Live
from .requests import serve
from .wire import PICKER

_SOLVER_OPTIONS = ("show_verdict", "winnable_only")


def _checked_height(height: object) -> int | None:
    return None if height is None else whole_number("height, in pixels,", height, 300, 4000)


def _checked_difficulty(level: Difficulty | None) -> Difficulty | None:
    if level is not None:
        one_of("difficulty", level, DIFFICULTIES)
    return level


class Solitaire(Channel):
    """A table to play on. The mouse and the cells share its game.

    Parameters
    ----------
    variant
        A variant's name, a `Rules`, a `Position` to start from, a `Game` to show, or a `Puzzle`
        to set, over a new game of its rules.
    deal
        The deal number; a random one if left out.
    autoplay
        ``"off"``, ``"safe"`` or ``"all"``; the variant's own mode if left out.
    autosave
        A file that follows the game. If it exists, the table resumes from it instead of dealing;
        if it can't be read, that is an error and the file is left alone.
    library
        Where games are kept from their first move by hand: a `Library`, ``True`` for the user's
        own, or ``False`` for nowhere.
    four_colour
        Green clubs and blue diamonds; as the player last had it, if left out.
    show_verdict
        Show a badge that says whether the game can still be won.
    winnable_only
        Make every random deal one that the solver has won.
    difficulty
        ``"easy"``, ``"medium"`` or ``"hard"``, for random deals that can be won; None for any.
    height
        The whole table's height in pixels, from 300 to 4,000. By default it fits the window.
    """

    _esm = bundle("table.js")
    _css = bundle("table.css")
    _variants = traitlets.Any(PICKER).tag(sync=True)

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
    difficulty = traitlets.Any(None, help="Of random deals: easy, medium or hard; None for any.")

    height = traitlets.Any(None, help="The whole table's height in pixels; None fits the window.")

    _observed: frozenset[object] = frozenset()

    def __init__(
        self,
        variant: str | Rules | Position | View | Game | Puzzle = DEFAULT_VARIANT,
        deal: int | None = None,
        *,
        autoplay: Autoplay | None = None,
        autosave: PathLike | None = None,
        library: Library | bool = True,
        four_colour: bool | None = None,
        show_verdict: bool = False,
        winnable_only: bool = False,
        difficulty: Difficulty | None = None,
        height: int | None = None,
        **kwargs: Any,
    ) -> None:
        self.comm = None
        self._check_keywords(kwargs)  # before an autosave file is taken from another table
        height, difficulty = _checked_height(height), _checked_difficulty(difficulty)
        kept_in = writer_for(library)
        if deal is not None and isinstance(variant, Game | Puzzle):
            kind = "game" if isinstance(variant, Game) else "puzzle"
            raise SolitaireError(f"give a {kind} or a deal number, not both")
        puzzle = None
        if isinstance(variant, Puzzle):
            puzzle, variant = variant, variant.position.rules
        if not isinstance(variant, Game):
            game = dealt_game(variant, deal, autoplay, winnable_only, difficulty)
        else:
            game = variant
            game.autoplay = autoplay or game.autoplay
        state = state_of(game)
        file = None if autosave is None else Autosave(autosave, state, kept_in, game is variant)
        queries.adopt(kept_in, state := file.game if file else state)
        is_preset = deal is not None or isinstance(variant, Position | View | Game)
        self._open(state, file, kept_in, is_preset, kwargs)
        self._controller.set_puzzle(puzzle)
        self.height = height
        self.four_colour = False if four_colour is None else four_colour
        self._controller.takes_kept_deck = four_colour is None
        self.show_verdict = show_verdict
        self.winnable_only = winnable_only
        self.difficulty = difficulty
        self._flush()

    @classmethod
    def resume(
        cls, variant: str | Rules | Position | None = None, deal: int | None = None, **kwargs: Any
    ) -> Self:
        """A table with the last unfinished game: its lines, notes and clock, and your options.

        It takes the keywords of `Solitaire`. `variant` and `deal` say what to deal if every game
        is finished; by default, a new game of the variant last played.
        """
        library = writer_for(kwargs.get("library", True))
        unfinished, last, kept = queries.left_off(library)
        usable = [name for name in OPTIONS if has_numba() or name not in _SOLVER_OPTIONS]
        options: Json = {name: kept[name] for name in usable if name in kept} | kwargs
        game = problem = None
        try:
            game = unfinished and library.open(unfinished.key)
        except SolitaireError as error:
            problem = str(error)
        if game:
            table = cls(game_of(game), **options)
        else:
            last_variant = last.variant if last and last.variant in VARIANTS else DEFAULT_VARIANT
            table = cls(variant or last_variant, deal, **options)
        table._controller.settings.restore(kept)
        if problem:
            table._tell(problem, "refused")
        table._refresh()
        table._flush()
        return table

    @locked
    def _open(
        self,
        game: GameState,
        autosave: Autosave | None,
        library: LibraryWriter,
        is_preset: bool,
        kwargs: Json,
    ) -> None:
        self._controller = Controller(game, self, autosave, library, is_preset)
        self._announcer = Announcer(self, self._controller)
        super().__init__(**kwargs)
        self._controller.start()

    def _show(self, game: Game) -> None:
        if not isinstance(game, Game):
            raise SolitaireError(f"game must be a Game, not {quoted(game)}")
        queries.adopt(self._controller.library, state_of(game))
        self._controller.show(state_of(game))

    def legal_moves(self) -> Moves:
        """The moves that can be played now."""
        return self.position.legal_moves()

    @refuses_briefly
    def play(self, moves: Move | str | Iterable[Move | str]) -> None:
        """Play a move or a sequence, as `Game.play` does."""
        self._controller.state.play(each_move(moves))

    def undo(self) -> bool:
        """Take back a move, a restart or, before any move, the new deal. False if none."""
        return self._controller.undo()

    def redo(self) -> bool:
        """Follow the line last played or, at its end, redo a new deal. False if neither."""
        return self._controller.redo()

    def restart(self) -> None:
        """Go back to the deal. There, `undo` returns to where the game stood."""
        self._controller.game.restart()

    def hint(self, seconds: float | None = None, *, peek: bool = True) -> Hint | None:
        """What to play next, as `Game.hint` says."""
        return self.game.hint(seconds, peek=peek)

    def save(self, path: PathLike) -> None:
        """Write the game to a file, as `Game.save` does."""
        self.game.save(path)

    def new_game(self, variant: str | Rules | None = None, deal: int | None = None) -> None:
        """Start another game: by default the same variant, and a random deal."""
        self._controller.dealer.new_game(variant, deal)

    @refuses_briefly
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
        self._controller.replay(moves if isinstance(moves, Game) else each_move(moves), speed)

    def watch(self, bot: Bot, *, speed: float = 4) -> None:
        """Let a bot play on from here, at so many moves a second, and return at once.

        The player can pause it, or take over by making a move.
        """
        self._controller.watch(bot, speed)

    def annotate(
        self, *, highlight: str | Iterable[str] = (), arrows: str | Iterable[str] = ()
    ) -> None:
        """Highlight cards and draw move arrows until the next move; with neither, clear them.

        The arguments are those of `Position.to_svg`.
        """
        position = self.position
        self._controller.mark(position, find_marks(position, highlight, arrows))

    @locked
    def close(self) -> None:
        """Remove the table from the page. Its game lives on."""
        if self.comm is not None:
            self._flush()
            self._controller.close()
            super().close()

    def observe(self, handler: Any, names: Any = traitlets.All, type: Any = "change") -> None:
        """Call ``handler(change)`` whenever one of these traits changes, as on any widget.

        Besides ``old`` and ``new``, a change of `position` or `status` has ``moves`` (those that
        were made, automatic ones too), ``undone`` (those that were first taken back, in the order
        in which they had been played) and ``by_hand`` (whether a click or a key did it). Both
        lists are empty when the table goes to another game.
        """
        names = (names,) if isinstance(names, str) or names is traitlets.All else tuple(names)
        self._observed = self._observed.union(names)
        super().observe(handler, names, type)

    @locked
    def notify_change(self, change: Any) -> None:
        super().notify_change(change)
        if change["name"] == "show_verdict" and change["new"]:
            self._controller.state.note_help()
        if change["name"] == "four_colour":
            self._controller.takes_kept_deck = False
        if change["name"] in (*OPTIONS, "height"):
            self._refresh()

    @traitlets.validate(*_SOLVER_OPTIONS)
    def _needs_solver(self, proposal: Json) -> bool:
        if proposal["value"]:
            check_numba()
        return bool(proposal["value"])

    @traitlets.validate("height")
    def _needs_room(self, proposal: Json) -> int | None:
        return _checked_height(proposal["value"])

    @traitlets.validate("difficulty")
    def _needs_a_level(self, proposal: Json) -> Difficulty | None:
        return _checked_difficulty(proposal["value"])

    def _describe(self) -> Json:
        return {**self._controller.describe(), "height": self.height}

    def _publish(self) -> None:
        # Here and not after each move, so that a script starts few searches.
        self._controller.keep_advice_fresh()
        super()._publish()

    def _serve(self, request: Json) -> None:
        serve(self._controller, request)

    def _fallback(self) -> str:
        return str(draw(self.position, self._controller.marks))

    if not TYPE_CHECKING:  # or a type checker would pass any name

        def __getattr__(self, name: str) -> Any:
            return signpost(self, "table", name, {"game": Game, "position": Position})

    def __repr__(self) -> str:
        return repr(self._controller.game)


def table_replaying(game: Game, speed: float) -> Solitaire:
    table = Solitaire(game)
    table._controller.replay_whole_game(speed)
    table._flush()
    return table


@game_behind.register
def _state_on(table: Solitaire) -> Advised | None:
    return game_behind(table.game)
