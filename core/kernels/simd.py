"""A SIMD value for Numba: one float32 for every threshold of two features.

Numba's own vectorizer keeps such sums in memory, or fails. These stay in registers, and
LLVM splits them to the processor's vector width, so the code is independent of the instruction set.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from .workspace import BIN_COUNT

# A batch of 4 is 10% faster with AVX-512, and 10% slower without it.
FEATURE_BATCH_SIZE = 2
LANE_COUNT = FEATURE_BATCH_SIZE * BIN_COUNT

_VECTOR = ir.VectorType(ir.FloatType(), LANE_COUNT)
_INDEX = ir.IntType(32)


class SimdVector(types.Type):
    """Lane `feature * BIN_COUNT + threshold`. Supports + - * / between two such values."""


_SIMD_TYPE = SimdVector("SimdVector")
register_model(SimdVector)(lambda manager, numba_type: models.PrimitiveModel(manager, numba_type, _VECTOR))


def _define_operator(function: Callable[[Any, Any], Any], instruction: str) -> None:
    type_callable(function)(
        lambda context: lambda first, second: _SIMD_TYPE if first == second == _SIMD_TYPE else None
    )
    lower_builtin(function, SimdVector, SimdVector)(
        lambda context, builder, signature, values: getattr(builder, instruction)(*values, flags=["contract"])
    )


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _emit_shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, len(order)), order))


def _emit_broadcast(builder: Any, value: Any) -> Any:
    first = builder.insert_element(_VECTOR(ir.Undefined), value, _INDEX(0))
    return _emit_shuffle(builder, first, first, [0] * LANE_COUNT)


@intrinsic
def broadcast_scalar(typing_context: Any, value: Any) -> Any:
    """Return a vector with `value` in every lane."""
    return _SIMD_TYPE(types.float32), lambda context, builder, signature, values: _emit_broadcast(
        builder, values[0]
    )


@intrinsic
def compute_left_mask(typing_context: Any, bins: Any) -> Any:
    """Return 1 in the lanes whose threshold is at least the sample's bin in the tuple `bins`, else 0."""

    def generate_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        step_type = ir.VectorType(ir.FloatType(), BIN_COUNT)
        steps = [
            step_type([float(threshold >= bin_) for threshold in range(BIN_COUNT)])
            for bin_ in range(BIN_COUNT)
        ]
        table = context.insert_unique_const(
            builder.module, "steps", ir.ArrayType(step_type, BIN_COUNT)(steps)
        )
        first, second = (
            builder.load(builder.gep(table, [_INDEX(0), builder.zext(bin_, _INDEX)]))
            for bin_ in cgutils.unpack_tuple(builder, values[0])
        )
        return _emit_shuffle(builder, first, second, list(range(LANE_COUNT)))

    return _SIMD_TYPE(types.UniTuple(types.uint8, FEATURE_BATCH_SIZE)), generate_code


@intrinsic
def reduce_max(typing_context: Any, vector: Any) -> Any:
    """Return the maximum. No lane may be NaN."""

    def generate_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (remaining,) = values
        while remaining.type.count > 1:
            half = remaining.type.count // 2
            low, high = (
                _emit_shuffle(builder, remaining, remaining, list(range(start, start + half)))
                for start in (0, half)
            )
            remaining = builder.select(builder.fcmp_ordered(">", low, high), low, high)
        return builder.extract_element(remaining, _INDEX(0))

    return types.float32(_SIMD_TYPE), generate_code


@intrinsic
def find_first_lane(typing_context: Any, vector: Any, value: Any) -> Any:
    """Return the index of the first lane equal to `value`, which must be present."""

    def generate_code(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        equal = builder.fcmp_ordered("==", values[0], _emit_broadcast(builder, values[1]))
        position = builder.cttz(builder.bitcast(equal, ir.IntType(LANE_COUNT)), cgutils.true_bit)
        return builder.trunc(position, _INDEX)

    return types.uint32(_SIMD_TYPE, types.float32), generate_code
