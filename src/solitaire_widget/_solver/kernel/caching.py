"""Numba's cache on disk, made optional: whatever is wrong with it costs only a compilation."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, serialize

from .compiling import OPTIONS, SOURCE_DIGEST


def _checksum(code: bytes) -> bytes:
    # After a save that failed half way, the index can point to the code of an older version.
    return hashlib.sha256(SOURCE_DIGEST + numba.__version__.encode() + code).digest()


def _source_stamp(locator: Any) -> bytes:
    """Older Numbas go by the file's date, which the layers of an image don't keep exactly."""
    return _checksum(Path(locator._py_file).read_bytes())


def _locators(**methods: Callable[..., Any]) -> list[type]:
    """Numba's first three: NUMBA_CACHE_DIR, beside the source, and the user's own cache."""
    methods["get_source_stamp"] = _source_stamp
    return [type(one.__name__, (one,), methods) for one in caching.CacheImpl._locator_classes[:3]]


class _CheckedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Damaged machine code would crash the process, or give wrong verdicts."""

    _locator_classes = _locators()

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return code, _checksum(code)

    def rebuild(self, context: Any, saved: tuple[bytes, bytes]) -> Any:
        code, checksum = saved
        if checksum != _checksum(code):
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(code))


class _OwnCache(caching.FunctionCache):  # type: ignore[misc]
    """In the first folder that this user can write to."""

    _impl_class = _CheckedCode


class _SharedCache(caching.FunctionCache):  # type: ignore[misc]
    """In Numba's first choice of folder, which it would pass over if that is read-only."""

    class _impl_class(_CheckedCode):
        _locator_classes = _locators(ensure_cache_path=lambda self: None)


class _OptionalCache(caching.NullCache):  # type: ignore[misc]
    """`kept_in` is the folder that has the code, once it has been read or written."""

    def __init__(self, function: Callable[..., int]) -> None:
        self.kept_in: str | None = None
        self._shared, self._own = _SharedCache(function), caching.NullCache()
        with suppress(RuntimeError, OSError):  # no folder can be written to
            self._own = _OwnCache(function)

    @property
    def cache_path(self) -> Any:
        return self._own.cache_path

    def load_overload(self, signature: Any, context: Any) -> Any:
        for cache in self._shared, self._own:
            try:
                if compiled := cache.load_overload(signature, context):
                    self.kept_in = cache.cache_path
                    return compiled
            except Exception:  # unpickling a damaged file can raise anything
                with suppress(OSError):
                    cache.flush()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            self._own.save_overload(signature, compiled)
            self.kept_in = self._own.cache_path


def entry_point(function: Callable[..., int]) -> Any:
    dispatcher = numba.njit(nogil=True, **OPTIONS)(function)
    with suppress(RuntimeError, OSError):  # its source is in no file
        dispatcher._cache = _OptionalCache(function)
    return dispatcher


def folder_of(entry: Any) -> str | None:
    """Where an entry point that has been called is kept for other processes, if anywhere."""
    return getattr(entry._cache, "kept_in", None)
