"""The race in the page: drag, slider, scrub and play."""

import io
import statistics
import subprocess
import sys
import zipfile
from functools import partial
from itertools import product

from optim_py import race
from tests.bench.startup import RUNTIME, stock_files
from tests.support.bench import LAPTOP, Row, median_ms
from tests.support.dragging import CIRCLE, HANDLE_LAG, WATCH, drag, timed, while_held
from web.pipeline.cache import ROOT, files_under

FIELD = "gd momentum adagrad quickprop rprop- rprop+ irprop- irprop+"

FRAMES = """async (e, scrub) => {
  const slider = e.shadowRoot.querySelector("[aria-label=Scrubber]");
  const gaps = [];
  if (!scrub) { e.figure.playback.speed = 8; e.figure.playback.play() }
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 100; frame++) {
    if (scrub) {
      slider.value = (frame * 0.618) % 1 * slider.max;
      slider.dispatchEvent(new Event("input"));
    }
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  e.figure.playback.seek(Infinity);
  return gaps.length * 1000 / gaps.reduce((a, b) => a + b);
}"""
ON_SCALARS = f"""
import timeit, numpy as np, optim_py.racing.run as engine
from optim_py.numbers import arrays
from optim_py.racing.setup import read_setup
course, runners, start = read_setup(dict(optimisers="{FIELD}", steps=300))
once = lambda: [engine.run(course, runner, start, record=False) for runner in runners]
median = lambda: 1000 * sorted(timeit.repeat(once, number=1, repeat=41))[20]
on_floats = median()
engine.FLOATS, start = arrays(), tuple(map(np.float64, start))
f"{{on_floats}} {{median()}}"
"""


def race_rows(page, route, *, targets):
    figure = page.locator("optim-race").first

    def row(feature, size, value, unit="ms", **target):
        return Row(feature, route, size, value, unit, **(target if targets else {}))

    def set_up(steps):
        figure.evaluate(WATCH, {"surface": "beale", "optimisers": FIELD, "steps": steps})

    set_up(300)
    figure.evaluate("e => e.figure.sections.set('Settings', true)")
    slider = figure.get_by_role("slider", name="η⁺ growth")
    times = drag(page, figure, 100)
    yield row("drag, median", "8 × 300", statistics.median(times), at_most=16)
    yield row("drag, 95th percentile", "8 × 300", statistics.quantiles(times, n=20)[-1], at_most=33)
    yield row("steady drag", "8 × 300", while_held(page, figure, CIRCLE), "frames/s", at_least=55)
    for steps in (300, 3000):
        set_up(steps)
        slides = [lambda notch=notch: slider.fill(str(notch)) for notch in range(30, 50)]
        yield row("slider", f"8 × {steps:,}", statistics.median(timed(figure, slides)))
    usual = statistics.median(drag(page, figure, 20))
    yield row("drag, median", "8 × 3,000", usual)
    set_up(20_000)
    longest = statistics.median(drag(page, figure, 8))
    linear = {"baseline": usual * 20_000 / 3000, "times_baseline": 1.15}
    yield row("drag, against linear growth", "8 × 20,000", longest, **linear)
    lag = while_held(page, figure, HANDLE_LAG)
    yield row("handle behind the pointer, slowest", "8 × 20,000", lag, at_most=50)
    for steps, (feature, scrub) in product((20_000, 300), (("play", False), ("scrub", True))):
        set_up(steps)
        rate = figure.evaluate(FRAMES, scrub)
        yield row(feature, f"8 × {steps:,}", rate, "frames/s", at_least=58)
    tasks = figure.evaluate("e => e.seen.tasks")
    yield row("main-thread tasks over 50 ms", "all of the above", len(tasks), "", at_most=0)


def scalar_rows(lab, drag_ms):
    """The runs of a drag, and then the whole drag, against the same runs on NumPy scalars."""
    stock = stock_files()
    stock["index.html"] = stock["index.html"].replace(b"const python", b"window.python")
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, path in files_under(ROOT / "optim_py").items():
            archive.write(path, f"optim_py/{name}")
    with lab.visit(stock | {"package.zip": package.getvalue()}, gzipped=RUNTIME) as page:
        page.wait_for_function("window.reached")
        times = page.evaluate(
            """async (code) => {
              python.unpackArchive(await (await fetch("package.zip")).arrayBuffer(), "zip");
              return python.runPython(code);
            }""",
            ON_SCALARS,
        )
    floats, scalars = map(float, times.split())
    for what, time in (("runs alone", floats), ("whole drag", drag_ms)):
        feature = f"{what}, against runs on NumPy scalars"
        yield Row(feature, "site", "8 × 300", time, baseline=scalars, times_faster=6)


def native_rows():
    for steps in (300, 3000):
        size, options = f"8 × {steps:,}", ["--optimiser", FIELD, "--steps", str(steps), "--json"]
        command = [sys.executable, "-m", "optim_py", "race", *options]
        launch = partial(subprocess.run, command, check=True, capture_output=True)
        yield Row("race, with JSON", "command line", size, median_ms(launch))
        yield Row(
            "race, fully recorded",
            "Python",
            size,
            median_ms(partial(race, "beale", FIELD, steps=steps)),
        )


def rows(lab):
    for interface, route in lab.routes("race"):
        with route() as page:
            timings = list(race_rows(page, interface, targets=interface != LAPTOP))
        yield from timings
        if interface == "site":
            yield from scalar_rows(lab, timings[0].measured)
    yield from native_rows()
