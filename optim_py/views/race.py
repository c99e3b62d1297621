"""What `<optim-race>` draws. The reply has parts; one that the page holds is not made again."""

from array import array
from collections.abc import Mapping, Sequence
from math import isfinite
from typing import Any

from optim_py.contours import contours
from optim_py.errors import InputError
from optim_py.numbers import FLOATS
from optim_py.optimisers import OPTIMISERS, PRESETS
from optim_py.optimisers.runner import Runner, known_rules, names_one_of, read_runner
from optim_py.optimisers.source import step_source
from optim_py.parameters import defaults, describe
from optim_py.racing.outcome import ring_radius
from optim_py.racing.recent import RecentRuns
from optim_py.racing.result import Race
from optim_py.racing.run import Run, run
from optim_py.racing.setup import COURSE_PARAMETERS, has_idle_code, read_setup
from optim_py.racing.words import verdict
from optim_py.surfaces.base import Surface, View, read_view
from optim_py.surfaces.catalogue import SURFACES
from optim_py.wire import doubles

PREVIEWS: list[dict[str, str]] = [{}, *({"surface": name} for name in SURFACES)]
_recent = RecentRuns()


def catalogue() -> dict[str, Any]:
    """What there is to choose from."""
    return {
        "optimisers": [
            {"id": rule.id, "name": rule.name, "colour": rule.colour, "marker": rule.marker}
            for rule in OPTIMISERS.values()
        ],
        "surfaces": [{"id": key, "name": entry.facts["name"]} for key, entry in SURFACES.items()],
        "example": "x^2 + 2y^2 + 3sin(2x)",
        "presets": PRESETS,
        "course": describe(COURSE_PARAMETERS),
    }


def ground(surface: Surface, window: View) -> dict[str, Any]:
    """The surface as the plot draws it."""
    return {
        "id": surface.id,
        "spec": surface.spec,
        "name": surface.name,
        "formula": surface.formula,
        "about": surface.about,
        "parameters": describe(surface.parameters),
        "settings": defaults(surface.parameters) | surface.given,
        "view": list(surface.view),
        "window": list(window),
        "minima": surface.minima,
        "ring": ring_radius(surface),
        "contours": contours(surface, window),
    }


def looks(runners: Sequence[Runner]) -> list[dict[str, Any]]:
    """An optimiser has one colour and marker. `dash` tells twins apart; a report is never solid."""
    used: set[tuple[str, int]] = set()
    result = []
    for runner in runners:
        dash = int(runner.is_report)
        while (runner.rule.id, dash) in used:
            dash += 1
        used.add((runner.rule.id, dash))
        result.append({"colour": runner.rule.colour, "marker": runner.rule.marker, "dash": dash})
    return result


def _interleaved(result: Run) -> "array[float]":
    flat = result.xs * 2
    flat[::2], flat[1::2] = result.xs, result.ys
    return doubles(flat)


def _floor(race: Race) -> float:
    """A log axis needs a zero: the least value of f, or else the least that a runner met."""
    surface = race.course.surface
    least = [surface.evaluate(FLOATS, *at)[0] for at in surface.minima[:1]]
    met = (loss for result in race.runs for loss in result.losses if isfinite(loss))
    floor: float = least[0] if least else min(0.0, min(met, default=0.0))
    return floor if abs(floor) > 1e-12 else 0.0


def trails(race: Race) -> dict[str, Any]:
    """The race's JSON with its lists packed, and how to draw each runner."""
    standings, surface = race.standings(), race.course.surface
    runs = [
        standing | {"points": _interleaved(result), "losses": doubles(result.losses)}
        for standing, result in zip(standings, race.runs, strict=True)
    ]
    return {
        "result": race.headline() | {"runs": runs},
        "looks": looks([result.runner for result in race.runs]),
        "verdict": verdict(standings) if surface.minima else surface.about,
        "floor": _floor(race),
    }


def profile(runner: Runner, index: int) -> dict[str, Any]:
    """What the page needs to introduce a runner and to offer its settings."""
    rule = runner.rule
    variants = [key for key in ["variant"] if not rule.report_slip]
    size = rule.states.get(rule.step_size)
    return {
        "index": index,
        "about": (rule.__doc__ or "").partition("\n")[0],
        "parameters": describe({k: v for k, v in rule.parameters.items() if k not in variants}),
        "slip": rule.report_slip,
        "size": {"channel": rule.step_size, "symbol": size.symbol if size else "step "},
    }


def detail(result: Run, index: int) -> dict[str, Any]:
    """The full record of one run, and how to explain it."""
    runner = result.runner
    rule = runner.rule
    branches = {name for name, declared in rule.states.items() if declared.is_branch}
    return profile(runner, index) | {
        "explanation": [line._asdict() for line in rule.explanation],
        "source": step_source(rule),
        "guides": {role: runner.settings[key] for role, key in rule.strip_guides.items()},
        "values": {
            name: [doubles(column) for column in columns]
            for name, columns in result.channels.items()
            if name not in branches
        },
        "branches": {
            name: [bytes(map(bool, column)) for column in result.channels[name]]
            for name in rule.states
            if name in branches
        },
    }


def read_chosen(request: Mapping[str, Any], runners: Sequence[Runner]) -> int:
    """The runner that `chosen` means, by its number from 1 or its spec. By default, an RPROP."""
    text = request.get("chosen", "")
    if text.strip().isdecimal():
        return max(0, min(int(text.strip()[:9]), len(runners)) - 1)
    if not text.strip() or (has_idle_code(request) and not names_one_of(text, known_rules())):
        return next((i for i, runner in enumerate(runners) if runner.rule.strip_guides), 0)
    wanted = read_runner(text, own=request.get("rules", ()))
    for index, runner in enumerate(runners):
        if runner.rule is wanted.rule and wanted.given.items() <= runner.settings.items():
            return index
    raise InputError(f"chosen is “{text}”, which is not in this race.")


def show(request: Mapping[str, Any]) -> dict[str, Any]:
    """The parts of the scene whose keys differ from those in `request["held"]`."""
    setup = course, runners, start = read_setup(request)
    surface = course.surface
    zoom = request.get("zoom", "").strip()
    window = read_view(zoom, "zoom") if zoom else surface.view
    index = read_chosen(request, runners)
    place = f"{surface.spec} {surface.formula} {tuple(surface.view)}"
    shared = f"{place} {course[1:]} {start}"
    keys = {
        "catalogue": "",
        "ground": f"{place} {tuple(window)}",
        "race": f"{shared} {[runner.spec for runner in runners]}",
        "detail": f"{shared} {index} {runners and runners[index].spec}",
    }
    needed = {part for part, key in keys.items() if request.get("held", {}).get(part) != key}
    reply: dict[str, Any] = {"keys": keys}
    if "catalogue" in needed:
        reply["catalogue"] = catalogue()
    if "ground" in needed:
        reply["ground"] = ground(surface, window)
    recorded = index if "detail" in needed else None
    race = _recent.race(setup, recorded) if "race" in needed else None
    if race:
        reply["race"] = trails(race)
    if "detail" in needed:
        reply["detail"] = None
        if runners:
            chosen = race.runs[index] if race else run(course, runners[index], start)
            reply["detail"] = detail(chosen, index)
    return reply
