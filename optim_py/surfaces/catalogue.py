"""The built-in surfaces. Each formula stands beside its derivative, in products, not powers."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from optim_py.numbers import Namespace, Number
from optim_py.parameters import Parameter, Range, defaults, read_settings
from optim_py.reading import look_up, split_spec
from optim_py.surfaces.base import Evaluate, Point, Surface, View
from optim_py.surfaces.minima import survey
from optim_py.surfaces.ripple import ripple

Values: TypeAlias = tuple[Number, Number, Number]


class Definition:
    """A surface before its settings are applied. `minima` is None if they must be found."""

    def __init__(
        self,
        build: Callable[..., Evaluate],
        minima: tuple[Point, ...] | None,
        parameters: dict[str, Parameter],
        facts: dict[str, Any],
    ) -> None:
        self.build, self.minima, self.parameters, self.facts = build, minima, parameters, facts


SURFACES: dict[str, Definition] = {}


def surface(
    *,
    minima: tuple[Point, ...] | None,
    parameters: dict[str, Parameter] | None = None,
    **facts: Any,
) -> Callable[[Callable[..., Any]], None]:
    """Register f and its gradient or, with `parameters`, a function that builds them.

    `facts` are the other fields of `Surface`.
    """

    def register(function: Callable[..., Any]) -> None:
        build = function if parameters else lambda: function
        SURFACES[facts["id"]] = Definition(build, minima, parameters or {}, facts)

    return register


@lru_cache(maxsize=16)
def read_surface(spec: str) -> Surface:
    """A surface written `id` or `id:key=value,key=value`."""
    name, pairs = split_spec(spec)
    definition = look_up(name, SURFACES, "surface")
    parameters, facts = definition.parameters, definition.facts
    given = read_settings(parameters, pairs, facts["name"])
    evaluate = definition.build(**defaults(parameters) | given)
    minima = definition.minima or survey(evaluate, facts["view"]).minima
    return Surface(evaluate=evaluate, minima=minima, parameters=parameters, given=given, **facts)


@surface(
    id="beale",
    name="Beale",
    formula="(1.5 − x + xy)² + (2.25 − x + xy²)² + (2.625 − x + xy³)²",
    about="Flat valleys between very steep corners.",
    view=View(-4.5, 4.5, -4.5, 4.5),
    minima=((3.0, 0.5),),
    start=(-1.6, -1.0),
    steps=150,
)
def _beale(xp: Namespace, x: Number, y: Number) -> Values:
    y2 = y * y
    y3 = y2 * y
    a, b, c = 1.5 - x + x * y, 2.25 - x + x * y2, 2.625 - x + x * y3
    return (
        a * a + b * b + c * c,
        2.0 * (a * (y - 1.0) + b * (y2 - 1.0) + c * (y3 - 1.0)),
        2.0 * x * (a + 2.0 * b * y + 3.0 * c * y2),
    )


@surface(
    id="rosenbrock",
    name="Rosenbrock",
    formula="(1 − x)² + 100(y − x²)²",
    about="A narrow, curved valley: easy to find, slow to follow.",
    view=View(-2.0, 2.0, -1.0, 3.0),
    minima=((1.0, 1.0),),
    start=(-1.2, 1.0),
    steps=1500,
)
def _rosenbrock(xp: Namespace, x: Number, y: Number) -> Values:
    along, across = 1.0 - x, y - x * x
    return (
        along * along + 100.0 * across * across,
        -2.0 * along - 400.0 * x * across,
        200.0 * across,
    )


@surface(
    id="double-well",
    name="Double well",
    formula="(x² − 1)² + y²",
    about="Two equal minima with a ridge between them.",
    view=View(-2.0, 2.0, -2.0, 2.0),
    minima=((-1.0, 0.0), (1.0, 0.0)),
    start=(0.1, 1.7),
    steps=60,
)
def _double_well(xp: Namespace, x: Number, y: Number) -> Values:
    well = x * x - 1.0
    return well * well + y * y, 4.0 * x * well, 2.0 * y


@surface(
    id="noisy-quadratic",
    name="Noisy quadratic",
    formula="x²/4 + 2y² + ripple",
    about="A long bowl with a rough floor that traps careful runners.",
    view=View(-3.0, 3.0, -3.0, 3.0),
    minima=None,
    start=(-2.6, 2.0),
    steps=150,
    parameters={
        "amplitude": Range(0.25, "A", "ripple height", (0, 1), "[0, 10]"),
        "seed": Range(1, "", "ripple seed", (0, 20), "[0, 4294967295]", whole=True),
    },
)
def _noisy_quadratic(amplitude: float, seed: int) -> Evaluate:
    rough = ripple(seed, amplitude, wavelength=0.8)

    def evaluate(xp: Namespace, x: Number, y: Number) -> Values:
        height, slope_x, slope_y = rough(xp, x, y)
        return 0.25 * x * x + 2.0 * y * y + height, 0.5 * x + slope_x, 4.0 * y + slope_y

    return evaluate


@surface(
    id="himmelblau",
    name="Himmelblau",
    formula="(x² + y − 11)² + (x + y² − 7)²",
    about="Four equal minima round a hill.",
    view=View(-5.0, 5.0, -5.0, 5.0),
    minima=(
        (3.0, 2.0),
        (-2.805118086952745, 3.131312518250573),
        (-3.779310253377747, -3.2831859912861696),
        (3.5844283403304917, -1.8481265269644036),
    ),
    start=(-0.3, -0.6),
    steps=60,
)
def _himmelblau(xp: Namespace, x: Number, y: Number) -> Values:
    a, b = x * x + y - 11.0, x + y * y - 7.0
    return a * a + b * b, 4.0 * x * a + 2.0 * b, 2.0 * a + 4.0 * y * b


@surface(
    id="saddle",
    name="Saddle",
    formula="x²/2 + (y² − 4)²(y² + 8)/96",
    about="A pass where the slope all but vanishes, with a minimum on each side.",
    view=View(-3.0, 3.0, -3.0, 3.0),
    minima=((0.0, -2.0), (0.0, 2.0)),
    start=(-2.6, 0.001),
    steps=80,
)
def _saddle(xp: Namespace, x: Number, y: Number) -> Values:
    y2 = y * y
    well = y2 - 4.0
    return 0.5 * x * x + well * well * (y2 + 8.0) / 96.0, x, y * (y2 * y2 / 16.0 - 1.0)


@surface(
    id="plateau",
    name="Plateau",
    formula="1 − 1/(1 + x² + 2y²)²",
    about="One pit in a plain so flat that the gradient gives little but a direction.",
    view=View(-4.0, 4.0, -4.0, 4.0),
    minima=((0.0, 0.0),),
    start=(-3.2, 2.0),
    steps=200,
)
def _plateau(xp: Namespace, x: Number, y: Number) -> Values:
    square = x * x + 2.0 * y * y
    near = 1.0 / (1.0 + square)
    slope = 4.0 * near * near * near
    # Factored, so that f keeps its precision near 0.
    return square * near * (1.0 + near), slope * x, 2.0 * slope * y


@surface(
    id="bowl",
    name="Bowl",
    formula="u²/κ + v², with (u, v) the axes turned by θ",
    about="Turn it, and per-coordinate rules lose their edge.",
    view=View(-3.0, 3.0, -3.0, 3.0),
    minima=((0.0, 0.0),),
    start=(-2.6, 1.2),
    also_tuned_for=("bowl:rotation=30",),
    steps=150,
    parameters={
        "condition": Range(25.0, "κ", "condition number", (1, 1000), "[1, 1e12]", log=True),
        "rotation": Range(0.0, "θ", "rotation (°)", (-90, 90), "[-360, 360]"),
    },
)
def _bowl(condition: float, rotation: float) -> Evaluate:
    cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))

    def evaluate(xp: Namespace, x: Number, y: Number) -> Values:
        u, v = cos * x + sin * y, cos * y - sin * x
        gentle = u / condition
        return u * gentle + v * v, 2.0 * (cos * gentle - sin * v), 2.0 * (sin * gentle + cos * v)

    return evaluate
