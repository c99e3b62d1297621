"""See why an optimiser does what it does.

>>> import optim_py
>>> result = optim_py.race("beale", "irprop+ gd:lr=0.005", start=(1, 1.5), steps=300)
>>> result.runs[0].outcome.kind
'arrived'
"""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import TYPE_CHECKING

from optim_py.errors import InputError
from optim_py.maps import start_map, sweep
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.base import Optimiser, branch, learning_rate, state
from optim_py.optimisers.runner import Field
from optim_py.own import load_optimisers, with_code
from optim_py.parameters import parameter
from optim_py.racing.result import Race, run_race
from optim_py.racing.run import Run, Step
from optim_py.racing.setup import DEFAULT_FIELD, read_setup
from optim_py.surfaces.base import Surface
from optim_py.surfaces.catalogue import SURFACES

if TYPE_CHECKING:
    from optim_py.training.result import Training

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
    "load_optimisers",
    "parameter",
    "race",
    "start_map",
    "state",
    "sweep",
    "train",
]


def race(
    surface: str | Surface | None = None,
    optimisers: Field | None = None,
    *,
    formula: str | None = None,
    start: str | Iterable[float] | None = None,
    steps: int | None = None,
    noise: float | None = None,
    seed: int | None = None,
    view: str | Iterable[float] | None = None,
    code: str | PathLike[str] | None = None,
) -> Race:
    """Race `optimisers` (specs or classes) on `surface`, recording every step.

    `formula`, such as "x² + 10y²", replaces `surface`. The rules of `code` (see
    `load_optimisers`) join the race.
    Whatever is left out takes the surface's default. Bad input raises `InputError`.
    """
    return run_race(read_setup(with_code(locals(), DEFAULT_FIELD)))


def train(
    data: str | PathLike[str],
    optimisers: Field | None = None,
    *,
    target: str | int | None = None,
    hidden: str | int | Iterable[int] | None = None,
    trials: int | None = None,
    epochs: int | None = None,
    protocol: str | None = None,
    batch: int | str | None = None,
    early_stop: bool | None = None,
    seed: int | None = None,
    code: str | PathLike[str] | None = None,
    progress: Callable[[float], object] | None = None,
) -> "Training":
    """Train networks on `data`, a `.dt` or CSV file or the name of a bundled set.

    `progress` hears the share that is done after each epoch. Bad input raises `InputError`.
    """
    scene = dict(locals())
    # These import NumPy, which a race does without.
    from optim_py.training.data.loading import load
    from optim_py.training.job import run_job
    from optim_py.training.setup import DEFAULT_FIELD
    from optim_py.training.setup import read_setup as read_job

    loaded = load(data, None if target is None else str(target))
    return run_job(read_job(loaded, with_code(scene, DEFAULT_FIELD)), progress)
