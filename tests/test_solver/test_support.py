"""The solver keeps up with `Rules`: with its fields, and with its limits."""

import dataclasses
import subprocess
import sys

import pytest
from helpers import wins

from solitaire_widget import Position, Rules, solve
from solitaire_widget._engine.rules import MAX_DECKS, MAX_PASSES, MAX_PILES
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.encoding import ENCODED_FIELDS, IGNORED_FIELDS, encode

PLAIN = Rules(ranks=8, piles=[1, 2, 3])
ANOTHER_VALUE = {
    "name": "other",
    "decks": 2,
    "piles": [1, 2, 3, 4],
    "face_down": "alternate",
    "build": "any-suit",
    "runs": "single-cards",
    "empty": "king",
    "draws": [2],
    "unlimited_passes": True,
    "from_foundation": False,
    "autoplay": "all",
    "ranks": 7,
    "suits": 2,
}


def test_the_searches_without_cells_refuse_them():
    with pytest.raises(ValueError, match="room for cells"):
        encode(Situation(Position.deal(PLAIN.replace(cells=1), 1)), {})


@pytest.mark.parametrize("field", [f.name for f in dataclasses.fields(Rules) if f.name != "cells"])
def test_each_field_of_rules_is_encoded_or_known_not_to_matter(field):
    assert field in ENCODED_FIELDS ^ IGNORED_FIELDS, "handle it in _solver/encoding.py"
    plain, changed = (
        encode(Situation(Position.deal(rules, 1)), {}).rules
        for rules in (PLAIN, PLAIN.replace(**{field: ANOTHER_VALUE[field]}))
    )
    assert (plain != changed).any() == (field in ENCODED_FIELDS)


def test_a_game_at_every_limit_is_won():
    rules = Rules(decks=MAX_DECKS, piles=[4] * MAX_PILES, draws=[3] * MAX_PASSES)
    position = Position.deal(rules, 1)
    assert wins(position, solve(position, nodes=3_000_000).moves)


def load_with(change):
    script = f"""
from solitaire_widget._engine import rules
{change}
from solitaire_widget._solver.kernel.compiling import SOURCE_DIGEST
print(SOURCE_DIGEST.hex())
"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


@pytest.mark.full
def test_a_changed_limit_changes_the_key_of_the_compiled_kernel():
    changes = "", "rules.MAX_PILES -= 1", "rules.MAX_DECKS -= 1", "rules.MAX_PASSES += 1"
    assert len({load_with(change).stdout for change in changes} - {""}) == len(changes)


@pytest.mark.parametrize("change", ["rules.MAX_PILES = 17", "rules.MAX_DECKS = 5"])
def test_the_kernel_refuses_a_limit_that_it_has_no_room_for(change):
    assert "the kernel keeps" in load_with(change).stderr
