"""A plain SVG of a figure's main plot, for readers without JavaScript and for feeds."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite, log10
from typing import Any, NamedTuple

from optim_py.sharing.markup import escape
from optim_py.sharing.pins import Subject
from optim_py.stepper.curves import height
from optim_py.stepper.walk import walk
from optim_py.surfaces.base import Point, View

WIDTH, HEIGHT = 820, 500
_INK, _GROUND = "#1d2330", "#24599c"
_MOST_POINTS = 600

Reply = Mapping[str, Any]


class Still(NamedTuple):
    """`alt` says what the picture shows."""

    svg: str
    alt: str


def _place(view: View, x: float, y: float) -> tuple[int, int]:
    across, down = (x - view.left) / view.width, (view.top - y) / view.height
    return round(WIDTH * max(-99, min(across, 99))), round(HEIGHT * max(-99, min(down, 99)))


def _line(view: View, points: Iterable[Point], colour: str, dash: int = 0) -> str:
    pixels = [_place(view, x, y) for x, y in points if isfinite(x + y)]
    moved = [at for at, before in zip(pixels, [None, *pixels], strict=False) if at != before]
    half = _MOST_POINTS // 2
    kept = moved[:half] + moved[half :: len(moved) // half + 1] + moved[-1:]
    dashes = f" stroke-dasharray='{3 + 3 * dash} 6'" if dash else ""
    listed = " ".join(f"{x},{y}" for x, y in kept)
    return f"<polyline points='{listed}' stroke='{colour}' stroke-width='2.5'{dashes}/>"


def _dot(view: View, at: Sequence[float], radius: int, fill: str) -> str:
    x, y = _place(view, *at)
    return f"<circle cx='{x}' cy='{y}' r='{radius}' fill='{fill}' stroke='{_INK}'/>"


def _lines(view: View, runs: Iterable[tuple[str, Iterable[Point]]], looks: Sequence[Reply]) -> str:
    """Each run as a line, with its name in a key at the top right."""
    lines, names = [], []
    for row, ((label, points), look) in enumerate(zip(runs, looks, strict=False), 1):
        lines.append(_line(view, points, look["colour"], look["dash"]))
        place = f"x='{WIDTH - 12}' y='{20 * row + 6}' fill='{look['colour']}'"
        names.append(f"<text {place}>{escape(label)}</text>")
    font = "font-family='sans-serif' font-size='16' font-weight='bold' text-anchor='end'"
    halo = "stroke='white' stroke-width='4' paint-order='stroke'"
    return f"{''.join(lines)}<g {font} {halo}>{''.join(names)}</g>"


def _ground(ground: Reply) -> tuple[View, str]:
    window, contours = View(*ground["window"]), ground["contours"]
    extra = window.width * (WIDTH / HEIGHT - 1) / 2
    view = window._replace(left=window.left - extra, right=window.right + extra)
    region = View(*contours["region"])
    (left, top), size = _place(view, region.left, region.top), contours["size"]
    right, bottom = _place(view, region.right, region.bottom)
    matrix = f"{(right - left) / size:.5f} 0 0 {(bottom - top) / size:.5f} {left} {top}"
    paint = f"fill='{_GROUND}' fill-opacity='.025' stroke='{_GROUND}' stroke-opacity='.35'"
    paths = "".join(f"<path d='{path}'/>" for path in contours["paths"][::2])
    minima = "".join(_dot(view, at, 7, "white") for at in ground["minima"])
    shape = f"fill-rule='evenodd' stroke-width='{size / WIDTH:.0f}' transform='matrix({matrix})'"
    return view, f"<g {paint} {shape}>{paths}</g>{minima}"


def _race(_subject: Subject, reply: Reply) -> tuple[str, str]:
    view, ground = _ground(reply["ground"])
    race = reply["race"]
    runs = race["result"]["runs"]
    trails = [
        (run["label"], zip(run["points"][::2], run["points"][1::2], strict=True)) for run in runs
    ]
    start = _dot(view, race["result"]["start"], 5, _INK)
    names = ", ".join(run["label"] for run in runs) or "no optimiser"
    alt = f"Contours of {reply['ground']['name']}, with the paths of {names}. {race['verdict']}"
    return ground + _lines(view, trails, race["looks"]) + start, alt


def _roulette(_subject: Subject, reply: Reply) -> tuple[str, str]:
    view, ground = _ground(reply["ground"])
    names = [runner["label"] for runner in reply["runners"]]
    key = _lines(view, ((name, ()) for name in names), [each["look"] for each in reply["runners"]])
    game = f"Contours of {reply['ground']['name']}, for a game: guess who arrives first"
    return ground + key, f"{game} of {', '.join(names)}."


def _parabola(subject: Subject, reply: Reply) -> tuple[str, str]:
    course, run, _ = walk(subject.scene)
    left, right = reply["curve"]["view"]
    ws = (left + (right - left) * step / 200 for step in range(201))
    curve = [(w, height(course.surface, w)) for w in ws]
    losses = [loss for _, loss in curve if abs(loss) < 1e100] or [0.0]
    margin = 0.06 * (max(losses) - min(losses)) or 1.0
    view = View(left, right, min(losses) - margin, max(losses) + margin)
    steps = [at for at in zip(run.xs, run.losses, strict=True) if isfinite(sum(at))]
    steps = steps[: reply["last"] + 1]
    path = _lines(view, [("QuickProp", steps)], [{"colour": reply["colour"], "dash": 0}])
    dots = "".join(_dot(view, at, 4, reply["colour"]) for at in steps)
    alt = f"QuickProp’s steps on the curve f(w) = {reply['curve']['formula']}. {reply['ending']}"
    return _line(view, curve, _INK) + path + dots, alt


def _train(_subject: Subject, reply: Reply) -> tuple[str, str]:
    plan, frame = reply["plan"], reply.get("frame")
    runs = frame["result"]["runs"] if frame else plan["runs"]
    curves = [[log10(max(error, 0.01)) for error in run.get("test_error", ())] for run in runs]
    levels = [level for curve in curves for level in curve if isfinite(level)] or [0.0]
    epochs = max(map(len, curves)) + 1
    view = View(-0.02 * epochs, epochs, min(levels) - 0.1, max(levels) + 0.1)
    lines = [(run["label"], enumerate(curve)) for run, curve in zip(runs, curves, strict=True)]
    about = f"Test error by epoch on {plan['job']['data']['name']}, on a log axis."
    alt = f"{about} {frame['verdict'] if frame else plan['description']}"
    span = f"{10 ** min(levels):.3g}% to {10 ** max(levels):.3g}%, over {epochs - 1} epochs"
    place = f"x='{WIDTH / 8}' y='26' fill='{_INK}' font-family='sans-serif' font-size='16'"
    title = f"<text {place}>Test error on a log axis: {span}</text>" if frame else ""
    return _lines(view, lines, plan["looks"]) + title, alt


_DRAWINGS = {"race": _race, "parabola": _parabola, "roulette": _roulette, "train": _train}


def still(subject: Subject, reply: Reply) -> Still:
    """From the reply of the subject's view."""
    drawing, alt = _DRAWINGS[subject.kind](subject, reply)
    frame = f"viewBox='0 0 {WIDTH} {HEIGHT}' fill='none' stroke-linejoin='round'"
    paper = f"<rect width='{WIDTH}' height='{HEIGHT}' fill='white'/>"
    return Still(f"<svg xmlns='http://www.w3.org/2000/svg' {frame}>{paper}{drawing}</svg>", alt)
