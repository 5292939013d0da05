"""Follow the advice and hand in the review's answers. benchmarks/coach.py does it at full size."""

import copy
import random

from claims import check_claims

from solitaire_widget import Game, analyse, win_chance
from solitaire_widget._advice.coach import coach_of
from solitaire_widget._advice.reviewer import Reviewer
from solitaire_widget._engine.position import hides_nothing
from solitaire_widget._engine.situation import in_sight
from solitaire_widget.bots import greedy

BADGE_NODES = 50_000


def careless_game(variant, deal, mode, moves):
    """`greedy`, with a slip now and then."""
    game, rng = Game(variant, deal, autoplay=mode), random.Random(deal)
    for _ in range(moves):
        legal = sorted(game.position.legal_moves())
        move = rng.choice(legal) if legal and rng.random() < 0.1 else greedy(game.position.view())
        if not move:
            break
        game.play(move)
    return game


def agreed_step(game, samples):
    """The first choice, once the badge, the Hint, Best moves and the chance have been compared."""
    coach, now = coach_of(game._state), game._state.situation
    badge = coach.solutions.standing(now, nodes=BADGE_NODES)
    options, chance = analyse(game, samples=samples), win_chance(game, samples=samples)
    hint, where = game.hint(peek=False), game.to_text()
    assert bool(hint) == bool(options), where
    if badge == "winnable":
        assert hint and chance != 0 and options[0].chance != 0, where
    if chance == 0:
        assert not hint, where
    if hides_nothing(game.position) and badge != "unknown":
        assert bool(hint) == (badge == "winnable") == chance, where
        assert not options or (options[0].chance == 1 and not hint.is_guess), where
    if not hint:
        return None
    assert (hint.moves, hint.reason) == (options[0].moves, options[0].reason), where
    check_claims(hint.reason, game.position, [*hint.moves, *coach.advice(in_sight(now)).line])
    return hint.moves


def first_choice_of_the_position(game, samples):
    options = analyse(game.position, samples=samples, autoplay=game.autoplay)
    return options[0].moves if options else None


def follow(game, choose, samples, most=10_000):
    """Return how many steps were played."""
    met = {game.position}
    while len(met) <= most and game.status != "won" and (moves := choose(game, samples)):
        game.play(moves)
        assert game.position not in met, game.to_text()
        met.add(game.position)
    return len(met) - 1


def hand_in_the_answers(game, samples):
    """Play each better step a move at a time, as at the table. Return how many there were."""
    reviewer = Reviewer((game := copy.copy(game))._state, samples=samples)
    assert list(reviewer.work())[-1] == 1
    review = reviewer.review()
    found = [one for one in review.mistakes + review.bad_luck + review.stretches if one.better]
    if "lost at step" in review.summary or "could still be won after" in review.summary:
        assert found, game.to_text()
    for setback in found:
        game.goto(setback.node.parent)
        assert len(game.position.legal_moves()) > 1, game.to_text()
        verdicts = []
        for move in setback.better:
            game.play(move)
            verdicts.append(reviewer.judge(setback, game.node))
        *on_the_way, (is_good, _) = verdicts
        assert is_good and not any(on_the_way), (setback, verdicts, game.to_text())
    return len(found)
