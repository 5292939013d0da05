"""`make_sb3_env` under the real sb3-contrib. test_sb3.py runs this."""

import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import VecNormalize

from solitaire_widget import SolitaireError
from solitaire_widget.bots import evaluate
from solitaire_widget.gym import SolitaireEnv, as_bot, make_sb3_env

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
both_kinds = pytest.mark.parametrize("mode", [None, "ansi"], ids=["compiled", "single"])


def trained(envs, folder):
    model = MaskablePPO("MultiInputPolicy", envs, n_steps=16, batch_size=32, n_epochs=1, seed=1)
    model.set_logger(configure(str(folder), ["csv"]))
    return model.learn(64)


def assert_same(ours, theirs):
    assert ours.keys() == theirs.keys()
    assert all(np.array_equal(ours[name], theirs[name]) for name in theirs)


@both_kinds
def test_episodes_are_those_of_a_single_environment(mode):
    envs = make_sb3_env("mini-quizzie", 2, max_steps=12, render_mode=mode)
    single, rng = SolitaireEnv("mini-quizzie", max_steps=12), np.random.default_rng(0)
    envs.seed(3)
    observations, (expected, _) = envs.reset(), single.reset(seed=4)
    rewards, returns = [], []
    for _ in range(100):
        own = {name: part[1] for name, part in observations.items()}
        assert envs.observation_space.contains(own)
        assert_same(own, expected)
        masks = np.stack(envs.env_method("action_masks"))
        assert np.array_equal(masks[1], single.action_masks())
        actions = (rng.random(masks.shape) * masks).argmax(axis=1)
        observations, _, ended, infos = envs.step(actions)
        expected, reward, terminated, truncated, _ = single.step(actions[1])
        rewards.append(reward)
        assert ended[1] == (terminated or truncated) == ("episode" in infos[1])
        if ended[1]:
            assert_same(infos[1]["terminal_observation"], expected)
            assert infos[1]["TimeLimit.truncated"] == truncated
            episode = infos[1]["episode"]
            assert (episode["r"], episode["l"]) == (pytest.approx(sum(rewards)), len(rewards))
            returns.append(episode["r"])
            (expected, _), rewards = single.reset(), []
    assert any(returns)


def test_normalised_cards_reach_the_learner_whole(tmp_path):
    envs = VecNormalize(make_sb3_env("klondike", 4, max_steps=8))
    stored = trained(envs, tmp_path).rollout_buffer.observations["tableau"]
    tops = stored[:, range(7), range(7)]  # where a deal has its face-up cards
    assert np.mean(tops != np.round(tops)) > 0.9


def test_the_log_has_rewards_and_the_policy_plays(tmp_path):
    model = trained(make_sb3_env("mini-quizzie", 4, max_steps=8), tmp_path)
    assert "rollout/ep_rew_mean" in (tmp_path / "progress.csv").read_text()
    rewards, lengths = evaluate_policy(model, model.get_env(), 4, return_episode_rewards=True)
    assert len(rewards) == 4 and max(lengths) <= 8
    bot = as_bot(lambda observation, mask: model.predict(observation, action_masks=mask)[0])
    assert evaluate(bot, "mini-quizzie", [1, 2], max_moves=20).crashed == 0


@both_kinds
def test_only_the_environments_that_are_named_are_asked(mode):
    envs = make_sb3_env("freecell", 3, render_mode=mode)
    envs.seed(1)
    envs.reset()
    (view,) = envs.get_attr("view", indices=2)
    move = view.legal_moves()[-1]
    (action,) = envs.env_method("action_of", move, indices=[2])
    assert envs.env_method("move_of", action, indices=-1) == [move]
    with pytest.raises(SolitaireError):
        envs.env_method("action_of", move)
    assert envs.has_attr("action_of") and not envs.has_attr("typo")


def test_render_tiles_the_games():
    envs = make_sb3_env("klondike", 2, render_mode="rgb_array")
    single = SolitaireEnv("klondike", render_mode="rgb_array")
    envs.seed(5)
    envs.reset(), single.reset(seed=5)
    height, width, _ = (first := single.render()).shape
    assert envs.render().size == 2 * first.size
    assert np.array_equal(envs.render()[:height, :width], first)
    with pytest.warns(UserWarning, match="no `render_mode`"):
        assert make_sb3_env("klondike", 2).render() is None
