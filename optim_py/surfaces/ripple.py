"""A seeded ripple with an exact gradient.

Its wave is a polynomial, not `sin`: NumPy's and the C library's sines may differ in the last bit,
and then a map would disagree with the race that it opens.
"""

import math
from random import Random

from optim_py.numbers import Namespace, Number
from optim_py.surfaces.base import Evaluate

_WAVES = 3
_PEAK = 2.348


def ripple(seed: int, amplitude: float, wavelength: float) -> Evaluate:
    """Waves in seeded directions, of about `wavelength`, that add up to at most `amplitude`."""
    random = Random(seed).random
    waves = []
    for index in range(_WAVES):
        angle = math.pi * (index + 0.7 * random() - 0.35) / _WAVES
        frequency = (0.75 + 0.5 * random()) / wavelength
        # Rounded, so that every platform's cosine gives the same surface.
        along_x, along_y = (round(frequency * part(angle), 6) for part in (math.cos, math.sin))
        waves.append((along_x, along_y, random()))
    height = amplitude / (_WAVES * _PEAK)

    def evaluate(xp: Namespace, x: Number, y: Number) -> tuple[Number, Number, Number]:
        total = slope_x = slope_y = 0.0
        for along_x, along_y, phase in waves:
            turns = along_x * x + along_y * y + phase
            u = 2.0 * (turns - xp.floor(turns)) - 1.0
            square = u * u
            # 7u − 10u³ + 3u⁵ joins up at u = ±1 with three continuous derivatives.
            total = total + u * (7.0 + square * (3.0 * square - 10.0))
            slope = 14.0 + square * (30.0 * square - 60.0)
            slope_x = slope_x + along_x * slope
            slope_y = slope_y + along_y * slope
        return height * total, height * slope_x, height * slope_y

    return evaluate
