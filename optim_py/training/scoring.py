"""Passes over the patterns, in blocks that fit the processor's cache, and what they measure."""

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np

from optim_py.training.chance import Floats, Indices
from optim_py.training.data.dataset import Task
from optim_py.training.patterns import SharedPatterns, ShuffledPatterns
from optim_py.training.setup import Setup

T = TypeVar("T")
Work: TypeAlias = Generator[None, None, T]
"""A computation that pauses after each block, so that a caller can show progress or stop."""


class Score(NamedTuple):
    """Errors in per cent, one for each trial."""

    shown: Floats
    """The error that the protocol shows."""
    misclassified: Floats


def _mistakes(task: Task, outputs: Floats, targets: Floats) -> tuple[Floats, Floats]:
    """How many outputs, and how many patterns, are wrong once the outputs are thresholded."""
    if task == "classes":
        wrong = (outputs.argmax(axis=-2) != targets.argmax(axis=-2)).sum(axis=-1)
        return 2.0 * wrong, wrong
    bits = (outputs > 0.5) != (targets > 0.5)
    return bits.sum(axis=(1, 2)), bits.any(axis=1).sum(axis=1)


def _squared(miss: Floats) -> Floats:
    total: Floats = np.einsum("tup,tup->t", miss, miss)
    return total


class Scorer:
    """Runs networks over ranges of rows. All the optimisers of a job share one."""

    def __init__(self, setup: Setup) -> None:
        self.network, self.task, self.block = setup.network, setup.data.task, setup.block
        self.thresholded = setup.thresholded
        self.training, self.validation, self.test = setup.data.parts
        self.patterns = (
            ShuffledPatterns(setup.data, setup.seed, setup.trials)
            if setup.reshuffled
            else SharedPatterns(setup.data)
        )

    def _blocks(self, trials: Indices, rows: range) -> Iterator[tuple[Floats, Floats]]:
        for start in rows[:: self.block]:
            yield self.patterns.take(trials, slice(start, min(start + self.block, rows.stop)))

    def slope(self, weights: Floats, trials: Indices, rows: range) -> Work[tuple[Floats, Floats]]:
        """The loss ½Σ(o − t)² of each trial, and its gradient."""
        loss, gradient = np.zeros(len(trials)), np.zeros_like(weights)
        for inputs, targets in self._blocks(trials, rows):
            activations = self.network.forward(weights, inputs)
            miss = activations[-1] - targets
            loss += 0.5 * _squared(miss)
            gradient += self.network.gradient(weights, activations, miss)
            yield
        return loss, gradient

    def loss(self, weights: Floats, trials: Indices, rows: range) -> Work[Floats]:
        """The loss alone."""
        loss = np.zeros(len(trials))
        for inputs, targets in self._blocks(trials, rows):
            loss += 0.5 * _squared(self.network.forward(weights, inputs)[-1] - targets)
            yield
        return loss

    def test_error(self, weights: Floats, trials: Indices) -> Work[Floats]:
        """The error that the protocol shows, on the test part."""
        if self.thresholded:
            return (yield from self.score(weights, trials)).shown
        loss = yield from self.loss(weights, trials, self.test)
        return 200.0 * loss / (self.network.sizes[-1] * len(self.test))

    def score(self, weights: Floats, trials: Indices) -> Work[Score]:
        """Both errors on the test part."""
        total = np.zeros((2, len(trials)))
        for inputs, targets in self._blocks(trials, self.test):
            total += self._percentages(self.network.forward(weights, inputs)[-1], targets)
            yield
        return Score(*total)

    def guess(self, trials: Indices) -> Score:
        """The errors of always answering the training part's mean, or its commonest class."""
        mean = np.zeros((len(trials), self.network.sizes[-1], 1))
        for _, targets in self._blocks(trials, self.training):
            mean += targets.sum(axis=-1, keepdims=True) / len(self.training)
        total = np.zeros((2, len(trials)))
        for _, targets in self._blocks(trials, self.test):
            total += self._percentages(mean, targets)
        return Score(*total)

    def _percentages(self, outputs: Floats, targets: Floats) -> Floats:
        wrong_outputs, wrong_patterns = _mistakes(self.task, outputs, targets)
        shown = wrong_outputs if self.thresholded else _squared(outputs - targets)
        return np.array([shown / self.network.sizes[-1], wrong_patterns]) * 100.0 / len(self.test)
