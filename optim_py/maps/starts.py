"""A race from every start in a view: who wins, at which step, and at which minimum."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from optim_py.errors import InputError
from optim_py.optimisers.runner import Runner, label_runners
from optim_py.racing.batch import (
    ARRIVED,
    DIVERGED,
    STALLED,
    UNFINISHED,
    Batch,
    Flags,
    Floats,
    Integers,
    Swarm,
    read_outcome,
)
from optim_py.racing.course import Course
from optim_py.racing.outcome import Outcome
from optim_py.surfaces.base import View

STRIDES = (8, 2, 1)
"""Each map takes every so many of the finest map's rows and columns."""
LANES = 40_000
"""Runs made together: enough to share the cost of a NumPy call, and few enough for the cache."""
_NEVER = np.iinfo(np.intp).max


class StartMap(NamedTuple):
    """Cell `[row, column]` of each array is the race from `(xs[column], ys[row])`."""

    xs: list[float]
    ys: list[float]
    labels: list[str]
    winners: Flags
    """For each runner, the cells from which it arrives first, alone or in a tie."""
    kind: Integers
    """An index into `KINDS`. With no winner: diverged if all did, stalled if the rest did."""
    step: Integers
    """The step at which the winners arrive, or the last runner diverges; else −1."""
    minimum: Integers
    """The minimum that the first of the winners reaches, or −1."""

    @property
    def shares(self) -> dict[str, float]:
        """Each runner's share of the starts. Those that tie share a start equally."""
        parts = self.winners / np.maximum(self.winners.sum(axis=0), 1)
        return dict(zip(self.labels, parts.mean(axis=(1, 2)).tolist(), strict=True))

    @property
    def has_ties(self) -> bool:
        """Whether any start has more than one winner."""
        return bool(self.winners.sum(axis=0).max() > 1)

    def outcome(self, row: int, column: int) -> Outcome:
        """How the winner's run ends; in a map of one runner, how that runner's does."""
        return read_outcome(
            self.kind[row, column], self.step[row, column], self.minimum[row, column]
        )


def _centres(low: float, high: float, count: int) -> list[float]:
    """The middle of each cell, with no more digits than it takes to stay near it."""
    cell = (high - low) / count
    digits = 2 - math.floor(math.log10(cell))
    return [round(low + (index + 0.5) * cell, digits) for index in range(count)]


def _first_step(batch: Batch) -> tuple[Integers, Flags]:
    steps = np.where(batch.kind == ARRIVED, batch.step, _NEVER)
    first = steps.min(axis=0)
    return first, (steps == first) & (first < _NEVER)


def _race(swarm: Swarm, runners: Sequence[Runner], x: Floats, y: Floats) -> Iterator[float]:
    """Run until outcomes are exact for the winners, and for everyone where there is no winner.

    Once a runner has arrived, only it need go on, to show that it never diverges. Where it does
    diverge, the race is run again in full.
    """
    course, batch = swarm.course, swarm.batch
    cut_short = np.zeros(batch.kind.shape, np.bool_)
    winners = cut_short
    while swarm.running:
        swarm.advance()
        first, leaders = _first_step(batch)
        decided = winners.any(axis=0)
        winners = np.where(decided, winners, leaders)
        cut_short = (decided | (first < _NEVER)) & ~winners
        swarm.retire(cut_short)
        yield swarm.steps_taken / course.steps
    lost = ~(winners & ~batch.diverged).any(axis=0) & (cut_short & ~batch.diverged).any(axis=0)
    again = Swarm(course, runners, x[lost], y[lost])
    while again.running:
        again.advance()
        yield 1.0
    for column, exact in zip(batch, again.batch, strict=True):
        column[:, lost] = exact


def _summary(batch: Batch) -> tuple[Flags, Integers, Integers, Integers]:
    first, winners = _first_step(batch)
    cases = [first < _NEVER, batch.diverged.all(axis=0), (batch.kind != UNFINISHED).all(axis=0)]
    return (
        winners,
        np.select(cases, [ARRIVED, DIVERGED, STALLED], UNFINISHED),
        np.select(cases[:2], [first, batch.step.max(axis=0)], -1),
        batch.minimum[winners.argmax(axis=0), np.arange(len(first))],
    )


def finer_maps(
    course: Course, runners: Sequence[Runner], window: View, columns: int, rows: int
) -> Iterator[StartMap | float]:
    """Ever finer maps, the last of `columns` × `rows` cells; between them, the share that is done.

    The starts of a coarse map are among those of the next, so no race is run twice.
    """
    if not runners:
        raise InputError("A map needs at least one optimiser.")
    xs, ys = _centres(window.left, window.right, columns), _centres(window.bottom, window.top, rows)
    grid_x, grid_y = np.meshgrid(xs, ys)
    winners = np.zeros((len(runners), rows, columns), np.bool_)
    layers: list[Any] = [winners, *np.zeros((3, rows, columns), np.intp)]
    known, done = np.zeros((rows, columns), np.bool_), 0
    for stride in (stride for stride in STRIDES if columns % stride == rows % stride == 0):
        # 5 lies near the middle of every eight, and is odd.
        picked = slice(5 % stride, None, stride)
        wanted = np.zeros_like(known)
        wanted[picked, picked] = True
        cells = np.argwhere(wanted & ~known)
        for tile in np.array_split(cells, math.ceil(len(cells) * len(runners) / LANES)):
            at = (..., *tile.T)
            x, y = grid_x[at], grid_y[at]
            swarm = Swarm(course, runners, x, y)
            for share in _race(swarm, runners, x, y):
                yield (done + share * len(tile)) / known.size
            for layer, values in zip(layers, _summary(swarm.batch), strict=True):
                layer[at] = values
            done += len(tile)
        known = wanted
        views = [layer[..., picked, picked] for layer in layers]
        yield StartMap(xs[picked], ys[picked], label_runners(runners), *views)
