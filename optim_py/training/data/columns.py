"""One column of a table, read as numbers or as categories."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from optim_py.errors import InputError
from optim_py.training.chance import Floats
from optim_py.training.data.cells import evident_mark, is_missing, looks_numeric, to_number
from optim_py.training.data.dataset import quote
from optim_py.training.data.grid import Grid

_LARGEST = 1e100


class Column(NamedTuple):
    """`values` holds numbers, or places in `categories` if there are any. A gap is NaN."""

    name: str
    values: Floats
    categories: Sequence[str] = ()


def _label_key(cell: str) -> str:
    return " ".join(normalize("NFKC", cell).split()).casefold().removesuffix(".")


def _categories(name: str, cells: list[str]) -> Column:
    """Labels that differ only in case, spacing or a full stop are one, spelt the commonest way."""
    keys = {c: _label_key(c) for c, _ in Counter(cells).most_common() if not is_missing(c)}
    spelling = {key: " ".join(cell.split()) for cell, key in reversed(keys.items())}
    place = {key: float(index) for index, key in enumerate(sorted(spelling))}
    values = np.array([place[keys[cell]] if cell in keys else np.nan for cell in cells])
    return Column(name, values, [spelling[key] for key in place])


def _decimal_mark(grid: Grid, index: int, cells: list[str]) -> str:
    """What this column shows; else what the others show; else a point, if commas separate."""
    doubtful = next((cell for cell in cells if "." in cell or "," in cell), None)
    if doubtful is None or not looks_numeric(doubtful):
        return evident_mark(cells) or "."
    mark = evident_mark(cells) or grid.decimal_mark
    if mark or grid.separator == "," or ("." in doubtful and grid.separator != ";"):
        return mark or "."
    # If every cell has the same form, the two readings differ by a factor that scaling removes.
    if len({(c.count("."), c.count(",")) for c in cells if not is_missing(c)}) == 1:
        return "." if "." in doubtful else ","
    raise InputError(
        f"line {grid.lines[cells.index(doubtful)]}: {quote(doubtful)} in "
        f"{quote(grid.names[index])} could be a decimal or a number in thousands. Save the file "
        "without thousands separators, or with another number of decimals."
    )


def _numbers(grid: Grid, index: int, cells: list[str]) -> Floats:
    mark = _decimal_mark(grid, index, cells)
    with suppress(ValueError):  # Most columns hold plain numbers, and perhaps empty cells.
        if mark == ".":
            return np.array([cell or "nan" for cell in cells], np.float64)
        if not any("." in cell for cell in cells):
            return np.array([cell.replace(",", ".") or "nan" for cell in cells], np.float64)
    numbers = {cell: to_number(cell, mark) for cell in set(cells)}
    return np.array([numbers[cell] for cell in cells])


def read_column(grid: Grid, index: int) -> Column:
    """Numbers, if most cells are. A word among numbers is refused, since it is probably a slip."""
    name, cells = grid.names[index], grid.cells(index)
    spaced = cells[:: max(1, len(cells) // 100)]
    sample = list(islice((c for c in spaced + cells if not is_missing(c)), len(spaced)))
    if sum(map(looks_numeric, sample)) < 0.8 * len(sample):
        return _categories(name, cells)
    values = _numbers(grid, index, cells)
    for row in np.flatnonzero(~(np.abs(values) < _LARGEST)).tolist():
        if not is_missing(cells[row]):
            raise InputError(
                f"line {grid.lines[row]}: {quote(cells[row])} in {quote(name)} is not a number "
                "like the others there. Correct it, or leave the cell empty."
            )
    return Column(name, values)
