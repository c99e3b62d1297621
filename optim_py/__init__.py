"""See why an optimiser does what it does.

>>> import optim_py
>>> result = optim_py.race("beale", "irprop+ gd:lr=0.005", start=(1, 1.5), steps=300)
>>> result.runs[0].outcome.kind
'arrived'
"""

from collections.abc import Iterable

from optim_py.errors import InputError
from optim_py.maps import start_map, sweep
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.base import Optimiser, branch, learning_rate, state
from optim_py.optimisers.runner import Entry
from optim_py.parameters import parameter
from optim_py.racing.result import Race, run_race
from optim_py.racing.run import Run, Step
from optim_py.racing.setup import read_setup
from optim_py.surfaces.base import Surface
from optim_py.surfaces.catalogue import SURFACES

__all__ = [
    "OPTIMISERS",
    "SURFACES",
    "InputError",
    "Optimiser",
    "Race",
    "Run",
    "Step",
    "branch",
    "learning_rate",
    "parameter",
    "race",
    "start_map",
    "state",
    "sweep",
]


def race(
    surface: str | Surface | None = None,
    optimisers: str | Iterable[Entry] | None = None,
    *,
    formula: str | None = None,
    start: str | Iterable[float] | None = None,
    steps: int | None = None,
    noise: float | None = None,
    seed: int | None = None,
    view: str | Iterable[float] | None = None,
) -> Race:
    """Race `optimisers` (specs or classes) on `surface`, recording every step.

    `formula`, such as "x² + 10y²", replaces `surface`.
    Whatever is left out takes the surface's default. Bad input raises `InputError`.
    """
    return run_race(read_setup(locals()))
