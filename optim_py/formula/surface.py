"""A typed formula as a surface to race on."""

import math
from functools import lru_cache

from optim_py.formula.compiler import compile_formula
from optim_py.numbers import FLOATS
from optim_py.surfaces.base import FORMULA, Evaluate, Point, Surface, View
from optim_py.surfaces.minima import MAX_MINIMA, Survey, survey
from optim_py.words import figure

DEFAULT_VIEW = View(-4.0, 4.0, -4.0, 4.0)
_STEPS = 300
_NAME_LENGTH = 60
_NO_RINGS = {
    "undefined": "f is undefined everywhere in view",
    "flat": "f is the same everywhere in view",
    "none": "There is no minimum in view",
    "crowded": f"f is lowest at over {MAX_MINIMA} places in view, or over a whole region",
}


def _about(found: Survey, view: View) -> str:
    if found.verdict in _NO_RINGS:
        return f"{_NO_RINGS[found.verdict]}, so there is nowhere to arrive."
    x, y = map(figure, found.minima[0])
    level = f"f = {figure(found.level)}"
    if found.verdict == "curve":
        text = (
            f"A whole {'curve' if view.height else 'stretch'} of minima is in view, with {level}."
        )
    elif len(found.minima) > 1:
        text = f"There are {len(found.minima)} equal minima in view, with {level}."
    else:
        text = f"The lowest minimum in view is {level} at {f'({x}, {y})' if view.height else x}."
    return f"{text} Elsewhere f falls lower still." if found.undercut else text


def _start(evaluate: Evaluate, view: View, found: Survey) -> Point:
    """Towards the top left if f has a slope there, and off the axes and diagonals of the view."""
    digits = 2 - math.floor(math.log10(min(view.width, view.height or view.width)))

    def merit(point: Point) -> tuple[bool, ...]:
        loss, gx, gy = evaluate(FLOATS, *point)
        away = min((math.dist(point, at) for at in found.minima), default=math.inf) / view.width
        # Where f falls lower than its minimum, a distant start would slide off the other way.
        is_near = away < 0.26 or not found.undercut
        return math.isfinite(loss + gx + gy), bool(gx or gy), away > 0.1, is_near

    points = [
        (round(view.left + view.width * u, digits), round(view.bottom + view.height * v, digits))
        for v in (0.75, 0.3, 0.6, 0.45, 0.9, 0.1, 0.52)
        for u in (0.2, 0.8, 0.35, 0.65, 0.05, 0.95, 0.53)
    ]
    return max(points, key=merit)


@lru_cache(maxsize=16)
def read_formula(
    text: str, view: View = DEFAULT_VIEW, variables: tuple[str, ...] = ("x", "y")
) -> Surface:
    """The surface that `text` describes. Its `about` says what minima `view` holds."""
    evaluate = compile_formula(text, variables)
    found = survey(evaluate, view)
    return Surface(
        id=FORMULA,
        name=" ".join(text[:_NAME_LENGTH].split()) + "…" * (len(text) > _NAME_LENGTH),
        formula=text,
        about=_about(found, view),
        evaluate=evaluate,
        view=view,
        minima=found.minima,
        start=_start(evaluate, view, found),
        steps=_STEPS,
    )
