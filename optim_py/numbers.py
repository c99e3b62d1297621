"""The few operations that rules and surfaces need, on plain floats or on NumPy arrays.

A formula written against `xp` gives the same bits on both, provided that it keeps to `+ - * /`
and these functions. Floats raise on x/0 and on overflow in `**` where arrays do not, so guard
divisions with `where` and write products in place of powers.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

Number: TypeAlias = Any
"""A float, or an array of floats. Comparisons give a bool, or an array of them."""


class Namespace:
    """Element-wise operations, named as in NumPy."""

    def __init__(
        self,
        where: Callable[[Number, Number, Number], Number],
        sign: Callable[[Number], Number],
        minimum: Callable[[Number, Number], Number],
        maximum: Callable[[Number, Number], Number],
        sqrt: Callable[[Number], Number],
        floor: Callable[[Number], Number],
    ) -> None:
        self.where = where
        self.sign = sign
        self.minimum = minimum
        self.maximum = maximum
        self.sqrt = sqrt
        self.floor = floor

    def clip(self, value: Number, low: Number, high: Number) -> Number:
        """`value`, held between `low` and `high`."""
        return self.minimum(self.maximum(value, low), high)


FLOATS = Namespace(
    where=lambda condition, yes, no: yes if condition else no,
    sign=lambda value: 1.0 if value > 0.0 else -1.0 if value < 0.0 else value - value,
    minimum=lambda a, b: b if b < a else a,  # noqa: FURB136 (a call to min is slower)
    maximum=lambda a, b: b if b > a else a,  # noqa: FURB136
    sqrt=math.sqrt,
    floor=math.floor,
)


@cache
def arrays() -> Namespace:
    """The same operations on NumPy arrays. NumPy is imported on first use."""
    import numpy as np

    return Namespace(np.where, np.sign, np.minimum, np.maximum, np.sqrt, np.floor)
