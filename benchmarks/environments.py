"""Steps a second in 1,024 compiled Quizzie games, against one plain environment in the same run.

Run: python benchmarks/environments.py
Only `step` is timed. It makes the observations and masks, and deals the next game when one ends.
"""

import sys
import time

import gymnasium
import numpy as np
from targets import Targets

ID, GAMES = "solitaire_widget.gym:Solitaire-v0", 1024
OPTIONS = {"variant": "quizzie"}


def random_actions(masks: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """One legal action for each row, or 0 if it has none."""
    rows, actions = np.divmod(np.flatnonzero(masks.view(np.bool_)), masks.shape[1])
    order, chosen = rng.permutation(len(rows)), np.zeros(len(masks), np.int64)
    chosen[rows[order]] = actions[order]
    return chosen


def single_rate(steps: int) -> float:
    env, rng, seconds = gymnasium.make(ID, **OPTIONS).unwrapped, np.random.default_rng(1), 0.0
    _, info = env.reset(seed=1)
    for _ in range(steps):
        action, began = random_actions(info["action_mask"][None], rng)[0], time.process_time()
        *_, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            _, info = env.reset()
        seconds += time.process_time() - began
    return steps / seconds


def compiled_rate(steps: int, **options: bool) -> float:
    envs = gymnasium.make_vec(ID, GAMES, "vector_entry_point", **OPTIONS, **options)
    rng, seconds, (_, info) = np.random.default_rng(1), 0.0, envs.reset(seed=1)
    for _ in range(steps):
        actions, began = random_actions(info["action_mask"], rng), time.process_time()
        info = envs.step(actions)[-1]
        seconds += time.process_time() - began
    return GAMES * steps / seconds


if __name__ == "__main__":
    check, single, compiled = Targets(), single_rate(20_000), compiled_rate(6000)
    print(f"One environment: {single:,.0f} steps a second")
    check.at_least("Compiled, steps a second", round(compiled), 1_000_000)
    check.at_least("As a multiple of one", compiled / single, 100)
    print(f"With end_at_dead_end: {compiled_rate(1000, end_at_dead_end=True):,.0f}")
    sys.exit(check.exit_code)
