"""A surface's contours alone, for a plot to show while a scene with no preview waits for Python."""

from collections.abc import Mapping
from typing import Any

from optim_py.racing.setup import read_course
from optim_py.views import race

PREVIEWS = race.PREVIEWS


def show(request: Mapping[str, Any]) -> dict[str, Any]:
    """The ground of the surface's whole view."""
    surface = read_course(request).surface
    return race.ground(surface, surface.view)
