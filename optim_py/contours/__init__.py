"""Contour lines of a surface, without NumPy."""

import math
from typing import Any

from optim_py.contours.mesh import Mesh
from optim_py.contours.paths import SIZE, path
from optim_py.contours.tracing import trace
from optim_py.numbers import FLOATS
from optim_py.surfaces.base import Surface, View

WIDEST = 1.65
"""A plot may show this many times the width of its window; the height is always the window's."""
_COLUMNS, _ROWS = 72, 46
_LEVELS = 15


def _log_spaced(heights: list[float], floor: float) -> list[float]:
    """Log-spaced above `floor`, on round exponents so that they stay put while one pans."""
    above = [height - floor for height in heights if 0 < height - floor < math.inf]
    if not above:
        return []
    low, high = math.log2(above[len(above) // 300]), math.log2(above[-1 - len(above) // 200])
    if high - low < 1e-9:
        return []
    spacing = 2 ** (round(2 * math.log2((high - low) / _LEVELS)) / 2)
    rungs = range(math.ceil(low / spacing), math.ceil(high / spacing))
    levels = [floor + 2 ** (rung * spacing) for rung in rungs]
    # A plain under a ceiling would be blank, so the spacing is mirrored there.
    top = heights[-1]
    while levels and levels[-1] < heights[len(heights) // 2] and len(levels) < 2 * _LEVELS:
        levels.append(top - (top - levels[-1]) / 3)
    return sorted(set(levels))


def _even_shares(heights: list[float]) -> list[float]:
    """With no minimum to measure from, each band covers as much ground as the next."""
    ranks = (int(len(heights) * (level + 0.5) / _LEVELS) for level in range(_LEVELS))
    # Midway between samples, so that no line runs along a row of them.
    between = {(heights[rank - 1] + heights[rank]) / 2 for rank in ranks if rank}
    return sorted(level for level in between if heights[0] < level < math.inf)


def contours(surface: Surface, window: View) -> dict[str, Any]:
    """SVG paths round the ground below each level, and round the ground where f is defined."""
    x, y = (window.left + window.right) / 2, (window.bottom + window.top) / 2
    # A little more than can be seen, so that the lines that close the loops stay hidden.
    half_width, half_height = 0.51 * WIDEST * window.width, 0.52 * window.height
    region = View(x - half_width, x + half_width, y - half_height, y + half_height)
    mesh = Mesh(surface.evaluate, region, _COLUMNS, _ROWS)
    lowest = [surface.evaluate(FLOATS, *at)[0] for at in surface.minima]
    heights = mesh.heights
    floor = min(lowest + heights[:1], default=0.0)
    # Where f falls far below its minimum, as into a pole, spacing from there would show nothing.
    is_floored = (
        lowest and heights and min(lowest) - floor <= heights[len(heights) // 2] - min(lowest)
    )
    levels = _log_spaced(heights, floor) if is_floored else _even_shares(heights)
    paths = [path(loops, region) for loops in trace(mesh, levels + [math.inf] * mesh.has_holes)]
    return {
        "region": list(region),
        "size": SIZE,
        "levels": levels,
        "paths": paths[: len(levels)],
        "defined": paths[-1] if mesh.has_holes else None,
    }
