"""What a bot is, and where the built-in ones get their randomness."""

import random
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice

from .errors import SolitaireError, quoted
from .moves import each_move
from .position import View

Bot = Callable[[View], str | Iterable[str] | None]

_MOST_YIELDED = 100_000

_game_rng: ContextVar[random.Random | None] = ContextVar("game_rng", default=None)


def game_rng() -> random.Random | None:
    """The generator of the game being evaluated on this thread, if there is one."""
    return _game_rng.get()


@contextmanager
def seeded(seed: str) -> Iterator[None]:
    """Seed one game. Users' bots mostly call `random` itself, so that is seeded and restored."""
    token, state = _game_rng.set(random.Random(seed)), random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(state)
        _game_rng.reset(token)


def check_bot(bot: object) -> None:
    if not callable(bot):
        raise SolitaireError(f"a bot is a function from a View to moves, not {quoted(bot)}")


def ask(bot: Bot, view: View) -> list[str]:
    """The bot's moves; none if it resigns."""
    answer = bot(view)
    if isinstance(answer, Iterable) and not isinstance(answer, Sized):
        answer = list(islice(answer, _MOST_YIELDED + 1))
        if len(answer) > _MOST_YIELDED:
            raise SolitaireError(
                f"the bot's answer doesn't end: it gave over {_MOST_YIELDED:,} moves at once"
            )
    return [] if answer is None else each_move(answer)
