"""How the kernel is compiled, and its low-level helpers."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from ..memory_layout import LIMITS, UNITS

F = TypeVar("F", bound=Callable[..., Any])
# To the type checker; Numba infers the real ones.
Bytes = Any
Array = Any
Struct = Any

# Without the runtime (_nrt), Numba does no reference counting in the inner loops.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
OPTIONS["no_rewrites"] = True  # they are for array expressions, and take a seventh of the time

_SOLVER = Path(__file__).parent.parent
_SOURCES = [_SOLVER / "memory_layout.py", *sorted(_SOLVER.glob("kernel/*.py"))]
_COMPILED_IN = [repr(LIMITS).encode(), *(path.read_bytes() for path in _SOURCES)]
SOURCE_DIGEST = hashlib.sha256(b"".join(_COMPILED_IN)).digest()[0:7]


def compiled(function: F) -> F:
    """For functions that only compiled code calls."""
    return cast(F, njit(no_cpython_wrapper=True, **OPTIONS)(function))


def inlined(function: F) -> F:
    """For a search that one place calls. A level of calls compiles all beneath it once more."""
    return cast(F, njit(inline="always", **OPTIONS)(function))


@intrinsic  # type: ignore[untyped-decorator]
def row(typing_context: Any, rows: Any, index: Any) -> Any:
    """A pointer to one state. Unlike a slice, it is one word and has no negative indexes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(rows)(context, builder, arguments[0])
        length = builder.extract_value(array.shape, 1)
        return builder.gep(array.data, [builder.mul(arguments[1], length)])

    return types.CPointer(types.uint8)(rows, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def copy(typing_context: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        cgutils.raw_memcpy(builder, *arguments, 1)
        return context.get_dummy_value()

    return types.void(target, source, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def word(typing_context: Any, state: Any, index: Any) -> Any:
    """Eight bytes of a state, as one number."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = context.get_value_type(types.int64).as_pointer()
        return builder.load(
            builder.bitcast(builder.gep(arguments[0], [arguments[1]]), pointer), align=1
        )

    return types.int64(state, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def floats_at(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], ir.FloatType().as_pointer())

    return types.CPointer(types.float32)(types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def sum_rows(
    typing_context: Any, sums: Any, table: Any, rows: Any, amounts: Any, count: Any
) -> Any:
    """Add up multiples of some rows of `UNITS` numbers. Numba would not vectorise the loop."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, lanes = (ir.VectorType(kind, UNITS) for kind in (ir.FloatType(), ir.IntType(32)))
        result, indexes, factors = (
            context.make_array(signature.args[n])(context, builder, arguments[n]).data
            for n in (0, 2, 3)
        )
        weights = builder.bitcast(arguments[1], vector.as_pointer())
        total = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, arguments[4]) as loop:
            at, by = (builder.load(builder.gep(a, [loop.index])) for a in (indexes, factors))
            first = builder.insert_element(vector(None), by, ir.IntType(32)(0))
            added = builder.fmul(
                builder.load(builder.gep(weights, [at]), align=4),
                builder.shuffle_vector(first, first, lanes(None)),
            )
            builder.store(builder.fadd(builder.load(total), added), total)
        builder.store(builder.load(total), builder.bitcast(result, vector.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.void(sums, table, rows, amounts, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def _bit_count(typing_context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), generate


bit_count: Callable[[int], int] = _bit_count


@compiled
def zero() -> int:
    """To start a count with. A literal would have each function that takes it compiled twice."""
    return bit_count(0)


@compiled
def lowest_bit(mask: int) -> int:
    return bit_count(~mask & mask - 1)
