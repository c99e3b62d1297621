"""Prechelt's PQ criterion: stop once overfitting outweighs the progress of training."""

import numpy as np
from numpy.typing import NDArray

from optim_py.training.chance import Floats

STRIP = 5
ALPHA = 0.5


def should_stop(strip: Floats, validation: Floats, best_validation: Floats) -> NDArray[np.bool_]:
    """Whether GL/P > α for each trial. `strip` holds its last training errors, (trials, k)."""
    generalisation_loss = 100.0 * (validation / best_validation - 1.0)
    progress = 1000.0 * (strip.mean(axis=1) / strip.min(axis=1) - 1.0)
    stop: NDArray[np.bool_] = generalisation_loss > ALPHA * np.maximum(progress, 0.0)
    return stop
