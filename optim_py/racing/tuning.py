"""The search for fair default rates. `python -m optim_py.racing.tuning` rewrites its table."""

from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from optim_py.numbers import arrays
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.base import Optimiser
from optim_py.optimisers.runner import read_runner
from optim_py.parameters import Settings
from optim_py.racing.batch import run_batch
from optim_py.racing.course import Course
from optim_py.racing.rates import steps_charged
from optim_py.surfaces.base import Surface
from optim_py.surfaces.catalogue import SURFACES, read_surface

STARTS = 100
RATES = [float(f"{digits}e{power}") for power in range(-5, 2) for digits in (1, 1.5, 2, 3, 5, 7)]
CENTRE = 0.75
"""Starts fill this share of the view's width and height: the corners are meant to be hard."""


def _costs(surface: Surface, rule: type[Optimiser], candidates: list[Settings]) -> NDArray[Any]:
    """Each candidate's mean log cost over the seeded starts."""
    view, random = surface.view, Random(0).random
    shares = 0.5 + CENTRE * (np.array([(random(), random()) for _ in range(STARTS)]) - 0.5)
    runner = read_runner(rule)
    trial = {key: np.repeat([each[key] for each in candidates], STARTS) for key in candidates[0]}
    batch = run_batch(
        Course(surface, surface.steps),
        runner._replace(settings=runner.settings | trial),
        np.tile(view.left + view.width * shares[:, 0], len(candidates)),
        np.tile(view.bottom + view.height * shares[:, 1], len(candidates)),
    )
    with np.errstate(all="ignore"):
        away = np.min([np.hypot(batch.x - x, batch.y - y) for x, y in surface.minima], axis=0)
    widths = np.nan_to_num(away / view.width)
    cost = np.log(steps_charged(arrays(), surface.steps, batch.arrival, batch.diverged, widths))
    return np.asarray(cost.reshape(-1, STARTS).mean(axis=1))


def tune(surface: Surface, rule: type[Optimiser]) -> Settings:
    """The rate, and the rule's `search` values, that cost least."""
    keys, grid = ["lr", *rule.search], product(RATES, *rule.search.values())
    candidates = [dict(zip(keys, values, strict=True)) for values in grid]
    surfaces = [surface, *map(read_surface, surface.also_tuned_for)]
    return candidates[int(np.argmin(sum(_costs(each, rule, candidates) for each in surfaces)))]


def tune_all() -> dict[str, dict[str, Settings]]:
    """The defaults of every rule that has a rate, on every surface."""
    rules = [rule for rule in OPTIMISERS.values() if "lr" in rule.parameters]
    return {name: {rule.id: tune(read_surface(name), rule) for rule in rules} for name in SURFACES}


def _write_table() -> None:
    lines = ['"""Written by `python -m optim_py.racing.tuning`."""', ""]
    lines.append("TUNED: dict[str, dict[str, dict[str, float]]] = {")
    for name, rules in tune_all().items():
        lines.append(f"    {name!r}: {{")
        lines.extend(f"        {rule!r}: {settings}," for rule, settings in rules.items())
        lines.append("    },")
    text = "\n".join([*lines, "}", ""]).replace("'", '"')
    Path(__file__).with_name("tuned.py").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    _write_table()
