"""The fields that a class has gained or changed since some release pickled it."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

State = dict[str, Any]


def dealing_by_name(name: str, cells: int) -> str:
    """The order of dealing in rules that state none, as no release before the field did."""
    return ("rows" if cells else "tops-last") + "-leftwards" * (name in ("klondike", "trigon"))


def _rules(state: State) -> State:
    if "dealing" in state:
        return state
    named = resolve_name("solitaire_widget:VARIANTS").get(state["name"])
    state = {"cells": 0} | state
    if named and state.items() <= vars(named).items():
        return {"dealing": named.dealing} | state
    return {"dealing": dealing_by_name(state["name"], state["cells"])} | state


def _tree(state: State) -> State:
    if "space" not in state:
        cards = resolve_name("solitaire_widget.search._spaces:Cards")
        state["space"] = cards(state["root"].state, state["_skip_draws"])
    return {"bounds": {}, "value": None} | state


def _problem(state: State) -> State:
    if "_options" not in state:
        untried = {at: {(move,) for move in moves} for at, moves in state["_untried"].items()}
        state |= {"_options": {}, "_untried": untried}
    return {"_source": state["initial"], "_uses_result": True} | state


def _step(state: State | list[Any]) -> State:
    if isinstance(state, list):  # which kept only a node's last scores
        state = dict(zip(("number", "node", "reward", "_nodes"), state, strict=True))
        state["scores"] = getattr(state["node"], "scores", {})
    return state


def node_field(name: str) -> str:
    """A field of a search's node that was once public has gained an underscore."""
    return name if name in resolve_name("solitaire_widget.search:Node").__slots__ else f"_{name}"


def _node(state: tuple[None, State]) -> State:
    blank = resolve_name("solitaire_widget.search:Node")(None)
    kept = {node_field(name): value for name, value in state[1].items()}
    return {name: getattr(blank, name) for name in blank.__slots__} | kept


_UPGRADES: dict[str, Callable[[Any], State]] = {
    "Node": _node,
    "Option": lambda state: {key.replace("share", "chance"): state[key] for key in state},
    "Outcome": lambda state: {"score": float(state["fault"] is None)} | state,
    "Problem": _problem,
    "Review": lambda state: {"stretches": []} | state,
    "Rules": _rules,
    "SearchResult": lambda state: {"bounds": {}} | state,
    "SolitaireEnv": lambda state: {"_ends_at_dead_end": False} | state,
    "Step": _step,
    "Survey": lambda state: {"nodes": {}} | state,
    "Trace": lambda state: {"_line": (), "_space": None, "_estimator": None} | state,
    "Tree": _tree,
}


def restored(thing: object, state: Any) -> None:
    """The ``__setstate__`` of each class above."""
    name = next(kind.__name__ for kind in type(thing).__mro__ if kind.__name__ in _UPGRADES)
    for field, value in _UPGRADES[name](state).items():
        object.__setattr__(thing, field, value)
