"""How much to test: a sample by default, and everything with FULL_TESTS=1, which CI sets."""

import os

FULL = os.environ.get("FULL_TESTS") == "1"


def size(quick, full):
    """A count or a list of cases, such as `range(size(100, 1500))`."""
    return full if FULL else quick
