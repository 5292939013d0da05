"""Imports run one way, between folders and files, and no folder reads another's privates."""

import ast
from collections import defaultdict
from importlib.util import resolve_name
from pathlib import Path

import networkx
import pytest

import solitaire_widget

SOURCE = Path(solitaire_widget.__file__).parent
# As in docs/contributing.md. The small modules beside the folders are at the bottom.
LAYERS = [
    {"__init__", "__main__", "_command", "_migrations/games"},
    {"_widgets"},
    {"course"},
    {"bots", "gym", "formats"},
    {"_library", "_migrations/library"},
    {"_front"},
    {"_advice"},
    {"search"},
    {"_planner"},
    {"_solver", "_game", "_migrations/records"},
    {"_engine", "_migrations/puzzles"},
    {"_migrations/fields", "_migrations/names"},
]
# In one layer, and still strangers.
APART = [{"_game", "_solver"}, {"bots", "gym"}]
UPWARD_ON_DEMAND = {("bots/_report.py", "_widgets")}  # Report.replay shows a table
# The solver encodes positions, so it reads how the engine stores them.
ALSO_READS = {"_solver": "_engine"}


def folder_of(name):
    """Each migration stands beside the folder that it serves."""
    name = name.removesuffix(".py")
    return name if name.startswith("_migrations/") else name.partition("/")[0]


def depth(folder):
    return next((n for n, layer in enumerate(LAYERS) if folder in layer), len(LAYERS))


def is_private(name):
    return name.startswith("_") and not name.endswith("_")


def is_on_self(attribute):
    return ast.unparse(attribute.value) in ("self", "cls", "super()")


def members(tree):
    """The names that a module's classes define."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and is_on_self(node):
            yield node.attr
        for line in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(line, ast.FunctionDef):
                yield line.name
            elif isinstance(line, ast.AnnAssign | ast.Assign):
                yield from (n.id for n in ast.walk(line) if isinstance(n, ast.Name))


def imports(name, node, sources):
    """Each file that a statement imports from, with the name that it takes."""
    package = ".".join(["solitaire_widget", *name.split("/")[:-1]])
    for alias in node.names:
        path = alias.name
        if isinstance(node, ast.ImportFrom):
            path = resolve_name("." * node.level + (node.module or ""), package) + f".{path}"
        top, *parts = path.split(".")
        whole, module = "/".join(parts), "/".join(parts[:-1])
        if top == "solitaire_widget" and f"{whole}.py" in sources:
            yield f"{whole}.py", ""
        elif top == "solitaire_widget":
            package_file = f"{module}/__init__.py".lstrip("/")
            yield f"{module}.py" if f"{module}.py" in sources else package_file, alias.name


def breaches(sources):
    trees = {name: ast.parse(text) for name, text in sources.items()}
    owners, graph = defaultdict(set), networkx.DiGraph()
    for name, tree in trees.items():
        for member in filter(is_private, members(tree)):
            owners[member].add(folder_of(name))
    for name, tree in trees.items():
        here = folder_of(name)
        for node in ast.walk(tree):
            if isinstance(node, ast.Attribute) and not is_on_self(node):
                known_to = owners[node.attr]
                if known_to and known_to.isdisjoint({here, ALSO_READS.get(here)}):
                    yield f"{name} reads {node.attr}"
            elif isinstance(node, ast.Import | ast.ImportFrom):
                for file, taken in imports(name, node, sources):
                    graph.add_edge(name, file)
                    there = folder_of(file)
                    is_upward = depth(there) < depth(here) < len(LAYERS) or {here, there} in APART
                    if is_upward and (name, there) not in UPWARD_ON_DEMAND:
                        yield f"{name} imports {there}"
                    elif there != here and is_private(taken):
                        yield f"{name} imports {taken}"
    for files in networkx.strongly_connected_components(graph):
        if len(files) > 1:
            yield f"a circle of {len(files)} files, from {min(files)}"


@pytest.fixture(scope="module")
def sources():
    paths = SOURCE.rglob("*.py")
    return {path.relative_to(SOURCE).as_posix(): path.read_text("utf-8") for path in paths}


def test_the_walls_stand(sources):
    assert sorted(set(breaches(sources))) == []


def test_every_folder_has_its_layer(sources):
    folders = {folder_of(name) for name in sources if "/" in name}
    assert folders - {"_migrations/__init__"} <= set().union(*LAYERS)


def test_the_tests_mirror_the_source():
    folders = {path.parent.name.strip("_") for path in SOURCE.glob("*/__init__.py")}
    assert {path.name for path in Path(__file__).parent.glob("test_*/") if path.is_dir()} == {
        f"test_{folder}" for folder in folders
    }


def test_each_kind_of_breach_is_noticed(sources):
    planted = {
        "_widgets/a.py": "game._history; node._parent; position._piles",
        "_library/b.py": "from .._game.history import _secret",
        "_game/c.py": "def f():\n    import solitaire_widget._library.store",
        "search/d.py": "from .. import Game",
        "_game/e.py": "from .._solver.solve import solve",
        "_engine/f.py": "from .g import a",
        "_engine/g.py": "if TYPE_CHECKING:\n    from . import f",
    }
    assert set(breaches(sources | planted)) == {
        "_widgets/a.py reads _history",
        "_widgets/a.py reads _parent",
        "_widgets/a.py reads _piles",
        "_library/b.py imports _secret",
        "_game/c.py imports _library",
        "search/d.py imports __init__",
        "_game/e.py imports _solver",
        "a circle of 2 files, from _engine/f.py",
    }
