"""A game: a start, and the tree of every move made from it."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from pathlib import Path
from typing import Any, Literal, get_args

from .._engine.cards import Card
from .._engine.deal import deal_number, random_deal
from .._engine.errors import FormatError, SolitaireError
from .._engine.moves import Move, Moves, each_move
from .._engine.position import Position, View
from .._engine.routine import routine_win
from .._engine.rules import Autoplay, Rules, one_of
from .._engine.stock import is_stuck, route_to
from .._engine.variants import DEFAULT_VARIANT
from .._rows import optional
from .._solver.solve import DEFAULT_SECONDS, check_seconds
from .advice.review import Review
from .advice.reviewer import Reviewer
from .adviser import Adviser, LastWinnable
from .export import MoveRow, move_rows
from .files import PathLike, read_file, write_atomically
from .hints import Hint
from .history import Change, History
from .lock import locked
from .node import GameNode
from .outline import Outline
from .record import Record, SavedGame, read_record, write_record
from .steps import UndoStep, bare_start, empty_step, joined, settled, steps_after
from .tally import Tally
from .web_page import web_page

Status = Literal["playing", "won", "stuck"]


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

    def __init__(
        self,
        variant: str | Rules | Position = DEFAULT_VARIANT,
        deal: int | None = None,
        *,
        autoplay: Autoplay | None = None,
    ) -> None:
        if isinstance(variant, View):
            raise SolitaireError(
                "a game needs every card: give a Position, such as view.sample(rng)"
            )
        if isinstance(variant, Position):
            if deal is not None:
                raise SolitaireError("give a position or a deal number, not both")
            start = variant
        else:
            deal = random_deal() if deal is None else deal_number(deal)
            start = Position.deal(variant, deal)
        mode = start.rules.autoplay if autoplay is None else autoplay
        one_of("autoplay", mode, get_args(Autoplay))
        opening = Outline.of_line([settled(bare_start(start), mode)])
        self._begin(deal, mode, History(start, opening))

    def _begin(self, deal: int | None, autoplay: Autoplay, history: History) -> None:
        self._deal, self._autoplay, self._history = deal, autoplay, history
        self._adviser = Adviser()
        self._before_restart: GameNode | None = None
        self._tally, self._has_tally = Tally(), False
        # For libraries: by file, what follows this game; and the text that it was resumed from.
        self._followers: dict[Path, Any] = {}
        self._came_from: str | None = None

    @property
    def position(self) -> Position:
        """The position now."""
        return self._history.node._step.position

    @property
    def root(self) -> GameNode:
        """The start of the game's tree."""
        return self._history.root

    @property
    def node(self) -> GameNode:
        """Where the game stands in its tree."""
        return self._history.node

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._history.start.rules

    @property
    def deal(self) -> int | None:
        """The deal number; ``None`` for a game that started from a position."""
        return self._deal

    @property
    def status(self) -> Status:
        """``"won"``, ``"stuck"`` (no card can move, however much is drawn) or ``"playing"``."""
        return status_of(self.position)

    @property
    def history(self) -> Moves:
        """The moves from the deal to where the game stands, automatic ones too."""
        return Moves(move for step in self._steps_so_far() for move in step.moves)

    @property
    def positions(self) -> list[Position]:
        """The deal, then the position after each move of `history`."""
        return list(accumulate(self.history, Position._after, initial=self._history.start))

    @property
    def autoplay(self) -> Autoplay:
        """The mode of automatic play. Setting it plays what is due, as a step of its own."""
        return self._autoplay

    @autoplay.setter
    @locked
    def autoplay(self, mode: Autoplay) -> None:
        one_of("autoplay", mode, get_args(Autoplay))
        if mode != self._autoplay:
            self._autoplay = mode
            step = settled(empty_step(self._step), mode)
            if step.automatic:
                self._append([step])
            else:
                self._changed("moved")

    def play(self, moves: Move | str | Iterable[Move | str]) -> None:
        """Play a move, or a sequence of them, all or nothing.

        A sequence is played as written: automatic play runs only after its last move. Each of
        its moves is an undo step.
        """
        self._play(each_move(moves))

    @locked
    def _play(self, given: list[str]) -> None:
        if steps := steps_after(self._history.node._step, given, self._autoplay):
            self._append(steps)

    @locked
    def draw_to(self, card: str, *, spend_pass: bool = False) -> None:
        """Draw until a card that has been seen is on top of the waste, as one undo step.

        It refuses to use up one of a limited number of passes unless ``spend_pass`` is true.
        """
        card = Card(card)
        copies = [seen for seen in self.position.seen_cards() if seen.card == card]
        self._play_as_one(route_to(copies, card, spend_pass))

    @locked
    def finish(self) -> None:
        """Play out a routine win, one that takes only draws and moves home, as one undo step."""
        moves = routine_win(self.position)
        if moves is None:
            raise SolitaireError(
                "the win is not routine yet: it takes more than drawing and sending cards home"
            )
        self._play_as_one(moves)

    @locked
    def undo(self) -> bool:
        """Take back a move and the automatic ones it set off. False if there is none."""
        return self._seek(self._history.at - 1)

    @locked
    def redo(self) -> bool:
        """Go one step along the line last played. False if there is none."""
        return self._seek(self._history.at + 1)

    @locked
    def restart(self) -> None:
        """Go back to the deal. `redo` still replays the game, if it opens in the same way."""
        history, before = self._history, self.node
        history.goto(history.opening(settled(bare_start(history.start), self._autoplay)))
        left = self._before_restart if before is self.node else before
        self._changed("restarted", left if left and left._history else None)

    @locked
    def goto(self, node: GameNode) -> None:
        """Go to any node of this game. Nothing is played, and nothing is lost."""
        self._history.goto(self._history.checked(node))
        self._changed("moved")

    @locked
    def remove(self, node: GameNode) -> None:
        """Delete a node and everything after it. A game that stood there goes to its parent."""
        self._history.remove(self._history.checked(node))
        self._changed("moved")

    def hint(self, seconds: float = DEFAULT_SECONDS, *, peek: bool = True) -> Hint | None:
        """What to play next: give its ``moves`` to `play`. ``None`` if the game is won or lost.

        Once the solver has found a win, following hints wins, under this game's own automatic
        play. Without a verdict the hint is a guess, and says so. ``seconds`` limits each of up
        to two searches: with automatic play, then without.

        With ``peek=False`` it is the planner's choice, made from the view alone, or ``None``
        where the planner would resign.
        """
        self._tally.helped = True
        if not peek:
            return self._adviser.fair_hint(self._step, self._autoplay)
        return self._adviser.hint(self._steps_so_far(), self._autoplay, check_seconds(seconds))

    def last_winnable(self, seconds: float = 1.0) -> LastWinnable | None:
        """Where did I go wrong? The last position known to be winnable, or ``None``.

        The answer has ``position``, ``undos``, ``mistake`` and ``proven``. ``seconds`` is for
        each position tried: about ten in a game of a thousand moves.
        """
        self._tally.helped = True
        return self._adviser.last_winnable(self._steps_so_far(), check_seconds(seconds))

    def review(self, seconds: float = 10, *, progress: bool = True) -> Review:
        """Follow `analyse`'s share along the current line, and tell mistakes from bad luck.

        It covers the moves that `redo` would play too, under this game's automatic play.
        """
        from tqdm.auto import tqdm

        reviewer = Reviewer(self._history.line.copy(), self._autoplay, check_seconds(seconds))
        self._tally.helped = True
        shape = "{l_bar}{bar}| {elapsed}"
        with tqdm(desc="Reviewing", total=100, bar_format=shape, disable=not progress) as bar:
            for used in chain(reviewer.work(), [1]):
                bar.update(int(100 * used) - bar.n)
        return reviewer.review()

    def to_pandas(self) -> Any:
        """A ``DataFrame`` with a row for each move of `history`."""
        rows = move_rows(self._history.start, self._nodes_so_far())
        return optional("pandas", "pandas").DataFrame(list(rows), columns=MoveRow._fields)

    def to_html(self) -> str:
        """One self-contained web page that replays the game, with its lines and notes.

        It opens where the game stands. A game of more than 20,000 steps in all, or 500,000
        characters of notes, is refused.
        """
        return web_page(self._saved())

    def to_text(self) -> str:
        """The game as a record: its start, automatic play, lines and notes."""
        return write_record(self._saved())

    @classmethod
    def from_text(cls, text: str | bytes) -> "Game":
        """Read a record, or a position. Errors name the line and the cause."""
        return cls._of_saved(read_record(text))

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

    @property
    def _step(self) -> UndoStep:
        return self._history.node._step

    @locked
    def _nodes_so_far(self) -> list[GameNode]:
        return self._history.line[: self._history.at + 1]

    def _steps_so_far(self) -> list[UndoStep]:
        return [node._step for node in self._nodes_so_far()]

    def _steps_from_the_deal(self) -> list[UndoStep]:
        """With the bare deal first, if automatic play went on from it."""
        steps = self._steps_so_far()
        return [bare_start(self._history.start), *steps] if steps[0].moves else steps

    @locked
    def _play_as_one(self, moves: Sequence[Move]) -> None:
        if steps := steps_after(self._step, moves, self._autoplay):
            self._append([joined(steps)])

    @locked
    def _play_as_written(self, node: GameNode | None, moves: list[Move]) -> None:
        """Go to a node, or to the bare deal, and play on from it with no automatic moves."""
        history = self._history
        history.goto(node or history.opening(bare_start(history.start)))
        history.node = history.add(steps_after(self._step, moves, "off"))
        self._changed("played" if moves else "moved")

    @locked
    def _queue(self, moves: Sequence[str]) -> GameNode:
        """Make these moves the ones that `redo` plays, and return where they end."""
        end = self._history.add_shown(steps_after(self._step, moves, self._autoplay))
        self._tally.helped |= end is not self.node
        self._changed("moved")
        return end

    def _append(self, steps: list[UndoStep]) -> None:
        self._history.node = self._history.add(steps)
        self._changed("played")

    @locked
    def _seek(self, at: int) -> bool:
        if found := self._history.seek(at):
            self._changed("moved")
        return found

    def _changed(self, change: Change, before_restart: GameNode | None = None) -> None:
        self._before_restart = before_restart
        if self._has_tally:
            self._tally.note(change, self._history)
        self._history.listeners.tell(change)

    def _mend(self) -> None:
        self._history._mend()

    @property
    def _has_content(self) -> bool:
        return bool(self.root._next or self.root.note)

    def _keep_tally(self) -> None:
        """Only games at a table or in a library pay for a clock."""
        if not self._has_tally:
            self._has_tally, self._tally.inherited = True, bool(self.root._next) or not self._deal

    @locked
    def _saved(self) -> SavedGame:
        return SavedGame(self._history.start, self._deal, self._autoplay, self._history.outline())

    def _parts(self) -> tuple[int | None, Autoplay, History]:
        return self._deal, self._autoplay, self._history

    @classmethod
    def _of_parts(cls, deal: int | None, autoplay: Autoplay, history: History) -> "Game":
        game = cls.__new__(cls)
        game._begin(deal, autoplay, history)
        return game

    @classmethod
    def _of_saved(cls, saved: SavedGame) -> "Game":
        return cls._of_parts(saved.deal, saved.autoplay, History(saved.start, saved.outline))

    @classmethod
    def _from_record(cls, record: Record) -> "Game":
        """The first release's pickles call this."""
        start, deal, autoplay, steps, at = record
        return cls._of_saved(SavedGame(start, deal, autoplay, Outline.of_line(steps, at)))

    def __copy__(self) -> "Game":
        return self._of_saved(self._saved())

    def __reduce__(self) -> tuple[Any, ...]:
        return self._of_parts, self._parts()

    def __repr__(self) -> str:
        deal = "" if self._deal is None else f"deal {self._deal}, "
        return f"Game: {deal}move {self._step.moves_so_far}, {self.status}\n{self.position!r}"

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()
