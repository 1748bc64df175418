"""The network's one hot loop, as LLVM vectors.

Numba's own loops write each partial sum to memory; here the sums stay in registers.
"""

from collections.abc import Callable
from typing import Any, Final

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

_extending: Any = extending
_cgutils: Any = cgutils
_LANES: Final = 32
_FLOAT: Final = ir.FloatType()
_VECTOR: Final = ir.VectorType(_FLOAT, _LANES)


def _sum_rows_of(width: int) -> Callable[[Any, Any, Any, Any, int], None]:
    parts = width // _LANES

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        out, matrix, rows, levels = (
            context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args[:4], arguments, strict=False)
        )

        def vector_at(start: Any, part: int) -> Any:
            place = builder.gep(start, [cgutils.intp_t(part * _LANES)])
            return builder.bitcast(place, _VECTOR.as_pointer())

        sums = [_cgutils.alloca_once_value(builder, _VECTOR(None)) for _ in range(parts)]
        with cgutils.for_range(builder, arguments[4]) as loop:
            row = builder.zext(builder.load(builder.gep(rows, [loop.index])), cgutils.intp_t)
            start = builder.gep(matrix, [builder.mul(row, row.type(width))])
            level = builder.load(builder.gep(levels, [loop.index]))
            first = builder.insert_element(_VECTOR(None), level, cgutils.int32_t(0))
            spread = ir.VectorType(cgutils.int32_t, _LANES)(None)
            factor = builder.shuffle_vector(first, first, spread)
            for part, total in enumerate(sums):
                weights = builder.load(vector_at(start, part), align=4)
                term = builder.fmul(factor, weights, flags=["fast"])
                builder.store(builder.fadd(builder.load(total), term, flags=["fast"]), total)
        for part, total in enumerate(sums):
            builder.store(builder.load(total), vector_at(out, part), align=4)
        return context.get_dummy_value()

    def sum_rows(out: Any, matrix: Any, rows: Any, levels: Any, total: int) -> None:
        """Set `out` to the sum of the first `total` of `matrix[rows]`, each times its level."""
        out[:] = levels[:total] @ matrix[rows[:total]]

    def typer(out: Any, matrix: Any, rows: Any, levels: Any, total: Any) -> Any:
        return types.void

    _extending.type_callable(sum_rows)(lambda _: typer)
    _extending.lower_builtin(sum_rows, *[types.Any] * 4, types.intp)(generate)
    return sum_rows


WIDE: Final = 128
NARROW: Final = 32
sum_wide_rows: Final = _sum_rows_of(WIDE)
sum_narrow_rows: Final = _sum_rows_of(NARROW)
