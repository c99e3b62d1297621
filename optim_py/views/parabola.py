"""What `<optim-parabola>` draws: a whole walk, which the page reveals a step at a time."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from optim_py.optimisers.quickprop import QuickProp
from optim_py.optimisers.runner import Runner
from optim_py.parameters import describe
from optim_py.stepper.curves import CURVES, EXAMPLE, height
from optim_py.stepper.demos import DEMOS
from optim_py.stepper.frames import follow
from optim_py.stepper.story import RECIPE, ending, verdict, working
from optim_py.stepper.walk import Move, Walk, walk
from optim_py.surfaces.base import FORMULA, Surface

_SCENES = [
    {"curve": demo.curve, "start": demo.start, "optimiser": demo.optimiser} for demo in DEMOS
]
PREVIEWS: list[dict[str, str]] = [{}, *({"curve": name} for name in CURVES), *_SCENES]
_STILL = 1e-7
"""Play stops once two steps in a row are shorter than this share of the view."""


def _move(move: Move, curve: Surface, runner: Runner) -> dict[str, Any]:
    # The published rule limits only a jump that carries on in the direction of the last step.
    is_limited = move.jump != 0.0 and (runner.is_report or move.jump * move.last_step > 0.0)
    limit = runner.settings["mu"] * abs(move.last_step) * (1 if move.jump > 0.0 else -1)
    return {
        "previous": move.previous and move.previous._asdict(),
        "current": move.current._asdict(),
        "parabola": move.parabola and move.parabola._asdict(),
        "limit": limit if is_limited else None,
        "jump": move.jump,
        "nudge": move.nudge,
        "landing": {"w": move.landing, "loss": height(curve, move.landing)},
        "working": [line._asdict() for line in working(move, runner)],
        **verdict(move, runner)._asdict(),
    }


def _last_worth_playing(result: Walk) -> int:
    still = _STILL * result.course.surface.view.width
    for count, (move, following) in enumerate(pairwise(result.moves)):
        if max(abs(move.step), abs(following.step)) < still:
            return max(count, 1)
    return len(result.moves)


def show(request: Mapping[str, Any]) -> dict[str, Any]:
    """The walk. `moves` ends early if the rest would only repeat its last."""
    course, run, moves = result = walk(request)
    curve, runner = course.surface, run.runner
    repeats = (i for i, (move, following) in enumerate(pairwise(moves), 1) if move == following)
    moves = moves[: next(repeats, len(moves))]
    frames, framing = follow(curve, run.xs[0], moves)
    shown = {key: QuickProp.parameters[key] for key in ("variant", "lr", "mu")}
    return {
        "curves": [
            *({"id": key, "name": entry.name} for key, entry in CURVES.items()),
            {"id": FORMULA, "name": "Your formula", "example": EXAMPLE},
        ],
        "demos": [
            {"title": demo.title, "scene": scene, "step": demo.step, "moral": demo.moral}
            for demo, scene in zip(DEMOS, _SCENES, strict=True)
        ],
        "curve": {
            "id": curve.id,
            "formula": curve.formula,
            "about": curve.about,
            "view": curve.view[:2],
            "minima": [{"w": w, "loss": height(curve, w)} for w, _ in curve.minima],
        },
        "recipe": [line._asdict() for line in RECIPE],
        "optimiser": runner.spec,
        "colour": QuickProp.colour,
        "slip": QuickProp.report_slip,
        "parameters": describe(shown),
        "settings": runner.settings,
        "points": run.xs,
        "start": {"w": run.xs[0], "loss": run.losses[0]},
        "moves": [_move(move, curve, runner) for move in moves],
        "frames": [frame._asdict() for frame in frames],
        "framing": framing,
        "last": _last_worth_playing(result),
        "outcome": run.outcome.kind,
        "ending": ending(result),
    }
