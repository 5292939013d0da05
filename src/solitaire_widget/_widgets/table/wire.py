"""What the page is told; js/src/table/protocol.ts is the other half.

Cards come from a `View` alone, so no hidden face can get out.
"""

from collections import defaultdict
from functools import lru_cache

from ..._engine.cards import CARDS
from ..._engine.deal import SMALL_DEALS
from ..._engine.effect import Effect, card_effects
from ..._engine.microsoft import LAST_DEAL, is_dealt_like_freecell, microsoft_number
from ..._engine.moves import REDEAL
from ..._engine.pictures.piles import cards_json, faces, layout_json
from ..._engine.policies import Autoplay, cards_taken_by, deck_of
from ..._engine.position import View
from ..._engine.routine import is_visibly_routine
from ..._engine.rules import Rules
from ..._engine.stock import is_visibly_stuck
from ..._engine.text.rule_words import automatic_play_rule, describe
from ..._engine.variants import VARIANTS, family, is_built_in, title
from ..._game.node import card_moves
from ..._game.state import GameState
from ..._game.steps import seen_after
from ..._solver.loading import why_no_solver
from ..channel import Json
from .clicks import best_move

_MOVES_SPOKEN = 8
_MINIS_LAST = sorted(VARIANTS.values(), key=lambda rules: rules.ranks < 13)
PICKER = [
    [label, [[rules.name, title(rules)] for rules in _MINIS_LAST if family(rules) == label]]
    for label in dict.fromkeys(map(family, _MINIS_LAST))
]


@lru_cache(maxsize=16)
def rules_json(rules: Rules, mode: Autoplay) -> Json:
    original = VARIANTS.get(rules.name)
    return {
        "title": title(rules),
        "variant": rules.name if is_built_in(rules) else "",
        "text": [*describe(rules), automatic_play_rule(rules, mode)],
        **layout_json(rules),
        "cards": rules.cards,
        "takes": {CARDS[code]: faces(cards_taken_by(rules, code)) for code in deck_of(rules)},
        "draws": rules.draws,
        "fromFoundation": rules.from_foundation,
        "cells": rules.cells,
        "filledCells": rules.filled_cells,
        "original": original
        and {
            "draws": original.draws,
            "unlimited": original.unlimited_passes,
            "fromFoundation": original.from_foundation,
            "cells": original.cells,
        },
    }


def _moves_json(view: View) -> Json:
    by_card: dict[str, list[Effect]] = defaultdict(list)
    for effect in card_effects(view):
        by_card[f"{effect.move.card}:{effect.move.source}"].append(effect)
    return {
        "targets": {key: " ".join(e.move.target for e in ways) for key, ways in by_card.items()},
        "best": {key: move.target for key, ways in by_card.items() if (move := best_move(ways))},
    }


def _seen_json(game: GameState) -> Json:
    """For each seen card: a letter, a capital if it is playable; and the passes that it costs."""
    letters = passes = ""
    for seen in seen_after(game.step, game.autoplay):
        letter = "x" if seen.moves is None else "p" if seen.spends_pass else "d"
        letters += letter.upper() if seen.playable else letter
        passes += str(seen.moves.count(REDEAL) if seen.moves and seen.spends_pass else 0)
    return {"seen": letters, "seenPasses": passes.rstrip("0")}


def _deal_json(game: GameState) -> Json:
    """As text, since a deal's number may be too large for JavaScript."""
    number = game.deal or microsoft_number(game.start) or 0
    ours, theirs = str(number or ""), f"ms{number}"
    has_two = SMALL_DEALS <= number <= LAST_DEAL and is_dealt_like_freecell(game.start.rules)
    if not has_two:
        return {"deal": str(game.deal or ""), "namesake": None}
    return {"deal": ours, "namesake": theirs} if game.deal else {"deal": theirs, "namesake": ours}


def board_json(game: GameState) -> Json:
    step, (seconds, runs_for) = game.step, game.clock
    view = game.position.view()
    return {
        **cards_json(view),
        **_moves_json(view),
        "rules": rules_json(view.rules, game.autoplay),
        **_deal_json(game),
        "autoplay": game.autoplay,
        "status": "won" if view.is_won else "stuck" if is_visibly_stuck(view) else "playing",
        "deadEnd": view.is_dead_end,
        "canBackOut": view.is_dead_end and not game.timeline.root.position.is_dead_end,
        "noSolver": why_no_solver(),
        **_seen_json(game),
        "canFinish": is_visibly_routine(game.position),
        "last": " ".join(step.played[-1:] + step.automatic[:_MOVES_SPOKEN]),
        "moves": step.moves_so_far,
        "draws": step.moves_so_far - card_moves(game.node),
        "win": game.whose_win,
        "seconds": round(seconds, 1),
        "clockRunsFor": round(runs_for, 1),
        "step": game.timeline.at,
        "steps": len(game.timeline.line) - 1,
    }
