"""Train MaskablePPO on Mini Quizzie, then compare it with random_bot on unseen deals.

Needs the gym extra and `pip install sb3-contrib`, which brings PyTorch.
"""

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from solitaire_widget.bots import evaluate, greedy, random_bot
from solitaire_widget.gym import SolitaireEnv, as_bot

VARIANT = "mini-quizzie"
STEPS = 100_000
TEST_DEALS = range(1, 501)  # training draws its deals at random from 2**62

torch.set_num_threads(1)
envs = make_vec_env(SolitaireEnv, 16, seed=1, env_kwargs={"variant": VARIANT, "max_steps": 100})
model = MaskablePPO(
    "MultiInputPolicy",
    envs,
    n_steps=128,
    batch_size=256,
    n_epochs=4,
    learning_rate=1e-3,
    gamma=0.95,
    seed=1,
    device="cpu",
)
model.learn(STEPS)


def ppo(observation, mask):
    # Sampled, since always taking the likeliest action can move a card to and fro for ever.
    return model.predict(observation, action_masks=mask)[0]


reports = [evaluate(bot, VARIANT, TEST_DEALS) for bot in (as_bot(ppo), random_bot, greedy)]
print(*reports, reports[0].compare(reports[1]), sep="\n\n")
