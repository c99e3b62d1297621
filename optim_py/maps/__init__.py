"""Many races at once: from every start in a view, or for every value of a setting.

NumPy is imported when one of these is first called.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from optim_py.optimisers.runner import Entry, Field
from optim_py.own import with_code
from optim_py.racing.setup import DEFAULT_FIELD, Setup, read_setup
from optim_py.reading import read_integer
from optim_py.surfaces.base import Surface, read_view

if TYPE_CHECKING:
    from optim_py.maps.starts import StartMap
    from optim_py.maps.sweeps import Sweep

MAX_SIZE = 1024


def start_map(
    surface: str | Surface | None = None,
    optimisers: Field | None = None,
    *,
    size: int = 128,
    window: str | Iterable[float] | None = None,
    **scene: Any,
) -> "StartMap":
    """Race from `size` × `size` starts that fill `window` (by default, the surface's view).

    The other keywords are those of `optim_py.race`.
    """
    from optim_py.maps.starts import finer_maps

    course, runners, _ = _setup(scene, surface=surface, optimisers=optimisers)
    view = course.surface.view if window is None else read_view(window, "window")
    size = read_integer(size, "size", 1, MAX_SIZE)
    stages = finer_maps(course, runners, view, size, size)
    *_, finest = (stage for stage in stages if not isinstance(stage, float))
    return finest


def sweep(
    surface: str | Surface | None = None,
    optimiser: Entry | None = None,
    setting: str | None = None,
    *,
    values: Iterable[float] | None = None,
    **scene: Any,
) -> "Sweep":
    """Run `optimiser` once for each of `values` of `setting`.

    The defaults are the rule in `code` or else descent, and 100 values of its rate. The other
    keywords are those of `optim_py.race`.
    """
    from optim_py.maps.sweeps import sweep_setting

    field = [optimiser] if optimiser else [] if scene.get("code") else ["gd"]
    course, [runner, *_], start = _setup(scene, surface=surface, optimisers=field)
    *_, result = sweep_setting(course, runner, start, setting, values)
    assert not isinstance(result, float)
    return result


def _setup(keywords: dict[str, Any], **named: Any) -> Setup:
    if unknown := keywords.keys() - {"formula", "start", "steps", "noise", "seed", "view", "code"}:
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return read_setup(with_code(keywords | named, DEFAULT_FIELD))
