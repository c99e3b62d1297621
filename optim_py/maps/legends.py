"""The three ways to colour a map. Each sorts the cells into classes and gives their shares."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from optim_py.maps.starts import StartMap
from optim_py.racing.batch import ARRIVED, DIVERGED, STALLED, UNFINISHED, Integers
from optim_py.racing.course import Course
from optim_py.words import figure, listed

BLANK = ""
_FEW_TO_MANY = ("#f5d93b", "#9ed049", "#45b97c", "#1f9a98", "#2f74a5", "#47499a", "#4a1d73")
_MINIMA = ("#3d8bd4", "#eba21e", "#2aa876", "#cf6aa8", "#8667d6", "#58c2d9", "#a8763a", "#a3b32c")
_ENDINGS = {
    STALLED: ("Comes to rest elsewhere", ["#8b93a1"]),
    UNFINISHED: ("Runs out of steps", [BLANK]),
    DIVERGED: ("Diverges", ["#d1344b", BLANK, BLANK]),
}


class Shade(NamedTuple):
    """A class of cells, or a line of the legend. Several paints make stripes."""

    label: str
    paints: list[str]
    share: float = 0.0


class Colouring(NamedTuple):
    """`cells` holds an index into `classes` for each start."""

    cells: Integers
    classes: list[Shade]
    legend: list[Shade]


Scheme: TypeAlias = Callable[[StartMap, Course, Sequence[str]], Colouring]
"""Takes the map, its course and each runner's colour."""


def by_winner(found: StartMap, _course: Course, colours: Sequence[str]) -> Colouring:
    """A cell has the colour of its winner, and the stripes of all who tie."""
    bits = np.tensordot(1 << np.arange(len(colours)), found.winners, 1)
    groups, cells = np.unique(bits.reshape(-1), return_inverse=True)
    classes = []
    for group in groups.tolist():
        who = [index for index in range(len(colours)) if group >> index & 1]
        names = listed([found.labels[index] for index in who] or ["Nobody"])
        verb = ("arrives", "wins", "tie")[min(len(who), 2)]
        classes.append(Shade(f"{names} {verb}", [colours[index] for index in who] or [BLANK]))
    shares = zip(found.shares.items(), colours, strict=True)
    legend = [Shade(label, [colour], share) for (label, share), colour in shares]
    if nobody := float(np.mean(bits == 0)):
        legend.append(Shade("Nobody", [BLANK], nobody))
    return Colouring(cells, classes, legend)


def _with_endings(found: StartMap, arrivals: Integers, shades: list[Shade]) -> Colouring:
    """Cells that arrive fall into `shades` by `arrivals`; the rest, by how they end."""
    endings = [found.kind == kind for kind in _ENDINGS]
    cells = np.select(endings, range(len(shades), len(shades) + len(endings)), arrivals).reshape(-1)
    classes = [*shades, *(Shade(*ending) for ending in _ENDINGS.values())]
    shares = (np.bincount(cells, minlength=len(classes)) / cells.size).tolist()
    pairs = zip(classes, shares, strict=True)
    return Colouring(
        cells, classes, [shade._replace(share=share) for shade, share in pairs if share]
    )


def by_steps(found: StartMap, _course: Course, _colours: Sequence[str]) -> Colouring:
    """Bands of steps, evenly spaced on a log scale over the bulk of the arrivals."""
    steps = np.sort(found.step[found.kind == ARRIVED]).tolist() or [0]
    low, high = max(steps[len(steps) // 50], 1), max(steps[-1 - len(steps) // 50], 1)
    count = len(_FEW_TO_MANY)
    inner = {round(float(f"{low * (high / low) ** (n / count):.2g}")) for n in range(1, count)}
    edges = [
        steps[0],
        *sorted(edge for edge in inner if steps[0] < edge <= steps[-1]),
        steps[-1] + 1,
    ]
    shades = []
    for index, (first, beyond) in enumerate(pairwise(edges)):
        span = f"{first:,}" if beyond == first + 1 else f"{first:,}–{beyond - 1:,}"
        paint = _FEW_TO_MANY[index * (count - 1) // max(len(edges) - 2, 1)]
        shades.append(Shade(f"{span} step{'s' * (span != '1')}", [paint]))
    return _with_endings(found, np.searchsorted(edges[1:-1], found.step, "right"), shades)


def by_minimum(found: StartMap, course: Course, _colours: Sequence[str]) -> Colouring:
    """A colour for each global minimum; past the palette's end, pairs of colours."""
    shades = []
    for index, point in enumerate(course.surface.minima):
        lap, place = divmod(index, len(_MINIMA))
        paints = [_MINIMA[(place + offset) % len(_MINIMA)] for offset in sorted({0, lap})]
        shades.append(Shade(f"Reaches ({', '.join(map(figure, point))})", paints))
    return _with_endings(found, found.minimum, shades)
