"""The sweep beside a race: a row for each runner."""

from collections.abc import Iterator, Mapping
from typing import Any

from optim_py.maps.pacing import paced
from optim_py.maps.sweeps import Sweep, sweep_setting, sweepable
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.runner import Runner, label_runners
from optim_py.racing.outcome import Outcome
from optim_py.racing.setup import read_setup
from optim_py.reading import read_name, write_number
from optim_py.views.race import looks

RATE = "rate"
"""In the `sweep` attribute, each runner's own rate: η, or RPROP's Δ₀."""


def _ending(outcome: Outcome) -> str:
    return {
        "arrived": f"arrives at step {outcome.step}",
        "diverged": f"diverges at step {outcome.step}",
        "stalled": "comes to rest elsewhere",
        "unfinished": "runs out of steps",
    }[outcome.kind]


def _summary(result: Sweep) -> str:
    parts = ["Never arrives"]
    if result.best:
        count = sum(outcome.kind == "arrived" for outcome in result.outcomes)
        value, step = result.best
        best = f"best {write_number(value)} (step {step})"
        parts = [f"{count} of {len(result.values)} values arrive", best]
    if result.outcomes and result.outcomes[-1].kind == "diverged":
        parts.append(f"diverges from {write_number(result.ranges('diverged')[-1][0])}")
    return "; ".join(parts) + "."


def _row(runner: Runner, result: Sweep) -> dict[str, Any]:
    axis, current = result.axis, runner.settings[result.setting]
    points = zip(result.values, result.outcomes, strict=True)
    return {
        "setting": result.setting,
        "choices": [
            {"key": key, "symbol": declared.symbol or key, "meaning": declared.meaning}
            for key, declared in sweepable(runner).items()
        ],
        "points": [
            {"value": value, "place": axis.place(value), "ending": _ending(end), **end._asdict()}
            for value, end in points
        ],
        "ticks": [{"value": value, "place": axis.place(value)} for value in axis.ticks()],
        "current": {"value": current, "place": axis.place(current)},
        "summary": _summary(result),
    }


def rows(request: Mapping[str, Any]) -> Iterator[dict[str, Any] | float]:
    """Each runner sweeps the first setting named in `sweep` that it has, or else its rate."""
    course, runners, start = read_setup(request)
    rules = [*OPTIMISERS.values(), *(runner.rule for runner in runners)]
    known = [RATE, *(key for rule in rules for key in rule.parameters)]
    names = request.get("sweep", "").replace(",", " ").split()
    wanted = [read_name(name, known, "setting to sweep") for name in names]
    entries = zip(runners, label_runners(runners), looks(runners), strict=True)
    for index, (runner, label, look) in enumerate(entries):
        if choices := sweepable(runner):
            setting = next((key for key in wanted if key in choices), None)
            for stage in paced(sweep_setting(course, runner, start, setting)):
                if isinstance(stage, float):
                    yield (index + stage) / len(runners)
                else:
                    shared = {"index": index, "label": label, "look": look, "budget": course.steps}
                    yield shared | _row(runner, stage)
