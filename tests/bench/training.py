"""Network training. Without PROBEN1_DIR, seeded files of the same shapes stand in for Proben1."""

import json
import os
import re
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path

import numpy as np

import optim_py
from tests.support.bench import Row, median_ms

SHAPES = {"cancer1": (9, 2, (350, 175, 174)), "gene1": (120, 3, (1588, 794, 793))}
JOBS = {
    "cancer1": {
        "optimisers": "gd momentum adagrad quickprop rprop- rprop+ irprop- irprop+",
        "epochs": "100",
        "protocol": "proben1",
    },
    "gene1": {
        "optimisers": "quickprop quickprop:variant=report",
        "epochs": "30",
        "protocol": "report",
    },
}
SECONDS_ALLOWED = {"cancer1": 10, "gene1": 15}
ROWS = (2_000, 20_000)
TABLE_JOB = {"optimisers": "irprop+ adam", "epochs": "50", "protocol": "proben1"}

TIME_A_RUN = """async figure => {
    const before = figure.result, started = performance.now();
    let first, pause = 0, last = started, done = false;
    figure.shadowRoot.querySelector(".primary").click();
    figure.ready.then(() => { done = true; });
    while (!done) {
        await new Promise(requestAnimationFrame);
        const now = performance.now();
        [pause, last] = [Math.max(pause, now - last), now];
        if (figure.result !== before && figure.result.runs.length) first ??= now - started;
    }
    return { first, pause, whole: last - started, complete: figure.result.complete };
}"""


def proben1_file(name, folder):
    if "PROBEN1_DIR" in os.environ:
        return Path(os.environ["PROBEN1_DIR"], f"{name}.dt")
    inputs, outputs, split = SHAPES[name]
    x = np.random.default_rng(0).random((sum(split), inputs))
    header = (
        f"bool_in=0\nreal_in={inputs}\nbool_out={outputs}\nreal_out=0\n"
        "training_examples={}\nvalidation_examples={}\ntest_examples={}".format(*split)
    )
    table = np.hstack([x, np.eye(outputs)[x[:, :outputs].argmax(axis=1)]])
    np.savetxt(folder / f"{name}.dt", table, "%.3g", header=header, comments="")
    return folder / f"{name}.dt"


def spreadsheet(rows, folder):
    """Twelve measurements with decimal commas, a category and a label."""
    lines = [";".join([*(f"measure {i}" for i in range(12)), "site", "label"])]
    for x in np.random.default_rng(rows).normal(size=(rows, 12)):
        words = ["north" if x[1] > 0 else "south", "yes" if x[0] * x[2] > 0 else "no"]
        lines.append(";".join([*(f"{value:.3f}".replace(".", ",") for value in x), *words]))
    path = folder / f"rows-{rows}.csv"
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def python(*arguments):
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    return subprocess.check_output([sys.executable, "-m", *arguments], env=one_thread)


def against_torch(name, path):
    times = json.loads(python("tests.support.torch_rival", path))
    size, ours = f"{name}, 30 trials × 100 epochs", times["ours"]
    if not (torch := times["torch"]):
        return Row("training (install PyTorch for a baseline)", "Python", size, ours["ms"])
    assert abs(ours["error"] / torch["error"] - 1) < 0.1, "The two did not do the same job."
    feature = "training against torch.optim.Rprop"
    return Row(feature, "Python", size, ours["ms"], baseline=torch["ms"], times_faster=3)


def renderers(lab):
    """The processes of pages, which hold their workers too."""
    processes = lab.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return [process for process in processes["processInfo"] if process["type"] == "renderer"]


def processor_ms(lab):
    return 1000 * sum(process["cpuTime"] for process in renderers(lab))


def peak_megabytes(lab):
    """The most that any of them has held. Only Linux tells."""
    files = [Path(f"/proc/{p['id']}/status") for p in renderers(lab)]
    texts = (file.read_text() for file in files if file.exists())
    return max((int(re.search(r"VmHWM:\s*(\d+)", text)[1]) / 1000 for text in texts), default=0)


def in_the_page(lab, route, path, job):
    with route() as page:
        figure = page.locator("optim-train").first
        figure.evaluate("e => e.ready")
        figure.get_by_label("Open a file").set_input_files(path)
        figure.evaluate(
            "(e, all) => { for (const key in all) e.setAttribute(key, all[key]); return e.ready }",
            job | {"hidden-layers": "4,2", "early-stop": "off"},
        )
        before = processor_ms(lab)
        times = figure.evaluate(TIME_A_RUN)
        assert times["complete"]
        return times | {"work": processor_ms(lab) - before, "memory": peak_megabytes(lab)}


def in_python(path):
    def train():
        optim_py.train(path, **TABLE_JOB, hidden="4,2", early_stop=False)

    work = median_ms(train, 3)
    tracemalloc.start()
    train()
    memory = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    return {"work": work, "memory": memory}


def on_the_command_line(path):
    options = [f"--optimiser={TABLE_JOB['optimisers']}", f"--epochs={TABLE_JOB['epochs']}"]
    command = ("optim_py", "train", path, *options, "--hidden=4,2", "--no-early-stop")
    return {"work": median_ms(lambda: python(*command), 3)}


def growth(interface, small, large):
    """In a page, the work is processor time: a busy machine stretches long runs most."""
    for key, feature, unit in (("work", "training", "ms"), ("memory", "training memory", "MB")):
        if small.get(key):
            yield Row(feature, interface, f"CSV of {ROWS[0]:,} rows", small[key], unit)
            size = f"CSV of {ROWS[1]:,} rows"
            yield Row(
                feature, interface, size, large[key], unit, baseline=small[key], times_baseline=11
            )


def rows(lab):
    folder = Path(lab.enter_context(tempfile.TemporaryDirectory()))
    files = {name: proben1_file(name, folder) for name in SHAPES}
    tables = [spreadsheet(count, folder) for count in ROWS]
    yield from (against_torch(name, path) for name, path in files.items())
    yield from growth("Python", *map(in_python, tables))
    yield from growth("command line", *map(on_the_command_line, tables))
    for interface, route in lab.routes("train"):
        for name, job in JOBS.items():
            times = in_the_page(lab, route, files[name], job)
            size = f"{name}, {len(job['optimisers'].split())} × 30 trials × {job['epochs']} epochs"
            limit = SECONDS_ALLOWED[name]
            yield Row("training", interface, size, times["whole"] / 1000, "s", at_most=limit)
            yield Row("training's first curve", interface, size, times["first"], at_most=1000)
            yield Row("training's longest frame", interface, size, times["pause"])
            if times["memory"]:
                yield Row("training memory", interface, size, times["memory"], "MB", at_most=400)
        yield from growth(interface, *(in_the_page(lab, route, t, TABLE_JOB) for t in tables))
