"""What the page is told; js/src/table/protocol.ts is the other half.

Cards come from a `View` alone, so no hidden face can get out.
"""

from collections import defaultdict

from ..._engine.cards import CARDS, SUITS, rank_of, suit_of
from ..._engine.moves import REDEAL, Move
from ..._engine.pictures.marks import foundation_codes
from ..._engine.position import View
from ..._engine.routine import is_visibly_routine
from ..._engine.rules import Autoplay, Rules
from ..._engine.stock import is_visibly_stuck
from ..._engine.text.english import automatic_play_rule, describe
from ..._engine.variants import VARIANTS, is_built_in, title
from ..._game.game import Game
from ..._solver.loading import why_no_solver
from ..channel import Json
from .clicks import best_move

_MOVES_SPOKEN = 8


def faces(codes: bytes) -> str:
    return " ".join(CARDS.get(code, "?") for code in codes)


def rules_json(rules: Rules, mode: Autoplay) -> Json:
    original = VARIANTS.get(rules.name)
    return {
        "title": title(rules),
        "variant": rules.name if is_built_in(rules) else "",
        "text": [*describe(rules), automatic_play_rule(rules, mode)],
        "decks": rules.decks,
        "ranks": rules.ranks,
        "cards": rules.cards,
        "takes": {CARDS[code]: faces(bytes(rules._takes[code])) for code in rules._deck},
        "fans": max(rules.draws) > 1,
        "passes": None if rules.unlimited_passes else len(rules.draws),
        "draws": rules.draws,
        "fromFoundation": rules.from_foundation,
        "original": original
        and {
            "draws": original.draws,
            "unlimited": original.unlimited_passes,
            "fromFoundation": original.from_foundation,
        },
    }


def _moves_json(view: View) -> Json:
    by_card: dict[str, list[Move]] = defaultdict(list)
    for move in view.legal_moves():
        if move.card:
            by_card[f"{move.card}:{move.source}"].append(move)
    best = {key: best_move(view, moves) for key, moves in by_card.items()}
    return {
        "targets": {key: " ".join(m.target for m in moves) for key, moves in by_card.items()},
        "best": {key: move.target for key, move in best.items() if move},
    }


def cards_json(view: View) -> Json:
    return {
        "tableau": [faces(pile) for pile in view._piles],
        "waste": faces(view._talon[: view._drawn]),
        "stock": faces(view._talon[view._drawn :]),
        "foundations": [[SUITS[suit_of(code)], rank_of(code)] for code in foundation_codes(view)],
        "pass": view._pass,
        "draw": view._rules._draw_size(view._pass),
        "canRedeal": view._stock_move() is REDEAL,
    }


def _seen_json(view: View) -> Json:
    """For each seen card: a letter, a capital if it is playable; and the passes that it costs."""
    letters = passes = ""
    for seen in view.seen_cards():
        letter = "x" if seen.moves is None else "p" if seen.spends_pass else "d"
        letters += letter.upper() if seen.playable else letter
        passes += str(seen.moves.count(REDEAL) if seen.moves and seen.spends_pass else 0)
    return {"seen": letters, "seenPasses": passes}


def board_json(game: Game) -> Json:
    step = game._step
    view = game.position.view()
    return {
        **cards_json(view),
        **_moves_json(view),
        "rules": rules_json(game.rules, game.autoplay),
        "variants": [[name, title(rules)] for name, rules in VARIANTS.items()],
        "deal": str(game.deal or ""),  # too large for a JavaScript number
        "autoplay": game.autoplay,
        "status": "won" if view.is_won else "stuck" if is_visibly_stuck(view) else "playing",
        "deadEnd": view.is_dead_end,
        "canBackOut": view.is_dead_end and not game.root.position.is_dead_end,
        "noSolver": why_no_solver(),
        **_seen_json(view),
        "canFinish": is_visibly_routine(game.position),
        "last": " ".join(step.played[-1:] + step.automatic[:_MOVES_SPOKEN]),
        "moves": step.moves_so_far,
        "draws": step.moves_so_far - game.node._card_moves(),
        "win": game._tally.whose_win(game._history),
        "seconds": round(game._tally.seconds, 1),
        "clockRunsFor": round(game._tally.runs_for, 1),
        "step": game._history.at,
        "steps": len(game._history.line) - 1,
    }
