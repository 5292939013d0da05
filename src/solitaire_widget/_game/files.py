"""Reading and writing saved games without ever leaving half a file."""

import os
import secrets
import shutil
from pathlib import Path

from .._engine.text.fields import MAX_TEXT, refuse_oversized

PathLike = str | os.PathLike[str]


def read_file(path: PathLike) -> bytes:
    limit = 2 * MAX_TEXT  # UTF-16 takes two bytes a character
    with Path(path).expanduser().open("rb") as file:
        data = file.read(limit + 1)
    refuse_oversized(len(data), limit)
    return data


def write_atomically(path: PathLike, text: str) -> None:
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.solitaire-draft")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
