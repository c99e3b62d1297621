"""What the stepper's plot shows at each step: it follows the action, so tiny steps can be seen."""

import math
from typing import NamedTuple

from optim_py.stepper.curves import height
from optim_py.stepper.walk import Move
from optim_py.surfaces.base import Surface

_SAMPLES = 160
_SMALLEST_SHARE = 0.17
"""The frame moves in once the action fills less than this share of it."""
_TALLEST = 4
"""A frame grows to at most this many times its height to take in a landing or a vertex."""
_NARROWEST = 1e-6
"""As a share of the curve's own view. Closer in, rounding would make the curve ragged."""


class Frame(NamedTuple):
    """A stretch of the curve. `heights` are evenly spaced shares of the way from bottom to top."""

    left: float
    right: float
    bottom: float
    top: float
    heights: list[float | None]


def frame(curve: Surface, left: float, right: float, keep: list[float], wish: list[float]) -> Frame:
    """The frame from `left` to `right`. It holds the losses in `keep`, and `wish` if it can."""
    ws = [left + (right - left) * i / _SAMPLES for i in range(_SAMPLES + 1)]
    losses = [height(curve, w) for w in ws]
    # Far walls, steep ends and poles are cut off, or they would flatten the rest.
    own = [f for w, f in zip(ws, losses, strict=True) if curve.view.left <= w <= curve.view.right]
    ranked = sorted(filter(math.isfinite, own if len(own) > 8 else losses)) or [0.0]
    low, high = ranked[len(ranked) // 10], ranked[len(ranked) * 9 // 10]
    shown = [max(ranked[0], 2 * low - high), min(ranked[-1], high + (high - low) / 4)]
    shown.extend(filter(math.isfinite, keep))
    low, high = min(shown), max(shown)
    shown.extend(f for f in wish if max(f - low, high - f) < _TALLEST * (high - low))
    low, high = max(min(shown), -1e300), min(max(shown), 1e300)
    span = max(high - low, 1e-13 * abs(high)) or 1.0
    bottom, top = low - 0.16 * span, low + 1.16 * span
    shares = [(loss - bottom) / (top - bottom) for loss in losses]
    # Rounding to a count of decimals is many times slower than to a whole number.
    heights = [round(1e4 * max(-9, min(s, 9))) / 1e4 if math.isfinite(s) else None for s in shares]
    return Frame(left, right, bottom, top, heights)


def _holds(shown: Frame, ws: list[float], losses: list[float]) -> bool:
    margin = 0.02 * (shown.right - shown.left)
    inside = shown.left + margin <= min(ws) and max(ws) <= shown.right - margin
    return inside and all(shown.bottom <= f <= shown.top for f in losses if math.isfinite(f))


def _action(move: Move) -> list[float]:
    """The weights to show. The vertex counts if it is not far off."""
    ws = [move.current.w, move.current.w + move.jump, move.landing]
    ws.extend([move.previous.w] if move.previous else [])
    if move.parabola and abs(move.parabola.raw_jump) < 2.5 * (max(ws) - min(ws)):
        ws.append(move.parabola.vertex)
    return ws


def follow(curve: Surface, start: float, moves: list[Move]) -> tuple[list[Frame], list[int]]:
    """The frames, the curve's own first, and the index of the one for the start and each move."""
    left, right, _, _ = curve.view
    frames, chosen = [frame(curve, left, right, [], [height(curve, curve.start[0])])], [0]
    if not _holds(frames[0], [start], [height(curve, start)]):
        margin = 0.05 * max(right - left, abs(start - left), abs(start - right))
        left, right = min(left, start - margin), max(right, start + margin)
        frames.append(frame(curve, left, right, [height(curve, start)], []))
        chosen = [1]
    narrowest = _NARROWEST * curve.view.width
    for move, following in zip(moves, [*moves[1:], *moves[-1:]], strict=True):
        ws = _action(move)
        span = max(ws) - min(ws)
        # Looking one step ahead saves moving in only to move straight out again.
        soon = max(span, min(abs(following.landing - move.current.w), 2.5 * span))
        samples = [sample.loss for sample in (move.previous, move.current) if sample]
        landing = height(curve, move.landing)
        for index in (0, chosen[-1]):
            width = frames[index].right - frames[index].left
            is_closest = index == chosen[-1] and (span == 0.0 or width < 4 * narrowest)
            # The first step stays in the frame in which the start was placed, if it can be seen.
            least = _SMALLEST_SHARE * width / (1 if move.previous else 3)
            if (soon >= least or is_closest) and _holds(frames[index], ws, [*samples, landing]):
                chosen.append(index)
                break
        else:
            middle = (min(ws) + max(ws)) / 2
            reach = max(span * (1.0 if span < curve.view.width / 4 else 0.62), narrowest)
            wish = [landing]
            if move.parabola and move.parabola.vertex in ws:
                wish.append(move.parabola.vertex_loss)
            chosen.append(len(frames))
            frames.append(frame(curve, middle - reach, middle + reach, samples, wish))
    return frames, chosen
