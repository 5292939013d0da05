"""A game's public calls."""

import math
from collections.abc import Iterable
from itertools import accumulate
from typing import TYPE_CHECKING, Any, Literal, cast, get_args

from .._advice.coach import coach_of
from .._advice.hints import Hint
from .._advice.losing_step import LastWinnable, last_winnable
from .._advice.review import Review
from .._advice.reviewer import Reviewer
from .._engine.board import after_legal
from .._engine.callers import warn_the_caller
from .._engine.cards import Card
from .._engine.deal import deal_number, random_deal
from .._engine.errors import FormatError, SolitaireError, one_of, refuses_briefly, whole_number
from .._engine.moves import Move, Moves, each_move
from .._engine.policies import Autoplay
from .._engine.position import Position, View, check_position
from .._engine.routine import routine_win
from .._engine.rules import Rules
from .._engine.situation import game_behind
from .._engine.stock import is_stuck
from .._engine.variants import DEFAULT_VARIANT
from .._game.export import MoveRow, move_rows, web_page
from .._game.files import PathLike, read_file, write_atomically
from .._game.history import History
from .._game.node import GameNode
from .._game.progress import Progress
from .._game.record import SavedGame, read_record, write_record
from .._game.state import GameState
from .._game.steps import Outline, bare_start, settled
from .._lock import locked
from .._migrations.records import read_any_record
from .._rows import optional
from .._solver.solve import DEFAULT_SECONDS, check_seconds
from .signposts import signpost

Status = Literal["playing", "won", "stuck"]
_NO_IDENTITY = "0" * 32  # a record keeps help and time only beside an identity
_MOST_REVIEW_SAMPLES = 100_000


def status_of(position: Position) -> Status:
    return "won" if position.is_won else "stuck" if is_stuck(position) else "playing"


class Game:
    """A game with unlimited undo and redo. It needs no display.

    It is a tree of variations: a different move starts a new line, and only `remove` deletes one.

    Parameters
    ----------
    variant
        A variant's name, a `Rules`, or a `Position` to start from.
    deal
        The deal number; a random one if left out.
    autoplay
        ``"off"``, ``"safe"`` or ``"all"``; the variant's own mode if left out.
    """

    _state: GameState

    def __init__(
        self,
        variant: str | Rules | Position | View = DEFAULT_VARIANT,
        deal: int | None = None,
        *,
        autoplay: Autoplay | None = None,
    ) -> None:
        if isinstance(variant, Position | View):
            if deal is not None:
                raise SolitaireError("give a position or a deal number, not both")
            start = check_position(variant)
        else:
            deal = random_deal() if deal is None else deal_number(deal)
            start = Position.deal(variant, deal)
        mode = start.rules.autoplay if autoplay is None else autoplay
        one_of("autoplay", mode, get_args(Autoplay))
        opening = Outline.of_line([settled(bare_start(start), mode)])
        hold(self, deal, mode, History(start, opening), Progress())

    @property
    def position(self) -> Position:
        """The position now."""
        return self._state.position

    @property
    def root(self) -> GameNode:
        """The start of the game's tree."""
        return self._state.timeline.root

    @property
    def node(self) -> GameNode:
        """Where the game stands in its tree."""
        return self._state.timeline.node

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._state.start.rules

    @property
    def deal(self) -> int | None:
        """The deal number; ``None`` for a game that started from a position."""
        return self._state.deal

    @property
    def status(self) -> Status:
        """``"won"``, ``"stuck"`` (no card can move, however much is drawn) or ``"playing"``."""
        return status_of(self.position)

    @property
    def history(self) -> Moves:
        """The moves from the deal to where the game stands, automatic ones too."""
        return Moves(move for step in self._state.steps_so_far() for move in step.moves)

    @property
    def positions(self) -> list[Position]:
        """The deal, then the position after each move of `history`."""
        return list(accumulate(self.history, after_legal, initial=self._state.start))

    @property
    def autoplay(self) -> Autoplay:
        """The mode of automatic play. Setting it plays what is due, as a step of its own."""
        return self._state.autoplay

    @autoplay.setter
    def autoplay(self, mode: Autoplay) -> None:
        one_of("autoplay", mode, get_args(Autoplay))
        self._state.set_autoplay(mode)

    def legal_moves(self) -> Moves:
        """The moves that can be played now."""
        return self.position.legal_moves()

    @refuses_briefly
    def play(self, moves: Move | str | Iterable[Move | str]) -> None:
        """Play a move, or a sequence of them, all or nothing.

        A sequence is played as written: automatic play runs only after its last move. Each of
        its moves is an undo step.
        """
        self._state.play(each_move(moves))

    @refuses_briefly
    def draw_to(self, card: str, *, spend_pass: bool = False) -> bool:
        """Draw until a card that has been seen comes to the top of the waste, as one undo step.

        Automatic play runs after each draw, as it does by hand. If it takes a card that had not
        been seen, and that puts this one out of reach, the draws stop and the result is False.

        It refuses to use up one of a limited number of passes unless ``spend_pass`` is true.
        """
        return self._state.draw_to(Card(card), spend_pass)

    @locked
    def finish(self) -> None:
        """Play out a routine win, one that takes only draws and moves home, as one undo step."""
        moves = routine_win(self.position)
        if moves is None:
            raise SolitaireError(
                "the win is not routine yet: it takes more than drawing and sending cards home"
            )
        self._state.play_as_one(moves)

    def undo(self) -> bool:
        """Take back a move and the automatic ones it set off. False if there is none."""
        return self._state.go_by(-1)

    def redo(self) -> bool:
        """Go one step along the line last played. False if there is none."""
        return self._state.go_by(1)

    def restart(self) -> None:
        """Go back to the deal. `redo` still replays the game, if it opens in the same way."""
        self._state.restart()

    def goto(self, node: GameNode) -> None:
        """Go to any node of this game. Nothing is played, and nothing is lost."""
        self._state.goto(node)

    def remove(self, node: GameNode) -> None:
        """Delete a node and everything after it. A game that stood there goes to its parent."""
        self._state.remove(node)

    def promote(self, node: GameNode) -> None:
        """Make a node's line the main one: the first at each fork on the way to it."""
        self._state.promote(node)

    def hint(self, seconds: float | None = None, *, peek: bool = True) -> Hint | None:
        """What to play next: give its ``moves`` to `play`. ``None`` if the game is won or lost.

        Once the solver has found a win, following hints wins, under this game's own automatic
        play. Without a verdict the hint is a guess, and says so. ``seconds`` (2 by default)
        limits each of up to two searches: with automatic play, then without.

        With ``peek=False`` it is the planner's choice, made from the view alone, or ``None``
        where the planner would resign. Its work is fixed, so that it gives the same hint on any
        machine, and ``seconds`` gets a warning. Without Numba it is a guess from the visible cards.
        """
        limit = DEFAULT_SECONDS if seconds is None else check_seconds(seconds)
        if seconds is not None and not peek:
            warn_the_caller("seconds limits only a hint that peeks")
        state = self._state
        state.note_help()
        now, visited = state.situation, state.positions_so_far()
        if not peek:
            return coach_of(state).fair_hint(now, visited)
        return coach_of(state).hint(now, visited, limit)

    def last_winnable(self, seconds: float = 1.0) -> LastWinnable | None:
        """Where did I go wrong? The last position known to be winnable as the game is set.

        The answer is ``None``, or has ``position``, ``undos``, ``mistake`` and ``proven``.
        ``seconds`` is for each position tried: ten to twenty in a game of a thousand moves.
        """
        self._state.note_help()
        return last_winnable(self._state, check_seconds(seconds))

    def review(
        self,
        seconds: float | None = None,
        *,
        samples: int | None = None,
        seed: int = 0,
        progress: bool = True,
    ) -> Review:
        """Follow the win chance along the current line, and explain where it fell.

        It covers the moves that `redo` would play too, under this game's automatic play.

        Parameters
        ----------
        seconds
            The most time to take, once the losing step has been looked for. By default the
            review goes on until it is complete.
        samples, seed
            How many guesses at the hidden cards make a point of the curve, and which. All the
            other work grows with ``samples``. With no time limit the result is reproducible.
        progress
            Whether to show a progress bar.
        """
        from tqdm.auto import tqdm

        if samples is not None:
            samples = whole_number("samples", samples, 1, _MOST_REVIEW_SAMPLES)
        limit = math.inf if seconds is None else check_seconds(seconds)
        limits = limit, samples, whole_number("seed", seed, 0)
        reviewer = locked(Reviewer)(self._state, *limits)
        self._state.note_help()
        shape = "{l_bar}{bar}| {elapsed}"
        with tqdm(desc="Reviewing", total=100, bar_format=shape, disable=not progress) as bar:
            for used in reviewer.work():
                bar.update(int(100 * used) - bar.n)
        return reviewer.review()

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each move of `history`."""
        rows = move_rows(self._state.start, self._state.nodes_so_far())
        return optional("pandas", "pandas").DataFrame(list(rows), columns=MoveRow._fields)

    def to_html(self) -> str:
        """One self-contained web page that replays the game, with its lines and notes.

        It opens where the game stands. A game of more than 20,000 steps in all, or 500,000
        characters of notes, is refused.
        """
        return web_page(self._state.saved())

    def to_text(self) -> str:
        """The game as a record: its start, automatic play, lines and notes.

        Once it has been played by hand or kept, also its identity, help, clock and result.
        """
        return write_record(self._state.saved())

    @classmethod
    def from_text(cls, text: str | bytes) -> "Game":
        """Read a record, or a position. Errors name the line and the cause."""
        return cls._of_saved(read_any_record(text))

    def save(self, path: PathLike) -> None:
        """Write `to_text` to a file, atomically."""
        write_atomically(path, self.to_text())

    @classmethod
    def load(cls, path: PathLike) -> "Game":
        """Read a saved game."""
        try:
            return cls.from_text(read_file(path))
        except FormatError as error:
            raise FormatError(f"{path}: {error}") from None

    @classmethod
    def _of_saved(cls, saved: SavedGame) -> "Game":
        game = cls.__new__(cls)
        hold(game, saved.deal, saved.autoplay, History(saved.start, saved.outline), saved.progress)
        return game

    if not TYPE_CHECKING:  # or a type checker would pass any name

        def __getattr__(self, name: str) -> Any:
            return signpost(self, "game", name, {"position": Position})

    def __copy__(self) -> "Game":
        return self._of_saved(self._state.saved())

    def __deepcopy__(self, memo: object) -> "Game":
        return self.__copy__()

    def __getstate__(self) -> str:
        saved = self._state.saved()
        progress = saved.progress._replace(id=saved.progress.id or _NO_IDENTITY)
        return write_record(saved._replace(progress=progress))

    def __setstate__(self, record: str) -> None:
        start, deal, autoplay, outline, progress = read_record(record)
        progress = progress._replace(id=progress.id.replace(_NO_IDENTITY, ""))
        hold(self, deal, autoplay, History(start, outline), progress)

    def __repr__(self) -> str:
        deal = "" if self._state.deal is None else f"deal {self._state.deal}, "
        return f"Game: {deal}move {self._state.step.moves_so_far}, {self.status}\n{self.position!r}"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()


def hold(
    game: Game, deal: int | None, autoplay: Autoplay, history: History, progress: Progress
) -> None:
    game._state = GameState(game, deal, autoplay, history, progress)


def game_of(state: GameState) -> Game:
    return cast(Game, state.front)


@game_behind.register
def state_of(game: Game) -> GameState:
    return game._state


def state_from(saved: SavedGame) -> GameState:
    return Game._of_saved(saved)._state
