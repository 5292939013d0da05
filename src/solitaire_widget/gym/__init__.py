"""A Gymnasium environment for any variant. Importing this registers ``Solitaire-v0``."""

try:
    import gymnasium as _gymnasium
except ImportError as error:
    raise ImportError("the environment needs Gymnasium: pip install gymnasium") from error

from .._public import publish_all as _publish_all
from ._environment import SolitaireEnv
from ._policy import as_bot

__all__ = ["SolitaireEnv", "as_bot"]
_publish_all(globals())

_gymnasium.register("Solitaire-v0", entry_point="solitaire_widget.gym:SolitaireEnv")
