"""The solver outlives any trouble with Numba's cache. A tiny function stands in for the kernel."""

import errno
import os
import tempfile
import threading

import pytest
from numba.core import config

from solitaire_widget._solver import loading
from solitaire_widget._solver.kernel import caching, entry


def doubled(number):
    return 2 * number


def source_of_code():
    """Load the function as a new process would."""
    function = caching.entry_point(doubled)
    assert function(21) == 42
    return "cache" if function.stats.cache_hits else "compiler"


def failing(error):
    def fail(*arguments, **options):
        raise error

    return fail


DISK_FULL = failing(OSError(errno.ENOSPC, "No space left on device"))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def with_a_bit_flipped(data):
    middle = len(data) // 2
    return data[:middle] + bytes([data[middle] ^ 1]) + data[middle + 1 :]


@pytest.mark.parametrize(
    ("files", "damage"),
    [
        ("*.nbi", lambda data: b""),
        ("*.nbi", lambda data: b"cno_such_module\nthing\n."),
        ("*.nbc", lambda data: data[:100]),
        ("*.nbc", with_a_bit_flipped),
    ],
)
def test_a_damaged_cache_is_written_again(cache, files, damage):
    source_of_code()
    (path,) = cache.rglob(files)
    path.write_bytes(damage(path.read_bytes()))
    assert [source_of_code(), source_of_code()] == ["compiler", "cache"]


def test_a_full_disk_costs_only_the_cache(cache, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", DISK_FULL)
        assert [source_of_code(), source_of_code()] == ["compiler", "compiler"]
    assert [source_of_code(), source_of_code()] == ["compiler", "cache"]


def test_a_damaged_index_that_cannot_be_replaced_is_passed_over(cache, monkeypatch):
    source_of_code()
    next(cache.rglob("*.nbi")).write_bytes(b"")
    monkeypatch.setattr(os, "replace", DISK_FULL)
    assert source_of_code() == "compiler"


def test_the_code_of_another_version_is_not_used(cache, monkeypatch):
    source_of_code()
    monkeypatch.setattr(caching, "SOURCE_DIGEST", b"another")
    assert source_of_code() == "compiler"


def test_a_folder_that_cannot_be_written_to_is_still_read(cache, monkeypatch):
    source_of_code()
    monkeypatch.setenv("HOME", str(cache / "missing"))
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(PermissionError()))
    assert source_of_code() == "cache"


def test_the_date_of_the_source_does_not_matter(cache):
    source = cache / "dated.py"
    source.write_text("def doubled(number):\n    return 2 * number\n")
    for date, hits in (10**9 + 0.5, 0), (10**9, 1):
        os.utime(source, (date, date))
        names = {"__name__": __name__}
        exec(compile(source.read_text(), source, "exec"), names)
        function = caching.entry_point(names["doubled"])
        assert (function(21), len(function.stats.cache_hits)) == (42, hits)


def test_no_folder_is_needed(cache, monkeypatch):
    monkeypatch.setenv("HOME", str(cache / "missing"))
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(PermissionError()))
    assert caching.entry_point(doubled).stats.cache_path is None
    assert source_of_code() == "compiler"


@pytest.mark.parametrize(
    ("owner", "name", "error"),
    [
        (entry, "run", MemoryError),
        (entry, "run", TimeoutError),
        (threading.Thread, "start", RuntimeError),
    ],
)
def test_a_failed_load_is_tried_again(monkeypatch, owner, name, error):
    monkeypatch.setattr(loading, "_kernels", {})
    monkeypatch.setattr(entry, "run", lambda *arguments: 0)
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, failing(error))
        with pytest.raises(error):
            loading.load_entry("entry")
    assert loading.load_entry("entry") is entry.run
