import pickle
import random
import time

import gymnasium
import numpy as np
import pytest
from fake_page import FakePage
from gymnasium.utils.env_checker import check_env
from helpers import won_game

from solitaire_widget import VARIANTS, Game, IllegalMoveError, Solitaire, SolitaireError
from solitaire_widget.bots import evaluate, tournament
from solitaire_widget.gym import SolitaireEnv, as_bot


def make(variant, **options):
    return gymnasium.make("solitaire_widget.gym:Solitaire-v0", variant=variant, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("variant", VARIANTS)
def test_check_env_passes_and_the_mask_is_the_legal_moves(variant):
    env = make(variant, render_mode="ansi").unwrapped
    check_env(env)
    _, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(100):
        assert info["action_mask"].sum() == len(env.view.legal_moves())
        observation, _, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert observation in env.observation_space
        if terminated:
            break
        assert not info["illegal"]


def test_a_win_terminates_with_rewards_that_add_up_to_one():
    env = make("quizzie")
    env.reset(options={"deal": 7})
    steps = [env.step(env.unwrapped.action_of(move)) for move in won_game("quizzie").history]
    assert sum(step[1] for step in steps) == pytest.approx(1)
    assert [step[2:4] for step in steps[-2:]] == [(False, False), (True, False)]


def test_the_step_limit_truncates_and_an_illegal_action_changes_nothing():
    env = make("trigon", max_steps=1, render_mode="ansi")
    _, info = env.reset(seed=1)
    board = env.render()
    _, reward, terminated, truncated, info = env.step(int(np.argmin(info["action_mask"])))
    assert (reward, terminated, truncated, info["illegal"]) == (0, False, True, True)
    assert env.render() == board


def test_observations_hide_what_the_view_hides():
    env = make("klondike").unwrapped
    seen, _ = env.reset(seed=1)
    env.game = Game(env.view.sample(random.Random(1)))
    twin, _ = env._observe()
    assert all(np.array_equal(seen[name], twin[name]) for name in seen)


def first_legal(observation, mask):
    return np.argmax(mask)


def last_legal(observation, mask):
    return np.array(np.flatnonzero(mask)[-1])  # with no axes, as Stable-Baselines3 answers


@pytest.mark.parametrize("variant", VARIANTS)
def test_actions_lead_back_to_moves_and_a_bot_sees_what_the_environment_shows(variant):
    def policy(seen, mask):
        assert all(np.array_equal(seen[name], observation[name]) for name in observation)
        assert mask.dtype == bool and np.array_equal(mask, info["action_mask"])
        return action

    env, rng = SolitaireEnv(variant), random.Random(1)
    observation, info = env.reset(seed=1)
    for _ in range(40):
        actions = np.flatnonzero(env.action_masks())
        assert sorted(map(env.move_of, actions)) == sorted(env.view.legal_moves())
        action = rng.choice(list(actions))
        move = as_bot(policy)(env.view)
        observation, _, terminated, _, info = env.step(action)
        assert env.game.history[-1] == move
        if terminated:
            break


def test_every_action_outside_the_mask_is_refused_with_its_cause():
    env = SolitaireEnv("mini-quizzie")
    causes = {}
    for action in np.flatnonzero(~env.action_masks()):
        with pytest.raises(IllegalMoveError, match=f"action {action} is outside the mask") as error:
            env.move_of(action)
        causes[action] = str(error.value)
    assert "w shows no card" in causes[env.action_space.n - 1]
    assert not any("not among" in cause for cause in causes.values())


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (75, "outside the mask: w shows no card"),
        (76, "mini-quizzie has actions 0 to 75, not 76"),
        (-1, "not -1"),
        (None, "one whole number, not None"),
        (np.zeros(2), "one whole number"),
        ((0, None), "take its [0]"),
    ],
)
def test_a_policy_s_bad_answer_crashes_its_game_and_names_the_cause(answer, cause):
    report = evaluate(as_bot(lambda observation, mask: answer), "mini-quizzie", [1])
    assert report.crashed == 1
    assert cause in report.to_pandas()["reason"].iloc[0]


def test_a_policy_plays_the_same_game_evaluated_in_a_tournament_and_watched():
    bot = pickle.loads(pickle.dumps(as_bot(first_legal)))
    report = evaluate(bot, "mini-interchange", [1])
    moves = report.game(1).history
    assert "first_legal" in repr(report)
    assert len(moves) > 5 and not report.crashed
    results = tournament({"first": bot, "last": as_bot(last_legal)}, "mini-interchange", [1])
    assert results.reports["first"].game(1).history == moves
    assert not results.reports["last"].crashed
    table = Solitaire("mini-interchange", 1, autoplay="off")
    table.watch(bot, speed=1000)
    page, deadline = FakePage(table), time.monotonic() + 90
    while (state := page.state)["playing"]:
        assert time.monotonic() < deadline
        page.ask("tick", step=state["step"])
        time.sleep(0.001)
    assert table.game.history == moves


def test_as_bot_refuses_what_is_no_function():
    with pytest.raises(SolitaireError, match="a policy is a function"):
        as_bot("model.zip")


@pytest.mark.parametrize("variant", ["quadruple-interchange", "klondike", "mini-quizzie"])
def test_frames_keep_their_size_and_hide_what_the_view_hides(variant):
    env = make(variant, render_mode="rgb_array")
    env.reset(seed=1)
    first = env.render()
    assert (first.dtype, first.shape[2]) == (np.uint8, 3)
    env.unwrapped.game = Game(env.unwrapped.view.sample(random.Random(1)), autoplay="off")
    assert np.array_equal(env.render(), first)
    env.step(0)
    assert env.render().shape == first.shape
    assert not np.array_equal(env.render(), first)
