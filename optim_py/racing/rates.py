"""The default rate of an optimiser on a surface."""

from optim_py.optimisers.base import Optimiser
from optim_py.parameters import Settings
from optim_py.racing.tuned import TUNED
from optim_py.surfaces.base import Surface


def suited_settings(surface: Surface, rule: type[Optimiser]) -> Settings:
    """What the search found for this pair. A rule that it never saw keeps its own defaults."""
    return TUNED.get(surface.id, {}).get(rule.id, {})
