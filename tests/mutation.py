"""Small mechanical changes to a function, each of which may or may not break it."""

import ast
import copy
import json
from pathlib import Path

SOLUTIONS = Path(__file__).parents[1] / "notebooks" / "solutions.ipynb"
OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.BitOr],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.USub: [ast.UAdd],
}
NAMES = {
    "min": "max", "max": "min", "any": "all", "sum": "max", "popleft": "pop",
    "append": "appendleft",
    "ceil": "floor", "alpha": "beta", "beta": "alpha", "child": "state", "state": "child",
    "stock": "waste", "cost": "g", "after": "view", "log": "log2", "visits": "parent_visits",
}  # fmt: skip


def solutions():
    """The reference answers as a module, without their asserts."""
    cells = json.loads(SOLUTIONS.read_bytes())["cells"]
    source = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return [line for line in ast.parse(source).body if not isinstance(line, ast.Assert)]


def _changes(node):
    """Each is a field of the node, and a new value for it."""
    match node:
        case ast.Compare(ops=[op]):
            yield from (("ops", [other()]) for other in OPERATORS.get(type(op), ()))
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op) | ast.UnaryOp(op=op):
            yield from (("op", other()) for other in OPERATORS.get(type(op), ()))
        case ast.Constant(value=int() | float() as value):
            yield from (("value", other) for other in {value + 1, value - 1, 0} - {value})
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield "id", NAMES[name]
        case ast.Attribute(attr=name) if name in NAMES:
            yield "attr", NAMES[name]
    if isinstance(node, ast.BinOp):
        yield "right", ast.Constant(0 if isinstance(node.op, ast.Add | ast.Sub) else 1)
    if isinstance(node, ast.If | ast.IfExp):
        yield from (("test", ast.Constant(always)) for always in (True, False))
    if isinstance(body := getattr(node, "body", None), list):
        yield from (("body", [*body[:n], ast.Pass(), *body[n + 1 :]]) for n in range(len(body)))


def defined(module, name):
    names = {"__name__": __name__}
    exec(compile(ast.fix_missing_locations(ast.Module(module, [])), "<answer>", "exec"), names)
    return names[name]


def mutants(name):
    """The source of each, and the function."""
    module = solutions()
    (original,) = [line for line in module if getattr(line, "name", "") == name]
    for place, node in enumerate(ast.walk(original)):
        for field, value in _changes(node):
            changed = copy.deepcopy(original)
            setattr([*ast.walk(changed)][place], field, copy.deepcopy(value))
            function = defined([changed if line is original else line for line in module], name)
            yield ast.unparse(changed), function


# Other ways to write a right answer. Each is run after the reference answers, and wraps `answer`.
STYLES = {
    "re": """
import re
def restyled(*arguments):
    assert re.search("a", "a")
    return answer(*arguments)
""",
    "numpy": """
import types, numpy as np
random = types.SimpleNamespace(choice=np.random.choice, Random=random.Random)
def restyled(*arguments):
    got = answer(*arguments)
    return np.array([got])[0] if isinstance(got, bool | int | float) else got
""",
    "threads": """
from concurrent.futures import ThreadPoolExecutor
pool = ThreadPoolExecutor(2)
def restyled(*arguments):
    return pool.submit(answer, *arguments).result()
""",
    "sets": "restyled = answer",
    "dataclasses": """
from dataclasses import dataclass
@dataclass(frozen=True)
class Call:
    arguments: tuple
def restyled(*arguments):
    return answer(*Call(arguments).arguments)
""",
    "caches": """
from functools import cache
restyled = globals()[answer.__name__] = cache(answer)
""",
    "print": """
import sys
def restyled(*arguments):
    print("♠", arguments[1:], file=sys.stderr)
    return answer(*arguments)
""",
}
IN_THE_ORDER_GIVEN = {"my_alpha_beta", "game_value"}


class _OverSets(ast.NodeTransformer):
    def visit_For(self, loop):
        self.generic_visit(loop)
        if getattr(getattr(loop.iter, "func", None), "attr", "") in ("legal_moves", "actions"):
            loop.iter = ast.Call(ast.Name("set", ast.Load()), [loop.iter], [])
        return loop

    visit_comprehension = visit_For


def restyled(name, style):
    module = solutions()
    if style == "sets" and name not in IN_THE_ORDER_GIVEN:
        module = [_OverSets().visit(line) for line in module]
    return defined([*module, *ast.parse(f"answer = {name}\n{STYLES[style]}").body], "restyled")
