"""Many races at once: from every start in a view, or for every value of a setting.

NumPy is imported when one of these is first called.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from optim_py.optimisers.runner import Entry
from optim_py.racing.setup import read_setup
from optim_py.reading import read_integer
from optim_py.surfaces.base import Surface, read_view

if TYPE_CHECKING:
    from optim_py.maps.starts import StartMap
    from optim_py.maps.sweeps import Sweep

MAX_SIZE = 1024


def start_map(
    surface: str | Surface | None = None,
    optimisers: str | Iterable[Entry] | None = None,
    *,
    size: int = 128,
    window: str | Iterable[float] | None = None,
    **scene: Any,
) -> "StartMap":
    """Race from `size` × `size` starts that fill `window` (by default, the surface's view).

    The other keywords are those of `optim_py.race`.
    """
    from optim_py.maps.starts import survey

    course, runners, _ = read_setup(_scene(scene, surface=surface, optimisers=optimisers))
    view = course.surface.view if window is None else read_view(window, "window")
    size = read_integer(size, "size", 1, MAX_SIZE)
    stages = survey(course, runners, view, size, size)
    *_, finest = (stage for stage in stages if not isinstance(stage, float))
    return finest


def sweep(
    surface: str | Surface | None = None,
    optimiser: Entry = "gd",
    setting: str | None = None,
    *,
    values: Iterable[float] | None = None,
    **scene: Any,
) -> "Sweep":
    """Run `optimiser` once for each of `values` of `setting`.

    By default these are 100 values of its rate. The other keywords are those of `optim_py.race`.
    """
    from optim_py.maps.sweeps import sweep_setting

    course, [runner], start = read_setup(_scene(scene, surface=surface, optimisers=[optimiser]))
    *_, result = sweep_setting(course, runner, start, setting, values)
    assert not isinstance(result, float)
    return result


def _scene(keywords: dict[str, Any], **named: Any) -> dict[str, Any]:
    if unknown := keywords.keys() - {"formula", "start", "steps", "noise", "seed", "view"}:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return keywords | named
