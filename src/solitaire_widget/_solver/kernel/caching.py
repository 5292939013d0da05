"""Numba's cache on disk, made optional: whatever is wrong with it costs only a compilation."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
from numba.core import caching, serialize

from .compiling import OPTIONS, SOURCE_DIGEST


def _checksum(code: bytes) -> bytes:
    # After a save that failed half way, the index can point to the code of an older version.
    return hashlib.sha256(SOURCE_DIGEST + numba.__version__.encode() + code).digest()


class _CheckedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would crash the process, or give wrong verdicts."""

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return code, _checksum(code)

    def rebuild(self, context: Any, saved: tuple[bytes, bytes]) -> Any:
        code, checksum = saved
        if checksum != _checksum(code):
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(code))


class _OptionalCache(caching.FunctionCache):  # type: ignore[misc]
    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, compiled)


def entry_point(function: Callable[..., int]) -> Any:
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # no folder can be written to
        dispatcher._cache = _OptionalCache(function)
    return dispatcher
