"""The map and the sweep, in the page and from Python."""

import statistics
from itertools import product

import optim_py
from optim_py.racing.run import run
from optim_py.racing.setup import read_setup
from tests.support.bench import Row, median_ms

FIELD = "gd momentum adagrad rmsprop adam quickprop rprop+ irprop+"
SWEPT = ["adam", "quickprop", "irprop+"]
SURFACES = ["beale", "rosenbrock", "noisy-quadratic:seed=7"]

# From a change of attributes until the named group shows something new, and until it is done.
STAGES = """async ([name, attributes]) => {
    const figure = document.querySelector("optim-race");
    const find = (inner) => figure.shadowRoot.querySelector(`[aria-label="${name}"]${inner}`);
    const until = async (test) => {
        while (!test()) await new Promise((done) => setTimeout(done, 4));
        return performance.now() - began;
    };
    const began = performance.now();
    for (const key in attributes) figure.setAttribute(key, attributes[key]);
    await figure.ready;
    await until(() => find("[aria-busy=true]"));
    const first = await until(() => find(" ul:not(.stale) li") || find("[aria-busy=false]"));
    return [first, await until(() => find("[aria-busy=false]"))];
}"""

# The starts of the map on show, from a sample of them, with no contours, record or drawing.
ONE_BY_ONE = """async () => {
    const { figure } = document.querySelector("optim-race");
    const engine = figure.engine();
    const ask = (start, held) => engine.call("race.show", { ...figure.shown, start, held });
    const [left, right, bottom, top] = figure.plot.frame.visible;
    const asks = [];
    for (let cell = 0; cell < 36; cell++) {
        const [across, up] = [(cell % 6 + 0.5) / 6, (Math.floor(cell / 6) + 0.5) / 6];
        const start = `${left + (right - left) * across},${bottom + (top - bottom) * up}`;
        const { race, ...held } = (await ask(start, {})).keys;
        asks.push([start, held]);
    }
    // In a second pass, as Python keeps the runs of the last race.
    const began = performance.now();
    for (const pair of asks) await ask(...pair);
    return (performance.now() - began) / 36 * figure.extras.map.picture.cells.length;
}"""


def page_rows(page, interface, surfaces):
    page.wait_for_selector("optim-race[data-state=live]")
    page.evaluate(STAGES, ["Map legend", {"map": "winner"}])
    for surface, steps in [*product(surfaces, [300]), (surfaces[0], 3000)]:
        scene = {"surface": surface, "optimisers": FIELD, "steps": steps}
        first, whole = page.evaluate(STAGES, ["Map legend", scene])
        size, usual = f"{surface}, 8 × {steps:,} steps", steps == 300
        yield Row("map, first stage", interface, size, first, at_most=250 if usual else None)
        yield Row("map, 128² starts", interface, size, whole, at_most=2000 if usual else None)
        if usual:
            alone = page.evaluate(ONE_BY_ONE)
            yield Row(
                "map, against one by one", interface, size, whole, baseline=alone, times_faster=50
            )
    page.evaluate("document.querySelector('optim-race').removeAttribute('map')")
    for steps in (300, 3000):
        scenes = [{"sweep": "rate", "optimisers": spec, "steps": steps} for spec in SWEPT]
        times = [page.evaluate(STAGES, ["Sweep", scene])[1] for scene in scenes]
        size, limit = f"100 values × {steps:,} steps", 200 if steps == 300 else None
        yield Row("sweep", interface, size, statistics.median(times), at_most=limit)


def python_rows(steps):
    course, runners, _ = read_setup({"optimisers": FIELD, "steps": steps})
    sample = optim_py.start_map("beale", "gd", size=8, steps=1)
    cells = list(product(runners, product(sample.xs, sample.ys)))
    alone = median_ms(lambda: [run(course, *cell, record=False) for cell in cells], 1) * 128**2 / 64
    whole = median_ms(lambda: optim_py.start_map("beale", FIELD, steps=steps), 3)
    size = f"beale, 8 × {steps:,} steps"
    yield Row("map, against one by one", "Python", size, whole, baseline=alone, times_faster=50)
    swept = median_ms(lambda: optim_py.sweep("beale", "irprop+", steps=steps))
    yield Row("sweep", "Python", f"100 values × {steps:,} steps", swept)


def rows(lab):
    for interface, route in lab.routes("race"):
        with route() as page:
            yield from page_rows(page, interface, SURFACES if interface == "site" else SURFACES[:1])
    for steps in (300, 3000):
        yield from python_rows(steps)
