"""Each step of the stepper in words and in numbers."""

import math
from typing import NamedTuple

from optim_py.optimisers.runner import Runner
from optim_py.racing.words import describe_outcome
from optim_py.stepper.walk import Move, Walk
from optim_py.words import figure


class Verdict(NamedTuple):
    """The branch that fired, in a word or two for the table and in a sentence."""

    branch: str
    sentence: str


class Working(NamedTuple):
    """One line of the sum. `part` names what the picture draws for it."""

    part: str
    name: str
    formula: str
    numbers: str = ""
    value: str = ""


RECIPE = (
    Working("parabola", "curvature", "(g − p) / d"),
    Working("raw", "raw jump", "d·g / (p − g)"),
    Working("jump", "jump", "the raw jump, or μ·d if that cannot be trusted"),
    Working("nudge", "nudge", "−η·g"),
    Working("landing", "next w", "w + jump + nudge"),
)


def _jump(move: Move, runner: Runner) -> Verdict:
    parabola, is_clamped = move.parabola, "clamped" in move.branches
    limit = f"μ\u00a0=\u00a0{figure(runner.settings['mu'])} times the last step"
    if parabola is None:
        equal = "The two slopes are equal, so they fit a straight line and no parabola"
        return Verdict("equal slopes", f"{equal}: it jumps {limit}")
    is_uphill = move.jump * move.current.slope > 0.0
    if parabola.curvature < 0.0 and is_uphill:
        how_far = f", by {limit}" if is_clamped else ""
        return Verdict("uphill", f"This rule jumps uphill towards the vertex all the same{how_far}")
    if parabola.curvature < 0.0:
        steepened = "The slope has steepened, so it ignores the vertex"
        return Verdict("μ limit", f"{steepened} and carries on downhill by {limit}")
    if is_clamped:
        away = figure(abs(parabola.raw_jump / move.last_step))
        return Verdict("μ limit", f"The vertex is {away} steps away, so the jump is cut to {limit}")
    if parabola.raw_jump * move.last_step < 0.0:
        return Verdict("vertex", "The vertex lies behind it, so it jumps straight back to it")
    return Verdict("vertex", "The vertex is within μ steps, so it jumps straight to it")


def verdict(move: Move, runner: Runner) -> Verdict:
    """Which branch fired, and why."""
    if move.current.slope == 0.0:
        return Verdict("at rest", "The slope here is exactly 0, so there is nowhere to go.")
    if move.last_step == 0.0:
        cause = "The last step was 0" if move.previous else "One slope is all that it knows"
        return Verdict("descent", f"{cause}, so there is no parabola: this step is plain descent.")
    branch, jump = _jump(move, runner)
    has_turned = move.previous is not None and move.previous.slope * move.current.slope < 0.0
    if "nudged" not in move.branches:
        cause = "the slope has changed sign" if has_turned else "the last step went uphill"
        return Verdict(branch, f"{jump}, with no nudge because {cause}.")
    if not runner.is_report:
        cause = "downhill still lies ahead"
    elif has_turned:
        cause = "the report's rule does so after every negative slope"
    else:
        cause = "the slope has kept its sign"
    return Verdict(f"{branch} + nudge", f"{jump}, and adds the nudge because {cause}.")


def ending(walk: Walk) -> str:
    """How the walk ends."""
    course, run, _ = walk
    kind, w = run.outcome.kind, figure(round(run.xs[-1], 9) + 0.0)
    if kind == "diverged":
        return f"QuickProp {describe_outcome(course, run)}."
    if kind == "arrived":
        minimum = figure(course.surface.minima[run.outcome.minimum or 0][0])
        return f"It has found the minimum at w = {minimum}."
    if kind == "stalled":
        return f"It has come to rest at w = {w}, short of the lowest point."
    return f"It has not settled in {course.steps} steps."


def _operand(value: float) -> str:
    return f"({figure(value)})" if value < 0.0 else figure(value + 0.0)


def _weight(w: float, step: float) -> str:
    """With as many digits as it takes to show three of the step."""
    extra = math.ceil(math.log10(abs(w)) - math.log10(abs(step))) if w and step else 0
    return f"{w + 0.0:.{min(3 + max(extra, 0), 12)}g}".replace("-", "−")


def working(move: Move, runner: Runner) -> list[Working]:
    """`RECIPE` with this step's numbers."""
    (w, _, g), d, fit = move.current, move.last_step, move.parabola
    curvature, raw_jump, jump, nudge, landing = RECIPE

    def filled(line: Working, numbers: str, value: float) -> Working:
        return line._replace(numbers=numbers, value=figure(value + 0.0))

    lines = []
    if fit and move.previous:
        p = move.previous.slope
        change = f"{figure(g)} − {_operand(p)}"
        lines.append(filled(curvature, f"({change}) / {_operand(d)}", fit.curvature))
        numbers = f"{figure(d)} × {_operand(g)} / ({figure(p)} − {_operand(g)})"
        lines.append(filled(raw_jump, numbers, fit.raw_jump))
    if "clamped" in move.branches:
        sign = "−" if move.jump * d < 0.0 else ""
        numbers = f"{sign}{figure(runner.settings['mu'])} × {_operand(d)}"
        lines.append(filled(jump._replace(formula=f"{sign}μ·d"), numbers, move.jump))
    else:
        lines.append(filled(jump._replace(formula="raw jump" if fit else ""), "", move.jump))
    if move.nudge:
        lines.append(filled(nudge, f"{figure(move.nudge / g)} × {_operand(g)}", move.nudge))
    else:
        lines.append(filled(nudge._replace(formula=""), "", 0.0))
    numbers = f"{_weight(w, move.step)} + {_operand(move.jump)} + {_operand(move.nudge)}"
    return [*lines, landing._replace(numbers=numbers, value=_weight(move.landing, move.step))]
