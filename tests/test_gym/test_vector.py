"""The compiled environments against single ones, and the options that both take."""

import json
import random

import gymnasium
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from helpers import arranged, tiny_of_any_kind, tiny_position, tiny_with_cells, walk, won_game
from sizes import size

from solitaire_widget import VARIANTS, Position, SolitaireError
from solitaire_widget.gym import SolitaireEnv, _vector_entry, observe

ID = "solitaire_widget.gym:Solitaire-v0"


def compiled(count, **options):
    return gymnasium.make_vec(ID, count, vectorization_mode="vector_entry_point", **options)


def assert_same(ours, theirs):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys()
        for key in theirs:
            assert_same(ours[key], theirs[key])
    elif isinstance(theirs, tuple) or getattr(theirs, "dtype", None) == np.dtype(object):
        for one, other in zip(ours, theirs, strict=True):
            assert_same(one, other)
    else:
        assert np.array_equal(ours, theirs)
        assert getattr(ours, "dtype", None) == getattr(theirs, "dtype", None)


def play_both(steps, mode, start=None, **options):
    """Random legal actions, with a few illegal ones. Returns how the episodes ended."""
    fast = compiled(4, autoreset_mode=mode, **options)
    slow = gymnasium.make_vec(ID, 4, "sync", vector_kwargs={"autoreset_mode": mode}, **options)
    rng, endings = np.random.default_rng(0), set()
    assert_same(fast.reset(seed=5, options=start), result := slow.reset(seed=5, options=start))
    for _ in range(steps):
        masks = result[-1]["action_mask"]
        actions = (rng.random(masks.shape) * (masks + (rng.random((4, 1)) < 0.03))).argmax(axis=1)
        assert_same(fast.step(actions), result := slow.step(actions))
        endings |= {*result[-1]["status"], *["cut off"] * bool(result[3].any())}
    assert fast.call("view") == slow.call("view")
    assert_same(fast.call("action_masks"), slow.call("action_masks"))
    assert_same(fast.reset(), slow.reset())
    return endings


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_variant_matches_step_for_step(variant):
    mode = VARIANTS[variant].autoplay
    play_both(
        size(40, 500),
        AutoresetMode.NEXT_STEP,
        variant=variant,
        autoplay=mode,
        max_steps=size(30, 300),
    )


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_any_rules_match_with_every_ending(mode):
    endings = set()
    for seed in range(size(18, 200)):
        position = (tiny_with_cells if seed % 3 else tiny_position)(seed, 16)
        options = {
            "autoplay": ["off", "safe", "all"][seed // 3 % 3],
            "end_at_dead_end": seed % 4 > 0,
        }
        start = {"position": position}
        endings |= play_both(70, mode, start, variant=position.rules, max_steps=60, **options)
    if mode is AutoresetMode.NEXT_STEP:
        assert endings == {"playing", "won", "stuck", "dead-end", "cut off"}


def test_rows_and_whole_suits_match():
    endings = set()
    for seed in range(size(18, 200)):
        position, mode = tiny_of_any_kind(seed, 16), ["off", "safe", "all"][seed % 3]
        options = {"variant": position.rules, "max_steps": 60, "autoplay": mode}
        endings |= play_both(70, AutoresetMode.NEXT_STEP, {"position": position}, **options)
    assert endings >= {"playing", "won", "stuck"}


def test_a_whole_win_adds_up_to_one():
    envs, total = compiled(1, variant="quizzie"), 0
    envs.reset(options={"deal": 7})
    for move in won_game("quizzie").history:
        _, reward, terminated, _, info = envs.step(np.array(envs.call("action_of", move)))
        total += reward[0]
    assert (total, terminated[0], info["status"][0]) == (pytest.approx(1), True, "won")


def test_without_numba_make_vec_still_works(monkeypatch):
    fast = compiled(2, variant="klondike")
    monkeypatch.setattr(_vector_entry, "has_numba", lambda: False)
    slow = compiled(2, variant="klondike")
    assert isinstance(slow, gymnasium.vector.SyncVectorEnv)
    assert_same(fast.reset(seed=1), slow.reset(seed=1))


@pytest.mark.parametrize("actions", [[0], [0, 0.5], [0, -1], [0, 10**6], "ab", [[0], [0]]])
def test_bad_actions_are_refused_and_change_nothing(actions):
    envs = compiled(2, variant="klondike")
    with pytest.raises(SolitaireError, match="reset"):
        envs.step([0, 0])
    envs.reset(seed=1)
    views = envs.call("view")
    with pytest.raises(SolitaireError):
        envs.step(actions)
    assert envs.call("view") == views


@pytest.mark.parametrize("make", [SolitaireEnv, lambda variant: compiled(2, variant=variant)])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"dael": 7}, "'dael'. Did you mean 'deal'"),
        ({"deal": 0}, "deal number"),
        ({"deal": 1, "position": None}, "not both"),
        ({"position": Position.deal("trigon", 1)}, "rules are not this environment's"),
        ({"position": Position.deal("klondike", 1).view()}, "needs every card"),
        ({"position": arranged("klondike", t1="KS")}, "has room for 24"),
        ({"position": arranged("klondike", rest="t1", t1="KS")}, "t1 could grow past 20"),
    ],
)
def test_reset_refuses_bad_options(make, options, said):
    with pytest.raises(SolitaireError, match=said):
        make("klondike").reset(options=options)


@pytest.mark.parametrize("variant", ["klondike", "freecell"])
def test_observe_gives_the_environment_s_arrays(variant):
    *_, position = walk(Position.deal(variant, 3), random.Random(0), 3)
    observation, _ = SolitaireEnv(variant).reset(options={"position": position})
    assert_same(observe(position.view()), observation)
    assert_same(observe(position), observation)


def test_every_action_with_cells_is_a_move_or_says_why_not():
    for seed in range(size(6, 40)):
        position = tiny_with_cells(seed)
        env = SolitaireEnv(position.rules)
        env.reset(options={"position": position})
        moves = []
        for action in range(env.action_space.n):
            try:
                moves.append(env.move_of(action))
            except SolitaireError as error:
                assert "not among" not in str(error)
        assert sorted(moves) == sorted(position.legal_moves())


def test_make_vec_gives_compiled_environments_unless_asked_for_single_ones():
    wrapper = gymnasium.wrappers.RecordEpisodeStatistics
    envs = gymnasium.make_vec(ID, 2, "sync", wrappers=[wrapper], vector_kwargs={"copy": False})
    assert [type(env) for env in envs.envs] == [wrapper, wrapper]
    assert type(gymnasium.make_vec(ID, 2)).__name__ == "SolitaireVectorEnv"
    assert type(gymnasium.make_vec(compiled(2).spec)).__name__ == "SolitaireVectorEnv"
    assert json.loads(gymnasium.make(ID, variant="trigon").spec.to_json())["kwargs"] == {
        "variant": "trigon"
    }
