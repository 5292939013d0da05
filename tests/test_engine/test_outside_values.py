"""The engine against values produced outside it."""

import json

import pytest
from helpers import FIXTURES, won_game

from solitaire_widget import VARIANTS, Position, Rules
from solitaire_widget._engine.board import parts_of

TRACES = [json.loads(line) for line in (FIXTURES / "traces.jsonl").read_text().splitlines()]
FAMILIES = [json.loads(line) for line in (FIXTURES / "families.jsonl").read_text().splitlines()]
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


def typed(rules, cards):
    header = Position.deal(rules, 1).to_text().partition("pass:")[0]
    lines = {f"t{number}": pile for number, pile in enumerate(cards["piles"], 1)}
    lines |= {key: cards[key] for key in ("stock", "waste", "foundations", "cells")}
    return Position.from_text(header + "".join(f"{key}: {text}\n" for key, text in lines.items()))


@pytest.mark.parametrize("trace", FAMILIES, ids=lambda trace: f"{trace['game']}-{trace['deal']}")
def test_a_game_deals_and_moves_as_listed_from_its_rules_alone(trace):
    rules = Rules(trace["game"], **trace["rules"])
    if rules.name.islower():
        assert rules == VARIANTS[rules.name].replace(autoplay="off")
    else:
        assert rules.name not in VARIANTS
    position = typed(rules, trace["start"])
    assert not trace["deal"] or Position.deal(rules, trace["deal"]) == position
    for move, legal in zip(trace["moves"], trace["legal"], strict=True):
        assert sorted(position.legal_moves()) == legal.split()
        position = position.apply(move)
    end = typed(rules, trace["end"])
    assert parts_of(position)._replace(pass_number=1) == parts_of(end)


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
