"""The stepper's curves. Each is a surface that ignores y, so the race's own loop runs on it."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from optim_py.numbers import FLOATS, Namespace, Number
from optim_py.reading import read_name
from optim_py.surfaces.base import Surface, View
from optim_py.surfaces.minima import survey
from optim_py.surfaces.ripple import ripple

STEPS = 100
EXAMPLE = "w^2 + 2sin(2w)"
"""What the field for a typed curve opens on."""


class Curve(NamedTuple):
    """`trace` gives f and its slope. `rate` is an η at which the steps are worth watching."""

    name: str
    formula: str
    trace: Callable[[Namespace, Number], tuple[Number, Number]]
    reach: float
    start: float
    rate: float


def _quadratic(_xp: Namespace, w: Number) -> tuple[Number, Number]:
    return w * w, 2.0 * w


def _quartic(_xp: Namespace, w: Number) -> tuple[Number, Number]:
    well = w * w - 1.0
    return well * well, 4.0 * w * well


_rough = ripple(seed=1, amplitude=0.12, wavelength=0.3)


def _noisy(xp: Namespace, w: Number) -> tuple[Number, Number]:
    height, slope, _ = _rough(xp, w, 0.0)
    return w * w + height, 2.0 * w + slope


CURVES = {
    "quadratic": Curve("Quadratic", "w²", _quadratic, reach=1.5, start=1.0, rate=0.1),
    "quartic": Curve("Two minima", "(w² − 1)²", _quartic, reach=1.7, start=1.55, rate=0.02),
    "noisy": Curve("Noisy", "w² + ripple", _noisy, reach=1.5, start=1.2, rate=0.1),
}


def along_w(left: float, right: float) -> View:
    """The view of a curve, which has no height."""
    return View(left, right, 0.0, 0.0)


@cache
def _built(key: str) -> Surface:
    curve = CURVES[key]

    def evaluate(xp: Namespace, w: Number, _: Number) -> tuple[Number, Number, Number]:
        return *curve.trace(xp, w), 0.0

    view = along_w(-curve.reach, curve.reach)
    minima, start = survey(evaluate, view).minima, (curve.start, 0.0)
    return Surface(key, curve.name, curve.formula, "", evaluate, view, minima, start, STEPS)


def read_curve(name: str) -> Surface:
    """The built-in curve of this name."""
    return _built(read_name(name, CURVES, "curve"))


def height(curve: Surface, w: float) -> float:
    """f(w). A diverging step may land where even the ripple's phase would overflow."""
    loss: float = curve.evaluate(FLOATS, w, 0.0)[0] if abs(w) < 1e300 else math.nan
    return loss
