"""The environment: episodes, rewards and rendering."""

from collections.abc import Mapping
from typing import Any, SupportsIndex

import gymnasium
import numpy as np

from .._engine.deal import deal_number
from .._engine.errors import SolitaireError, one_of, quoted, whole_number
from .._engine.moves import Move
from .._engine.policies import Autoplay
from .._engine.position import Position, View, check_position
from .._engine.rules import Rules
from .._engine.variants import DEFAULT_VARIANT
from .._front.game import Game
from .._migrations.fields import restored
from ._actions import Mask, action_count, action_of, legal_actions, mask_of, move_of
from ._observations import Observation, arrays_of, check_fits, observation_space

# Looking for a dead end takes as long as thousands of compiled steps.
STEPS_BETWEEN_DEAD_END_CHECKS = 25
STATUSES = "playing", "won", "stuck", "dead-end"


def start_of(rules: Rules, rng: np.random.Generator, options: Any) -> int | Position:
    """A deal's number or a position, from `reset`'s options."""
    options = {} if options is None else options
    if not isinstance(options, Mapping):
        raise SolitaireError(f"options must be a dictionary, not {quoted(options)}")
    for name in options:
        one_of("an option", name, ("deal", "position"))
    if len(options) > 1:
        raise SolitaireError("give a deal or a position, not both")
    random_deal = int(rng.integers(1, 2**62))
    if "position" not in options:
        return deal_number(options.get("deal", random_deal))
    position = check_position(options["position"])
    if position.rules != rules:
        raise SolitaireError(f"that position's rules are not this environment's ({rules.name})")
    check_fits(position)
    return position


class SolitaireEnv(gymnasium.Env[Any, Any]):
    """One player's game, seen through a `View`. The manual describes the spaces.

    Parameters
    ----------
    variant
        A name or a `Rules`.
    autoplay
        The mode of automatic play, as in `Game`.
    max_steps
        An episode is truncated after this many actions.
    end_at_dead_end
        Every 25 steps, end an episode that is at a dead end (`View.is_dead_end`).
    render_mode
        ``"ansi"`` for a text board from `render`, or ``"rgb_array"`` for a picture.
    """

    __setstate__ = restored
    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        variant: str | Rules = DEFAULT_VARIANT,
        *,
        autoplay: Autoplay = "off",
        max_steps: int = 5000,
        end_at_dead_end: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi", "rgb_array"):
            raise SolitaireError(
                f"render_mode must be 'ansi', 'rgb_array' or None, not {quoted(render_mode)}"
            )
        if not isinstance(end_at_dead_end, bool):
            raise SolitaireError(
                f"end_at_dead_end must be True or False, not {quoted(end_at_dead_end)}"
            )
        self.render_mode, self._ends_at_dead_end = render_mode, end_at_dead_end
        self._max_steps = whole_number("max_steps", max_steps, 1)
        self._start(Game(variant, 1, autoplay=autoplay))
        self._rules = self.game.rules
        self.action_space = gymnasium.spaces.Discrete(action_count(self._rules))
        self.observation_space = observation_space(self._rules)

    @property
    def view(self) -> View:
        """What the agent may know."""
        return self.game.position.view()

    def action_of(self, move: Move | str) -> int:
        """The number of a legal move."""
        return action_of(self._rules, self.game.position.parse_move(move))

    def move_of(self, action: SupportsIndex) -> Move:
        """The move that an action makes now. One outside the mask raises an error that says why."""
        return move_of(self.view, action)

    def action_masks(self) -> Mask:
        """Which actions are legal now, as booleans."""
        return mask_of(self.game.position)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Deal at random, or start from ``options={"deal": n}`` or ``{"position": position}``."""
        super().reset(seed=seed)
        start, mode = start_of(self._rules, self.np_random, options), self.game.autoplay
        if isinstance(start, int):
            self._start(Game(self._rules, start, autoplay=mode))
        else:
            self._start(Game(start, autoplay=mode))
        return self._observe()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action outside the mask changes nothing, and sets ``info["illegal"]``."""
        if not self.action_space.contains(action):
            raise SolitaireError(f"{quoted(action)} is not in {self.action_space}")
        before = self.game.position.cards_home
        move = legal_actions(self.game.position).get(int(action))
        if move:
            self.game.play(move)
        self._steps += 1
        observation, info = self._observe()
        reward = (self.game.position.cards_home - before) / self._rules.cards
        looks = self._ends_at_dead_end and not self._steps % STEPS_BETWEEN_DEAD_END_CHECKS
        if looks and info["status"] == "playing" and self.game.position.is_dead_end:
            info["status"] = "dead-end"
        terminated = info["status"] != "playing"
        truncated = not terminated and self._steps >= self._max_steps
        return observation, reward, terminated, truncated, {**info, "illegal": move is None}

    def render(self) -> Any:
        """The board without hidden cards: text, or RGB pixels of one size for the variant."""
        if self.render_mode == "rgb_array":
            from ._frames import frame

            return frame(self.view)
        return repr(self.view) if self.render_mode else None

    def _start(self, game: Game) -> None:
        self.game, self._steps = game, 0

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        mask = self.action_masks().astype(np.int8)  # the type that `Discrete.sample` asks for
        return arrays_of(self.view), {"action_mask": mask, "status": self.game.status}
