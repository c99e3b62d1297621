"""A figure's numbers, as a table for each optimiser and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat, zip_longest
from math import isfinite
from types import NoneType
from typing import Any, NamedTuple, TypeAlias

from optim_py.errors import InputError
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.runner import Runner, label_runners, names_one_of
from optim_py.racing.course import Course
from optim_py.racing.run import run
from optim_py.racing.setup import read_setup
from optim_py.sharing.pins import Request, Subject, pin
from optim_py.stepper.walk import walk
from optim_py.surfaces.base import Point

Columns: TypeAlias = dict[str, Sequence[Any]]

_CHANNEL_NAMES = {"g": "gradient", "step": "move"}


class Record(NamedTuple):
    """One optimiser's numbers. They are computed only if `columns` is called."""

    label: str
    columns: "partial[Columns]"


def round_as_race(subject: Subject, result: Request) -> Subject:
    """The race that a roulette's finished round was."""
    if "runs" not in result:
        raise InputError("Play a round first: there is no race yet.")
    table = {key: text for key, text in pin(subject).items() if key not in ("code", "teams")}
    x, y = result["start"]
    drawn = {"start": f"{x},{y}", "optimisers": " ".join(result["optimisers"])}
    return Subject("race", table | drawn)


def _race_columns(course: Course, runner: Runner, start: Point) -> Columns:
    result = run(course, runner, start)
    columns: Columns = {
        "step": range(len(result.xs)),
        "x": result.xs,
        "y": result.ys,
        "loss": result.losses,
    }
    for name, pair in result.channels.items():
        for axis, values in zip("xy", pair, strict=True):
            # Row t holds what step t read and left, so the start has no gradient and no move.
            shown = (None, *values[1:]) if name in _CHANNEL_NAMES else values
            columns[f"{_CHANNEL_NAMES.get(name, name)}_{axis}"] = shown
    return columns


def _numbers(column: Iterable[Any]) -> list[Any]:
    return [cell if type(cell) in (int, bool, NoneType) else float(cell) for cell in column]


def own_columns(request: Request) -> dict[str, Columns]:
    """The record of each of a reader's runners, by its spec. Only their own worker asks."""
    course, runners, start = read_setup(request)
    own = (runner for runner in runners if runner.rule.id not in OPTIMISERS)
    tables = {runner.spec: _race_columns(course, runner, start) for runner in own}
    return {spec: {k: _numbers(v) for k, v in table.items()} for spec, table in tables.items()}


def _trail_columns(trail: Request, again: Columns) -> Columns:
    """The trail on show, and the rest from a second run unless chance took that elsewhere."""
    xs, ys = map(list, zip(*trail["points"], strict=True))
    is_same = (again.get("x"), again.get("y")) == (xs, ys)
    places: Columns = {"step": range(len(xs)), "x": xs, "y": ys, "loss": trail["losses"]}
    return places | {k: _numbers(v) for k, v in again.items() if is_same and k not in places}


def _race_records(subject: Subject, result: Request) -> list[Record]:
    course, runners, start = read_setup(subject.scene)
    ours = (
        Record(label, partial(_race_columns, course, runner, start))
        for label, runner in zip(label_runners(runners), runners, strict=True)
    )
    if not subject.has_own_code:
        return [*ours]
    own = result.get("own_columns", {})
    return [
        next(ours)
        if names_one_of(spec := trail.get("optimiser", ""), OPTIMISERS)
        else Record(trail["label"], partial(_trail_columns, trail, own.get(spec, {})))
        for trail in result["runs"]
    ]


def _walk_columns(subject: Subject) -> Columns:
    _, result, moves = walk(subject.scene)
    fits = [move.parabola for move in moves]
    taken: dict[str, list[Any]] = {
        "gradient": [move.current.slope for move in moves],
        "curvature": [fit and fit.curvature for fit in fits],
        "vertex": [fit and fit.vertex for fit in fits],
        "jump": [move.jump for move in moves],
        "nudge": [move.nudge for move in moves],
        "branches": [" ".join(move.branches) for move in moves],
    }
    places: Columns = {"step": range(len(result.xs)), "w": result.xs, "loss": result.losses}
    return places | {name: [None, *values] for name, values in taken.items()}


def _curve_columns(trained: Request) -> Columns:
    curves = {name: trained[name] for name in ("test_error", "test_error_sd")}
    return {"epoch": range(1, len(trained["test_error"]) + 1), **curves}


def records(subject: Subject, result: Request) -> list[Record]:
    """`result` is the element's own, for what cannot be run again here, or not quickly."""
    if subject.kind == "parabola":
        return [Record("QuickProp", partial(_walk_columns, subject))]
    if subject.kind == "roulette":
        subject = round_as_race(subject, result)
    if subject.kind == "train":
        found = [Record(entry["label"], partial(_curve_columns, entry)) for entry in result["runs"]]
    else:
        found = _race_records(subject, result)
    if not found:
        raise InputError("Nothing has run yet, so there are no numbers.")
    return found


def _as_text(text: str) -> str:
    """A spreadsheet would take text that starts like a sum for a formula."""
    return f"'{text}" if text.lstrip()[:1] in ("=", "+", "-", "@") else text


def cells(column: Iterable[Any]) -> Iterator[Any]:
    """A branch is 1 or 0, and what is not a finite number is blank."""
    for value in column:
        if isinstance(value, float):
            yield value if isfinite(value) else None
        else:
            yield int(value) if isinstance(value, bool) else value


def to_csv(found: Sequence[Record]) -> str:
    """One row for each optimiser and step, in full precision."""
    tables = [record.columns() for record in found]
    names = list(dict.fromkeys(chain(*tables)))
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["optimiser", *map(_as_text, names)])
    for record, table in zip(found, tables, strict=True):
        labels = repeat(_as_text(record.label), len(table[names[0]]))
        writer.writerows(zip_longest(labels, *(cells(table.get(name, ())) for name in names)))
    return text.getvalue()
