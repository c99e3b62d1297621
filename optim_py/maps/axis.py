"""The axis along which a setting is swept."""

import math
from typing import Literal, NamedTuple

from optim_py.parameters import Range

ROOM = 100
"""A log axis reaches at least this factor to each side of a rate that suits the surface."""


class Axis(NamedTuple):
    """`near-one` is the log of the distance from 1: to a memory, 0.9 → 0.99 is a factor of ten."""

    scale: Literal["log", "near-one", "linear"]
    low: float
    high: float

    def _stretch(self, value: float) -> float:
        if self.scale == "linear":
            return value
        return math.log10(value) if self.scale == "log" else -math.log10(1 - value)

    def place(self, value: float) -> float:
        """How far along the axis `value` lies, from 0 to 1."""
        low, high = self._stretch(self.low), self._stretch(self.high)
        return (self._stretch(min(max(value, self.low), self.high)) - low) / (high - low)

    def values(self, count: int) -> list[float]:
        """Evenly spread values, each short enough to read and type."""
        low, high = self._stretch(self.low), self._stretch(self.high)
        places = [low + (high - low) * index / (count - 1) for index in range(count)]
        if self.scale == "near-one":
            return [round(1 - float(f"{10**-place:.3g}"), 15) for place in places]
        exact = places if self.scale == "linear" else [10**place for place in places]
        return sorted({float(f"{value:.{3 if high - low > 0.5 else 4}g}") for value in exact})

    def ticks(self) -> list[float]:
        """Round values to label."""
        if self.scale == "linear":
            return [self.low, (self.low + self.high) / 2, self.high]
        if self.scale == "near-one":
            marks = [0.0, 0.5, *(round(1 - 10.0**-power, power) for power in range(1, 16))]
        else:
            first, last = math.floor(math.log10(self.low)), math.ceil(math.log10(self.high))
            span = self.high / self.low
            digits = (1,) if span > 300 else (1, 2, 5) if span > 5 else (1, 1.2, 1.5, 2, 3, 5, 7)
            marks = [float(f"{d}e{power}") for power in range(first, last + 1) for d in digits]
        return [mark for mark in marks if self.low <= mark <= self.high]


def axis_for(declared: Range, suited: float | None, current: float) -> Axis:
    """The slider's range, widened to hold the value that suits the surface and the one in use."""
    low, high = min(declared.slider[0], current), max(declared.slider[1], current)
    if declared.slider[0] < 0 or current < 0:
        return Axis("linear", low, high)
    if 0.99 <= high <= 1 and not declared.log:
        return Axis("near-one", low, max(0.999, current if current < 1 else 0))
    if suited and declared.log:
        low, high = min(low or math.inf, suited / ROOM), max(high, suited * ROOM)
    smallest = low or declared.slider[0] or min(high / 1000, current or math.inf)
    return Axis("log", max(smallest, 1e-300), min(high, 1e300))
