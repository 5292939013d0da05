"""Whatever a user can get hold of has a public name, and goes by it."""

import inspect
import pickle
import pkgutil
import pydoc
import subprocess
import sys
import traceback
import typing
from functools import cached_property
from importlib import import_module

import pytest
from helpers import FIXTURES
from IPython.core import oinspect
from traitlets import TraitType

import solitaire_widget
from solitaire_widget import (
    Game,
    IllegalMoveError,
    Solitaire,
    TreeExplorer,
    bots,
    course,
    formats,
    gym,
    search,
)

PUBLIC = [solitaire_widget, search, bots, gym, course, formats]
EXPORTED = {name: getattr(module, name) for module in PUBLIC for name in module.__all__}
EXPORTED["search.Outcome"] = search.Outcome  # the course has one too
CALLABLES = {name: thing for name, thing in EXPORTED.items() if callable(thing)}


def is_ours(thing):
    return thing.__module__.startswith("solitaire_widget")


def is_private(cls):
    home = sys.modules[cls.__module__]
    return is_ours(cls) and not (home in PUBLIC and cls.__name__ in home.__all__)


@pytest.fixture(scope="module")
def hints():
    """Annotations may name a class that their module imports only for the type checker."""
    found = pkgutil.walk_packages(solitaire_widget.__path__, "solitaire_widget.")
    modules = [import_module(module.name) for module in found if ".kernel" not in module.name]
    classes = {k: v for m in modules for k, v in vars(m).items() if isinstance(v, type)}

    def hints(thing):
        return typing.get_type_hints(thing, classes | getattr(thing, "__globals__", {}))

    return hints


def types_in(annotation):
    origin = typing.get_origin(annotation) or annotation
    if isinstance(origin, type) and not issubclass(origin, TraitType):  # a trait gives its value
        yield origin
    for part in annotation if isinstance(annotation, list) else typing.get_args(annotation):
        yield from types_in(part)


def members(cls):
    for base in filter(is_ours, cls.__mro__):
        for name, member in vars(base).items():
            if not name.startswith("_") or name in ("__call__", "__getitem__", "__iter__"):
                yield name, member


def returned_by(thing, hints):
    """By name, the annotation of each result and attribute."""
    if inspect.isfunction(thing):
        return {"()": hints(thing)["return"]}
    if not isinstance(thing, type):
        return {"type": type(thing)}
    found = {}
    for base in filter(is_ours, thing.__mro__):
        fields = {k: v for k, v in inspect.get_annotations(base).items() if not k.startswith("_")}
        found |= hints(type("Fields", (), {"__annotations__": fields}))
    for name, member in members(thing):
        if isinstance(member, property | cached_property):
            member = member.fget if isinstance(member, property) else member.func
        if inspect.isfunction(member := getattr(member, "__func__", member)):
            found[name] = hints(member)["return"]
    return found


def private_results(thing, hints):
    found = returned_by(thing, hints).items()
    return [(name, cls) for name, hint in found for cls in types_in(hint) if is_private(cls)]


@pytest.mark.parametrize("name", CALLABLES)
def test_no_public_call_is_annotated_with_a_private_type(name, hints):
    assert private_results(CALLABLES[name], hints) == []


def test_a_type_that_is_left_out_is_noticed(hints, monkeypatch):
    monkeypatch.setattr(bots, "__all__", ["Report"])
    found = private_results(bots.Report, hints)
    assert found == [("games", bots.Played), ("compare", bots.Comparison)]


def test_no_public_attribute_holds_a_private_type():
    """Unlike the annotations, this sees traits, and attributes that are set in `__init__`."""
    table = Solitaire("quizzie", deal=7)
    saved = [pickle.loads(path.read_bytes()) for path in FIXTURES.glob("released/*.pickle")]
    things = [table, TreeExplorer(table), *saved, *EXPORTED.values()]
    met = set()
    for thing in things:
        if isinstance(thing, typing.Mapping | list | tuple):
            things += thing.values() if isinstance(thing, typing.Mapping) else thing
        if is_ours(cls := type(thing)) and cls not in met:
            met.add(cls)
            names = [name for name, _ in members(cls)] + [*getattr(thing, "__dict__", ())]
            things += [getattr(thing, name) for name in names if not name.startswith("_")]
    assert {search.Node, search.Puzzle, solitaire_widget.Pile} < met
    assert [*filter(is_private, met)] == []


@pytest.mark.filterwarnings("ignore:Widget.* is deprecated")  # help() reads every attribute
@pytest.mark.parametrize("name", CALLABLES)
def test_it_goes_by_its_public_name_and_can_still_be_read(name):
    thing, name = CALLABLES[name], name.rpartition(".")[2]
    assert sys.modules[thing.__module__] in PUBLIC
    assert pickle.loads(pickle.dumps(thing)) is thing
    keyword = "class" if isinstance(thing, type) else "def"
    assert f"{keyword} {name}" in oinspect.getsource(thing)  # what ?? shows
    assert name in pydoc.render_doc(thing)


def test_a_class_keeps_its_signature_and_a_subclass_its_own_source():
    class Mine(search.Problem):
        pass

    assert "detect_duplicates" in inspect.signature(search.Problem).parameters
    assert oinspect.getsource(Mine).split() == ["class", "Mine(search.Problem):", "pass"]
    assert inspect.unwrap(game := Game()) is game


def test_a_traceback_shows_the_public_name():
    with pytest.raises(IllegalMoveError) as raised:
        Game("quizzie", deal=7).play("redeal")
    (line,) = traceback.format_exception_only(raised.value)
    assert line.startswith("solitaire_widget.IllegalMoveError: ")


def test_a_table_that_was_never_imported_by_name_has_its_public_name():
    script = """
from solitaire_widget.bots import evaluate
print(type(evaluate(lambda view: None, "trigon", [1], progress=False).replay(1)))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.strip() == "<class 'solitaire_widget.Solitaire'>"
