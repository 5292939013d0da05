"""Where to look for a name that a game or a table doesn't have."""

from typing import Any

from .._engine.errors import ShownBriefly, suggestion

_FUNCTIONS = "solve", "analyse", "win_chance"
_AS_IN_CHESS = {"push": "play", "pop": "undo"}


class NoSuchAttributeError(ShownBriefly, AttributeError):
    pass


def signpost(thing: object, called: str, name: str, parts: dict[str, type]) -> Any:
    """For ``__getattr__``. `parts` are its attributes that may have the name, with their types."""
    # A property of its own that failed comes here too, and must fail in its own words.
    if name.startswith("_") or hasattr(type(thing), name):
        return object.__getattribute__(thing, name)
    places = [f"{called}.{part}.{name}" for part, kind in parts.items() if hasattr(kind, name)]
    if name in _FUNCTIONS:
        places = [f"solitaire_widget.{name}({called})"]
    elif name in _AS_IN_CHESS:
        places = [f"{called}.{_AS_IN_CHESS[name]}"]
    advice = f" Use {places[0]}." if places else suggestion(name, dir(thing), 0.8)
    raise NoSuchAttributeError(f"a {called} has no {name!r}.{advice}")
