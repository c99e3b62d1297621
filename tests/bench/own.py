"""A user's rule against the built-in one whose source it is."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import optim_py
from optim_py.own.starters import built_in_file
from tests.support.bench import Row, median_ms
from tests.support.edits import edit_ms
from tests.support.own import Editor

CODE = built_in_file(optim_py.OPTIMISERS["irprop+"])
OTHERS = "rprop- rprop+ irprop- gd momentum adagrad quickprop"
DRAG = [{"start": f"{move / 50 - 1.2:.2f},1"} for move in range(30)]

_TIME_RUN = """(figure) => new Promise((done) => {
  const began = performance.now();
  figure.addEventListener("optim-result", () => done(performance.now() - began), { once: true });
  figure.shadowRoot.querySelector(".tools .primary").click();
})"""


def _command(*options):
    subprocess.run(
        [sys.executable, "-m", "optim_py", "race", *options], capture_output=True, check=True
    )


def _in_cpython():
    [mine] = optim_py.load_optimisers(CODE)
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "mine.py")).write_text(CODE, encoding="utf-8")
        for steps in (300, 3000):
            size, budget = f"{steps:,} steps", ("--steps", f"{steps}")
            own = median_ms(partial(optim_py.race, None, [], steps=steps, code=path))
            ours = median_ms(partial(optim_py.race, None, "irprop+", steps=steps))
            yield Row("load and race own rule", "Python", size, own, baseline=ours)
            own = median_ms(partial(_command, *budget, "--code", path))
            ours = median_ms(partial(_command, *budget))
            yield Row("load and race own rule", "command line", size, own, baseline=ours)
    for side in (40, 128):
        own, ours = (
            median_ms(partial(optim_py.start_map, None, [rule], size=side), 3)
            for rule in (mine, "irprop+")
        )
        yield Row("map of own rule", "Python", f"{side}² starts", own, baseline=ours)


def _in_page(interface, page):
    editor = Editor(page.locator("optim-race").first)
    editor.result()
    editor.menu.select_option(label="iRPROP+")
    first = editor.figure.evaluate(_TIME_RUN)
    yield Row("Run pressed as the race goes live", interface, "6 runners", first)

    def drag_ms(rule, steps):
        return edit_ms(page, [{"optimisers": f"{OTHERS} {rule}", "steps": f"{steps}"}, *DRAG])

    drags = {}
    for steps in (300, 3000):
        size, drags[steps] = f"8 × {steps:,} steps", drag_ms("my-irprop+", steps)
        again = min(editor.figure.evaluate(_TIME_RUN) for _ in range(3))
        yield Row("Run to new trails", interface, size, again, at_most=1000)
    editor.button("Close").click()
    for steps, own in drags.items():
        size = f"8 × {steps:,} steps"
        yield Row("drag with own rule", interface, size, own, baseline=drag_ms("irprop+", steps))


def rows(lab):
    yield from _in_cpython()
    routes = {
        "site": partial(lab.site, "#own"),
        "site, laptop": partial(lab.site, "#own", laptop=True),
        "ten embeds": partial(lab.post, "<optim-race editor></optim-race>"),
        "offline file": partial(lab.offline, "#own"),
    }
    for interface, route in routes.items():
        with route() as page:
            yield from _in_page(interface, page)
