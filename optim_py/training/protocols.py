"""The two ways to run the benchmark: how rows are batched, and the default rates."""

import math

from optim_py.optimisers.base import Optimiser
from optim_py.optimisers.runner import Runner
from optim_py.optimisers.schedules import rate_factors
from optim_py.parameters import Settings

REPORT_DELTA_SPREAD = (0.4, 1.6)
"""Each first Δ is Δ₀ times a uniform number in this range: by default, 0.005 to 0.02."""
_REPORT_LAST_RATE, _REPORT_DECAY_EPOCHS = 0.005, 25

_GRADIENT_RATES = {"gd": 13.0, "momentum": 12.0, "nesterov": 11.0, "quickprop": 3.0}
_DISTANCE_RATES = {"adagrad": 0.3, "rmsprop": 0.02, "adam": 0.03}
# With more, the first steps saturate the outputs, and PQ stops on the plateau that follows.
_MOMENTUM = 0.4


def report_batch(training_rows: int) -> int:
    """The size of the report's mini-batches."""
    return min(30, math.ceil(training_rows / 10))


def suited_settings(
    protocol: str, name: str, batch: int, last_hidden: int, rule: type[Optimiser]
) -> Settings:
    """The defaults of `rule` on the data set called `name`, in batches of `batch` patterns."""
    if protocol == "report":
        first_rate = 2.0 if name.lower().rstrip("123") in ("cancer", "card") else 0.8
        decay = (_REPORT_LAST_RATE / first_rate) ** (1 / _REPORT_DECAY_EPOCHS)
        falling = {"lr": first_rate, "schedule": "exponential", "decay": round(decay, 10)}
        as_run: dict[str, Settings] = {
            "gd": falling,
            "momentum": falling | {"alpha": 0.2},
            "quickprop": {"lr": 0.8, "mu": 1.0},
            "adagrad": {"lr": 2.0},
        }
        if rule.id in as_run:
            return as_run[rule.id]
    if rule.id in _GRADIENT_RATES:
        # The gradient is a sum over the batch, and each unit below the outputs adds curvature.
        rate = _GRADIENT_RATES[rule.id] / (max(batch, 10) * math.sqrt(1 + last_hidden / 4))
        return {"lr": float(f"{rate:.2g}")} | (
            {"alpha": _MOMENTUM} if "alpha" in rule.parameters else {}
        )
    return {"lr": _DISTANCE_RATES[rule.id]} if rule.id in _DISTANCE_RATES else {}


def rates(protocol: str, runner: Runner, epochs: int) -> list[float] | None:
    """The learning rate in each epoch, or None if it is constant."""
    factors = rate_factors(runner.settings, epochs)
    if factors and protocol == "report" and runner.settings["schedule"] == "exponential":
        factors = [factors[min(epoch, _REPORT_DECAY_EPOCHS)] for epoch in range(epochs)]
    return factors and [runner.settings["lr"] * factor for factor in factors]
