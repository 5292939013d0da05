"""How to search each kind of game. benchmarks/tune.py finds the weights."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .._engine.policies import Autoplay, gathers_suits, moves_groups
from .._engine.rules import Rules
from .._engine.variants import VARIANTS


class Profile(NamedTuple):
    weights: dict[str, float]
    # How the work is divided between finding a win and the two ways of proving a loss.
    beam_share: float
    exhaustive_share: float
    relaxed_share: float


@cache
def _weights() -> dict[str, dict[str, float]]:
    text = files(__package__).joinpath("weights.json").read_text("utf-8")
    return dict(json.loads(text))


def nearest_variant(rules: Rules) -> str:
    """The variant whose weights suit these rules best."""
    if rules.unlimited_passes:
        return "quadruple-interchange" if rules.empty == "anything" else "klondike"
    if len(rules.draws) == 1 or rules.runs == "single-cards":
        return "forty-thieves"
    return "quizzie" if rules.build == rules.runs else "lady-jane"


def blind_weights(rules: Rules) -> dict[str, float]:
    return _weights()[f"blind {nearest_variant(rules)}"]


def is_trained_for(rules: Rules, mode: Autoplay) -> bool:
    """Whether the network's odds are those of this very game. Safe automatic play never loses."""
    trained = VARIANTS[nearest_variant(rules)]
    return mode != "all" and rules.replace(name=trained.name, autoplay="off") == trained


def profile_for(rules: Rules) -> Profile:
    weights = _weights()[nearest_variant(rules)]
    if rules.empty == "anything":
        # With room to move, losses are rare and their proofs are either quick or hopeless.
        return Profile(weights, 1, 0.1, 0)
    if len(rules.draws) == 1 and not rules.unlimited_passes:
        return Profile(weights, 0.3, 3, 1)  # little room and one pass: wins are rare
    return Profile(weights, 1, 1.5, 1)


def plain_weights(rules: Rules) -> list[float]:
    """In the order of `PLAIN_TERMS`. benchmarks/tune_plain.py finds them."""
    in_suit = "seahaven-towers" if rules.cells and rules.empty == "king" else "bakers-game"
    return list(_weights()[in_suit if rules.build == "same-suit" else "freecell"].values())


def row_family(rules: Rules) -> str:
    """The variant whose weights suit the row beam best."""
    if moves_groups(rules):
        return "scorpion" if rules.build == "same-suit" else "yukon"
    return "spider" if gathers_suits(rules) else "easthaven"


def row_weights(rules: Rules, blind: bool = False) -> dict[str, float]:
    """benchmarks/tune_rows.py finds them."""
    family = row_family(rules)
    if blind and family == "spider" and rules.suits == 1:
        family = "spider-one-suit"
    return _weights()["blind " * blind + family]
