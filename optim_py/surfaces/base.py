"""What a surface is: f(x, y) with its exact gradient, a view, and its global minima."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias

from optim_py.errors import InputError
from optim_py.numbers import Namespace, Number
from optim_py.parameters import Parameter, Settings
from optim_py.reading import read_numbers, write_spec

Point: TypeAlias = tuple[float, float]
Evaluate: TypeAlias = Callable[[Namespace, Number, Number], tuple[Number, Number, Number]]
"""Gives f, ∂f/∂x and ∂f/∂y. It never raises: where f is undefined, f is NaN."""

FORMULA = "formula"
"""The id of every surface that was typed."""
FAR = 1e6
"""A coordinate beyond this has diverged."""


class View(NamedTuple):
    """A rectangle of the plane."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def width(self) -> float:
        """Its extent along x."""
        return self.right - self.left

    @property
    def height(self) -> float:
        """Its extent along y."""
        return self.top - self.bottom


def read_view(value: str | Iterable[float], what: str = "view") -> View:
    """A view written `left,right,bottom,top`."""
    view = View(*read_numbers(value, what, "left,right,bottom,top"))
    if min(view.width, view.height) < 1e-9 or max(map(abs, view)) > FAR:
        raise InputError(
            f"{what} must run from left to right and from bottom to top, "
            f"be at least 1e-9 across, and lie within ±{FAR:,.0f}."
        )
    return view


class Surface(NamedTuple):
    """A surface with its settings applied."""

    id: str
    name: str
    formula: str
    about: str
    evaluate: Evaluate
    view: View
    minima: tuple[Point, ...]
    start: Point
    steps: int
    parameters: dict[str, Parameter] = {}
    given: Settings = {}
    also_tuned_for: tuple[str, ...] = ()
    """Specs of other settings that the default rates must suit too."""

    @property
    def spec(self) -> str:
        """The text that reads back as this surface."""
        return write_spec(self.id, self.given)
