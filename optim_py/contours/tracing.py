"""Marching squares, with each crossing placed exactly and given its true tangent."""

import math
from bisect import bisect_right
from typing import TypeAlias

from optim_py.contours.mesh import Mesh
from optim_py.numbers import FLOATS

Edge: TypeAlias = tuple[int, int]
"""The node below the level, then the node above it."""
Knot: TypeAlias = tuple[float, float, float, float]
"""A point on a contour, and the gradient there: zero where the line has a corner."""


def _links(mesh: Mesh, levels: list[float]) -> list[dict[Edge, Edge]]:
    """For each level, the edge that follows each crossed edge, with low ground on the left."""
    band = [bisect_right(levels, value) for value in mesh.value]
    links: list[dict[Edge, Edge]] = [{} for _ in levels]
    stride = mesh.stride
    cells = zip(band, band[1:], band[stride + 1 :], band[stride:], strict=False)
    for a, (band_a, band_b, band_c, band_d) in enumerate(cells):
        if band_a == band_b == band_c == band_d:
            continue
        b, c, d = a + 1, a + stride + 1, a + stride
        for level in range(
            min(band_a, band_b, band_c, band_d), max(band_a, band_b, band_c, band_d)
        ):
            low_a, low_b = band_a <= level, band_b <= level
            low_c, low_d = band_c <= level, band_d <= level
            link = links[level]
            if low_a == low_c and low_b == low_d:
                p, q, r, s = (a, b, c, d) if low_a else (b, c, d, a)
                middle = (mesh.x[p] + mesh.x[r]) / 2, (mesh.y[p] + mesh.y[r]) / 2
                if mesh.evaluate(FLOATS, *middle)[0] < levels[level]:
                    link[p, q], link[r, s] = (r, q), (p, s)
                else:
                    link[p, q], link[r, s] = (p, s), (r, q)
                continue
            # Going anticlockwise, the line runs from the side that rises to the one that falls.
            rises = (
                (a, b) if low_a > low_b else (b, c) if low_b > low_c
                else (c, d) if low_c > low_d else (d, a)
            )  # fmt: skip
            link[rises] = (
                (b, a) if low_a < low_b else (c, b) if low_b < low_c
                else (d, c) if low_c < low_d else (a, d)
            )  # fmt: skip
    return links


def _crossing(mesh: Mesh, edge: Edge, level: float) -> Knot:
    """Newton's method along the edge, kept inside it by bisection."""
    low, high = edge
    x, y, below, above = mesh.x[low], mesh.y[low], mesh.value[low], mesh.value[high]
    dx, dy = mesh.x[high] - x, mesh.y[high] - y
    if not (dx or dy):
        return x, y, 0.0, 0.0
    share = (level - below) / (above - below) if above < math.inf else 0.5
    first, last = 0.0, 1.0
    for _ in range(12 if above < math.inf else 7):
        value, gx, gy = mesh.evaluate(FLOATS, x + share * dx, y + share * dy)
        if value < level:
            first = share
        else:
            last = share
        slope = gx * dx + gy * dy
        move = (level - value) / slope if slope else math.inf
        if first <= share + move <= last:
            share += move
            if -0.025 < move < 0.025:
                return x + share * dx, y + share * dy, gx, gy
        else:
            share = (first + last) / 2
    # It met undefined ground. Stopping short leaves even a pole some width to be seen by.
    share = min(first, 0.8)
    return x + share * dx, y + share * dy, 0.0, 0.0


def trace(mesh: Mesh, levels: list[float]) -> list[list[list[Knot]]]:
    """For each of the rising `levels`, the closed loops round the ground below it."""
    contours = []
    for level, link in zip(levels, _links(mesh, levels), strict=True):
        loops = []
        while link:
            loop, edge = [], next(iter(link))
            while edge in link:
                loop.append(_crossing(mesh, edge, level))
                edge = link.pop(edge)
            loops.append(loop)
        contours.append(loops)
    return contours
