"""A race as users describe it, checked once: the same for Python, command line and page."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from optim_py.errors import InputError
from optim_py.optimisers.runner import Field, Runner, known_rules, names_one_of, read_runners
from optim_py.parameters import Parameter, Range
from optim_py.racing.course import MAX_STEPS, Course
from optim_py.racing.outcome import in_bounds
from optim_py.racing.rates import suited_settings
from optim_py.reading import read_numbers, split_specs
from optim_py.surfaces.base import FAR, Point, Surface, read_view
from optim_py.surfaces.catalogue import read_surface

DEFAULT_SURFACE = "beale"
DEFAULT_FIELD = "irprop+ gd momentum adagrad quickprop"
COURSE_PARAMETERS: dict[str, Parameter] = {
    "steps": Range(0, "", "steps", (10, MAX_STEPS), f"[1, {MAX_STEPS}]", log=True, whole=True),
    "noise": Range(0.0, "σ", "gradient noise", (0.001, 100), "[0, 1e12]", log=True),
    "seed": Range(0, "", "noise seed", (0, 20), "[0, 4294967295]", whole=True),
}


class Setup(NamedTuple):
    """Everything that decides a race."""

    course: Course
    runners: list[Runner]
    start: Point


def given_value(scene: Mapping[str, Any], key: str) -> Any:
    """The scene's value for `key`, or None if it is absent or blank."""
    value = scene.get(key)
    return None if isinstance(value, str) and not value.strip() else value


def _read_surface(scene: Mapping[str, Any]) -> Surface:
    view = None if (given := given_value(scene, "view")) is None else read_view(given)
    if (formula := given_value(scene, "formula")) is not None:
        from optim_py.formula.surface import DEFAULT_VIEW, read_formula

        return read_formula(str(formula), view or DEFAULT_VIEW)
    named = given_value(scene, "surface") or DEFAULT_SURFACE
    surface = named if isinstance(named, Surface) else read_surface(named)
    return surface._replace(view=view) if view else surface


def read_course(scene: Mapping[str, Any]) -> Course:
    """The course from `surface` or `formula`, `view`, `steps`, `noise` and `seed`, all optional."""
    surface = _read_surface(scene)
    given: dict[str, Any] = {
        key: declared.read(value, key)
        for key, declared in COURSE_PARAMETERS.items()
        if (value := given_value(scene, key)) is not None
    }
    return Course(surface, **{"steps": surface.steps} | given)


def read_start(value: str | Iterable[float]) -> Point:
    """A start written `x,y`."""
    x, y = read_numbers(value, "start", "x,y")
    if not in_bounds(x, y):
        raise InputError(f"start must lie within ±{FAR:,.0f}, not at ({x:g}, {y:g}).")
    return x, y


def has_idle_code(scene: Mapping[str, Any]) -> bool:
    """Whether it carries `code` that has not been loaded as `rules`. Nothing here ever runs it."""
    return given_value(scene, "code") is not None and "rules" not in scene


def read_setup(scene: Mapping[str, Any]) -> Setup:
    """The course, with `optimisers` and `start`. Values are text, or Python's own types."""
    course = read_course(scene)
    field: Field | None = scene.get("optimisers")
    if isinstance(field, str) and has_idle_code(scene):
        field = [spec for spec in split_specs(field) if names_one_of(spec, known_rules())]
    start = given_value(scene, "start")
    return Setup(
        course,
        read_runners(
            DEFAULT_FIELD if field is None else field,
            partial(suited_settings, course.surface),
            scene.get("rules", ()),
        ),
        course.surface.start if start is None else read_start(start),
    )
