"""The race in the page: drag, slider, surface change, zoom, scrub and play."""

import io
import statistics
import subprocess
import sys
import zipfile
from functools import partial
from random import Random

from optim_py import SURFACES, race
from tests.bench.startup import RUNTIME, stock_files
from tests.support.bench import LAPTOP, Row, median_ms
from web.pipeline.cache import ROOT, files_under

FIELD = "gd momentum adagrad quickprop rprop- rprop+ irprop- irprop+"

# Each time runs from the event's own stamp to the end of the drawing of Python's answer.
WATCH = """async (e, attributes) => {
  for (const pair of Object.entries(attributes)) e.setAttribute(...pair);
  await e.ready;
  if (e.seen) return;
  e.seen = { times: [], tasks: [] };
  for (const type of ["pointermove", "pointerrawupdate", "input", "click"]) {
    e.shadowRoot.addEventListener(type, (event) => { e.seen.stamp = event.timeStamp }, true);
  }
  e.addEventListener("optim-result", async () => {
    await 0;
    e.seen.times.push(performance.now() - e.seen.stamp);
    e.seen.answer?.();
  });
  new PerformanceObserver((list) => e.seen.tasks.push(...list.getEntries().map((t) => t.duration)))
    .observe({ type: "longtask" });
}"""
# Not `ready`, which would hurry along the words that a reader's drag lets trail.
ANSWERED = """(e, count) => e.seen.times.length >= count || new Promise((answer) => {
  e.seen.answer = answer;
})"""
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
# With the button held, the pointer circles the plot and moves in each frame, as a hand does.
CIRCLE = """async (e) => {
  const plot = e.shadowRoot.querySelector(".plot");
  const { left, top, width, height } = plot.getBoundingClientRect();
  const began = await new Promise(requestAnimationFrame);
  let [now, drawn, fresh] = [began, e.seen.times.length, 0];
  while (now < began + 3000) {
    const angle = (now - began) / 480;
    const clientX = left + width * (0.55 + 0.25 * Math.cos(angle));
    const clientY = top + height * (0.45 + 0.25 * Math.sin(angle));
    plot.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    now = await new Promise(requestAnimationFrame);
    fresh += drawn < (drawn = e.seen.times.length);
  }
  return fresh * 1000 / (now - began);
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


def timed(figure, actions):
    """The time to a new picture after each action."""
    figure.evaluate("e => { e.seen.times = [] }")
    element = figure.element_handle()
    for count, action in enumerate(actions, 1):
        action()
        element.evaluate(ANSWERED, count)
    return figure.evaluate("e => e.seen.times")


def drag(page, figure, count):
    box = figure.get_by_role("img", name="A race on").bounding_box()
    random = Random(7).uniform

    def move():
        x, y = (
            box["x"] + box["width"] * random(0.3, 0.8),
            box["y"] + box["height"] * random(0.2, 0.7),
        )
        page.mouse.move(x, y)

    move()
    page.mouse.down()
    figure.evaluate("e => e.ready")
    times = timed(figure, [move] * count)
    page.mouse.up()
    return times


def steady_drag(page, figure):
    """Frames a second that show new trails."""
    figure.get_by_role("button", name="Start point").hover()
    page.mouse.down()
    rate = figure.evaluate(CIRCLE)
    page.mouse.up()
    figure.evaluate("e => e.ready")
    return rate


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
    yield row("steady drag", "8 × 300", steady_drag(page, figure), "frames/s", at_least=55)
    for steps in (300, 3000):
        set_up(steps)
        slides = [lambda notch=notch: slider.fill(str(notch)) for notch in range(30, 50)]
        yield row("slider", f"8 × {steps:,}", statistics.median(timed(figure, slides)))
    usual = statistics.median(drag(page, figure, 20))
    yield row("drag, median", "8 × 3,000", usual)
    if targets:
        set_up(20_000)
        longest = statistics.median(drag(page, figure, 8))
        linear = {"baseline": usual * 20_000 / 3000, "times_baseline": 1.15}
        yield row("drag, against linear growth", "8 × 20,000", longest, **linear)
        for feature, scrub in (("play", False), ("scrub", True)):
            yield row(
                feature, "8 × 20,000", figure.evaluate(FRAMES, scrub), "frames/s", at_least=58
            )
    tasks = figure.evaluate("e => e.seen.tasks")
    yield row("main-thread tasks over 50 ms", "all of the above", len(tasks), "", at_most=0)

    set_up(300)
    menu = figure.get_by_role("combobox", name="Surface")
    changes = [lambda name=name: menu.select_option(name) for name in [*SURFACES][::-1]]
    yield row("surface change, slowest", "8 surfaces", max(timed(figure, changes)), at_most=100)
    zooms = [figure.get_by_role("button", name="Zoom in").click] * 8
    yield row("zoom, slowest", "8 levels", max(timed(figure, zooms)), at_most=100)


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
