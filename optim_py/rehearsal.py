"""Work that nobody sees, done once in the page's worker while the reader is still looking.

A browser optimises WebAssembly only after running it for a while. Without this, the first moves of
a drag and the first changes of surface would each take two or three times as long as later ones.
"""

from collections.abc import Iterator

from optim_py import wire
from optim_py.optimisers import OPTIMISERS
from optim_py.racing.result import run_race
from optim_py.racing.setup import read_setup
from optim_py.surfaces.catalogue import SURFACES
from optim_py.views.race import detail, ground, trails

_SURFACES = 4
_STEPS = 200


def _pieces() -> Iterator[bytes]:
    for name in [*SURFACES][:_SURFACES]:
        setup = read_setup({"surface": name, "optimisers": [*OPTIMISERS], "steps": _STEPS})
        race = run_race(setup, record=[0])
        yield wire.encode([trails(race), detail(race.runs[0], 0)])
        yield wire.encode(ground(setup.course.surface, setup.course.surface.view))


_left = _pieces()


def advance() -> bool:
    """Do one short piece, so that a request never waits long. False once there is none left."""
    return next(_left, None) is not None
