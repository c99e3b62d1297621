"""What `<optim-train>` draws: first the plan of a job, then frames as it trains.

A request holds the element's attributes. If `data` names a file, the page adds its `file` name,
its `size` and, unless it is too large, its `content`.
"""

from array import array
from collections.abc import Iterator, Mapping
from functools import lru_cache
from time import perf_counter
from typing import Any

import numpy as np

from optim_py.errors import InputError
from optim_py.optimisers import OPTIMISERS, PRESETS
from optim_py.optimisers.runner import label_runners
from optim_py.parameters import describe
from optim_py.training.chance import Floats, Indices
from optim_py.training.data.dataset import Dataset, quote
from optim_py.training.data.files import read_file
from optim_py.training.data.loading import find_key, open_entry
from optim_py.training.data.shelf import (
    CATALOGUE,
    DEFAULT_DATA,
    MAX_FILE_BYTES,
    asset_name,
    check_file_size,
)
from optim_py.training.job import Job, run_job
from optim_py.training.result import Training, table_columns
from optim_py.training.setup import JOB_PARAMETERS, Setup, read_setup
from optim_py.views import race

PREVIEWS: list[dict[str, str]] = [{}]
PREVIEW_ASSETS = {"content": asset_name(DEFAULT_DATA)}

FRAME_SECONDS = 0.1
QUICK_SECONDS = 4.0
"""A job that is estimated to take less starts by itself."""

Request = Mapping[str, Any]


def catalogue(_request: Request) -> dict[str, Any]:
    """What there is to choose from."""
    slipped = [rule.id for rule in OPTIMISERS.values() if rule.report_slip]
    pairs = " ".join(f"{name} {name}:variant=report" for name in slipped)
    return {
        "optimisers": race.catalogue()["optimisers"],
        "presets": {**PRESETS, "Published and report": pairs},
        "sets": [{"id": key, "name": entry.title} for key, entry in CATALOGUE.items()],
        "job": describe(JOB_PARAMETERS),
        "largest": MAX_FILE_BYTES,
    }


def locate(request: Request) -> dict[str, str | None]:
    """The data set that `data` means, and the asset that holds it. `assets` lists the app's."""
    name = request.get("data", "").strip() or DEFAULT_DATA
    assets = {path.rpartition("/")[2].rpartition(".")[0]: path for path in request["assets"]}
    files = {path.rpartition("/")[2]: stem for stem, path in assets.items()}
    if "." in name and name not in files and name not in assets:
        raise InputError(
            f"This figure is about the file {quote(name)}, which stayed on its owner’s computer. "
            "Open your copy, or choose other data."
        )
    key = find_key(files.get(name, name), assets)
    return {"key": key, "asset": assets.get(key)}


@lru_cache(maxsize=1)
def _read(key: str, file: str, content: bytes, target: str | None) -> Dataset:
    """Changing a setting does not read the file again."""
    if key in CATALOGUE:
        return open_entry(key, target, lambda _: content)
    return read_file(file, content, target)


def _setup(request: Request) -> Setup:
    file, target = request.get("file", ""), request.get("target", "").strip() or None
    check_file_size(file, request.get("size", 0))
    data = _read(request.get("key", DEFAULT_DATA), file, request.get("content", b""), target)
    # In HTML, `hidden` would hide the element.
    renamed = {"hidden": request.get("hidden-layers"), "early_stop": request.get("early-stop")}
    return read_setup(data, {**request, **renamed})


def _estimate_seconds(setup: Setup) -> float:
    """The longest that the job should take in a browser, from costs measured in Pyodide."""
    weights, rows = setup.network.weight_count, setup.data.split[0]
    updates = sum(rows / setup.batch_of(runner) for runner in setup.runners)
    passes = len(setup.runners) * len(setup.data.inputs) * (0.7 * weights + 10 * setup.width)
    nanoseconds = setup.trials * (passes + 30 * weights * updates) + 150_000 * updates
    return setup.epochs * nanoseconds / 1e9


def plan(request: Request) -> dict[str, Any]:
    """What was read and what would run, without training."""
    setup = _setup(request)
    runners = setup.runners
    return {
        "job": setup.to_json(),
        "key": request.get("key", DEFAULT_DATA),
        "description": setup.describe(),
        "columns": list(table_columns(setup).values()),
        "sizes": setup.network.sizes,
        "runs": [
            {"optimiser": runner.spec, "label": label, "settings": runner.settings}
            for runner, label in zip(runners, label_runners(runners), strict=True)
        ],
        "looks": race.looks(runners),
        "profiles": [race.profile(runner, index) for index, runner in enumerate(runners)],
        "quick": _estimate_seconds(setup) < QUICK_SECONDS,
    }


def _box(values: Floats | Indices) -> dict[str, Any]:
    """Tukey's box: quartiles, whiskers to the last values within 1.5 of their range, outliers."""
    ranked = np.sort(values).astype(np.float64)
    places = np.array([0.25, 0.5, 0.75]) * (len(ranked) - 1)
    low, median, high = np.interp(places, np.arange(len(ranked)), ranked).tolist()
    near = (ranked >= low - 1.5 * (high - low)) & (ranked <= high + 1.5 * (high - low))
    inside = ranked[near].tolist()
    marks = [min(inside[0], low), low, median, high, max(inside[-1], high)]
    return {"marks": marks, "outliers": ranked[~near].tolist()}


def _frame(training: Training) -> dict[str, Any]:
    return {
        "result": training.to_json(),
        "table": training.table()[1:],
        "csv": training.to_csv(),
        "verdict": training.verdict(),
        "errors": [_box(run.final_errors) for run in training.runs],
        "epochs": [_box(run.epochs) for run in training.runs],
        "steps": [array("d", run.step_sizes.tobytes()) for run in training.runs],
    }


def run(request: Request) -> Iterator[dict[str, Any]]:
    """Progress, several times a second; with a frame too, if an epoch has ended since the last."""
    job = Job(_setup(request))
    progress_due, frame_due = perf_counter() + 2 * FRAME_SECONDS, 0.0
    for round_ended in job.work():
        now = perf_counter()
        if round_ended and (now > frame_due or job.progress == 1.0):
            frame = _frame(job.result())
            # However long the curves grow, describing them takes only a small share of the time.
            frame_due = now + max(FRAME_SECONDS, 20 * (perf_counter() - now))
            yield {"progress": job.progress, "frame": frame}
        elif now > progress_due:
            yield {"progress": job.progress}
        else:
            continue
        progress_due = perf_counter() + 2 * FRAME_SECONDS


def show(request: Request) -> dict[str, Any]:
    """A whole job at once, for previews."""
    frame = _frame(run_job(_setup(request)))
    return {"catalogue": catalogue(request), "plan": plan(request), "frame": frame}
