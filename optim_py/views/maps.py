"""The map under a race's contours, from coarse to fine."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from optim_py.maps.legends import Scheme, by_minimum, by_steps, by_winner
from optim_py.maps.pacing import paced
from optim_py.maps.starts import STRIDES, finer_maps
from optim_py.racing.batch import ARRIVED
from optim_py.racing.setup import read_setup
from optim_py.reading import look_up, read_number, read_numbers
from optim_py.surfaces.base import View
from optim_py.views.race import looks

SCHEMES: dict[str, Scheme] = {"winner": by_winner, "steps": by_steps, "minimum": by_minimum}
SIZE = 128
"""A map has at least this many starts, squared."""
_TWINS = ((0, 0.0), (0, 0.45), (255, 0.5), (0, 0.7), (255, 0.75))


def _paint(look: Mapping[str, Any]) -> str:
    """An area has no dash, so twins are told apart by a darker or lighter shade."""
    target, share = _TWINS[look["dash"] % len(_TWINS)]
    channels = bytes.fromhex(look["colour"][1:])
    return "#" + bytes(round(value + (target - value) * share) for value in channels).hex()


def _grid(shape: float) -> tuple[int, int]:
    """Columns and rows that make square cells on a plot `shape` times as wide as it is tall."""
    stretch, coarsest = math.sqrt(min(max(shape, 0.25), 4)), STRIDES[0]
    columns, rows = (math.ceil(SIZE * side / coarsest) for side in (stretch, 1 / stretch))
    return columns * coarsest, rows * coarsest


def draw(request: Mapping[str, Any]) -> Iterator[dict[str, Any] | float]:
    """Ever finer pictures of `window`, and between them the share of the work that is done."""
    scheme = look_up(request.get("map") or "winner", SCHEMES, "map")
    course, runners, _ = read_setup(request)
    window = course.surface.view
    if "window" in request:
        window = View(*read_numbers(request["window"], "window", "left,right,bottom,top"))
    columns, rows = _grid(read_number(request.get("shape", 1), "shape"))
    colours = [_paint(look) for look in looks(runners)]
    for found in paced(finer_maps(course, runners, window, columns, rows)):
        if isinstance(found, float):
            yield found
            continue
        cells, classes, legend = scheme(found, course, colours)
        notes = ["Stripes are ties, which are shared equally."] if found.has_ties else []
        if not course.surface.minima:
            notes.append("There is no minimum in view to arrive at.")
        yield {
            "window": list(window),
            "xs": found.xs,
            "ys": found.ys,
            "cells": cells.astype(np.uint16),
            "steps": np.where(found.kind == ARRIVED, found.step, -1).astype(np.int16),
            "classes": [shade._asdict() for shade in classes],
            "legend": [shade._asdict() for shade in legend],
            "note": " ".join(notes),
        }
