"""The lowest minima in a view, found numerically for surfaces that have no formula for them."""

import math
from typing import Literal, NamedTuple

from optim_py.numbers import FLOATS
from optim_py.racing.outcome import RING
from optim_py.surfaces.base import Evaluate, Point, View
from optim_py.surfaces.settle import settle

MAX_MINIMA = 150
_CELLS = 40
_PATIENCE = 20
"""The search ends after this many hollows in a row have held nothing as low as the best."""
_NEAR, _FAR = 1e-7, 1e-3
_COMPASS = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
_ROSE = [*_COMPASS, (0.7, 0.7), (-0.7, 0.7), (-0.7, -0.7), (0.7, -0.7)]


class Survey(NamedTuple):
    """What a view holds. `level` is f at the minima; `undercut`, whether f is lower elsewhere."""

    verdict: Literal["points", "curve", "crowded", "none", "flat", "undefined"]
    minima: tuple[Point, ...] = ()
    level: float = math.nan
    undercut: bool = False


class _Minimum(NamedTuple):
    loss: float
    doubt: float
    """How far above the true level `loss` may be."""
    at: Point


class _Search:
    def __init__(self, evaluate: Evaluate, view: View) -> None:
        self.evaluate, self.view, self.radius = evaluate, view, RING * view.width
        self.left, self.bottom = view.left, view.bottom
        self.width, self.height = view.width, view.height
        self.best: list[_Minimum] = []

    def point(self, u: float, v: float) -> Point:
        return self.left + self.width * u, self.bottom + self.height * v

    def scaled(self, u: float, v: float) -> tuple[float, float, float]:
        x, y = self.left + self.width * u, self.bottom + self.height * v
        loss, gx, gy = self.evaluate(FLOATS, x, y)
        return loss, gx * self.width, gy * self.height

    def in_view(self, point: Point) -> bool:
        left, right, bottom, top = self.view
        return left <= point[0] <= right and bottom <= point[1] <= top

    def is_new(self, point: Point) -> bool:
        """Whether `point` is clear of the minima so far. Rings overlap, so a curve has no gaps."""
        return all(math.dist(point, known.at) > 0.7 * self.radius for known in self.best)

    def minimum_below(self, x: float, y: float) -> _Minimum | None:
        """The minimum that descent reaches: not a saddle, a pole or the edge of f's domain."""
        u, v = (x - self.left) / self.width, (y - self.bottom) / (self.height or 1.0)
        for _ in range(4):
            spot = settle(self.scaled, u, v)
            if spot is None or not math.isfinite(spot.loss):
                return None
            around = [(spot.u + _FAR * du, spot.v + _FAR * dv) for du, dv in _ROSE]
            far = [self.scaled(*point)[0] - spot.loss for point in around]
            if not math.isfinite(sum(far)):
                return None
            rounding = 1e-14 * abs(spot.loss)
            if min(far) < -rounding - 1e-9 * max(far):
                u, v = around[far.index(min(far))]
                continue
            close = (self.scaled(spot.u + _NEAR * du, spot.v + _NEAR * dv) for du, dv in _COMPASS)
            near = max(abs(loss - spot.loss) for loss, _, _ in close)
            # Round a pole nearly all of the rise comes at once.
            if not near <= 0.3 * max(far) + rounding:
                return None
            return self.rounded(self.point(spot.u, spot.v), spot.loss, near + rounding)
        return None

    def rounded(self, at: Point, loss: float, doubt: float) -> _Minimum:
        """(1, 1) for (0.99999999, 1.00000001), if f is as low there."""
        digits = 4 - math.floor(math.log10(self.width))
        x, y = (round(value, digits) + 0.0 for value in at)
        for tidy in ((x, y), (x, at[1]), (at[0], y)):
            there = self.evaluate(FLOATS, *tidy)[0]
            if -math.inf < there <= loss + 1e-15 * abs(loss):
                return _Minimum(there, doubt, tidy)
        return _Minimum(loss, doubt, at)

    def try_from(self, x: float, y: float) -> bool:
        """Descend, and keep what is found if it is new and as low as the best."""
        found = self.minimum_below(x, y)
        if found is None or not self.in_view(found.at):
            return False
        if self.best:
            first = self.best[0]
            if found.loss - found.doubt > first.loss + first.doubt:
                return False
            if found.loss + found.doubt < first.loss - first.doubt:
                self.best.clear()
        if is_new := self.is_new(found.at):
            self.best.append(found)
        return is_new

    def spread(self) -> bool:
        """Follow each curve of minima, ring by ring. Says whether there was one."""
        index, links = 0, 0
        while index < len(self.best) <= MAX_MINIMA:
            x, y = at = self.best[index].at
            for dx, dy in _COMPASS:
                beside = x + 1.25 * self.radius * dx, y + 1.25 * self.radius * dy
                if self.in_view(beside) and self.is_new(beside):
                    self.try_from(*beside)
            links += links < 2 and any(self.is_joined(at, other) for other in self.best[:index])
            index += 1
        return links > 1

    def is_joined(self, at: Point, other: _Minimum) -> bool:
        """Whether a floor as low as both runs between two minima."""
        if math.dist(at, other.at) > 2.2 * self.radius:
            return False
        x, y = ((a + b) / 2 for a, b in zip(at, other.at, strict=True))
        between = self.minimum_below(x, y)
        return between is not None and math.dist(between.at, (x, y)) < 0.4 * self.radius


def _hollows(grid: list[list[float]]) -> list[tuple[float, int, int]]:
    """The finite points of `grid` that no neighbour undercuts, as f, column and row."""
    wall = [math.inf] * (len(grid[0]) + 2)
    rows = [wall, *([math.inf, *row, math.inf] for row in grid), wall]
    return sorted(
        (loss, i, j)
        for j, (below, row, above) in enumerate(zip(rows, rows[1:], rows[2:], strict=False))
        for i, loss in enumerate(row[1:-1])
        if loss < math.inf and loss <= min(row[i], row[i + 2], below[i + 1], above[i + 1])
    )


def survey(evaluate: Evaluate, view: View) -> Survey:
    """Descend from the lowest hollows of a grid. A view with no height is a curve along x."""
    search = _Search(evaluate, view)
    columns, rows = (_CELLS, _CELLS) if view.height else (_CELLS * 10, 0)
    xs = [view.left + view.width * i / columns for i in range(columns + 1)]
    ys = [view.bottom + view.height * j / _CELLS for j in range(rows + 1)]
    values = ([evaluate(FLOATS, x, y)[0] for x in xs] for y in ys)
    grid = [[loss if math.isfinite(loss) else math.inf for loss in row] for row in values]
    hollows = _hollows(grid)
    if not hollows:
        return Survey("undefined")
    lowest = hollows[0][0]
    if all(loss in (lowest, math.inf) for row in grid for loss in row):
        return Survey("flat")

    misses = 0
    for _, i, j in hollows:
        if search.is_new((xs[i], ys[j])):
            misses = 0 if search.try_from(xs[i], ys[j]) else misses + 1
        if misses == _PATIENCE or len(search.best) > MAX_MINIMA:
            break
    is_curve = search.spread()
    if not search.best:
        return Survey("none")
    if len(search.best) > MAX_MINIMA:
        return Survey("crowded")
    level, doubt, _ = min(search.best)
    minima = tuple(sorted(found.at for found in search.best))
    return Survey("curve" if is_curve else "points", minima, level, lowest < level - doubt)
