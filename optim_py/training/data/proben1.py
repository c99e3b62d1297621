"""Prechelt's `.dt` format: seven `key=value` lines, then one pattern a line."""

import io
from collections.abc import Iterator

import numpy as np

from optim_py.errors import InputError
from optim_py.reading import read_integer
from optim_py.training.chance import Floats
from optim_py.training.data.dataset import Dataset, Task, quote
from optim_py.words import count

_WIDTHS = ("bool_in", "real_in", "bool_out", "real_out")
_PARTS = ("training_examples", "validation_examples", "test_examples")
_KEYS = _WIDTHS + _PARTS


def _read_header(lines: Iterator[tuple[int, str]]) -> tuple[dict[str, int], int]:
    """The seven counts, and the line on which they end."""
    header: dict[str, int] = {}
    number = 1
    for number, line in lines:
        key, _, value = (part.strip() for part in line.lower().partition("="))
        if key not in _KEYS or key in header:
            break
        header[key] = read_integer(value, f"line {number}: {key}", int(key in _PARTS), 10**9)
        if len(header) == len(_KEYS):
            return header, number
    missing = next(key for key in _KEYS if key not in header)
    raise InputError(f"line {number}: a Proben1 file needs “{missing}=” and a number here.")


def _read_row(number: int, line: str, width: int) -> Floats:
    cells = line.split()
    if len(cells) != width:
        raise InputError(
            f"line {number} has {count(len(cells), 'value')}, but the header promises {width}."
        )
    try:
        row = np.array(cells, np.float64)
    except ValueError:
        row = np.array([_number_or_nan(cell) for cell in cells])
    if not np.isfinite(row).all():
        culprit = cells[int(np.isfinite(row).argmin())]
        raise InputError(f"line {number}: {quote(culprit)} is not a number.")
    return row


def _number_or_nan(cell: str) -> float:
    try:
        return float(cell)
    except ValueError:
        return np.nan


def _task(targets: Floats, real_outputs: int) -> Task:
    if real_outputs or not ((targets == 0.0) | (targets == 1.0)).all():
        return "numbers"
    return "classes" if targets.shape[1] > 1 and (targets.sum(axis=1) == 1.0).all() else "bits"


def read_dt(name: str, text: str) -> Dataset:
    """The file's own split, unscaled, as the benchmark prescribes."""
    numbered = enumerate(io.StringIO(text, newline=None), 1)
    lines = ((n, line) for n, line in numbered if line.strip() and line[0] != "#")
    header, number = _read_header(lines)
    inputs = header["bool_in"] + header["real_in"]
    width = sum(header[key] for key in _WIDTHS)
    if not 0 < inputs < width:
        raise InputError(f"line {number}: the header must give at least one input and one output.")
    training, validation, test = (header[key] for key in _PARTS)
    promised = training + validation + test
    # The file's length bounds the table, whatever its header claims.
    table = np.empty((min(promised, (len(text) + 1) // (2 * width)), width))
    rows = 0
    for number, line in lines:
        row = _read_row(number, line, width)
        if rows == promised:
            raise InputError(f"line {number}: the header promises only {count(promised, 'row')}.")
        table[rows] = row
        rows += 1
    if rows < promised:
        raise InputError(
            f"the file ends at line {number} after {count(rows, 'row')}, "
            f"but its header promises {promised:,}."
        )
    targets = table[:, inputs:].copy()
    beyond = targets.min() < 0.0 or targets.max() > 1.0
    return Dataset(
        name,
        table[:, :inputs].copy(),
        targets,
        (training, validation, test),
        _task(targets, header["real_out"]),
        notes=["Some targets lie outside 0 to 1, where no logistic unit can reach."] * int(beyond),
    )
