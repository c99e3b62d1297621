"""The default rate of an optimiser on a surface: from the tuned table, or from a quick search."""

import math
from functools import lru_cache
from itertools import product

from optim_py.numbers import FLOATS, Namespace, Number
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.base import Optimiser
from optim_py.optimisers.runner import read_runner
from optim_py.parameters import Settings
from optim_py.racing.course import Course
from optim_py.racing.outcome import STAY
from optim_py.racing.run import run
from optim_py.racing.tuned import TUNED
from optim_py.surfaces.base import Evaluate, Point, Surface, View

_TRIAL_STEPS = 80
_TRIAL_STARTS = ((0.82, 0.7), (0.68, 0.2), (0.28, 0.34))
"""Beside the surface's own start, as shares of the view."""
_RUNGS = 16
_RUNG = 2.5


def steps_charged(
    xp: Namespace, budget: int, arrival: Number, diverged: Number, away: Number
) -> Number:
    """What a run costs in a search for rates. `away` is in widths of the view, from a minimum.

    An arrival costs its steps, stay included. A run that does not arrive (−1) counts as 2 budgets,
    and up to 6 more by how far away it ended; one that diverges counts as 8.
    """
    budgets = xp.where(diverged, 8, 2 + 6 * xp.minimum(away, 1))
    return STAY + xp.where(arrival >= 0, arrival, budgets * budget)


def _cost(surface: Surface, rule: type[Optimiser], starts: list[Point], trial: Settings) -> float:
    course, runner = Course(surface, _TRIAL_STEPS), read_runner(rule, lambda _: trial)
    total = 0.0
    for start in starts:
        result = run(course, runner, start, record=False)
        kind, step, _ = result.outcome
        end = result.xs[-1], result.ys[-1]
        away = min(math.dist(end, at) for at in surface.minima) / surface.view.width
        arrival = step if kind == "arrived" else -1
        total += math.log(steps_charged(FLOATS, _TRIAL_STEPS, arrival, kind == "diverged", away))
    return total


@lru_cache(maxsize=64)
def _search(
    evaluate: Evaluate, view: View, minima: tuple[Point, ...], start: Point, rule_id: str
) -> Settings:
    """Down a ladder of rates, from one whose first step would cross half of the view."""
    rule = OPTIMISERS[rule_id]
    others = [(view.left + view.width * u, view.bottom + view.height * v) for u, v in _TRIAL_STARTS]
    slopes = {}
    for point in (start, *others):
        loss, gx, gy = evaluate(FLOATS, *point)
        if math.isfinite(loss) and 1e-200 < (slope := math.hypot(gx, gy)) < math.inf:
            slopes[point] = slope
    if not slopes:
        return {}
    typical = 1.0 if rule.rate_is_a_distance else sorted(slopes.values())[(len(slopes) - 1) // 2]
    ladder = [float(f"{view.width / 2 / typical / _RUNG**rung:.2g}") for rung in range(_RUNGS)]
    if not minima:
        return {"lr": ladder[4]}  # With nowhere to arrive, a pace that can be watched.

    surface = Surface("", "", "", "", evaluate, view, minima, start, _TRIAL_STEPS)
    trials: list[tuple[float, Settings]] = []
    for values in product(*(values[::3] for values in rule.search.values())):
        costs: list[float] = []
        for rate in ladder:
            trial = dict(zip(rule.search, values, strict=True), lr=rate)
            costs.append(_cost(surface, rule, [*slopes], trial))
            trials.append((costs[-1], trial))
            # Costs wander among the rates that are too high, and rise steadily among low ones.
            if len(costs) > 3 and costs[-3] < costs[-2] < costs[-1]:
                break
    return min(reversed(trials), key=lambda trial: trial[0])[1]


def suited_settings(surface: Surface, rule: type[Optimiser]) -> Settings:
    """Defaults that suit `surface`. A user's rule keeps its own, and so does one with no rate."""
    if surface.id in TUNED:
        return TUNED[surface.id].get(rule.id, {})
    if OPTIMISERS.get(rule.id) is not rule or "lr" not in rule.parameters:
        return {}
    return _search(surface.evaluate, surface.view, surface.minima, surface.start, rule.id)
