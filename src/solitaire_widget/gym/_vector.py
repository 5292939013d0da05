"""Many games stepped by one compiled call, exactly as that many `SolitaireEnv`s would be."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any

import numpy as np
from gymnasium.utils.seeding import np_random
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .._engine.errors import SolitaireError, quoted
from .._engine.policies import longest_pile
from .._engine.position import Position, View
from .._solver.plain_encoding import PLACES, PlainGames
from . import _kernel as kernel
from ._actions import action_count, action_of, first_actions, move_of
from ._environment import STATUSES, STEPS_BETWEEN_DEAD_END_CHECKS, SolitaireEnv, start_of
from ._observations import Observation, longest_talon

_STATUS_NAMES = np.array(STATUSES, object)
_PARTS = "tableau", "stock", "waste", "foundations", "pass", "cells"
Info = dict[str, Any]


def _info(chosen: NDArray[np.bool_], **columns: NDArray[Any]) -> Info:
    """As Gymnasium batches it: beside each column, the environments that have a value in it."""
    if not chosen.any():
        return {}
    return columns | {f"_{name}": chosen.copy() for name in columns}


class SolitaireVectorEnv(VectorEnv[Any, Any, Any]):
    def __init__(self, num_envs: int, autoreset_mode: AutoresetMode, **options: Any) -> None:
        single = SolitaireEnv(**options)
        self.num_envs, self.metadata = num_envs, {"autoreset_mode": autoreset_mode}
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, num_envs)
        self.observation_space = batch_space(single.observation_space, num_envs)
        self._rules = rules = single.game.rules
        self._max_steps, self._ends_at_dead_end = single._max_steps, single._ends_at_dead_end
        room = longest_talon(rules), longest_pile(rules)
        self._games = PlainGames(rules, single.game.autoplay, num_envs, *room)
        self._first_actions = first_actions(rules, PLACES)
        self._episodes = np.zeros(num_envs, kernel.EPISODE)
        # A column for each game, so that the few rows in use lie together.
        self._legal = np.zeros((self._games.most_moves, num_envs), kernel.LEGAL)
        self._shapes = {name: space.shape for name, space in self.observation_space.spaces.items()}  # type: ignore[attr-defined]
        self._generators: list[np.random.Generator] = []
        self._ended = np.zeros(num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Any = None
    ) -> tuple[Observation, Info]:
        """With a number as the seed, environment ``i`` gets ``seed + i``."""
        everyone = range(self.num_envs)
        seeds = [seed + i for i in everyone] if isinstance(seed, int) else seed
        seeds = [None] * self.num_envs if seeds is None else seeds
        if len(seeds) != self.num_envs:
            raise SolitaireError(f"give one seed or {self.num_envs}, not {len(seeds)}")
        kept: Sequence[Any] = self._generators or [None] * self.num_envs
        generators = [
            old if old and new is None else np_random(new)[0]
            for old, new in zip(kept, seeds, strict=True)
        ]
        starts = [start_of(self._rules, rng, options) for rng in generators]
        self._generators = generators
        self._begin(everyone, starts)
        self._ended[:] = False
        observations, masks = self._advance(np.full(self.num_envs, kernel.BEGIN))
        status = _STATUS_NAMES[self._episodes["status"]]
        return observations, _info(~self._ended, action_mask=masks, status=status)

    def step(self, actions: Any) -> tuple[Observation, Any, Any, Any, Info]:
        """An action outside the mask changes nothing, and sets ``info["illegal"]``."""
        actions, played = self._checked(actions), ~self._ended
        actions[self._ended] = kernel.BEGIN
        self._deal(np.flatnonzero(self._ended))
        observations, masks = self._advance(actions)
        if self._ends_at_dead_end:
            self._find_dead_ends(played)
        episodes = self._episodes
        rewards = episodes["gain"] / self._rules.cards
        terminated = played & (episodes["status"] != kernel.PLAYING)
        truncated = played & ~terminated & (episodes["steps"] >= self._max_steps)
        ended, illegal, info = terminated | truncated, episodes["illegal"].copy(), {}
        if self.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP:
            self._ended = ended
        elif ended.any():
            info = self._final_info(ended, observations, masks, illegal)
            self._deal(np.flatnonzero(ended))
            for part in masks, *observations.values():
                part[ended] = 0
            self._advance(np.where(ended, kernel.BEGIN, kernel.SKIP), observations, masks)
            played, illegal = ~ended, illegal & ~ended
        status = _STATUS_NAMES[episodes["status"]]
        info |= _info(np.ones_like(played), action_mask=masks, status=status)
        return observations, rewards, terminated, truncated, info | _info(played, illegal=illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now, as booleans, with a row for each environment."""
        self._check_begun()
        return self._advance(np.full(self.num_envs, kernel.LOOK))[1].view(np.bool_)

    def attributes(self, name: str, indexes: Iterable[int]) -> list[Any]:
        """What these environments would have under a name, if they were single ones."""
        masks = cache(self.action_masks)  # one call serves them all
        members: dict[str, Callable[[int], Any]] = {
            "render_mode": lambda _: None,
            "render": lambda _: lambda: None,
            "view": self._view,
            "action_masks": lambda index: lambda: masks()[index],
            "move_of": lambda index: lambda action: move_of(self._view(index), action),
            "action_of": lambda index: (
                lambda move: action_of(self._rules, self._view(index).parse_move(move))
            ),
        }
        if name not in members:
            raise AttributeError(
                f"compiled environments have no {quoted(name)}: for single ones in a row, "
                "give make_vec vectorization_mode='sync'"
            )
        return [members[name](range(self.num_envs)[index]) for index in indexes]

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """What each environment would answer."""
        found = self.attributes(name, range(self.num_envs))
        return tuple(one(*args, **kwargs) if callable(one) else one for one in found)

    get_attr = call

    def _check_begun(self) -> None:
        if not self._generators:
            raise SolitaireError("call reset() first")

    def _checked(self, given: Any) -> NDArray[np.int64]:
        self._check_begun()
        actions, count = np.asarray(given), action_count(self._rules)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise SolitaireError(f"expected {self.num_envs} whole numbers, not {quoted(given)}")
        for action in actions.min(), actions.max():
            if not 0 <= action < count:
                raise SolitaireError(f"{action} is not in {self.single_action_space}")
        return actions.astype(np.int64)

    def _deal(self, indexes: Iterable[int]) -> None:
        self._begin(indexes, [start_of(self._rules, self._generators[i], None) for i in indexes])

    def _begin(self, indexes: Iterable[int], starts: list[int | Position]) -> None:
        for index, start in zip(indexes, starts, strict=True):
            position = Position.deal(self._rules, start) if isinstance(start, int) else start
            self._games.put(index, position)
            self._episodes["pass_number"][index] = position.pass_number

    def _position(self, index: int) -> Position:
        return self._games.position(index, int(self._episodes["pass_number"][index]))

    def _view(self, index: int) -> View:
        self._check_begun()
        return self._position(index).view()

    def _advance(
        self, actions: NDArray[np.int64], observations: Any = None, masks: Any = None
    ) -> tuple[Observation, NDArray[np.int8]]:
        """New arrays each step, since a caller may keep the last ones."""
        if observations is None:
            observations = {name: np.zeros(shape, np.int16) for name, shape in self._shapes.items()}
            masks = np.zeros((self.num_envs, action_count(self._rules)), np.int8)
        nothing = np.empty((self.num_envs, 0), np.int16)
        parts = [observations.get(name, nothing) for name in _PARTS]
        games = self._games
        kernel.advance(
            games.rules,
            self._first_actions,
            games.states,
            games.children,
            games.no_log,
            self._episodes,
            self._legal,
            actions,
            masks,
            *parts,
        )
        return observations, masks

    def _find_dead_ends(self, played: NDArray[np.bool_]) -> None:
        status = self._episodes["status"]
        is_due = self._episodes["steps"] % STEPS_BETWEEN_DEAD_END_CHECKS == 0
        for index in np.flatnonzero(played & is_due & (status == kernel.PLAYING)):
            if self._position(int(index)).is_dead_end:
                status[index] = STATUSES.index("dead-end")

    def _final_info(
        self, ended: NDArray[np.bool_], observations: Observation, masks: Any, illegal: Any
    ) -> Info:
        last = np.full(self.num_envs, None, object)
        last_masks = np.zeros_like(masks)
        for index in np.flatnonzero(ended):
            last[index] = {name: part[index].copy() for name, part in observations.items()}
            last_masks[index] = masks[index]
        status = _STATUS_NAMES[self._episodes["status"]]
        status[~ended] = None
        final = _info(ended, action_mask=last_masks, status=status, illegal=illegal & ended)
        return _info(ended, final_obs=last, final_info=final)  # type: ignore[arg-type]
