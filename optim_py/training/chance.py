"""Seeded random numbers that are the same on every platform and with every NumPy."""

import random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


def uniform(seed: int, purpose: str, trials: int, count: int) -> Floats:
    """`count` numbers in [0, 1) for each trial. A trial's do not depend on how many follow it."""
    stream = random.Random(int.from_bytes(f"{purpose} {seed}".encode()))
    numbers = np.empty((trials, count))
    for row in numbers:
        row[:] = np.frombuffer(stream.randbytes(8 * count), "<u8") >> np.uint64(11)
    numbers *= 2.0**-53
    return numbers


def shuffles(seed: int, trials: int, count: int) -> Indices:
    """An order of `count` rows for each trial."""
    return uniform(seed, "rows", trials, count).argsort(axis=1)
