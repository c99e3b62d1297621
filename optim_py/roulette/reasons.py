"""Why the winner won, in words and figures taken from the record of the race."""

import math
from collections.abc import Sequence
from itertools import pairwise

from optim_py.racing.outcome import places
from optim_py.racing.result import Race
from optim_py.racing.run import Run
from optim_py.words import count, figure, listed


def _lengths(run: Run, channel: str) -> list[float]:
    """The size of a recorded pair at each step up to the run's arrival."""
    return list(map(math.hypot, *run.channels[channel]))[1 : (run.outcome.step or 0) + 1]


def _distance(run: Run) -> float:
    return math.fsum(_lengths(run, "step"))


def _jumps(run: Run) -> str | None:
    jumps, steps = _lengths(run, "jump"), _lengths(run, "step")
    nudges = run.runner.settings["lr"] * math.fsum(_lengths(run, "g"))
    if math.fsum(jumps) <= nudges:
        return None
    longest = jumps.index(max(jumps))
    return (
        f"its parabolas let it leap, and step {longest + 1} alone covered "
        f"{figure(steps[longest])} of a path {figure(_distance(run))} long"
    )


def _growth(run: Run) -> str | None:
    until = (run.outcome.step or 0) + 1
    sizes = run.channels["delta"]
    growth = max(max(column[:until]) for column in sizes) / sizes[0][0]
    if growth < 1.5:
        return None
    return f"its gradients kept agreeing, so its step size Δ grew {figure(growth)}-fold"


def _speed(run: Run) -> str | None:
    plain = run.runner.settings["lr"] * math.fsum(_lengths(run, "g"))
    if not plain or _distance(run) < 1.2 * plain:
        return None
    return (
        f"it gathered speed, and went {figure(_distance(run) / plain)} times as far as "
        "plain steps down the same slopes"
    )


def _scaling(run: Run) -> str | None:
    slopes, steps = _lengths(run, "g"), _lengths(run, "step")
    if len(steps) < 2 or not min(slopes) or not min(steps):
        return None
    slope_range, step_range = max(slopes) / min(slopes), max(steps) / min(steps)
    if slope_range < 1.5 * step_range:
        away = math.dist(run.points[0], run.points[len(steps)])
        return (
            f"it divides out the size of the slope, so it set off with a step of "
            f"{figure(steps[0])} however steep the ground was, and had {figure(away)} to go"
        )
    return (
        f"it divides out the size of the slope, which varied {figure(slope_range)}-fold on "
        f"the way while its steps varied {figure(step_range)}-fold"
    )


def _route(run: Run) -> str:
    points = run.points[: (run.outcome.step or 0) + 1]
    if len(points) == 1:
        return "the start lay inside the finish ring"
    if len(points) == 2:
        return f"its first step, {figure(_distance(run))} long, landed in the finish ring"
    moves = [(bx - ax, by - ay) for (ax, ay), (bx, by) in pairwise(points)]
    turns = sum(ax * bx + ay * by < 0 for (ax, ay), (bx, by) in pairwise(moves))
    stride = f"its steps, {figure(_distance(run) / len(moves))} long on average, suited the slopes"
    if not turns:
        return f"{stride}, and it never doubled back"
    times = {1: "once", 2: "twice"}.get(turns, f"{turns} times")
    return f"{stride}; it doubled back {times} but held on"


def _strength(run: Run) -> str:
    """What the rule's own state did for it, if that mattered here; else what its route was like."""
    rule, reason = run.runner.rule, None
    if run.outcome.step:
        if "jump" in rule.states and "lr" in rule.parameters:
            reason = _jumps(run)
        elif rule.step_size == "delta" and run.channels["delta"][0][0]:
            reason = _growth(run)
        elif "velocity" in rule.states and "lr" in rule.parameters:
            reason = _speed(run)
        elif rule.rate_is_a_distance:
            reason = _scaling(run)
    return reason or _route(run)


def _chase(winner: Run, rivals: Sequence[tuple[str, Run]]) -> str:
    arrived = [
        (run.outcome.step, name, run) for name, run in rivals if run.outcome.kind == "arrived"
    ]
    if not arrived:
        if out := [name for name, run in rivals if run.outcome.kind == "diverged"]:
            who = listed(out) if len(out) < 4 else f"{len(out)} runners"
            return f"{who} diverged{', and nobody else arrived' * (len(out) < len(rivals))}."
        return "Nobody else arrived." if rivals else ""
    step, name, second = min(arrived, key=lambda entry: entry[0] or 0)
    gap = f"{name} came {count((step or 0) - (winner.outcome.step or 0), 'step')} later"
    if _distance(winner) and (detour := _distance(second) / _distance(winner)) >= 1.5:
        return f"{gap}, by a path {figure(detour)} times as long."
    return f"{gap}."


def why(race: Race, labels: Sequence[str]) -> str:
    """Who won and why, and who came next. The race must be recorded, and have a winner."""
    entries = list(zip(labels, race.runs, places([run.outcome for run in race.runs]), strict=True))
    winners = [(name, run) for name, run, place in entries if place == 1]
    name, winner = winners[0]
    step = winner.outcome.step or 0
    if len(winners) == 1:
        opening = f"{name} won in {count(step, 'step')}: {_strength(winner)}."
    else:
        tie = f"{listed([name for name, _ in winners])} tied at step {step}"
        opening = (
            f"{tie}. For {name}, {_strength(winner)}." if step else f"{tie}: {_route(winner)}."
        )
    rivals = [(name, run) for name, run, place in entries if place != 1]
    return f"{opening} {_chase(winner, rivals)}".strip()
