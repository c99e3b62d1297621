"""Downhill from one point to rest, by BFGS.

Its line search asks only for the weak Wolfe conditions. With those it follows curved valleys, and
it also settles into kinks, such as that of |x|, where the gradient never becomes small.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

Function: TypeAlias = Callable[[float, float], tuple[float, float, float]]
"""f and its gradient, over a view that has been scaled to the unit square."""

_FIRST_STEP = 0.005
_LONGEST_STEP = 0.05
_SHORTEST_STEP = 1e-15
_MARGIN = 0.25
_ITERATIONS = 300


class Spot(NamedTuple):
    """A point with f and its gradient."""

    u: float
    v: float
    loss: float
    gu: float
    gv: float


def _search(function: Function, at: Spot, du: float, dv: float) -> Spot | None:
    """A lower spot along (du, dv), where the slope has eased if that can be had."""
    slope, length = at.gu * du + at.gv * dv, math.hypot(du, dv)
    if not (slope < 0.0 and math.isfinite(slope)):
        return None
    longest = _LONGEST_STEP / length
    low, high, share, best = 0.0, math.inf, min(1.0, longest), None
    for _ in range(40):
        if (share - low) * length < _SHORTEST_STEP:
            break
        u, v = at.u + share * du, at.v + share * dv
        loss, gu, gv = function(u, v)
        if not loss < at.loss + 1e-4 * share * slope:
            high = share
        else:
            low, best = share, Spot(u, v, loss, gu, gv)
            if share == longest or gu * du + gv * dv >= 0.5 * slope:
                break
        share = min(2.0 * low, longest) if high == math.inf else low + 0.4 * (high - low)
    return best


def settle(function: Function, u: float, v: float) -> Spot | None:
    """Where descent from (u, v) comes to rest. None if it leaves the view or never does."""
    at = Spot(u, v, *function(u, v))
    # The estimate of the inverse Hessian is [[a, b], [b, c]].
    a = c = _FIRST_STEP / (math.hypot(at.gu, at.gv) or 1.0)
    b = 0.0
    for _ in range(_ITERATIONS):
        new = _search(function, at, -a * at.gu - b * at.gv, -b * at.gu - c * at.gv)
        if new is None:
            return at
        if max(abs(new.u - 0.5), abs(new.v - 0.5)) > 0.5 + _MARGIN:
            return None
        su, sv, yu, yv = new.u - at.u, new.v - at.v, new.gu - at.gu, new.gv - at.gv
        if (bend := su * yu + sv * yv) > 0.0:
            hu, hv = a * yu + b * yv, b * yu + c * yv
            grow = 1.0 + (yu * hu + yv * hv) / bend
            a += (grow * su * su - 2.0 * su * hu) / bend
            b += (grow * su * sv - su * hv - sv * hu) / bend
            c += (grow * sv * sv - 2.0 * sv * hv) / bend
        at = new
    return None
