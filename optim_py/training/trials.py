"""All the trials of one optimiser, trained together. Each leaves the array when it stops."""

from collections.abc import MutableSequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optim_py.numbers import arrays
from optim_py.optimisers.runner import Runner
from optim_py.training.chance import Floats, uniform
from optim_py.training.protocols import REPORT_DELTA_SPREAD, rates
from optim_py.training.scoring import Scorer, Work
from optim_py.training.setup import Setup
from optim_py.training.stopping import STRIP, should_stop

PERCENTILES = (5, 25, 50, 75, 95)


class Trials:
    """Arrays about the outcome have a row for every trial; the rest, for those still `running`."""

    def __init__(self, setup: Setup, runner: Runner, scorer: Scorer, weights: Floats) -> None:
        self.setup, self.runner, self.scorer = setup, runner, scorer
        self.rates = rates(setup.protocol, runner, setup.epochs)
        self.batch = setup.batch_of(runner)

        self.running = np.arange(setup.trials)
        self.weights = weights
        self.rule: Any = runner.rule(self._settings())
        self.strip = np.zeros((setup.trials, STRIP))
        self.ahead: tuple[Floats, Floats] | None = None
        """The full batch's loss and gradient, if measuring the last epoch has found them."""

        self.kept = weights.copy()
        """Each trial's result: its best-validation weights, or without early stopping its last."""
        self.best_validation = np.full(setup.trials, np.inf)
        self.kept_error = np.zeros(setup.trials)
        self.epochs = np.zeros(setup.trials, np.intp)
        self.stopped = np.zeros(setup.trials, np.bool_)
        self.diverged = np.zeros(setup.trials, np.bool_)

        self.mean_error: list[float] = []
        self.error_deviation: list[float] = []
        self.step_sizes: list[Floats] = []
        """For each epoch, (layers, percentiles)."""

    def _settings(self) -> dict[str, Any]:
        settings, setup = self.runner.settings, self.setup
        if setup.protocol != "report" or "delta_init" not in settings:
            return settings
        low, high = REPORT_DELTA_SPREAD
        shares = uniform(setup.seed, "first steps", *self.weights.shape)
        return settings | {"delta_init": settings["delta_init"] * (low + (high - low) * shares)}

    def epoch(self) -> Work[None]:
        """Train for one epoch, measure it, and let go of the trials that end there."""
        scorer, epoch = self.scorer, len(self.mean_error)
        if epoch == 0:  # A trial that diverges at once has only its initial weights to show.
            self.kept_error = yield from scorer.test_error(self.weights, self.running)
        if self.rates:
            self.rule.lr = self.rates[epoch]
        for start in scorer.training[:: self.batch]:
            rows = scorer.training[start : start + self.batch]
            loss, gradient = self.ahead or (
                yield from scorer.slope(self.weights, self.running, rows)
            )
            step = self.rule.step(arrays(), gradient, loss[:, None])
            self.weights = self.weights + step
        error = yield from scorer.test_error(self.weights, self.running)
        sound = np.isfinite(self.weights).all(axis=1) & np.isfinite(error)
        better, stop = sound, np.zeros_like(sound)
        if self.setup.early_stop:
            better, stop = yield from self._validate(epoch, sound)

        self.kept[self.running[better]] = self.weights[better]
        self.kept_error[self.running[better]] = error[better]
        self.epochs[self.running] = epoch + 1
        self.stopped[self.running], self.diverged[self.running] = stop, ~sound
        going = sound & ~stop
        shown = self.kept_error.copy()
        shown[self.running[going]] = error[going]
        self.mean_error.append(float(shown.mean()))
        self.error_deviation.append(float(shown.std(ddof=min(1, len(shown) - 1))))
        self._record_step_sizes(step)
        if not going.all():
            self._keep(going)

    def _validate(
        self, epoch: int, sound: NDArray[np.bool_]
    ) -> Work[tuple[NDArray[np.bool_], NDArray[np.bool_]]]:
        """Which trials are at their best, and which stop. Both are judged as each strip ends."""
        scorer, weights, running = self.scorer, self.weights, self.running
        if self.batch == len(scorer.training):
            self.ahead = yield from scorer.slope(weights, running, scorer.training)
            self.strip[:, epoch % STRIP] = self.ahead[0]
        else:
            self.strip[:, epoch % STRIP] = yield from scorer.loss(weights, running, scorer.training)
        strip_ends = (epoch + 1) % STRIP == 0
        if not strip_ends and epoch + 1 < self.setup.epochs:
            return np.zeros_like(sound), np.zeros_like(sound)
        validation = yield from scorer.loss(weights, running, scorer.validation)
        better = sound & (validation < self.best_validation[running])
        self.best_validation[running[better]] = validation[better]
        stop = should_stop(self.strip, validation, self.best_validation[running])
        return better, stop & sound & strip_ends

    def _record_step_sizes(self, step: Floats) -> None:
        name = self.runner.rule.step_size
        sizes = np.abs(step if name == "step" else getattr(self.rule, name))
        spread = []
        for span in self.setup.network.spans:
            ranked = np.sort(sizes[:, span], axis=None)
            spread.append(ranked[[(len(ranked) - 1) * share // 100 for share in PERCENTILES]])
        self.step_sizes.append(np.array(spread))

    def _keep(self, going: NDArray[np.bool_]) -> None:
        self.running, self.weights = self.running[going], self.weights[going]
        self.strip = self.strip[going]
        self.ahead = self.ahead and (self.ahead[0][going], self.ahead[1][going])
        for name, value in vars(self.rule).items():
            setattr(self.rule, name, _rows(value, going))


def _rows(value: Any, going: NDArray[np.bool_]) -> Any:
    """`value` for the trials that go on. A user's rule may keep arrays in a list or the like."""
    if isinstance(value, np.ndarray):
        return value[going] if value.ndim > 1 and len(value) == len(going) else value
    if isinstance(value, dict):
        return value | {key: _rows(item, going) for key, item in value.items()}
    if isinstance(value, MutableSequence):
        for index in range(len(value)):
            value[index] = _rows(value[index], going)
    return tuple(_rows(item, going) for item in value) if type(value) is tuple else value
