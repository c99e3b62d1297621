"""From a formula's text to an `Evaluate` as quick as one written by hand."""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from optim_py.errors import InputError
from optim_py.formula.parser import Parser
from optim_py.formula.primitives import CAREFUL, QUICK, Table, on_arrays
from optim_py.formula.tokens import read_tokens
from optim_py.numbers import FLOATS, Namespace, Number
from optim_py.surfaces.base import Evaluate


def _define(source: str, primitives: Table) -> Callable[[Number, Number], Any]:
    scope: dict[str, Any] = {"__builtins__": {}, "inf": math.inf, "nan": math.nan, **primitives}
    exec(source, scope)
    compute: Callable[[Number, Number], Any] = scope["compute"]
    return compute


@lru_cache(maxsize=16)
def compile_formula(text: str, variables: tuple[str, ...] = ("x", "y")) -> Evaluate:
    """f and its exact gradient. A mistake raises `InputError`, with its `position` and `end`."""
    try:
        parser = Parser(read_tokens(text, variables))
        result = parser.formula()
    except InputError as error:
        error.details["formula"] = text
        raise
    outputs = (result.value, *result.slopes)

    @cache
    def version(*, arrays: bool, careful: bool) -> Callable[[Number, Number], Any]:
        primitives = on_arrays() if arrays else CAREFUL if careful else QUICK
        return _define(parser.graph.source(outputs, infix=not careful), primitives)

    def evaluate_arrays(x: Number, y: Number) -> Any:
        import numpy as np

        x, y = np.asarray(x), np.asarray(y)
        with np.errstate(all="ignore"):
            values = version(arrays=True, careful=False)(x, y)
            if np.any(np.isnan(values[1] + values[2]) & np.isfinite(values[0])):
                values = version(arrays=True, careful=True)(x, y)
        shape = np.broadcast(x, y).shape
        return tuple(v if np.shape(v) == shape else np.full(shape, v) for v in values)

    quick = version(arrays=False, careful=False)

    def evaluate(xp: Namespace, x: Number, y: Number) -> Any:
        if xp is not FLOATS:
            return evaluate_arrays(x, y)
        try:
            _, gx, gy = values = quick(x, y)
            if gx == gx and gy == gy:  # Neither is NaN.
                return values
        except (ArithmeticError, ValueError):
            pass
        return version(arrays=False, careful=True)(x, y)

    return evaluate
