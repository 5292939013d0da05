"""What a table's parts may ask of their `Controller`."""

from collections.abc import Sequence
from typing import Protocol

from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._engine.puzzle import Puzzle
from ..._engine.rules import Rules
from ..._game.state import GameState
from ..._library.writer import LibraryWriter
from ..channel import Channel
from ..jobs import Job, Jobs
from .lines import Lines
from .playback import Playback


class SharedTable(Protocol):
    in_hand: GameState
    """The player's game, which a puzzle only covers."""
    library: LibraryWriter
    jobs: Jobs
    playback: Playback
    lines: Lines
    widget: Channel

    @property
    def state(self) -> GameState:
        """The game on show, which may be a puzzle's."""

    def set_puzzle(self, puzzle: Puzzle | None) -> None: ...
    def mark(self, position: Position, marks: Marks) -> None: ...
    def replay(self, line: Sequence[str], speed: float) -> None: ...
    def show(self, game: GameState) -> None: ...
    def show_record(self, game: GameState) -> None: ...
    def think(self, text: str, job: Job, solving: Rules | None = None) -> None: ...
    def set_reviewing(self, on: bool) -> None: ...
