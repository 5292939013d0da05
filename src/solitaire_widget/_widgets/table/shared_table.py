"""What a table's parts may ask of their `Controller`."""

from collections.abc import Sequence
from typing import Protocol

from ..._engine.pictures.marks import Marks
from ..._engine.position import Position
from ..._game.state import GameState
from ..channel import Channel
from ..jobs import Jobs
from .lines import Lines
from .playback import Playback


class SharedTable(Protocol):
    state: GameState
    jobs: Jobs
    playback: Playback
    lines: Lines
    widget: Channel

    def mark(self, position: Position, marks: Marks) -> None: ...
    def replay(self, line: Sequence[str], speed: float) -> None: ...
    def show(self, game: GameState) -> None: ...
    def show_record(self, game: GameState) -> None: ...
    def set_reviewing(self, on: bool) -> None: ...
