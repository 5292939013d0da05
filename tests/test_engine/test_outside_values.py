"""The engine against values produced outside it."""

import json

import pytest
from helpers import FIXTURES, won_game

from solitaire_widget import Position

TRACES = [json.loads(line) for line in (FIXTURES / "traces.jsonl").read_text().splitlines()]
PERFT = json.loads((FIXTURES / "perft.json").read_text())


@pytest.mark.parametrize("trace", TRACES, ids=lambda trace: f"{trace['variant']}-{trace['deal']}")
def test_trace(trace):
    position = Position.deal(trace["variant"], trace["deal"])
    assert position.to_text() == trace["start"]
    for move, legal in zip(trace["moves"], trace["legal"], strict=True):
        expected = legal.split() if isinstance(legal, str) else legal
        assert sorted(map(str, position.legal_moves())) == expected
        position = position.apply(move)
    assert position.to_text() == trace["end"]


@pytest.mark.parametrize(("variant", "deal"), [(v, d) for v in PERFT for d in PERFT[v]])
def test_perft(variant, deal):
    level = [Position.deal(variant, int(deal))]
    for expected in PERFT[variant][deal]:
        level = [position.apply(move) for position in level for move in position.legal_moves()]
        assert len(level) == expected


@pytest.mark.parametrize("variant", sorted(path.stem for path in (FIXTURES / "wins").iterdir()))
def test_recorded_win_loads_as_won(variant):
    game = won_game(variant)
    assert game.status == "won"
    assert game.position.legal_moves() == []
    assert game.position.cards_home == game.rules.cards
