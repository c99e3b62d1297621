"""One runner from one start, on plain floats."""

from math import isfinite
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from optim_py.numbers import FLOATS
from optim_py.optimisers.runner import Runner
from optim_py.optimisers.schedules import rate_factors
from optim_py.racing.course import Course
from optim_py.racing.outcome import Outcome, in_bounds, judge
from optim_py.surfaces.base import FAR, Point

Channels: TypeAlias = dict[str, tuple[list[Any], list[Any]]]

_PADDING = ("report", "report")
"""Read after a rule's states: for fewer than two names, attrgetter would not give a tuple."""


class Step(NamedTuple):
    """One step of a run. Each pair holds the value for x, then for y."""

    position: Point
    loss: float
    gradient: Point
    step: Point
    state: dict[str, Point]
    """The rule's own state after the step."""
    branches: tuple[tuple[str, ...], tuple[str, ...]]


class Run(NamedTuple):
    """What a runner did. `xs`, `ys` and `losses` begin at the start."""

    runner: Runner
    xs: list[float]
    ys: list[float]
    losses: list[float]
    outcome: Outcome
    channels: Channels
    """For x and for y: `g`, `step`, a scheduled `lr`, and each state and branch of the rule.
    Entry 0 is the value before the first step, and entry t the value that step t left."""

    @property
    def points(self) -> list[Point]:
        """Every position, the start first."""
        return list(zip(self.xs, self.ys, strict=True))

    @property
    def record(self) -> list[Step]:
        """Every step in full."""
        states = self.runner.rule.states
        branches = [name for name, declared in states.items() if declared.is_branch]
        steps = []
        for index in range(1, len(self.channels["g"][0])):
            row = {name: (x[index], y[index]) for name, (x, y) in self.channels.items()}
            taken = {name: row.pop(name) for name in branches}
            for_x, for_y = (tuple(name for name in taken if taken[name][axis]) for axis in (0, 1))
            position, loss = (self.xs[index - 1], self.ys[index - 1]), self.losses[index - 1]
            steps.append(Step(position, loss, row.pop("g"), row.pop("step"), row, (for_x, for_y)))
        return steps


def run(course: Course, runner: Runner, start: Point, *, record: bool = True) -> Run:
    """Run for the whole budget, or until it diverges. Without `record`, `channels` is empty."""
    evaluate, xp = course.surface.evaluate, FLOATS
    rule_x: Any = runner.rule(runner.settings)
    rule_y: Any = runner.rule(runner.settings)
    factors, gusts = rate_factors(runner.settings, course.steps), course.gusts()
    names = [*runner.rule.states, *(["lr"] if factors else [])]
    read_state = attrgetter(*names, *_PADDING)
    # Flat lists, a row after another: they fill and split much faster than a list of rows.
    moves, states_x, states_y = [0.0] * 4, [*read_state(rule_x)], [*read_state(rule_y)]

    x, y = start
    loss, gx, gy = evaluate(xp, x, y)
    xs, ys, losses = [x], [y], [loss]
    diverged_at = None if isfinite(loss) else 0
    step_x, step_y, low, high = rule_x.step, rule_y.step, -FAR, FAR
    for step in range(course.steps if diverged_at is None else 0):
        if factors:
            rule_x.lr = rule_y.lr = runner.settings["lr"] * factors[step]
        if gusts:
            gx, gy = gx + gusts[step][0], gy + gusts[step][1]
        dx, dy = step_x(xp, gx, loss), step_y(xp, gy, loss)
        if record:
            moves += gx, gy, dx, dy
            states_x += read_state(rule_x)
            states_y += read_state(rule_y)
        x, y = x + dx, y + dy
        # The comparisons clear nearly every step at a fraction of the cost of the call.
        if not ((low < x < high and low < y < high) or in_bounds(x, y)):
            diverged_at = step + 1
            if isfinite(x) and isfinite(y):
                xs.append(x)
                ys.append(y)
                losses.append(float("nan"))
            break
        loss, gx, gy = evaluate(xp, x, y)
        xs.append(x)
        ys.append(y)
        losses.append(loss)
        if not isfinite(loss):
            diverged_at = step + 1
            break

    ended = diverged_at is None
    outcome = judge(course.surface, xs, ys) if ended else Outcome("diverged", diverged_at)
    channels = _channels(names, moves, states_x, states_y) if record else {}
    return Run(runner, xs, ys, losses, outcome, channels)


def _channels(
    names: list[str], moves: list[float], states_x: list[Any], states_y: list[Any]
) -> Channels:
    width = len(names) + len(_PADDING)
    states = {name: (states_x[at::width], states_y[at::width]) for at, name in enumerate(names)}
    return {"g": (moves[0::4], moves[1::4]), "step": (moves[2::4], moves[3::4]), **states}
