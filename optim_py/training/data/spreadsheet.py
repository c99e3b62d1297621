"""A data set from a CSV file: one column is the target, and the others become inputs."""

import re
from itertools import chain

import numpy as np

from optim_py.errors import InputError
from optim_py.training.chance import Floats, Indices, shuffles
from optim_py.training.data.columns import Column, read_column
from optim_py.training.data.dataset import MEMORY_LIMIT, Dataset, listing, quote
from optim_py.training.data.grid import read_grid
from optim_py.words import count

MIN_ROWS, MAX_CATEGORIES, MAX_NUMBERED_CLASSES = 8, 100, 12
_TARGET_NAMES = ("target", "class", "label", "species", "diagnosis", "outcome")
_ROW_NAME = re.compile(r"(.*[ _])?id|index|row|no\.?|nr\.?|#|unnamed: 0", re.IGNORECASE)


def _find_target(columns: list[Column], wanted: str | None) -> int:
    """The column of that name or number; by default one named like a target, else the last."""
    names = [column.name for column in columns]
    folded = [name.casefold() for name in names]
    if wanted is None:
        named = (folded.index(name) for name in _TARGET_NAMES if name in folded)
        usable = (i for i in reversed(range(len(names))) if _could_be_target(columns[i]))
        return next(chain(named, usable), len(names) - 1)
    wanted = " ".join(wanted.split())
    if wanted.casefold() in folded:
        return names.index(wanted) if wanted in names else folded.index(wanted.casefold())
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    raise InputError(
        f"there is no column {quote(wanted)}. Choose a number from 1 to {len(names)}, "
        f"or from: {listing(names)}."
    )


def _distinct(values: Floats) -> list[float]:
    return sorted(set(values[~np.isnan(values)].tolist()))


def _as_target(column: Column) -> Column:
    """Text, or a few whole numbers, are classes. Other numbers are to be predicted."""
    kinds = _distinct(column.values)
    is_few = len(kinds) <= min(MAX_NUMBERED_CLASSES, len(column.values) / 2)
    is_classes = column.categories or (is_few and all(kind == int(kind) for kind in kinds))
    if len(kinds) < 2 or (is_classes and len(kinds) > min(MAX_CATEGORIES, len(column.values) / 2)):
        raise InputError(
            f"the target {quote(column.name)} has {count(len(kinds), 'different value')} in "
            f"{count(len(column.values), 'row')}, so it cannot be learnt. Choose another column."
        )
    if not is_classes:
        return column
    labels = [column.categories[int(k)] if column.categories else str(int(k)) for k in kinds]
    places = np.searchsorted(kinds, column.values).astype(np.float64)
    return Column(column.name, places, labels)


def _why_useless(column: Column, is_first: bool) -> str:
    values = column.values
    if np.isnan(values).all():
        return "empty"
    if len(column.categories) > min(MAX_CATEGORIES, len(values) / 2):
        return "free text, with too many different values"
    # Files are often sorted by class, and then a row's number gives its class away.
    counts_rows = is_first and column.name == "column 1" and (np.diff(values) == 1.0).all()
    is_named_so = _ROW_NAME.fullmatch(column.name) and (values == np.floor(values)).all()
    if counts_rows or (is_named_so and len(_distinct(values)) > 0.9 * len(values)):
        return "row numbers"
    return ""


def _could_be_target(column: Column) -> bool:
    """Not a column of remarks or of row numbers, nor one that is mostly empty."""
    return not _why_useless(column, is_first=False) and np.isnan(column.values).mean() < 0.5


def _deal(target: Column) -> tuple[Indices, tuple[int, int, int]]:
    """An order of the rows: half for training, a quarter each for the rest, alike in classes."""
    order = shuffles(0, 1, len(target.values))[0]
    part = np.empty(len(order), np.intp)
    part[target.values[order].argsort(kind="stable")] = np.resize([0, 1, 0, 2], len(order))
    training, validation, test = np.bincount(part).tolist()
    return order[part.argsort(kind="stable")], (training, validation, test)


def _encode(columns: list[Column], order: Indices) -> Floats:
    """A number stays one unit, and each category gets its own."""
    widths = [len(column.categories) or 1 for column in columns]
    if 8 * 4 * len(order) * sum(widths) > MEMORY_LIMIT:
        raise InputError(
            f"{count(len(order), 'row')} of {count(sum(widths), 'input')}, counting one for each "
            f"category, would need more than {MEMORY_LIMIT / 1e9:g} GB of memory. Use fewer."
        )
    table, start = np.empty((len(order), sum(widths))), 0
    for column, width in zip(columns, widths, strict=True):
        values = column.values[order, None]
        table[:, start : start + width] = (
            values == np.arange(width) if column.categories else values
        )
        start += width
    return table


def _describe_inputs(columns: list[Column]) -> list[str]:
    notes = []
    if names := [column.name for column in columns if column.categories]:
        notes.append(f"Each category of {listing(names)} is an input of its own.")
    for is_text, filling in ((False, "the training mean"), (True, "no category")):
        alike = (column for column in columns if bool(column.categories) == is_text)
        gaps = {c.name: total for c in alike if (total := int(np.isnan(c.values).sum()))}
        if gaps:
            cells = count(sum(gaps.values()), "missing cell")
            notes.append(f"Filled in {cells} of {listing(list(gaps))} with {filling}.")
    return notes


def read_csv(name: str, text: str, target: str | None = None) -> Dataset:
    """Split the rows, always in the same way. Scaling and gaps are left to each trial."""
    grid = read_grid(text)
    if len(grid.lines) < MIN_ROWS:
        raise InputError(
            f"the file ends at line {max(grid.lines, default=1)} after "
            f"{count(len(grid.lines), 'row')}; training needs at least {MIN_ROWS}."
        )
    columns = [read_column(grid, index) for index in range(len(grid.names))]
    notes, chosen = grid.notes, _find_target(columns, target)
    labelled = ~np.isnan(columns[chosen].values)
    if not labelled.all():
        first, total = grid.lines[int(labelled.argmin())], int((~labelled).sum())
        notes.append(f"Left out {count(total, 'row')} with no target, from line {first}.")
    useless: dict[str, list[str]] = {}
    inputs = []
    for index, column in enumerate(columns):
        if index != chosen and (reason := _why_useless(column, index == 0)):
            useless.setdefault(reason, []).append(column.name)
        elif index != chosen:
            inputs.append(column._replace(values=column.values[labelled]))
    notes += [f"Left out {listing(names)}: {reason}." for reason, names in useless.items()]
    answer = columns[chosen]._replace(values=columns[chosen].values[labelled])
    del columns
    answer = _as_target(answer)
    if not inputs or len(answer.values) < MIN_ROWS:
        raise InputError(f"too little is left to train on. {' '.join(notes)}")
    if answer.categories:
        sizes = np.bincount(answer.values.astype(np.intp))
        if lone := [c for c, size in zip(answer.categories, sizes, strict=True) if size == 1]:
            notes.append(f"Only one row has {listing(lone)} as its class. Is it mistyped?")
    order, split = _deal(answer)
    return Dataset(
        name,
        _encode(inputs, order),
        _encode([answer], order),
        split,
        "classes" if answer.categories else "numbers",
        measured=tuple(not c.categories for c in inputs for _ in c.categories or [""]),
        target=answer.name,
        classes=answer.categories,
        columns=grid.names,
        notes=notes + _describe_inputs(inputs),
    )
