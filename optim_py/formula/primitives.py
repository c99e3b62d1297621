"""The functions that compiled formulas call, on floats and on arrays.

Python's floats raise where IEEE arithmetic gives an infinity or NaN. `QUICK` lets them; `CAREFUL`
gives the answer that an array would.
"""

import math
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from optim_py.numbers import FLOATS

Table: TypeAlias = dict[str, Callable[..., Any]]

_SHARED_NAMES = ("sin", "cos", "tan", "sinh", "cosh", "tanh", "exp", "log", "log2", "log10", "sqrt")
_NUMPY_NAMES = {name: name for name in (*_SHARED_NAMES, "cbrt", "fabs")} | {
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "atan2": "arctan2",
    "pow": "power",
}

QUICK: Table = {name: getattr(math, name) for name in _NUMPY_NAMES} | {
    "floor": lambda a: a // 1.0 if math.isfinite(a) else a,
    "sign": lambda a: a if math.isnan(a) else FLOATS.sign(a),
    "minimum": lambda a, b: a if a < b or math.isnan(a) else b,
    "if_less": lambda a, b, yes, no: yes if a < b else no,
}


def _or_else(function: Callable[..., float], edge: Callable[..., float]) -> Callable[..., float]:
    def careful(*values: float) -> float:
        try:
            return function(*values)
        except (ArithmeticError, ValueError):
            return edge(*values)

    return careful


def _log_edge(a: float) -> float:
    return -math.inf if a == 0.0 else math.nan


def _power_edge(base: float, exponent: float) -> float:
    if base < 0.0 and exponent % 1.0:
        return math.nan
    return math.copysign(math.inf, base) if exponent % 2.0 == 1.0 else math.inf


_EDGES: Table = {
    "exp": lambda _: math.inf,
    "cosh": lambda _: math.inf,
    "sinh": lambda a: a * math.inf,
    "log": _log_edge,
    "log2": _log_edge,
    "log10": _log_edge,
    "pow": _power_edge,
}

CAREFUL: Table = {
    **{name: _or_else(f, _EDGES.get(name, lambda *_: math.nan)) for name, f in QUICK.items()},
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negative": operator.neg,
    "divide": _or_else(operator.truediv, lambda a, b: a * math.copysign(math.inf, b)),
    # A product of the chain rule, in which 0 × ∞ is 0: √(x² + y²) has slope 0 at its tip.
    "chain": lambda a, b: a * b if a and b else 0.0,
}


@cache
def on_arrays() -> Table:
    """Every entry of `CAREFUL`, for NumPy arrays."""
    import numpy as np

    own: Table = {
        "if_less": lambda a, b, yes, no: np.where(a < b, yes, no),
        "chain": lambda a, b: np.where((a == 0.0) | (b == 0.0), 0.0, a * b),
    }
    return {name: own.get(name) or getattr(np, _NUMPY_NAMES.get(name, name)) for name in CAREFUL}
