"""Give what a public module exports that module's name, in reprs, tracebacks and new pickles."""

import inspect
from contextlib import suppress
from typing import Any

_PACKAGE = __name__.partition(".")[0]


class _Source:
    """Python looks for a class's source in the module that it names, which has just an import.

    IPython's ``??`` follows ``__wrapped__`` first, so that leads to a stand-in with the real place.
    """

    def __init__(self, cls: type) -> None:
        self._cls = cls
        self._place = {k: v for k, v in vars(cls).items() if k in ("__module__", "__firstlineno__")}

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is not None or owner is not self._cls:
            raise AttributeError("__wrapped__")
        stand_in: Any = type(owner.__name__, (), self._place)
        with suppress(ValueError):  # a built-in base may have none
            stand_in.__signature__ = inspect.signature(owner, follow_wrapped=False)
        return stand_in


def publish(module: str, thing: Any) -> None:
    """A class or function that is defined in a private module takes the name of a public one."""
    if callable(thing) and thing.__module__.startswith(_PACKAGE) and "._" in thing.__module__:
        if isinstance(thing, type):
            thing.__wrapped__ = _Source(thing)  # type: ignore[attr-defined]
        thing.__module__ = module


def publish_all(namespace: dict[str, Any]) -> None:
    """Publish what is in a module's ``__all__`` and has been loaded."""
    for name in namespace["__all__"]:
        publish(namespace["__name__"], namespace.get(name))
