"""Reading and writing saved games without ever leaving half a file."""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from .._engine.errors import SolitaireError
from .._engine.text.fields import MAX_TEXT, refuse_oversized
from .._lock import beyond_ctrl_c

PathLike = str | os.PathLike[str]

_DRAFT, _LOCK = ".solitaire-draft", ".solitaire-lock"
_SECONDS_TO_WAIT = 5
_ABANDONED_AFTER = 3600  # seconds
# Windows refuses to replace a file while a virus scanner or a sync client has it open.
_PAUSES = (0.01, 0.02, 0.04, 0.08)


def full_path(path: PathLike) -> Path:
    try:
        return Path(path).expanduser().resolve()
    except RuntimeError as error:
        raise SolitaireError(f"{os.fspath(path)} can't be found: {error}") from None


def read_file(path: PathLike) -> bytes:
    limit = 2 * MAX_TEXT  # UTF-16 takes two bytes a character
    with full_path(path).open("rb") as file:
        data = file.read(limit + 1)
    refuse_oversized(len(data), limit)
    return data


def write_atomically(path: PathLike, text: str) -> None:
    target = full_path(path)
    # Only the name: a file that tempfile opens is private, and would stay so as the saved game.
    draft = Path(tempfile.mktemp(_DRAFT, ".", target.parent))
    try:
        _refuse_read_only(target)
        _tidy_once(target.parent, minute=time.monotonic() // 60)
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            with suppress(OSError):  # a new file, or a drive that has no modes
                shutil.copymode(target, draft)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def contents_of(path: Path) -> bytes | None:
    try:
        return read_file(path)
    except FileNotFoundError:
        return None


def write_if_unchanged(path: Path, old: bytes | None, text: str) -> bool:
    """False if the file no longer holds `old`. Kernels take turns, so none writes in between."""

    def write() -> bool:
        if is_unchanged := contents_of(path) == old:
            write_atomically(path, text)
        return is_unchanged

    if sys.platform == "emscripten":  # a browser's storage has no locks
        return write()
    path.parent.stat()  # the lock would make a folder that is missing
    # Ctrl+C inside filelock can leave its own locks held, and every later save would hang.
    return beyond_ctrl_c(partial(_in_turn, path.with_name(_LOCK), write))


def _in_turn(lock: Path, write: Callable[[], bool]) -> bool:
    from filelock import FileLock, Timeout

    try:
        with FileLock(lock, timeout=_SECONDS_TO_WAIT):
            try:
                return write()
            finally:
                with suppress(OSError):  # on Windows, letting go removes it
                    lock.unlink()
    except Timeout:
        raise SolitaireError("another kernel is keeping the file locked") from None


@lru_cache
def _tidy_once(folder: Path, minute: float) -> None:
    """After processes that were killed. Not at every save, since a script may fill a folder."""
    with suppress(OSError):  # a folder that can't be listed is no reason not to save
        for draft in folder.glob(f".*{_DRAFT}"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER:
                    draft.unlink()


def _refuse_read_only(target: Path) -> None:
    """Replacing a file needs only the folder's permission, and root needs none."""
    with suppress(FileNotFoundError):
        if not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, "The file is read-only")


def _replace(draft: Path, target: Path) -> None:
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    draft.replace(target)
