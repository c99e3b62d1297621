"""A job in progress: the optimisers take turns, an epoch each, from the same initial weights."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from optim_py.optimisers.runner import label_runners
from optim_py.training.result import TrainedRun, Training
from optim_py.training.scoring import Scorer, Work
from optim_py.training.setup import Setup
from optim_py.training.trials import Trials

T = TypeVar("T")


def _quietly(work: Work[T]) -> Work[T]:
    """`work` without NumPy's warnings: overflow is divergence, which is a result."""
    while True:
        try:
            # The setting must not outlast a pause, when other code runs.
            with np.errstate(all="ignore"):
                next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield


def _finish(work: Work[T]) -> T:
    try:
        with np.errstate(all="ignore"):
            while True:
                next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class Job:
    """Iterate over `work()` to train; ask for `result()` whenever a round has ended."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self.scorer = setup, Scorer(setup)
        weights = setup.network.initial_weights(setup.seed, setup.trials)
        self.field = [Trials(setup, runner, self.scorer, weights) for runner in setup.runners]
        self.guess = self.scorer.guess(np.arange(setup.trials))

    @property
    def progress(self) -> float:
        """The share of all trials' epochs that is done, or spared by stopping."""
        setup = self.setup
        left = sum(len(t.running) * (setup.epochs - len(t.mean_error)) for t in self.field)
        return 1.0 - left / (len(self.field) * setup.trials * setup.epochs)

    def work(self) -> Iterator[bool]:
        """Train, pausing often. A pause is True when every optimiser has had the same epochs."""
        while self.progress < 1.0:
            for trials in self.field:
                if len(trials.running):
                    for _ in _quietly(trials.epoch()):
                        yield False
            yield True

    def result(self) -> Training:
        """What has been learnt so far."""
        runs = []
        for trials, label in zip(self.field, label_runners(self.setup.runners), strict=True):
            score = _finish(self.scorer.score(trials.kept, np.arange(self.setup.trials)))
            runs.append(
                TrainedRun(
                    trials.runner,
                    label,
                    np.array(trials.mean_error),
                    np.array(trials.error_deviation),
                    score.shown,
                    None if self.setup.data.task == "numbers" else score.misclassified,
                    trials.epochs.copy(),
                    trials.stopped.copy(),
                    trials.diverged.copy(),
                    np.array(trials.step_sizes),
                    trials.kept,
                )
            )
        return Training(self.setup, runs, self.guess, complete=self.progress == 1.0)


def run_job(setup: Setup, progress: Callable[[float], object] | None = None) -> Training:
    """Train to the end. `progress` hears the share that is done after each epoch."""
    job = Job(setup)
    for round_ended in job.work():
        if round_ended and progress:
            progress(job.progress)
    return job.result()
