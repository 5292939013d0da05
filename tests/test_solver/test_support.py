"""The solver keeps up with `Rules`: with its fields, and with its limits."""

import dataclasses
import subprocess
import sys
from typing import Literal, get_args, get_origin

import pytest
from helpers import wins

from solitaire_widget import Position, Rules, SolitaireError, solve
from solitaire_widget._engine.rules import MAX_CELLS, MAX_DECKS, MAX_PASSES, MAX_PILES
from solitaire_widget._engine.situation import Situation
from solitaire_widget._solver.encoding import encode, encode_rules
from solitaire_widget._solver.support import ANY_VALUE, ROWS

SMALL = Rules(ranks=8, piles=[1, 2, 3], cells=2)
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
    "cells": 1,
    "dealing": "rows",
    "stock": "to-piles",
    "home": "whole-suits",
    "filled_cells": 1,
}


def test_the_pruned_kernel_refuses_rules_that_it_does_not_declare():
    with pytest.raises(ValueError, match="no room"):
        encode(Situation(Position.deal(SMALL.replace(cells=1), 1)), {})


@pytest.mark.parametrize("field", [f.name for f in dataclasses.fields(Rules)])
def test_a_field_that_reaches_the_kernel_has_its_values_declared(field):
    plain, changed = (
        encode_rules(rules, "off")
        for rules in (SMALL, SMALL.replace(**{field: ANOTHER_VALUE[field]}))
    )
    assert (field in ROWS.values) != (field in ANY_VALUE), "declare it in _solver/support.py"
    assert (plain != changed).any() == (field in {*ROWS.values, "piles", "draws"})


def test_the_last_kernel_takes_every_value_of_every_field():
    for field in dataclasses.fields(Rules):
        if get_origin(field.type) is Literal and field.name not in ANY_VALUE:
            assert set(get_args(field.type)) == set(ROWS.values[field.name])
    assert ROWS.supports(Rules(decks=MAX_DECKS, suits=2, cells=MAX_CELLS))


@pytest.mark.parametrize("change", [{"runs": "sideways"}, {"decks": 9}, {"empty": "queen"}])
def test_a_value_that_no_kernel_declares_is_refused_and_not_searched(change):
    position = Position.deal(rules := SMALL.replace(name="from the future"), 1)
    vars(rules).update(change)
    with pytest.raises(SolitaireError, match="can't search under the rules of from the future"):
        solve(position)


@pytest.mark.parametrize("pack", [{"decks": 4}, {"decks": MAX_DECKS, "suits": 2}])
def test_a_game_at_every_limit_is_won(pack):
    rules = Rules(**pack, piles=[4] * MAX_PILES, draws=[3] * MAX_PASSES)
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
    changes = "", "rules.MAX_PILES -= 1", "rules.MAX_CARDS -= 1", "rules.MAX_PASSES += 1"
    assert len({load_with(change).stdout for change in changes} - {""}) == len(changes)


@pytest.mark.parametrize("change", ["rules.MAX_PILES = 17", "rules.MAX_CARDS = 256"])
def test_the_kernel_refuses_a_limit_that_it_has_no_room_for(change):
    assert "the kernel keeps" in load_with(change).stderr
