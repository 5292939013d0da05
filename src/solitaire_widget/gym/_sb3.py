"""A Gymnasium vector environment in Stable-Baselines3's own interface."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import SyncVectorEnv, VectorEnv

from .._engine.errors import SolitaireError
from ._observations import Observation

try:
    from stable_baselines3.common.vec_env import VecEnv, VecMonitor
except ImportError as error:
    raise ImportError("make_sb3_env needs Stable-Baselines3: pip install sb3-contrib") from error


def _as_floats(observation: Observation) -> Observation:
    """SB3 stores observations in their space's type, so integers would lose what it normalises."""
    return {name: part.astype(np.float32) for name, part in observation.items()}


class SB3Environments(VecEnv):  # type: ignore[misc]
    """`envs` must reset in the step that ends an episode, as SB3 expects."""

    def __init__(self, envs: Any) -> None:
        self._envs = envs
        parts = {
            name: spaces.Box(box.low, box.high, dtype=np.float32)
            for name, box in envs.single_observation_space.items()
        }
        super().__init__(envs.num_envs, spaces.Dict(dict(parts)), envs.single_action_space)

    def reset(self) -> Any:
        if any(options != self._options[0] for options in self._options):
            raise SolitaireError("all these environments take the same options")
        observations, _ = self._envs.reset(seed=list(self._seeds), options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        return _as_floats(observations)

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        ended = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(ended):
            status = info["final_info"]["status"][index]
            infos[index] = {
                "terminal_observation": _as_floats(info["final_obs"][index]),
                "TimeLimit.truncated": bool(truncated[index]),
                "status": status,
                "is_success": status == "won",
            }
        return _as_floats(observations), rewards.astype(np.float32), ended, infos

    def close(self) -> None:
        self._envs.close()

    def env_method(self, method_name: str, *args: Any, indices: Any = None, **kwargs: Any) -> Any:
        return [method(*args, **kwargs) for method in self.get_attr(method_name, indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        chosen = self._get_indices(indices)
        if isinstance(self._envs, SyncVectorEnv):
            return [self._envs.envs[index].get_wrapper_attr(attr_name) for index in chosen]
        return list(self._envs.attributes(attr_name, chosen))

    def get_images(self) -> Any:
        return self.env_method("render")

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise SolitaireError("these environments have no attributes to set")

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def monitored(envs: VectorEnv[Any, Any, Any]) -> Any:
    """SB3 logs rewards and lengths only from the episodes that a monitor reports."""
    return VecMonitor(SB3Environments(envs))
