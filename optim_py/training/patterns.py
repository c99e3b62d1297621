"""The rows that each trial trains, validates and tests on, scaled by its training part alone."""

import numpy as np

from optim_py.training.chance import Floats, Indices, shuffles
from optim_py.training.data.dataset import Dataset


def _standardise(training: Floats) -> tuple[Floats, Floats]:
    """The offset and divisor that give mean 0 and deviation 1. Gaps are passed over."""
    known = np.maximum(np.isfinite(training).sum(axis=0), 1)
    mean = np.nansum(training, axis=0) / known
    deviation = np.sqrt(np.nansum(np.square(training - mean), axis=0) / known)
    # Rounding gives a constant column a tiny deviation, which must not be blown up.
    return mean, np.where(deviation > 1e-12 * np.abs(mean), deviation, np.inf)


def _fit(data: Dataset, training: slice | Indices) -> list[Floats]:
    """Offset and divisor of the inputs, then of the targets."""
    offset, divisor = _standardise(data.inputs[training])
    offset, divisor = np.where(data.measured, offset, 0.0), np.where(data.measured, divisor, 1.0)
    targets = data.targets[training]
    low, span = np.zeros(targets.shape[1]), np.ones(targets.shape[1])
    if data.task == "numbers":  # A logistic output lies between 0 and 1.
        low, span = targets.min(axis=0), np.ptp(targets, axis=0)
    return [offset, divisor, low, np.where(span > 0.0, span, 1.0)]


def _scale(inputs: Floats, targets: Floats, fit: list[Floats]) -> tuple[Floats, Floats]:
    inputs = inputs - fit[0]
    inputs /= fit[1]
    inputs[np.isnan(inputs)] = 0.0  # A gap becomes the training mean.
    return inputs, (targets - fit[2]) / fit[3]


class SharedPatterns:
    """Every trial has the data set's own split."""

    def __init__(self, data: Dataset) -> None:
        inputs, targets = data.inputs, data.targets
        if data.measured:
            inputs, targets = _scale(inputs, targets, _fit(data, slice(data.split[0])))
        self.inputs, self.targets = inputs.T, np.ascontiguousarray(targets.T)

    def take(self, _trials: Indices, rows: slice) -> tuple[Floats, Floats]:
        """Inputs and targets, as (units, patterns)."""
        return self.inputs[:, rows], self.targets[:, rows]


class ShuffledPatterns:
    """Each trial has the rows in an order of its own, and so a scaling of its own."""

    def __init__(self, data: Dataset, seed: int, trials: int) -> None:
        self.data = data
        self.order = shuffles(seed, trials, len(data.inputs))
        fits = [_fit(data, rows[: data.split[0]]) for rows in self.order] if data.measured else []
        self.fit = [np.stack(each)[:, None] for each in zip(*fits, strict=True)]

    def take(self, trials: Indices, rows: slice) -> tuple[Floats, Floats]:
        """Inputs and targets, as (trials, units, patterns)."""
        chosen = self.order[trials, rows]
        inputs, targets = self.data.inputs.take(chosen, 0), self.data.targets.take(chosen, 0)
        if self.fit:
            inputs, targets = _scale(inputs, targets, [each[trials] for each in self.fit])
        return inputs.swapaxes(1, 2), targets.swapaxes(1, 2)
