"""One runner from one start, for many values of one setting."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from optim_py.errors import InputError
from optim_py.maps.axis import Axis, axis_for
from optim_py.optimisers.rate import rate_key
from optim_py.optimisers.runner import Runner
from optim_py.parameters import Range
from optim_py.racing.batch import Swarm
from optim_py.racing.course import Course
from optim_py.racing.outcome import Outcome
from optim_py.racing.rates import suited_settings
from optim_py.reading import read_name
from optim_py.surfaces.base import Point

VALUES = 100
MAX_VALUES = 10_000


class Sweep(NamedTuple):
    """`outcomes[i]` is how the run ends when `setting` is `values[i]`. Values ascend."""

    setting: str
    values: list[float]
    outcomes: list[Outcome]
    axis: Axis

    def ranges(self, kind: str) -> list[tuple[float, float]]:
        """The first and last value of each unbroken stretch of runs that end as `kind`."""
        pairs = zip(self.values, self.outcomes, strict=True)
        groups = groupby(pairs, lambda pair: pair[1].kind)
        stretches = [[value for value, _ in group] for ending, group in groups if ending == kind]
        return [(stretch[0], stretch[-1]) for stretch in stretches]

    @property
    def best(self) -> tuple[float, int] | None:
        """The lowest value that arrives soonest, and its step."""
        pairs = zip(self.values, self.outcomes, strict=True)
        arrivals = [(value, end.step or 0) for value, end in pairs if end.kind == "arrived"]
        return min(arrivals, key=lambda arrival: arrival[1], default=None)


def sweepable(runner: Runner) -> dict[str, Range]:
    """The numeric settings that matter to this runner, its rate first."""
    keys = sorted(runner.rule.parameters, key=lambda key: key != rate_key(runner.rule))
    return {
        key: declared
        for key in keys
        if isinstance(declared := runner.rule.parameters[key], Range)
        and (not declared.only_with or declared.only_with in runner.settings.items())
    }


def _allowed(runner: Runner, key: str, values: Iterable[float]) -> Iterator[float]:
    for value in values:
        try:
            runner.changed(**{key: value})
        except InputError:
            continue
        yield value


def sweep_setting(
    course: Course,
    runner: Runner,
    start: Point,
    setting: str | None = None,
    values: Iterable[float] | None = None,
) -> Iterator[Sweep | float]:
    """The share that is done, again and again, and at last the sweep."""
    choices = sweepable(runner)
    if not choices:
        raise InputError(f"{runner.rule.name} has no numeric setting to sweep.")
    key = read_name(setting or next(iter(choices)), choices, f"{runner.rule.name} setting to sweep")
    suited = suited_settings(course.surface, runner.rule).get(key)
    axis = axis_for(choices[key], suited, runner.settings[key])
    if values is None:
        tried = list(_allowed(runner, key, axis.values(VALUES)))
    else:
        given = list(values)
        if len(given) > MAX_VALUES:
            raise InputError(f"There are {len(given):,} values; the limit is {MAX_VALUES:,}.")
        tried = sorted(runner.changed(**{key: value}).settings[key] for value in given)
    varied = runner._replace(settings=runner.settings | {key: np.array(tried)})
    swarm = Swarm(course, [varied], np.full(len(tried), start[0]), np.full(len(tried), start[1]))
    while swarm.running:
        swarm.advance()
        yield swarm.steps_taken / course.steps
    yield Sweep(key, tried, [swarm.batch.outcome(0, index) for index in range(len(tried))], axis)
