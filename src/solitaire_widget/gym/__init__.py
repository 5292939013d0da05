"""A Gymnasium environment for any variant. Importing this registers ``Solitaire-v0``."""

try:
    import gymnasium as _gymnasium
except ImportError as error:
    raise ImportError("the environment needs Gymnasium: pip install gymnasium") from error

from ._environment import SolitaireEnv
from ._observations import observe
from ._policy import as_bot
from ._vector_entry import make_sb3_env

__all__ = ["SolitaireEnv", "as_bot", "make_sb3_env", "observe"]

_gymnasium.register(
    "Solitaire-v0",
    entry_point="solitaire_widget.gym:SolitaireEnv",
    vector_entry_point="solitaire_widget.gym._vector_entry:make_vector_env",
)
