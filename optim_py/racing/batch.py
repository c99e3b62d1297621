"""One runner from many starts at once, on NumPy arrays, with the outcomes that `run` gives."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optim_py.numbers import arrays
from optim_py.optimisers.runner import Runner
from optim_py.optimisers.schedules import rate_factors
from optim_py.racing.course import Course
from optim_py.racing.outcome import STAY, in_bounds, in_ring, ring_radius


class Batch(NamedTuple):
    """For each start: where it ended, and how."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    diverged: NDArray[np.bool_]
    arrival: NDArray[np.int32]
    """The step at which it arrived, or −1."""
    minimum: NDArray[np.int32]
    """The index of the minimum that it reached, or −1."""


def run_batch(
    course: Course, runner: Runner, x: NDArray[np.float64], y: NDArray[np.float64]
) -> Batch:
    """Run from each (x, y). A numeric setting may be an array with one value for each start."""
    surface, xp = course.surface, arrays()
    rule_x: Any = runner.rule(runner.settings)
    rule_y: Any = runner.rule(runner.settings)
    factors, gusts = rate_factors(runner.settings, course.steps), course.gusts()
    radius = ring_radius(surface)
    alive = np.ones(x.shape, dtype=np.bool_)
    arrival, minimum = np.full(x.shape, -1, np.int32), np.full(x.shape, -1, np.int32)
    streaks = np.zeros((len(surface.minima), *x.shape), np.int32)
    with np.errstate(all="ignore"):
        for step in range(course.steps + 1):
            loss, gx, gy = surface.evaluate(xp, x, y)
            alive &= in_bounds(x, y) & np.isfinite(loss)
            for index, at in enumerate(surface.minima):
                streaks[index] = (streaks[index] + 1) * in_ring(x, y, at, radius)
                arrives = (streaks[index] == STAY) & (arrival < 0)
                arrival[arrives], minimum[arrives] = step - STAY + 1, index
            if step == course.steps:
                break
            if factors:
                rule_x.lr = rule_y.lr = runner.settings["lr"] * factors[step]
            if gusts:
                gx, gy = gx + gusts[step][0], gy + gusts[step][1]
            x, y = x + rule_x.step(xp, gx, loss), y + rule_y.step(xp, gy, loss)
    arrival[~alive] = minimum[~alive] = -1
    return Batch(x, y, ~alive, arrival, minimum)
