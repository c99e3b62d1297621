"""Runners from many starts at once, on NumPy arrays, with the outcomes that `run` gives.

A *lane* is one runner from one start. A NumPy call costs as much as a thousand additions, so the
lanes of all runners lie in one array, x and y in turn: the surface is evaluated once for all of
them, and each rule steps one slice. Outcomes are judged every `STAY` steps, and lanes that are
settled leave the array.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from optim_py.numbers import arrays
from optim_py.optimisers.runner import Runner
from optim_py.optimisers.schedules import rate_factors
from optim_py.racing.course import Course
from optim_py.racing.outcome import REST, STAY, Outcome, in_bounds, in_ring, ring_radius

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

KINDS: Any = ("unfinished", "arrived", "diverged", "stalled")
UNFINISHED, ARRIVED, DIVERGED, STALLED = range(len(KINDS))


def read_outcome(kind: int, step: int, minimum: int) -> Outcome:
    """The outcome that one entry of each array stands for."""
    return Outcome(KINDS[kind], *(int(n) if n >= 0 else None for n in (step, minimum)))


class Batch(NamedTuple):
    """For each lane: where it ended (NaN if it did not last the budget), and how."""

    x: Floats
    y: Floats
    kind: Integers
    """An index into `KINDS`."""
    step: Integers
    """The step at which it arrived or diverged, or −1."""
    minimum: Integers
    """The index of the minimum that it reached, or −1."""

    @property
    def diverged(self) -> Flags:
        """Whether it diverged, even after arriving."""
        return np.equal(self.kind, DIVERGED)

    @property
    def arrival(self) -> Integers:
        """The step at which it arrived, or −1."""
        return np.where(self.kind == ARRIVED, self.step, -1)

    def outcome(self, *index: int) -> Outcome:
        """One lane's outcome, as `run` gives it."""
        return read_outcome(self.kind[index], self.step[index], self.minimum[index])


class _Team:
    """One runner's rule, stepping both weights of all its lanes."""

    def __init__(self, runner: Runner, steps: int) -> None:
        varied = {k: v for k, v in runner.settings.items() if isinstance(v, np.ndarray)}
        settings = runner.settings | {key: values.repeat(2) for key, values in varied.items()}
        self.rule: Any = runner.rule(settings)
        self.rate = settings.get("lr")
        self.factors: Any = rate_factors(runner.settings | _as_python_floats(varied), steps)
        self.starts: Integers | None = None
        if self.factors and isinstance(self.factors[0], np.ndarray):
            self.factors = np.array(self.factors, np.float64)
            self.starts = np.arange(self.factors.shape[1]).repeat(2)

    def schedule(self, step: int) -> None:
        factor = self.factors[step]
        self.rule.lr = self.rate * (factor if self.starts is None else factor[self.starts])

    @property
    def can_shrink(self) -> bool:
        """A rule may hide arrays in a list or an object; its lanes then stay to the end."""
        plain = (np.ndarray, np.generic, float, int, str, type(None))
        return all(isinstance(value, plain) for value in vars(self.rule).values())

    def shrink(self, kept: Flags) -> None:
        for owner in (self, self.rule):
            for name, value in vars(owner).items():
                if isinstance(value, np.ndarray) and value.shape == kept.shape:
                    setattr(owner, name, value[kept])


def _as_python_floats(settings: dict[str, Floats]) -> dict[str, Any]:
    # NumPy's powers may differ from Python's in the last bit.
    return {key: values.astype(object) for key, values in settings.items()}


class Swarm:
    """Every runner from every start. Call `advance` while it is `running`, then read `batch`.

    The arrays of `batch` have a row for each runner. A numeric setting may be an array with one
    value for each start.
    """

    def __init__(self, course: Course, runners: Sequence[Runner], x: Floats, y: Floats) -> None:
        self.course, self.steps_taken = course, 0
        shape = (len(runners), len(x))
        self.batch = Batch(
            *(np.full(shape, np.nan) for _ in "xy"),
            *(np.full(shape, value, np.intp) for value in (UNFINISHED, -1, -1)),
        )
        self._flat = Batch._make(column.reshape(-1) for column in self.batch)
        self._teams = [_Team(runner, course.steps) for runner in runners]
        self._open = np.ones(self._flat.x.size, np.bool_)
        self._lanes = np.arange(self._open.size)
        self._weights = np.tile(np.stack([x, y], axis=1).reshape(-1), len(runners))
        self._streaks = np.zeros((len(course.surface.minima), self._open.size), np.intp)

    @property
    def running(self) -> bool:
        """Whether any lane has steps left to take."""
        return bool(self._open.any())

    def retire(self, lanes: Flags) -> None:
        """Stop these lanes. Their outcomes stay as far as they were known."""
        self._open &= ~lanes.reshape(-1)

    def advance(self) -> None:
        """Take up to `STAY` steps. Every arrival whose stay is over is then in `batch`."""
        left = self.course.steps - self.steps_taken
        with np.errstate(all="ignore"):
            self._shrink()
            # The short stretch comes first, so that the last one can tell who is at rest.
            path, losses = self._walk(left % STAY or STAY)
            self._judge(path[:-1], losses)
            self._weights = path[-1]
            self.steps_taken += len(losses)
            if self.steps_taken == self.course.steps:
                self._finish(path)

    def _spans(self) -> list[tuple[_Team, slice]]:
        firsts = np.arange(len(self._teams) + 1) * self.batch.x.shape[1]
        edges = (2 * self._lanes.searchsorted(firsts)).tolist()
        spans = zip(self._teams, edges, edges[1:], strict=False)
        return [(team, slice(low, high)) for team, low, high in spans if low < high]

    def _shrink(self) -> None:
        is_open = self._open[self._lanes]
        if np.count_nonzero(is_open) > 0.97 * len(is_open):
            return
        kept = is_open.repeat(2)
        for team, span in self._spans():
            if team.can_shrink:
                team.shrink(kept[span])
            else:
                kept[span] = True
        self._lanes, self._weights = self._lanes[kept[::2]], self._weights[kept]

    def _walk(self, count: int) -> tuple[Floats, Floats]:
        """`count` steps: the weights before and after each, and the loss before each."""
        evaluate, xp, gusts = self.course.surface.evaluate, arrays(), self.course.gusts()
        size, spans = len(self._weights), self._spans()
        path, losses = np.empty((count + 1, size)), np.empty((count, size // 2))
        path[0] = self._weights
        for row in range(count):
            step, here, there = self.steps_taken + row, path[row], path[row + 1]
            loss, gx, gy = evaluate(xp, here[::2], here[1::2])
            if gusts:
                gx, gy = gx + gusts[step][0], gy + gusts[step][1]
            # New arrays each step: rules keep what they are given.
            gradient, shared = np.empty(size), np.empty(size)
            gradient[::2], gradient[1::2] = gx, gy
            losses[row] = shared[::2] = shared[1::2] = loss
            for team, span in spans:
                if team.factors is not None:
                    team.schedule(step)
                np.add(here[span], team.rule.step(xp, gradient[span], shared[span]), there[span])
        return path, losses

    def _judge(self, path: Floats, losses: Floats) -> None:
        """Note who diverged or arrived among at most `STAY` points, from `steps_taken` on."""
        xs, ys, flat = path[:, ::2], path[:, 1::2], self._flat
        # Two sums clear most lanes at a fifth of the cost of looking at each point.
        reach = np.sqrt(np.einsum("ij,ij->j", path, path))
        safe = in_bounds(reach[::2], reach[1::2]) & np.isfinite(losses.sum(axis=0))
        if len(doubtful := np.flatnonzero(~safe & self._open[self._lanes])):
            fine = in_bounds(xs[:, doubtful], ys[:, doubtful]) & np.isfinite(losses[:, doubtful])
            failed = ~fine.all(axis=0)
            lanes = self._lanes[doubtful[failed]]
            flat.kind[lanes], flat.minimum[lanes], self._open[lanes] = DIVERGED, -1, False
            flat.step[lanes] = self.steps_taken + fine.argmin(axis=0)[failed]
        waiting = np.flatnonzero((self._open & (flat.kind == UNFINISHED))[self._lanes])
        if len(waiting):
            self._find_arrivals(xs, ys, waiting)

    def _find_arrivals(self, xs: Floats, ys: Floats, waiting: Integers) -> None:
        surface, flat = self.course.surface, self._flat
        radius, waiting_lanes = ring_radius(surface), self._lanes[waiting]
        last_x, last_y = xs[-1][waiting], ys[-1][waiting]
        for index, (at, streaks) in enumerate(zip(surface.minima, self._streaks, strict=True)):
            # A stay that touches these points either was under way or includes the last of them.
            near = waiting[(streaks[waiting_lanes] > 0) | in_ring(last_x, last_y, at, radius)]
            if not len(near):
                continue
            lanes, inside = self._lanes[near], in_ring(xs[:, near], ys[:, near], at, radius)
            leading, trailing = (
                np.logical_and.accumulate(rows).sum(axis=0) for rows in (inside, inside[::-1])
            )
            before = streaks[lanes]
            streaks[lanes] = np.where(trailing == len(xs), before + trailing, trailing)
            step = self.steps_taken - before
            is_first = (flat.kind[lanes] != ARRIVED) | (step < flat.step[lanes])
            arrives = (before + leading >= STAY) & is_first
            lanes = lanes[arrives]
            flat.kind[lanes], flat.step[lanes], flat.minimum[lanes] = ARRIVED, step[arrives], index

    def _finish(self, path: Floats) -> None:
        surface, flat = self.course.surface, self._flat
        x, y = path[-1, ::2], path[-1, 1::2]
        self._judge(path[-1:], np.broadcast_to(surface.evaluate(arrays(), x, y)[0], (1, len(x))))
        lasted = self._open[self._lanes]
        flat.x[self._lanes[lasted]], flat.y[self._lanes[lasted]] = x[lasted], y[lasted]
        extent = np.ptp(path, axis=0)
        at_rest = np.hypot(extent[::2], extent[1::2]) <= REST * surface.view.width
        stalled = at_rest & lasted & (flat.kind[self._lanes] == UNFINISHED) & (len(path) > STAY)
        for at in surface.minima:
            stalled &= ~in_ring(x, y, at, ring_radius(surface))
        flat.kind[self._lanes[stalled]] = STALLED
        self._open[:] = False


def run_batch(course: Course, runner: Runner, x: Floats, y: Floats) -> Batch:
    """Run from each (x, y). A numeric setting may be an array with one value for each start."""
    swarm = Swarm(course, [runner], x, y)
    while swarm.running:
        swarm.advance()
    return Batch._make(column[0] for column in swarm.batch)
