"""From the address bar to the first picture and to live Python, against a stock Pyodide page."""

import gzip
import json
import subprocess
import sys
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median

from optim_py import SURFACES
from optim_py.sharing.embed import snippet
from optim_py.sharing.pins import Subject
from tests.support.bench import Row, median_ms
from web.pipeline import tools

REPEATS = 5
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
STOCK_PAGE = """<!doctype html><link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const [micropip, numpy] = WHEELS.map((name) => new URL(name, location).href);
const python = await loadPyodide();
await python.loadPackage(micropip);
await python.pyimport("micropip").install(numpy);
python.runPython("import numpy");
window.reached = { live: performance.now() };
</script>"""
# Notes when the first figure reached each state. A picture counts once its frame has been drawn.
CLOCK = """window.reached = {};
const drawn = (then) => requestAnimationFrame(() => setTimeout(then));
new MutationObserver(() => {
  const figure = document.querySelector("[data-state]");
  const state = figure?.dataset.state;
  const note = () => (reached[state] ??= performance.now());
  if (state !== "preview") return note();
  drawn(note);
  const whole = () => (reached.panels ??= performance.now());
  const check = () => (figure.shadowRoot.querySelector("table") ? drawn(whole) : setTimeout(check));
  if (figure.kind === "race" && figure.shows("standings")) drawn(check);
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });"""
CACHED = {"Cache-Control": "max-age=600"}


def stock_files():
    """Pyodide, micropip and NumPy as they come, on a host that gzips what it can."""
    wheels = sorted(tools.wasm_wheels().glob("*.whl"))
    files = {
        path.name: path.read_bytes() for path in (*wheels, tools.PYODIDE / "python_stdlib.zip")
    }
    files |= {name: gzip.compress((tools.PYODIDE / name).read_bytes(), 6) for name in RUNTIME}
    names = json.dumps([wheel.name for wheel in wheels])
    return files | {"index.html": STOCK_PAGE.replace("WHEELS", names).encode()}


def measure(page):
    page.wait_for_function("window.reached?.live", polling=200)
    return page.evaluate("reached") | {"MB": page.host.bytes_sent / 1e6}


def medians(visits, measure=measure):
    """The visits take turns, so that a busy moment does not favour one of them."""
    runs = {name: [] for name in visits}
    for _ in range(REPEATS):
        for name, visit in visits.items():
            with visit() as page:
                runs[name].append(measure(page))
    return [{key: median(run[key] for run in kept) for key in kept[0]} for kept in runs.values()]


def cold_rows(lab, stock, *, laptop):
    interface = "site, laptop" if laptop else "site"
    visits = {
        "stock": lambda: lab.visit(stock, gzipped=RUNTIME, laptop=laptop),
        "site": lambda: lab.site(script=CLOCK, laptop=laptop),
    }
    if not laptop:
        visits["offline"] = lambda: lab.offline(script=CLOCK)
    theirs, ours, *offline = medians(visits)
    for feature, state, factor in (
        ("first picture", "preview", 20),
        ("live Python", "live", 2.3 if laptop else 4),
    ):
        yield Row(
            feature, interface, "cold", ours[state], baseline=theirs["live"], times_faster=factor
        )
    yield Row("first picture, with its panels", interface, "cold", ours["panels"])
    for file in offline:
        yield Row(
            "live Python",
            "site",
            "bytes sent",
            ours["MB"],
            "MB",
            baseline=theirs["MB"],
            at_most=4.8,
        )
        yield Row("first picture", "offline file", "cold", file["preview"])
        yield Row(
            "live Python",
            "offline file",
            "cold",
            file["live"],
            baseline=theirs["live"],
            times_faster=2,
        )


def picture_kilobytes(lab, files):
    """Without the runtime's files, whatever is fetched is all that the picture needs."""
    files = {name: data for name, data in files.items() if not is_runtime(name)}
    with lab.visit(files, script=CLOCK) as page:
        page.wait_for_function("reached.preview")
        fetched = [files[name] for name, size in page.host.sent if size]
    return sum(min(len(data), len(gzip.compress(data))) for data in fetched) / 1e3


def byte_rows(lab):
    size = picture_kilobytes(lab, lab.files)
    yield Row("first picture", "site", "bytes, gzipped", size, "kB", at_most=70)
    size = len(lab.files["optim-offline.html"])
    yield Row("download", "offline file", "bytes", size / 1e6, "MB", at_most=18)

    with lab.site(script=CLOCK, headers=CACHED) as page:
        first = measure(page)
        page.host.sent.clear()
        page.goto("about:blank")
        page.goto(page.host.url)
        second = measure(page)
        again = sum(size for name, size in page.host.sent if is_runtime(name))
    yield Row("live Python", "site", "second visit", second["live"], baseline=first["live"])
    yield Row("live Python", "site", "runtime bytes again", again / 1e3, "kB", at_most=0)


def is_runtime(name):
    return name.startswith(("assets/runtime", "assets/python"))


def embed_rows(lab):
    """A post of snippets. Its time is that of the figure in view; its memory, of all ten live."""

    def read_through(page):
        reached = measure(page)
        for figure in page.locator("optim-race").all():
            figure.scroll_into_view_if_needed()
            figure.evaluate("(figure) => figure.ready")
        return reached | {"memory": page_megabytes(lab.browser)}

    scenes = ({"surface": name, "seed": str(n)} for n, name in zip(range(10), cycle(SURFACES)))
    snippets = [snippet(Subject("race", scene, {}), "optim.js", "") for scene in scenes]
    visits = {n: partial(lab.post, "".join(snippets[:n]), 1, script=CLOCK) for n in (1, 10)}
    one, ten = medians(visits, read_through)
    row = partial(Row, interface="post", size="ten embeds")
    yield row("live Python", measured=ten["live"], baseline=one["live"], times_baseline=1.2)
    if memory := one["memory"]:
        yield row("memory", measured=ten["memory"], unit="MB", baseline=memory, times_baseline=1.5)


def page_megabytes(browser):
    """What the page's process holds in memory, worker included; 0 except on Linux."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = [Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer"]
    sizes = (path.read_text().partition("RssAnon:")[2].split() for path in reports if path.exists())
    return max((int(words[0]) / 1e3 for words in sizes if words), default=0)


def command_rows():
    def time(*arguments):
        command = [sys.executable, *arguments]
        return median_ms(lambda: subprocess.run(command, check=True, capture_output=True), 9)

    empty, race = time("-c", "pass"), time("-m", "optim_py", "race")
    yield Row(
        "start-up", "command line", "optim-py race", race, baseline=empty, at_most=empty + 150
    )
    program = time("-c", "import optim_py; optim_py.race()")
    yield Row("start-up", "Python", "import, then race()", program, baseline=empty)


def rows(lab):
    stock = stock_files()
    yield from byte_rows(lab)
    yield from cold_rows(lab, stock, laptop=False)
    yield from cold_rows(lab, stock, laptop=True)
    yield from embed_rows(lab)
    yield from command_rows()
