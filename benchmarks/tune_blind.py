"""Train the blind beam's network by its own games, and write it to _planner/networks/.

Run: python benchmarks/tune_blind.py VARIANT --minutes 20 [--afresh]

It learns the chance of a win from where each line ends, by temporal differences: the target is a
blend of its own later estimates and the game's result. It plays deals around 2,000,000, which no
benchmark reports on.

Such estimates rank lines well, but run low over a long game. So it ends by fitting a scale and a
shift to the results of a wider beam, for the win chance. `--minutes 0` does only that.
"""

import argparse
import itertools
import json
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numba import njit

from solitaire_widget import Position
from solitaire_widget._engine.cards import DOWN
from solitaire_widget._engine.situation import Situation
from solitaire_widget._planner import blind_beam
from solitaire_widget._solver import profiles
from solitaire_widget._solver.kernel.blind_game import play_to_a_card, turn_up
from solitaire_widget._solver.kernel.blind_score import count_unseen
from solitaire_widget._solver.kernel.blind_value import note_facts
from solitaire_widget._solver.kernel.compiling import row
from solitaire_widget._solver.kernel.play import play
from solitaire_widget._solver.kernel_searches import Budget
from solitaire_widget._solver.memory_layout import FACTS, UNITS
from solitaire_widget._solver.profiles import blind_weights

# The variants that each network plays, in turn; and the beam's width and patience.
TRAINING = {
    "quadruple-interchange": (["quadruple-interchange"], 6, 3),
    "klondike": (["klondike"] * 4 + ["klondike-draw-one"], 16, 5),
}
WIDER_BEAM, FITTED = (32, 6), {"quadruple-interchange": 1500, "klondike": 8000}  # games
WEIGHTS_FILE = Path(profiles.__file__).with_name("weights.json")
FIRST_DEAL, INPUTS = 2_000_000, sum(FACTS.values())
BATCH, BATCHES_A_ROUND, GAMES_KEPT = 16, 5, 30_000
LAMBDA, FIRST_RATE, LAST_RATE, DECAY = 0.4, 1e-3, 1e-4, 0.05
FIRST_RATE_GOING_ON, SMOOTHING = 3e-4, 0.003
WARM_UP = 15_000  # games, over which a new network gains its say in the choice of a line


class Played(NamedTuple):
    choices: int
    is_won: bool
    places: np.ndarray  # of the inputs that aren't zero, in a table with a row for each choice
    amounts: np.ndarray


@njit
def play_and_note(all_rules, progress, rows, trail, scores, seen, out, inputs):
    rules, now, choices = all_rules[0], progress[0], 0
    state, hidden = row(rows, len(rows) - 2), row(rows, len(rows) - 1)
    while True:
        play(rules, state, trail[0], trail[:0])
        if turn_up(rules, state, hidden):
            continue
        if not count_unseen(rules, -1):
            return choices, True
        if not play_to_a_card(rules, now, rows, trail, scores, seen, out):
            return choices, False
        note_facts(rules, state, now)
        for i in range(now.fact_count):
            inputs[choices, now.facts[i]] += now.amounts[i]
        choices += 1


def played(position: Position, say: float, width: int, patience: int) -> Played:
    places, weights = blind_beam.hidden_places(position), blind_weights(position.rules)
    weights = weights | {"network": say * weights["network"]}
    beam = blind_beam.BlindBeam(Situation(position), places, weights, width, patience)
    beam.lay_out([position._piles[n][i] % DOWN for n, i in places], Budget())
    inputs = np.zeros((len(places), INPUTS), np.float32)
    memory = beam._game, beam.links, beam._scores, beam.seen, beam._children
    choices, is_won = play_and_note(beam._encoded.rules, beam._progress, *memory, inputs)
    used = np.flatnonzero(inputs)
    return Played(choices, is_won, used.astype(np.uint16), inputs.flat[used].astype(np.float16))


def inputs_of(games: list[Played]) -> np.ndarray:
    ends = np.cumsum([game.choices for game in games])
    inputs = np.zeros((ends[-1], INPUTS), np.float32)
    for game, end in zip(games, ends, strict=True):
        inputs[end - game.choices : end].flat[game.places] = game.amounts
    return inputs


def gradient(network: np.ndarray, games: list[Played]) -> np.ndarray:
    """Of the cross-entropy. The network's last row holds the weights of its output."""
    inputs, ends = inputs_of(games), np.cumsum([game.choices for game in games])
    units = np.maximum(inputs @ network, 0)
    chances = 1 / (1 + np.exp(-units @ network[-1]))
    errors = np.empty_like(chances)
    for game, end in zip(games, ends, strict=True):
        target = float(game.is_won)
        for at in range(end - 1, end - 1 - game.choices, -1):
            errors[at] = (chances[at] - target) / len(chances)
            target = LAMBDA * target + (1 - LAMBDA) * chances[at]
    slopes = inputs.T @ (np.outer(errors, network[-1]) * (units > 0))
    slopes[-1] = errors @ units
    return slopes


def new_network(rng: np.random.Generator) -> np.ndarray:
    network = rng.normal(0, 0.02, (INPUTS, UNITS)).astype(np.float32)
    network[-2], network[-1] = 0.3, np.resize([0.1, -0.1], UNITS)
    return network


def calibration(network: np.ndarray, games: list[Played]) -> dict[str, float]:
    """A logistic regression of the results on the network's log-odds, by Newton's method."""
    odds = np.concatenate([np.maximum(inputs_of([g]) @ network, 0) @ network[-1] for g in games])
    won = np.repeat([game.is_won for game in games], [game.choices for game in games])
    terms, fit = np.stack([odds, np.ones_like(odds)], 1), np.array([1.0, 0.0])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ fit))
        fit += np.linalg.solve(terms.T * chances * (1 - chances) @ terms, terms.T @ (won - chances))
    return {"chance_scale": round(float(fit[0]), 2), "chance_shift": round(float(fit[1]), 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variant", choices=TRAINING)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--afresh", action="store_true", help="as after a change to its inputs")
    parser.add_argument("--first-deal", type=int, default=FIRST_DEAL)
    args = parser.parse_args()

    path = Path(blind_beam.__file__).with_name("networks") / f"{args.variant}.npy"
    rng, (variants, *effort) = np.random.default_rng(0), TRAINING[args.variant]
    if args.afresh:
        np.save(path, new_network(rng).astype(np.float16))
    in_play = blind_beam.network_of(args.variant)  # a running mean, which the kernel reads
    network, momentum, spread = in_play.copy(), 0, 0
    deals = map(Position.deal, itertools.cycle(variants), itertools.count(args.first_deal))
    games, started = deque[Played](maxlen=GAMES_KEPT), time.monotonic()
    first_rate = FIRST_RATE if args.afresh else FIRST_RATE_GOING_ON
    for step in itertools.count(1):
        if (done := (time.monotonic() - started) / max(60 * args.minutes, 1e-9)) >= 1:
            break
        if step % BATCHES_A_ROUND == 1:
            say = min(len(games) / WARM_UP, 1) if args.afresh else 1
            games += [played(deal, say, *effort) for deal in itertools.islice(deals, BATCH)]
        slopes = gradient(network, [games[i] for i in rng.integers(len(games), size=BATCH)])
        # Adam.
        momentum += 0.1 * (slopes - momentum)
        spread += max(0.001, 1 / step) * (slopes**2 - spread)
        rate = first_rate * (LAST_RATE / first_rate) ** done
        network -= rate * (momentum / (np.sqrt(spread) + 1e-5) + DECAY * network)
        in_play += SMOOTHING * (network - in_play)
        if step % 1000 == 0:
            latest = list(games)[-1000 // BATCHES_A_ROUND * BATCH :]
            print(f"{np.mean([game.is_won for game in latest]):.3f}", end=" ", flush=True)
    np.save(path, in_play.astype(np.float16))
    deals = (Position.deal(args.variant, FIRST_DEAL - n) for n in range(1, FITTED[args.variant]))
    fit = calibration(in_play, [played(deal, 1, *WIDER_BEAM) for deal in deals])
    weights = json.loads(WEIGHTS_FILE.read_text())
    weights[f"blind {args.variant}"] |= fit
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=1) + "\n")
    print(fit)


if __name__ == "__main__":
    main()
