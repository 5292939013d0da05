"""What a bot is, how it is asked, and what the built-in ones know besides the view."""

import random
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import islice
from typing import NamedTuple

from .errors import SolitaireError, quoted
from .moves import Move, each_move
from .position import View
from .situation import Situation, in_sight

Bot = Callable[[View], str | Iterable[str] | None]
# The planner's memory of one game: what it means to play where.
Notes = dict[Situation[View], Sequence[Move]]

_MOST_YIELDED = 100_000


class Turn(NamedTuple):
    seen: Situation[View]
    notes: Notes


_turn: ContextVar[Turn | None] = ContextVar("turn", default=None)
_game_rng: ContextVar[random.Random | None] = ContextVar("game_rng", default=None)


def current_turn() -> Turn | None:
    """What a bot is being asked on this thread, if anything."""
    return _turn.get()


def game_rng() -> random.Random | None:
    """The generator of the game being evaluated on this thread, if there is one."""
    return _game_rng.get()


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Seed one game. Users' bots mostly call `random` or NumPy, so seed and restore those."""
    token, state = _game_rng.set(random.Random(seed)), random.getstate()
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy_state = numpy.random.get_state(legacy=False)
        numpy.random.seed(zlib.crc32(seed.encode()))
    try:
        yield
    finally:
        if numpy:
            numpy.random.set_state(numpy_state)
        random.setstate(state)
        _game_rng.reset(token)


def check_bot(bot: object) -> None:
    if not callable(bot):
        raise SolitaireError(f"a bot is a function from a View to moves, not {quoted(bot)}")


def ask(bot: Bot, now: Situation, notes: Notes) -> list[str]:
    """The bot's moves, up to the first that sets off automatic play; none if it resigns."""
    token = _turn.set(Turn(seen := in_sight(now), notes))
    try:
        moves = _answer(bot, seen.position)
    finally:
        _turn.reset(token)
    if now.mode != "off":
        with suppress(SolitaireError):  # an illegal move is reported when the answer is played
            for count, given in enumerate(moves[:-1], 1):
                if (now := now.checked(given)).due_move():
                    return moves[:count]
    return moves


def _answer(bot: Bot, view: View) -> list[str]:
    answer = bot(view)
    if isinstance(answer, Iterable) and not isinstance(answer, Sized):
        answer = list(islice(answer, _MOST_YIELDED + 1))
        if len(answer) > _MOST_YIELDED:
            raise SolitaireError(
                f"the bot's answer doesn't end: it gave over {_MOST_YIELDED:,} moves at once"
            )
    return [] if answer is None else each_move(answer)
