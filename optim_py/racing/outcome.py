"""How a run ends: the one rule for the race, the roulette and the maps."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from optim_py.numbers import Number
from optim_py.surfaces.base import FAR, Point, Surface

STAY = 10
"""A runner has arrived once this many points in a row lie inside a finish ring."""
RING = 0.02
"""The radius of a finish ring, as a share of the width of the surface's own view."""
REST = 1e-6
"""A runner is at rest if its last `STAY` steps stay within this share of the view's width."""


class Outcome(NamedTuple):
    """`step` is when it arrived or diverged; `minimum` is the index of the one that it reached."""

    kind: Literal["arrived", "diverged", "stalled", "unfinished"]
    step: int | None = None
    minimum: int | None = None


def ring_radius(surface: Surface) -> float:
    """How near to a global minimum counts as there."""
    return RING * surface.view.width


def in_ring(x: Number, y: Number, minimum: Point, radius: float) -> Number:
    """Whether the point, or each point, lies in the finish ring round `minimum`."""
    dx, dy = x - minimum[0], y - minimum[1]
    return dx * dx + dy * dy <= radius * radius


def in_bounds(x: Number, y: Number) -> Number:
    """False once a coordinate has passed `FAR` or is not a number."""
    return (abs(x) <= FAR) & (abs(y) <= FAR)


def _first_stay(xs: Sequence[float], ys: Sequence[float], at: Point, radius: float) -> int | None:
    first = 0
    # Each window is tested from its far end, so that one miss skips the whole of it.
    while first + STAY <= len(xs):
        for step in range(first + STAY - 1, first - 1, -1):
            if not in_ring(xs[step], ys[step], at, radius):
                first = step + 1
                break
        else:
            return first
    return None


def judge(surface: Surface, xs: Sequence[float], ys: Sequence[float]) -> Outcome:
    """The outcome of a run that did not diverge."""
    radius = ring_radius(surface)
    stays = [(_first_stay(xs, ys, at, radius), index) for index, at in enumerate(surface.minima)]
    if arrivals := [(step, index) for step, index in stays if step is not None]:
        return Outcome("arrived", *min(arrivals))
    last_xs, last_ys = xs[-STAY - 1 :], ys[-STAY - 1 :]
    spread = math.hypot(max(last_xs) - min(last_xs), max(last_ys) - min(last_ys))
    at_rest = len(xs) > STAY and spread <= REST * surface.view.width
    elsewhere = not any(in_ring(xs[-1], ys[-1], at, radius) for at in surface.minima)
    return Outcome("stalled" if at_rest and elsewhere else "unfinished")


def places(outcomes: Sequence[Outcome]) -> list[int | None]:
    """Each runner's place, from 1, among those that arrived. Equal steps tie."""
    steps = [outcome.step if outcome.kind == "arrived" else None for outcome in outcomes]
    arrived = sorted(step for step in steps if step is not None)
    return [None if step is None else arrived.index(step) + 1 for step in steps]
