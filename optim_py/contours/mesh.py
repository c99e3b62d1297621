"""A grid of samples of f, bent so that it sees valleys narrower than its cells."""

import math

from optim_py.numbers import FLOATS
from optim_py.surfaces.base import Evaluate, View


class Mesh:
    """Nodes in rows of `stride`, as flat lists. Where f is undefined, the value is infinite.

    A border of infinite nodes lies on top of the outermost real ones, so every contour closes.
    """

    def __init__(self, evaluate: Evaluate, region: View, columns: int, rows: int) -> None:
        self.evaluate = evaluate
        self.cell = region.width / columns, region.height / rows
        self.stride, self.rows = columns + 3, rows + 3
        xs = [region.left + region.width * i / columns for i in range(columns + 1)]
        ys = [region.bottom + region.height * j / rows for j in range(rows + 1)]
        self.x = [xs[0], *xs, xs[-1]] * self.rows
        self.y = [y for y in (ys[0], *ys, ys[-1]) for _ in range(self.stride)]
        self.value = [math.inf] * self.stride
        self.has_holes = False
        for y in ys:
            row = [evaluate(FLOATS, x, y)[0] for x in xs]
            if not math.isfinite(sum(row)):
                row = [value if math.isfinite(value) else math.inf for value in row]
                self.has_holes |= math.inf in row
            self.value += [math.inf, *row, math.inf]
        self.value += [math.inf] * self.stride
        self.heights = sorted(filter(math.isfinite, self.value))
        self._bend()

    def _bend(self) -> None:
        value, stride = self.value.copy(), self.stride
        around = zip(
            value[stride:], value[stride - 1 :], value[stride + 1 :], value, value[2 * stride :],
            strict=False,
        )  # fmt: skip
        for node, (here, left, right, below, above) in enumerate(around, stride):
            if (left < here) != (right < here) and (below < here) != (above < here):
                continue
            across, up = left + right - 2 * here, below + above - 2 * here
            if not math.isfinite(across + up):
                continue
            if self._is_beside_a_pole(node):
                self.value[node], self.has_holes = math.inf, True
            elif across > max(up, 0.0) and left > here <= right:
                self._slide(node, self.cell[0], 0.0, across)
            elif up >= across and up > 0.0 and below > here <= above:
                self._slide(node, 0.0, self.cell[1], up)

    def _slide(self, node: int, dx: float, dy: float, bend: float) -> None:
        """Move a node that is lowest along (dx, dy) onto the valley's floor."""
        x, y, shift = self.x[node], self.y[node], 0.0
        for _ in range(4):
            value, gx, gy = self.evaluate(FLOATS, x + shift * dx, y + shift * dy)
            if -math.inf < value < self.value[node]:
                self.x[node], self.y[node], self.value[node] = x + shift * dx, y + shift * dy, value
            move = (gx * dx + gy * dy) / bend
            if not abs(move) > 0.002:
                break
            shift = min(0.7, max(-0.7, shift - move))

    def _is_beside_a_pole(self, node: int) -> bool:
        """Whether Newton's method on 1/f makes f explode without leaving the cell."""
        (width, height), typical = self.cell, self.heights[len(self.heights) // 2]
        across = up = size = smooth = 0.0
        for _ in range(12):
            value, gx, gy = self.evaluate(
                FLOATS, self.x[node] + across * width, self.y[node] + up * height
            )
            gx, gy, value = gx * width, gy * height, value - typical
            steepness = gx * gx + gy * gy
            if not math.isfinite(value) or abs(value) <= 1.2 * size or not steepness > 0:
                return False
            size, smooth = abs(value), smooth or abs(value) + math.sqrt(steepness)
            across, up = across + 0.9 * value * gx / steepness, up + 0.9 * value * gy / steepness
            if not math.hypot(across, up) < 0.75:
                return False
        return size > 100 * smooth
