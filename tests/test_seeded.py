"""A seed gives what it gave before. Only a change that means to alter it may write it again."""

import json

import pytest
from seeded_outputs import FILE, OUTPUTS

EXPECTED = json.loads(FILE.read_text("utf-8"))


SLOW = [key for key in OUTPUTS if key.startswith("ratings") and "mini" not in key]


@pytest.mark.parametrize(
    "key", [pytest.param(key, marks=[pytest.mark.full] * (key in SLOW)) for key in OUTPUTS]
)
def test_a_seeded_output_is_as_it_was(key):
    output, name = OUTPUTS[key]
    assert output(name) == EXPECTED[key]
