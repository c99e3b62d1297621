"""What training found, as arrays, as JSON and as a table."""

import csv
import io
import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from optim_py.optimisers.runner import Runner
from optim_py.training.chance import Floats, Indices
from optim_py.training.scoring import Score
from optim_py.training.setup import Setup


def table_columns(setup: Setup) -> dict[str, str]:
    """The measures in the table of results, with their titles."""
    columns = {"final_error": f"Test {setup.error_name} %"}
    if setup.data.task != "numbers":
        columns["classification_error"] = "Misclassified %"
    return columns | {"epochs": "Epochs"}


def _mean_and_error(name: str, values: Floats | Indices | None) -> dict[str, float | None]:
    if values is None:
        return {name: None, f"{name}_se": None}
    error = float(values.std(ddof=1) / np.sqrt(len(values))) if len(values) > 1 else None
    return {name: float(values.mean()), f"{name}_se": error}


def _plus_minus(summary: dict[str, Any], name: str) -> str:
    mean, error, digits = summary[name], summary[f"{name}_se"], 1 if name == "epochs" else 2
    return f"{mean:.{digits}f}" + ("" if error is None else f" ± {error:.{digits}f}")


class TrainedRun(NamedTuple):
    """One optimiser's trials. Errors are in per cent, on the test part."""

    runner: Runner
    label: str
    test_error: Floats
    """The mean over trials after each epoch. A trial that has stopped counts with its result."""
    test_error_sd: Floats
    final_errors: Floats
    """For each trial, as are the next four."""
    classification_errors: Floats | None
    epochs: Indices
    stopped: NDArray[np.bool_]
    diverged: NDArray[np.bool_]
    step_sizes: Floats
    """(epochs, layers, 5): the 5th, 25th, 50th, 75th and 95th percentile of Δ, or of |step|."""
    weights: Floats
    """(trials, weights). `setup.network.layers` splits them into layers."""

    def summary(self) -> dict[str, Any]:
        """The means over trials, with their standard errors."""
        return {
            "optimiser": self.runner.spec,
            "label": self.label,
            **_mean_and_error("final_error", self.final_errors),
            **_mean_and_error("classification_error", self.classification_errors),
            **_mean_and_error("epochs", self.epochs),
            "stopped": int(self.stopped.sum()),
            "diverged": int(self.diverged.sum()),
        }

    def to_json(self) -> dict[str, Any]:
        """The summary, the curve, and each trial's outcome."""
        wrong = self.classification_errors
        return self.summary() | {
            "settings": self.runner.settings,
            "test_error": self.test_error.tolist(),
            "test_error_sd": self.test_error_sd.tolist(),
            "trials": {
                "final_error": self.final_errors.tolist(),
                "classification_error": None if wrong is None else wrong.tolist(),
                "epochs": self.epochs.tolist(),
            },
        }


class Training(NamedTuple):
    """One run for each optimiser, in the order given."""

    setup: Setup
    runs: list[TrainedRun]
    guess: Score
    complete: bool

    def _guessing(self) -> dict[str, float | None]:
        classifies = self.setup.data.task != "numbers"
        return _mean_and_error("final_error", self.guess.shown) | _mean_and_error(
            "classification_error", self.guess.misclassified if classifies else None
        )

    def verdict(self) -> str:
        """Who did best, in a sentence or two."""
        best, *rest = sorted((run.summary() for run in self.runs), key=lambda s: s["final_error"])
        guess = self.guess.shown.mean()
        outcome = f"{_plus_minus(best, 'final_error')}% {self.setup.error_name} on the test set"
        if best["final_error"] > 0.99 * guess:
            return f"No optimiser did better than guessing ({guess:.2f}%): at best, {outcome}."
        verb = "did best, with" if rest else "reached"
        words = f"{best['label']} {verb} {outcome}; guessing scores {guess:.2f}%."
        if rest and self.setup.trials > 1:
            chance = 2 * math.hypot(best["final_error_se"], rest[0]["final_error_se"])
            if rest[0]["final_error"] - best["final_error"] <= chance:
                words += f" Its lead over {rest[0]['label']} could be chance."
        return words

    def table(self) -> list[list[str]]:
        """Means ± standard errors, the header first and guessing last."""
        guessing = self._guessing()
        columns = table_columns(self.setup)
        rows = [["Optimiser", *columns.values()]]
        for run in self.runs:
            summary = run.summary()
            note = f" ({summary['diverged']} diverged)" if summary["diverged"] else ""
            rows.append([run.label + note, *(_plus_minus(summary, key) for key in columns)])
        return [
            *rows,
            ["Guessing", *(f"{guessing[k]:.2f}" if k in guessing else "" for k in columns)],
        ]

    def to_csv(self) -> str:
        """The table for a spreadsheet, in full precision. It holds no text from the data file."""
        summaries = [run.summary() for run in self.runs]
        text = io.StringIO()
        writer = csv.DictWriter(text, list(summaries[0]))
        writer.writeheader()
        writer.writerows([*summaries, {"label": "Guessing", **self._guessing()}])
        return text.getvalue()

    def to_json(self) -> dict[str, Any]:
        """What `optim-py train --json` prints and an element's `result` holds."""
        return self.setup.to_json() | {
            "guessing": self._guessing(),
            "complete": self.complete,
            "runs": [run.to_json() for run in self.runs],
        }
