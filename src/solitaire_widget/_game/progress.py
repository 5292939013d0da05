"""What is saved with a game besides its moves: its identity, help, clock and result."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from .._engine.errors import FormatError, quoted

T = TypeVar("T")

_COUNT, _SECONDS = r"([0-9]{1,15})", r"([0-9]{1,12}(?:\.[0-9]{1,9})?)"
_ID = re.compile(r"id=([0-9a-f]{32})")
_FLAGS = ("helped", "inherited", "finished")
_WIN = re.compile(rf"(win|finish)={_COUNT}/{_SECONDS}(/helped)?")
_SITTING = re.compile(rf"sitting=([0-9a-f]{{8}})/{_COUNT}/{_COUNT}/{_SECONDS}")


class Win(NamedTuple):
    moves: int
    seconds: float
    helped: bool


class Sitting(NamedTuple):
    """One kernel's share of a game. Only that kernel changes it, so the latest one is right."""

    changes: int = 0
    moves_by_hand: int = 0
    seconds: float = 0


class Progress(NamedTuple):
    id: str = ""
    """Empty until the game is played by hand, or kept in a library or an autosave file."""
    helped: bool = False
    inherited: bool = False
    """Whether some of its play was not timed here, so that it can set no record."""
    finished: bool = False
    """Whether it has come to a win that was not just shown, and has not been played on since."""
    win: Win | None = None
    """The player's first win."""
    finish: Win | None = None
    """The win that Finish would make, if the last move left it on offer."""
    sittings: Mapping[str, Sitting] = {}

    @property
    def result(self) -> Win | None:
        return self.win or self.finish

    @property
    def seconds(self) -> float:
        return sum(sitting.seconds for sitting in self.sittings.values())

    @property
    def moves_by_hand(self) -> int:
        return sum(sitting.moves_by_hand for sitting in self.sittings.values())

    def includes(self, other: "Progress") -> bool:
        """Whether this copy has seen every change that the other has."""
        mine, theirs = self.sittings, other.sittings
        return all(name in mine and mine[name] >= theirs[name] for name in theirs)


def newer_of(mine: T, theirs: T, before: T) -> T:
    """Whichever has changed; mine, if both have."""
    return theirs if mine == before else mine


def latest_sittings(mine: Progress, theirs: Progress) -> dict[str, Sitting]:
    sittings = dict(mine.sittings)
    for name, sitting in theirs.sittings.items():
        sittings[name] = max(sitting, sittings.get(name, sitting))
    return sittings


def merged(
    mine: Progress, theirs: Progress, before: Progress, sittings: Mapping[str, Sitting]
) -> Progress:
    """Whichever differs from `before` is the newer."""
    both = mine._replace(sittings=sittings)

    def completed(win: Win | None, other: Progress, own: Progress) -> Win | None:
        """A win that the other copy didn't know of takes on that copy's time and help."""
        if win is None or other.result:
            return win
        seconds = round(win.seconds + max(both.seconds - own.seconds, 0), 3)
        return Win(win.moves, seconds, win.helped or other.helped)

    finishes = completed(mine.finish, theirs, mine), completed(theirs.finish, mine, theirs)
    return both._replace(
        id=theirs.id or mine.id,
        helped=mine.helped or theirs.helped,
        inherited=mine.inherited or theirs.inherited,
        finished=newer_of(mine.finished, theirs.finished, before.finished),
        win=completed(theirs.win, mine, theirs) or completed(mine.win, theirs, mine),
        finish=finishes[mine.finish == before.finish],
    )


def write_progress(progress: Progress) -> str:
    words = [f"id={progress.id}", *(flag for flag in _FLAGS if getattr(progress, flag))]
    for name, win in ("win", progress.win), ("finish", progress.finish):
        if win:
            words.append(f"{name}={win.moves}/{win.seconds:.3f}" + "/helped" * win.helped)
    for name, (changes, moves, seconds) in sorted(progress.sittings.items()):
        words.append(f"sitting={name}/{changes}/{moves}/{seconds:.3f}")
    return " ".join(words)


def read_progress(text: str) -> Progress:
    identity, flags, wins, sittings = "", set(), {}, {}
    for word in re.findall(r"[^\s,;]+", text):
        if word in _FLAGS:
            flags.add(word)
        elif found := _ID.fullmatch(word):
            identity = found[1]
        elif found := _SITTING.fullmatch(word):
            sittings[found[1]] = Sitting(int(found[2]), int(found[3]), float(found[4]))
        elif found := _WIN.fullmatch(word):
            wins[found[1]] = Win(int(found[2]), float(found[3]), bool(found[4]))
        else:
            raise FormatError(f"{quoted(word)} is no part of a game's progress")
    if not identity:
        raise FormatError("a game's progress needs its 'id='")
    helped, inherited, finished = (flag in flags for flag in _FLAGS)
    return Progress(
        identity, helped, inherited, finished, wins.get("win"), wins.get("finish"), sittings
    )
