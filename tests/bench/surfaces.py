"""The race on every surface, and on formulas drawn by lot: a change to it, a zoom and a drag."""

import statistics
from random import Random

from optim_py import SURFACES
from tests.bench.race import FIELD
from tests.support.bench import LAPTOP, Row
from tests.support.dragging import CIRCLE, WATCH, drag, timed, while_held
from tests.support.edits import edit_times

TERMS = (
    "sin({}x) cos({}y)",
    "exp(-(x - {})^2 - (y + {})^2)",
    "sqrt({} + x^2 + {}y^2)",
    "|x - {}| / {}",
)


def formulas(count):
    """Each a bowl and two other terms."""
    random = Random(2027)

    def filled(term):
        return term.format(*(f"{random.uniform(0.5, 2.5):.2f}" for _ in "ab"))

    bowl = "(x - {})^2 / 4 + (x + {}y)^2 / 8"
    return [" + ".join(map(filled, [bowl, *random.sample(TERMS, 2)])) for _ in range(count)]


def slowest(row, feature, size, times, pick=max, **options):
    name = pick(times, key=times.get)
    return row(feature, f"{size}; slowest: {name}", times[name], **options)


def page_rows(page, route):
    figure = page.locator("optim-race").first
    zoom_in = figure.get_by_role("button", name="Zoom in").click
    scenes = {name: {"surface": name, "formula": None} for name in SURFACES}
    typed = {f"formula {n}": {"formula": text} for n, text in enumerate(formulas(4), 1)}

    def row(feature, size, value, unit="ms", **target):
        return Row(feature, route, size, value, unit, **({} if route == LAPTOP else target))

    # The first pass comes before the browser has optimised Python.
    for steps, when in ((300, ", as Python goes live"), (3000, ""), (300, "")):
        figure.evaluate(WATCH, {"surface": "bowl", "optimisers": FIELD, "steps": steps})
        times = dict(zip(scenes, edit_times(page, [*scenes.values()]), strict=True))
        limit = 100 if steps == 300 else None
        yield slowest(row, f"surface change{when}", f"8 × {steps:,}", times, at_most=limit)

    zooms, drags, rates = {}, {}, {}
    for name, scene in (scenes | typed).items():
        edit_times(page, [scene | {"steps": "300", "start": None, "zoom": None}])
        drags[name] = statistics.median(drag(page, figure, 60))
        zooms[name] = max(timed(figure, [zoom_in] * 8))
    yield slowest(row, "zoom", "12 surfaces × 8 levels", zooms, at_most=100)
    yield slowest(row, "drag, median", "8 × 300", drags, at_most=16)

    for name, scene in scenes.items() if route == "site" else ():
        edit_times(page, [scene | dict.fromkeys(("optimisers", "steps", "start", "zoom"))])
        rates[name] = while_held(page, figure, CIRCLE)
    if rates:
        yield slowest(row, "steady drag", "as it opens", rates, min, unit="frames/s", at_least=55)


def rows(lab):
    for interface, route in lab.routes("race"):
        with route() as page:
            yield from page_rows(page, interface)
