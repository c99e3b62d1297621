"""Contour loops as short SVG paths."""

import math

from optim_py.contours.tracing import Knot
from optim_py.surfaces.base import View

SIZE = 4000
"""Paths count from 0 to this across the region, and down it."""
_LONGEST = SIZE / 7
_MOST_TURN = math.cos(0.45)


def _curve(start: Knot, end: Knot) -> str:
    """A cubic that meets both tangents; a straight line where they cannot be trusted."""
    (x, y, start_x, start_y), (to_x, to_y, end_x, end_y) = start, end
    dx, dy = round(to_x) - round(x), round(to_y) - round(y)
    out, back = start_x * dx + start_y * dy, end_x * dx + end_y * dy
    if out <= 0 or back <= 0:
        return f"l{dx} {dy}"
    reach = math.hypot(dx, dy) / 3
    first = f"{round(reach * start_x)} {round(reach * start_y)}"
    return f"c{first} {round(dx - reach * end_x)} {round(dy - reach * end_y)} {dx} {dy}"


def _thinned(knots: list[Knot]) -> list[Knot]:
    """Without the knots that one curve can span."""
    kept = [knots[0]]
    x, y, along_x, along_y = knots[0]
    for knot, (next_x, next_y, next_along_x, next_along_y) in zip(
        knots[1:], [*knots[2:], knots[0]], strict=True
    ):
        dx, dy = next_x - x, next_y - y
        if along_x or along_y:
            span = math.hypot(dx, dy)
            needless = (
                span < _LONGEST
                and along_x * next_along_x + along_y * next_along_y > _MOST_TURN
                # One arc leaves and meets its chord at equal and opposite angles.
                and abs((along_x + next_along_x) * dy - (along_y + next_along_y) * dx) < 25
                and along_x * knot[2] + along_y * knot[3] > _MOST_TURN
            )
        else:
            is_corner = not (knot[2] or knot[3] or next_along_x or next_along_y)
            needless = is_corner and (x == knot[0] == next_x or y == knot[1] == next_y)
        if not needless:
            kept.append(knot)
            x, y, along_x, along_y = knot
    return kept


def path(loops: list[list[Knot]], region: View) -> str:
    """One path for all the loops of a level. Fill it by the even-odd rule."""
    left, top, scale_x, scale_y = region.left, region.top, SIZE / region.width, SIZE / region.height
    parts = []
    for loop in loops:
        knots = []
        for x, y, gx, gy in loop:
            along_x, along_y = -gy * scale_x, -gx * scale_y
            length = math.hypot(along_x, along_y)
            tangent = (along_x / length, along_y / length) if 0 < length < math.inf else (0.0, 0.0)
            knots.append(((x - left) * scale_x, (top - y) * scale_y, *tangent))
        knots = _thinned(knots)
        parts.append(f"M{round(knots[0][0])} {round(knots[0][1])}")
        parts.extend(map(_curve, knots, [*knots[1:], knots[0]]))
    return "".join(parts).replace(" -", "-")
