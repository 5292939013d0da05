"""No test, doctest or notebook may touch the user's own library."""

import os
import tempfile

import pytest

VARIABLE = "SOLITAIRE_WIDGET_LIBRARY"
# For notebooks' kernels and shared servers, which start outside any one test.
_folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ[VARIABLE] = os.path.join(_folder.name, "library.sqlite")


@pytest.fixture(autouse=True)
def own_library(tmp_path_factory, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(tmp_path_factory.mktemp("library") / "library.sqlite"))
