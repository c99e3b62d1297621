"""The table: the course, the field and the mode that every round of a game shares."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from optim_py.errors import InputError
from optim_py.optimisers import PRESETS
from optim_py.optimisers.rate import rate_key
from optim_py.optimisers.runner import Runner
from optim_py.parameters import Settings, defaults
from optim_py.racing.course import Course
from optim_py.racing.rates import suited_settings
from optim_py.racing.setup import read_setup
from optim_py.reading import read_name

DEFAULT_FIELD = PRESETS["Three bets"]
MAX_FIELD = 12
MAX_STEPS = 2000
MODES = {"classic": "Classic", "spin": "Spin the rates"}
MULTIPLES = (0.03, 0.1, 0.3, 0.5, 1, 1.5, 3, 10)
"""The pockets of a wheel, as multiples of the runner's own rate."""


class Table(NamedTuple):
    """`mode` is a key of `MODES`."""

    course: Course
    runners: list[Runner]
    mode: str

    @property
    def dealing_order(self) -> list[int]:
        """The runners' indices by spec, so that the order of the field changes no round."""
        return sorted(range(len(self.runners)), key=lambda index: self.runners[index].spec)

    @property
    def key(self) -> str:
        """Equal for two tables that differ at most in mode and in the order of the field."""
        surface = self.course.surface
        specs = sorted(runner.spec for runner in self.runners)
        return f"{surface.spec} {surface.formula} {tuple(surface.view)} {self.course[1:]} {specs}"


def read_table(scene: Mapping[str, Any]) -> Table:
    """The table from a race's scene and `mode`. The start plays no part."""
    field = scene.get("optimisers") or DEFAULT_FIELD
    # Here `code` is a round code, which a race would take for a user's Python.
    course, runners, _ = read_setup({**scene, "optimisers": field, "start": None, "code": None})
    if not 2 <= len(runners) <= MAX_FIELD:
        raise InputError(f"The roulette needs 2 to {MAX_FIELD} runners, not {len(runners)}.")
    if course.steps > MAX_STEPS:
        raise InputError(f"A round has at most {MAX_STEPS:,} steps, not {course.steps:,}.")
    name = (scene.get("mode") or "").strip() or "classic"
    by_title = (mode for mode, title in MODES.items() if title.lower() == name.lower())
    mode = next(by_title, None) or read_name(name, MODES, "mode")
    return _plain(Table(course, runners, mode))


def _changed(given: Settings, usual: Settings) -> Settings:
    return {key: value for key, value in given.items() if value != usual[key]}


def _plain(table: Table) -> Table:
    """Without settings that repeat a default: a link drops those, and must keep its code."""
    surface = table.course.surface
    runners = []
    for runner in table.runners:
        usual = defaults(runner.rule.parameters) | suited_settings(surface, runner.rule)
        runners.append(runner._replace(given=_changed(runner.given, usual)))
    surface = surface._replace(given=_changed(surface.given, defaults(surface.parameters)))
    return Table(table.course._replace(surface=surface), runners, table.mode)


def wheel(runner: Runner) -> list[Runner]:
    """The runner at each rate that its wheel can stop on. One with no rate has no wheel."""
    key = rate_key(runner.rule)
    if key is None:
        return [runner]
    rates = (float(f"{runner.settings[key] * multiple:.2g}") for multiple in MULTIPLES)
    return [runner.changed(**{key: rate}) for rate in rates]
