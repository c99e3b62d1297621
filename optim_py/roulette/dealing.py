"""Which rounds are dealt. Dealing chooses a start and rates; it never alters a race."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from optim_py.errors import InputError
from optim_py.optimisers.runner import Runner
from optim_py.racing.course import Course
from optim_py.racing.outcome import STAY
from optim_py.racing.run import run
from optim_py.racing.setup import Setup
from optim_py.roulette.table import Table, wheel
from optim_py.surfaces.base import Point, View

Draw: TypeAlias = Callable[[], float]

EFFORT = 36_000
"""Steps that a search may take. Steps, not seconds, so that every device deals alike."""
MIN_DRAWS, MAX_DRAWS = 12, 200
RESPINS = 3
SHORTEST, LONGEST = 3, 300
"""The winning steps sought. Fewer are not worth watching; more leave effort for too few draws."""
MARGIN = 0.04
"""The share of the view at each edge in which no start is dropped."""


class Referee:
    """Finds who arrives first in as few steps as it can, and counts them."""

    def __init__(self, course: Course) -> None:
        self.course, self.steps_taken = course, 0

    def _arrival(self, runner: Runner, start: Point, steps: int) -> int | None:
        result = run(self.course._replace(steps=steps), runner, start, record=False)
        self.steps_taken += len(result.xs)
        return result.outcome.step if result.outcome.kind == "arrived" else None

    def arrival(self, runner: Runner, start: Point, by: int | None = None) -> int | None:
        """The step at which `runner` arrives, if it does, and no later than step `by`."""
        budget = self.course.steps
        # A cosine schedule spans the budget, so a shorter run is not the start of the full one.
        can_cut = runner.settings.get("schedule") != "cosine"
        if can_cut and by is not None and by + STAY < budget:
            hopeless = self._arrival(runner, start, by + STAY - 1) is None
            if hopeless:
                return None
        step = self._arrival(runner, start, budget)
        return step if step is not None and (by is None or step <= by) else None

    def winners(self, runners: Sequence[Runner], start: Point, order: Sequence[int]) -> list[int]:
        """The indices of those that arrive first. It is quickest with the likeliest first."""
        best: int | None = None
        winners: list[int] = []
        for index in order:
            step = self.arrival(runners[index], start, best)
            if step is not None:
                best, winners = step, [*(winners if step == best else []), index]
        return winners


def start_at(view: View, across: float, up: float) -> Point:
    """The start at these shares of the view, short enough to read out."""

    def coordinate(low: float, extent: float, share: float) -> float:
        digits = 2 - math.floor(math.log10(extent))
        return round(low + extent * (MARGIN + (1 - 2 * MARGIN) * share), digits) + 0.0

    return coordinate(view.left, view.width, across), coordinate(view.bottom, view.height, up)


def _spin(pockets: Sequence[Runner], draw: Draw) -> Runner:
    return pockets[int(draw() * len(pockets))]


def _any_round(table: Table, wheels: list[list[Runner]], draw: Draw) -> Setup:
    """The first round drawn that somebody finishes."""
    course, order, referee = table.course, table.dealing_order, Referee(table.course)
    draws = 0
    while draws < MIN_DRAWS or (draws < MAX_DRAWS and referee.steps_taken < EFFORT):
        draws += 1
        start = start_at(course.surface.view, draw(), draw())
        drawn = {index: _spin(wheels[index], draw) for index in order}
        if any(referee.arrival(runner, start) is not None for runner in drawn.values()):
            return Setup(course, [drawn[index] for index in sorted(drawn)], start)
    raise InputError(
        f"Nobody would have finished any of {draws} rounds drawn. "
        "Spin again, or choose other runners, another surface or more steps."
    )


def _balanced_round(table: Table, wheels: list[list[Runner]], draw: Draw) -> Setup | None:
    """Pick a runner by lot, then draw rounds until one comes up that it wins outright."""
    course, order, referee = table.course, table.dealing_order, Referee(table.course)
    chosen = order[int(draw() * len(order))]
    for _ in range(MAX_DRAWS):
        if referee.steps_taken >= EFFORT:
            break
        start = start_at(course.surface.view, draw(), draw())
        drawn = {chosen: _spin(wheels[chosen], draw)}
        step = referee.arrival(drawn[chosen], start, LONGEST)
        if step is None or step < SHORTEST:
            continue
        for index in (index for index in order if index != chosen):
            spins = (_spin(wheels[index], draw) for _ in range(RESPINS))
            slower = (rival for rival in spins if referee.arrival(rival, start, step) is None)
            if (rival := next(slower, None)) is None:
                break
            drawn[index] = rival
        else:
            return Setup(course, [drawn[index] for index in sorted(drawn)], start)
    return None


def deal(table: Table, seed: int, number: int) -> Setup:
    """Round `number` of the game with this seed: the same on every device."""
    if not table.course.surface.minima:
        raise InputError("This surface has no minimum in view, so no round could be won.")
    # Of Random's methods, only `random` is promised to repeat in every version of Python.
    draw = Random(seed << 32 | number).random
    if table.mode == "classic":
        return _any_round(table, [[runner] for runner in table.runners], draw)
    wheels = [wheel(runner) for runner in table.runners]
    return _balanced_round(table, wheels, draw) or _any_round(table, wheels, draw)
