"""What the stepper's plot shows at each step: it follows the action, so tiny steps can be seen."""

import math
from typing import NamedTuple

from optim_py.stepper.curves import height
from optim_py.stepper.walk import Move
from optim_py.surfaces.base import Surface

_SAMPLES = 160
_SMALLEST_SHARE = 0.11
"""The frame moves in once the action fills less than this share of it."""
_NARROWEST = 1e-6
"""As a share of the curve's own view. Closer in, rounding would make the curve ragged."""


class Frame(NamedTuple):
    """A stretch of the curve. `heights` are evenly spaced shares of the way from bottom to top."""

    left: float
    right: float
    bottom: float
    top: float
    heights: list[float | None]


def frame(curve: Surface, left: float, right: float, keep: list[float]) -> Frame:
    """The frame from `left` to `right`. It is tall enough for the losses in `keep`."""
    losses = [height(curve, left + (right - left) * i / _SAMPLES) for i in range(_SAMPLES + 1)]
    ranked = sorted(filter(math.isfinite, losses)) or [0.0]
    # Steep ends and poles are cut off, or they would flatten the rest.
    low, high = ranked[len(ranked) // 10], ranked[len(ranked) * 9 // 10]
    shown = [max(ranked[0], 2 * low - high), min(ranked[-1], high + (high - low) / 4)]
    shown.extend(filter(math.isfinite, keep))
    low, high = max(min(shown), -1e300), min(max(shown), 1e300)
    span = max(high - low, 1e-13 * abs(high)) or 1.0
    bottom, top = low - 0.16 * span, low + 1.1 * span
    shares = [(loss - bottom) / (top - bottom) for loss in losses]
    heights = [round(max(-9, min(s, 9)), 4) if math.isfinite(s) else None for s in shares]
    return Frame(left, right, bottom, top, heights)


def home_frame(curve: Surface) -> Frame:
    """The curve's own view."""
    return frame(curve, curve.view.left, curve.view.right, [height(curve, curve.start[0])])


def _holds(shown: Frame, ws: list[float], losses: list[float]) -> bool:
    margin = 0.02 * (shown.right - shown.left)
    inside = shown.left + margin <= min(ws) and max(ws) <= shown.right - margin
    return inside and all(shown.bottom <= f <= shown.top for f in losses if math.isfinite(f))


def follow(curve: Surface, start: float, moves: list[Move]) -> tuple[list[Frame], list[int]]:
    """The frames, the home frame first, and the index of the one for the start and each move."""
    home = home_frame(curve)
    frames, chosen = [home], [0]
    if not _holds(home, [start], [height(curve, start)]):
        left, right = min(home.left, start), max(home.right, start)
        margin = 0.05 * (right - left)
        frames.append(frame(curve, left - margin, right + margin, [height(curve, start)]))
        chosen = [1]
    narrowest = _NARROWEST * curve.view.width
    for move, following in zip(moves, [*moves[1:], *moves[-1:]], strict=True):
        ws = [move.current.w, move.current.w + move.jump, move.landing]
        ws.extend([move.previous.w] if move.previous else [])
        losses = [height(curve, w) for w in ws]
        span = max(ws) - min(ws)
        if move.parabola and abs(move.parabola.raw_jump) < 2.5 * span:
            ws.append(move.parabola.vertex)
            span = max(ws) - min(ws)
        # Looking one step ahead saves moving in only to move straight out again.
        action = max(span, abs(move.step) + abs(following.step))
        for index in (0, chosen[-1]):
            width = frames[index].right - frames[index].left
            is_last = index == chosen[-1] and (span == 0.0 or width < 4 * narrowest)
            is_visible = action >= _SMALLEST_SHARE * width or is_last
            if is_visible and _holds(frames[index], ws, losses):
                chosen.append(index)
                break
        else:
            middle = (min(ws) + max(ws)) / 2
            reach = max(span * (1.3 if span < curve.view.width / 4 else 0.65), narrowest)
            chosen.append(len(frames))
            frames.append(frame(curve, middle - reach, middle + reach, losses))
    return frames, chosen
