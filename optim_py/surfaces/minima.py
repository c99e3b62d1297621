"""Global minima found numerically, for surfaces that have no formula for them."""

import math

from optim_py.numbers import FLOATS
from optim_py.surfaces.base import Evaluate, Point, View

_GRID = 40
_CANDIDATES = 16


def _descend(evaluate: Evaluate, x: float, y: float, reach: float) -> tuple[float, float, float]:
    """Descent with Barzilai–Borwein steps that never rises. Gives f, x and y at rest."""
    loss, gx, gy = evaluate(FLOATS, x, y)
    rate = reach / (math.hypot(gx, gy) or 1.0)
    for _ in range(200):
        dx, dy = -rate * gx, -rate * gy
        if math.hypot(dx, dy) < 1e-12 * reach:
            break
        new_loss, new_gx, new_gy = evaluate(FLOATS, x + dx, y + dy)
        if not new_loss <= loss:
            rate /= 4
            continue
        bend = dx * (new_gx - gx) + dy * (new_gy - gy)
        rate = (dx * dx + dy * dy) / bend if bend > 0 else 2 * rate
        x, y, loss, gx, gy = x + dx, y + dy, new_loss, new_gx, new_gy
    return loss, x, y


def find_minima(evaluate: Evaluate, view: View) -> tuple[Point, ...]:
    """The lowest points in `view`: descent from the lowest hollows of a grid."""
    xs = [view.left + view.width * i / _GRID for i in range(_GRID + 1)]
    ys = [view.bottom + view.height * j / _GRID for j in range(_GRID + 1)]
    grid = [[evaluate(FLOATS, x, y)[0] for x in xs] for y in ys]
    hollows = sorted(
        (grid[j][i], xs[i], ys[j])
        for j in range(1, _GRID)
        for i in range(1, _GRID)
        if grid[j][i] <= min(grid[j][i - 1], grid[j][i + 1], grid[j - 1][i], grid[j + 1][i])
    )
    cell = view.width / _GRID
    _, x, y = min(_descend(evaluate, x, y, cell / 4) for _, x, y in hollows[:_CANDIDATES])
    return ((x, y),)
