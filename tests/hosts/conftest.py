"""The heavy hosts. `.ci/hosts` installs what they need in .hosts/, and runs them."""

import pytest
from browser.hosts import chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as instance:
        yield instance
