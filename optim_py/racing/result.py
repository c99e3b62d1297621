"""A finished race, and its JSON."""

import math
from collections.abc import Container
from typing import Any, NamedTuple

from optim_py.optimisers.runner import label_runners
from optim_py.racing.course import Course
from optim_py.racing.outcome import places
from optim_py.racing.run import Run, run
from optim_py.racing.setup import Setup
from optim_py.racing.words import describe_outcome
from optim_py.surfaces.base import FORMULA, Point


def finite(value: float) -> float | None:
    """JSON has no NaN and no infinity."""
    return value if math.isfinite(value) else None


class Race(NamedTuple):
    """One run for each runner, in the order given."""

    course: Course
    start: Point
    runs: list[Run]

    def standings(self) -> list[dict[str, Any]]:
        """How each run ended, as plain data."""
        labels = label_runners([run.runner for run in self.runs])
        ranks = places([run.outcome for run in self.runs])
        return [
            {
                "optimiser": run.runner.spec,
                "label": label,
                "settings": run.runner.settings,
                "outcome": run.outcome.kind,
                "step": run.outcome.step,
                "minimum": run.outcome.minimum,
                "place": place,
                "summary": describe_outcome(self.course, run),
            }
            for run, label, place in zip(self.runs, labels, ranks, strict=True)
        ]

    def headline(self) -> dict[str, Any]:
        """What the runs share, as plain data."""
        surface, steps, noise, seed = self.course
        shared = {"surface": surface.spec, "start": list(self.start), "steps": steps}
        if surface.id == FORMULA:
            shared |= {"formula": surface.formula, "about": surface.about}
            shared |= {"view": list(surface.view), "minima": list(map(list, surface.minima))}
        return shared | {"noise": noise, "seed": seed}

    def to_json(self) -> dict[str, Any]:
        """What `optim-py race --json` prints and an element's `result` holds."""
        runs = [
            standing
            | {"points": list(map(list, run.points)), "losses": list(map(finite, run.losses))}
            for standing, run in zip(self.standings(), self.runs, strict=True)
        ]
        return self.headline() | {"runs": runs}


def run_race(setup: Setup, record: Container[int] | None = None) -> Race:
    """Run every runner. `record` holds the indices of those to record in full; None means all."""
    course, runners, start = setup
    runs = [
        run(course, runner, start, record=record is None or index in record)
        for index, runner in enumerate(runners)
    ]
    return Race(course, start, runs)
