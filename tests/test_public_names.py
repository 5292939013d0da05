"""Whatever a user can get hold of has a public name, and Python's own tools can read it."""

import inspect
import pickle
import pkgutil
import pydoc
import typing
from functools import cached_property
from importlib import import_module

import pytest
from helpers import FIXTURES
from IPython.core import oinspect
from traitlets import TraitType

import solitaire_widget
from solitaire_widget import (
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
CALLABLES = {name: thing for name, thing in EXPORTED.items() if callable(thing)}


def is_ours(thing):
    return thing.__module__.startswith("solitaire_widget")


def is_private(cls):
    """By name, since a widget is an instance of a subclass that takes its class's name."""
    exported = (
        getattr(module, cls.__name__) for module in PUBLIC if cls.__name__ in module.__all__
    )
    return is_ours(cls) and not any(public.__module__ == cls.__module__ for public in exported)


@pytest.fixture(scope="module")
def hints():
    """Annotations may name a class that their module imports only for the type checker."""
    found = pkgutil.walk_packages(solitaire_widget.__path__, "solitaire_widget.")
    names = [one.name for one in found if ".kernel" not in one.name and "_sb3" not in one.name]
    modules = list(map(import_module, names))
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


def test_no_two_things_share_a_name():
    for module in PUBLIC:
        assert all(getattr(module, name) is EXPORTED[name] for name in module.__all__)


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
def test_pythons_own_tools_read_it(name):
    thing = CALLABLES[name]
    assert pickle.loads(pickle.dumps(thing)) is thing
    keyword = "class" if isinstance(thing, type) else "def"
    assert f"{keyword} {name}" in inspect.getsource(thing)
    assert f"{keyword} {name}" in oinspect.getsource(thing)  # what ?? shows
    assert name in pydoc.render_doc(thing)


@pytest.mark.parametrize("name", CALLABLES)
def test_its_signature_is_that_of_its_own_code(name):
    thing = CALLABLES[name]
    parameters = [*inspect.signature(thing).parameters]
    if not isinstance(thing, type):
        assert "args" not in parameters
    elif inspect.isfunction(init := vars(thing).get("__init__")):
        assert parameters == [*inspect.signature(init).parameters][1:]


@pytest.mark.parametrize("module", PUBLIC, ids=lambda module: module.__name__)
def test_a_pickle_that_gives_a_public_name_opens(module):
    for name in module.__all__:
        assert pickle.loads(f"c{module.__name__}\n{name}\n.".encode()) is getattr(module, name)
