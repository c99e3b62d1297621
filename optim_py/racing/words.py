"""How a run ended, in a sentence."""

import math
from collections.abc import Sequence
from typing import Any

from optim_py.racing.course import Course
from optim_py.racing.outcome import in_bounds, in_ring, ring_radius
from optim_py.racing.run import Run
from optim_py.words import count, figure, listed


def _divergence(course: Course, run: Run) -> str:
    step, x, y = run.outcome.step, run.xs[-1], run.ys[-1]
    if len(run.xs) == step:
        return f"diverged at step {step}: its step was not a finite number"
    if in_bounds(x, y):
        where = f"({figure(x)}, {figure(y)})" if course.surface.view.height else figure(x)
        cause = "undefined" if math.isnan(run.losses[-1]) else "infinite"
        if step == 0:
            return f"could not start: f is {cause} at {where}"
        return f"stopped at step {step}: f is {cause} at {where}"
    width = course.surface.view.width
    widths = math.hypot(x / width - run.xs[-2] / width, y / width - run.ys[-2] / width)
    if widths < 1 or math.isinf(widths):
        return f"diverged at step {step}: a coordinate passed a million"
    return f"diverged at step {step}: its step was {figure(widths)} times the width of the plot"


def describe_outcome(course: Course, run: Run) -> str:
    """What follows the runner's name, such as "arrived at step 31"."""
    surface, x, y = course.surface, run.xs[-1], run.ys[-1]
    radius = ring_radius(surface)
    in_a_ring = any(in_ring(x, y, at, radius) for at in surface.minima)
    match run.outcome.kind:
        case "arrived":
            afterwards = "" if in_a_ring else ", then left the ring again"
            return f"arrived at step {run.outcome.step}{afterwards}"
        case "diverged":
            return _divergence(course, run)
        case "stalled":
            return f"came to rest at ({figure(x)}, {figure(y)}), away from any finish ring"
    after = f"after {count(course.steps, 'step')}"
    if in_a_ring:
        return f"had not settled in the ring {after}"
    if not surface.minima:
        return f"was at ({figure(x)}, {figure(y)}) {after}"
    away = min(math.dist((x, y), at) for at in surface.minima)
    return f"was still {figure(away)} away {after}"


def _few(entries: Sequence[dict[str, Any]]) -> str:
    names = [entry["label"] for entry in entries]
    return listed(names if len(names) < 4 else [*names[:2], f"{len(names) - 2} more"])


def verdict(standings: Sequence[dict[str, Any]]) -> str:
    """Who won, and who diverged."""
    if not standings:
        return "Tick an optimiser to start a race."
    winners = [entry for entry in standings if entry["place"] == 1]
    diverged = [entry for entry in standings if entry["outcome"] == "diverged"]
    if len(standings) == 1:
        return f"{standings[0]['label']} {standings[0]['summary']}."
    sentences = ["Nobody arrived."]
    if winners:
        names, step = _few(winners), winners[0]["step"]
        result = "tied for first" if len(winners) > 1 else "arrived first"
        sentences = [f"{names} {result}, at step {step}."]
    if len(diverged) == 1:
        sentences.append(f"{diverged[0]['label']} {diverged[0]['summary']}.")
    elif diverged:
        sentences.append(f"{_few(diverged)} diverged.")
    return " ".join(sentences)
