"""A walk of QuickProp along a curve, and what each of its steps saw and did."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from optim_py.errors import InputError
from optim_py.numbers import FLOATS
from optim_py.optimisers.quickprop import QuickProp
from optim_py.optimisers.runner import Runner, read_runner
from optim_py.parameters import Range
from optim_py.racing.course import Course
from optim_py.racing.run import Run, run
from optim_py.racing.setup import given_value
from optim_py.reading import read_numbers
from optim_py.stepper.curves import CURVES, STEPS, along_w, read_curve
from optim_py.surfaces.base import FAR, Surface, read_view

DEFAULT_CURVE = "quartic"
START = Range(0.0, "w₀", "the first weight", (-2, 2), f"[-{FAR}, {FAR}]")
_FORMULA_VIEW = along_w(-3.0, 3.0)


class Sample(NamedTuple):
    """A weight, with the loss and the gradient there."""

    w: float
    loss: float
    slope: float


class Parabola(NamedTuple):
    """Through the current sample, with the slopes of both."""

    curvature: float
    raw_jump: float
    vertex: float
    vertex_loss: float


class Move(NamedTuple):
    """One step: from `current`, by `jump` and then by `nudge`, to `landing`."""

    previous: Sample | None
    current: Sample
    last_step: float
    parabola: Parabola | None
    """None where there is no last step, or the two slopes are equal."""
    jump: float
    nudge: float
    step: float
    landing: float
    branches: tuple[str, ...]


class Walk(NamedTuple):
    """`run` is the race's record, and `moves` the same steps as the stepper tells them."""

    course: Course
    run: Run
    moves: list[Move]


def _read_formula(text: str, view: Any) -> Surface:
    from optim_py.formula.surface import read_formula

    if view is None:
        return read_formula(text, _FORMULA_VIEW, ("w",))
    left, right = read_numbers(view, "view", "left,right")
    return read_formula(text, along_w(*read_view((left, right, 0, 1))[:2]), ("w",))


def _rate(curve: Surface) -> float:
    """For a typed curve, the η whose first step from the usual start is a tenth of the view."""
    if curve.id in CURVES:
        return CURVES[curve.id].rate
    slope = abs(curve.evaluate(FLOATS, *curve.start)[1])
    return float(f"{curve.view.width / 10 / slope:.2g}") if 1e-200 < slope < math.inf else 0.1


def _read_quickprop(spec: str, curve: Surface) -> Runner:
    runner = read_runner(spec, lambda _: {"lr": _rate(curve)})
    if runner.rule is not QuickProp:
        raise InputError(f"The stepper shows quickprop only, not {runner.rule.id}.")
    return runner


def _fit(current: Sample, slope_before: float, last_step: float) -> Parabola | None:
    if last_step == 0.0 or current.slope == slope_before:
        return None
    jump = last_step * current.slope / (slope_before - current.slope)
    curvature = (current.slope - slope_before) / last_step
    return Parabola(curvature, jump, current.w + jump, current.loss + current.slope * jump / 2)


def walk(scene: Mapping[str, Any]) -> Walk:
    """The walk for `curve` (or `formula` and `view`), `start` and `optimiser`, all optional."""
    if (formula := given_value(scene, "formula")) is not None:
        curve = _read_formula(str(formula), given_value(scene, "view"))
    else:
        curve = read_curve(given_value(scene, "curve") or DEFAULT_CURVE)
    runner = _read_quickprop(given_value(scene, "optimiser") or QuickProp.id, curve)
    start = given_value(scene, "start")
    course = Course(curve, STEPS)
    result = run(
        course, runner, curve.start if start is None else (START.read(start, "start"), 0.0)
    )

    moves: list[Move] = []
    previous, last_step = None, 0.0
    for record in result.record:
        current = Sample(record.position[0], record.loss, record.gradient[0])
        parabola = _fit(current, previous.slope, last_step) if previous else None
        jump, step, branches = record.state["jump"][0], record.step[0], record.branches[0]
        rate = record.state["lr"][0] if "lr" in record.state else runner.settings["lr"]
        nudge = -rate * current.slope if "nudged" in branches else 0.0
        landing = current.w + step
        if not math.isfinite(landing):
            break
        moves.append(
            Move(previous, current, last_step, parabola, jump, nudge, step, landing, branches)
        )
        previous, last_step = current, step
    return Walk(course, result, moves)
