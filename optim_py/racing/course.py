"""What every runner of a race shares: the surface, the step budget and the gradient noise."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from optim_py.surfaces.base import Point, Surface

MAX_STEPS = 20_000


class Course(NamedTuple):
    """`noise` is the standard deviation of what is added to each component of the gradient."""

    surface: Surface
    steps: int
    noise: float = 0.0
    seed: int = 0

    def gusts(self) -> list[Point] | None:
        """The noise at each step: the same for every runner and start, so the race is fair."""
        return _gusts(self.steps, self.noise, self.seed) if self.noise else None


@lru_cache(maxsize=2)
def _gusts(steps: int, noise: float, seed: int) -> list[Point]:
    gauss = Random(seed).gauss
    return [(gauss(0.0, noise), gauss(0.0, noise)) for _ in range(steps)]
