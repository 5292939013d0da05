"""Train MaskablePPO on Klondike for 10 minutes, then compare it with greedy on unseen deals.

Needs the gym extra and `pip install sb3-contrib`, which brings PyTorch.
"""

import time

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

from solitaire_widget.bots import evaluate, greedy, random_bot
from solitaire_widget.gym import as_bot, make_sb3_env

VARIANT = "klondike"
MINUTES = 10
TEST_DEALS = range(1, 501)  # training draws its deals at random from 2**62
CARD_NUMBERS, SIZE = 54, 4


class EmbeddedCards(BaseFeaturesExtractor):
    """A card's number is a name and not an amount, so each gets a vector of its own."""

    def __init__(self, space):
        super().__init__(space, SIZE * sum(part.sample().size for part in space.values()))
        self.embedding = torch.nn.Embedding(CARD_NUMBERS, SIZE, padding_idx=0)

    def forward(self, observation):
        numbers = torch.cat([observation[name].flatten(1) for name in sorted(observation)], dim=1)
        return self.embedding(numbers.long()).flatten(1)


torch.set_num_threads(1)
model = MaskablePPO(
    "MultiInputPolicy",
    make_sb3_env(VARIANT, 256, max_steps=300),
    policy_kwargs={"features_extractor_class": EmbeddedCards},
    n_steps=32,
    batch_size=1024,
    n_epochs=2,
    learning_rate=1e-3,
    gamma=0.99,
    seed=1,
    device="cpu",
)
deadline = time.monotonic() + 60 * MINUTES
model.learn(10**9, callback=lambda *_: time.monotonic() < deadline)
model.save(f"ppo-{VARIANT}")
print(f"{model.num_timesteps:,} steps")


def ppo(observation, mask):
    # Sampled, since always taking the likeliest action can move a card to and fro for ever.
    return model.predict(observation, action_masks=mask)[0]


reports = [evaluate(bot, VARIANT, TEST_DEALS) for bot in (as_bot(ppo), greedy, random_bot)]
print(*reports, reports[0].compare(reports[1]), reports[0].compare(reports[2]), sep="\n\n")
