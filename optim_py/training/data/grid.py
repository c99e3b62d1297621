"""The table inside a CSV file: its separator, its header, and its cells as text."""

import csv
import io
import re
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from optim_py.errors import InputError
from optim_py.training.data.cells import evident_mark, is_missing, looks_numeric
from optim_py.words import count

Row: TypeAlias = tuple[int, list[str]]
"""A line number and the cells there."""

MAX_COLUMNS = 20_000
_SAMPLE_ROWS, _BLOCK_CELLS = 60, 100_000


class Grid(NamedTuple):
    """A column's cells stay joined until needed: a string for each takes ten times the memory."""

    names: list[str]
    blocks: list[list[str]]
    lines: Sequence[int]
    separator: str
    decimal_mark: str
    """As the first rows show it, if they do."""
    notes: list[str]

    def cells(self, column: int) -> list[str]:
        """One cell for each row."""
        return "\0".join(block[column] for block in self.blocks).split("\0")


def _rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that hold something."""
    # Wrapped bytes are read in place, where StringIO would copy the text at four bytes a letter.
    file = io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")
    lines = map(str.strip, file) if separator == " " else file
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if "".join(cells).strip() and not (cells[0].startswith("#") and _filled(cells) == 1):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {start} opens a quotation or a cell that does not end.") from None


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _extent(cells: list[str]) -> int:
    return max(place for place, cell in enumerate(cells, 1) if cell.strip())


def _find_separator(text: str) -> str:
    """The one that cuts most of the first rows into equally many cells."""

    def agreement(separator: str) -> float:
        try:
            rows = list(islice(_rows(text[:500_000], separator), _SAMPLE_ROWS))
        except InputError:
            return 0.0
        widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
        share = max(widths.values(), default=0) / max(len(rows), 1)
        # Commas and spaces also occur inside cells, so they must win clearly.
        return share * {",": 0.7, " ": 0.2}.get(separator, 1.0)

    return max(("\t", ";", "|", ",", " "), key=agreement)


def _numbers_in(cells: list[str]) -> int:
    return sum(map(looks_numeric, cells))


def _count_titles(sample: list[Row], width: int) -> int:
    """How many rows stand above the table."""
    for index, (_, cells) in enumerate(sample[:-1]):
        below = sample[index + 1][1]
        above_header = not _numbers_in(below) and _filled(cells) < _filled(below) >= width - 1
        above_header &= _extent(cells) < width or any(_numbers_in(c) for _, c in sample[index:])
        is_sparse = _filled(cells) == 1 < width - 1 or len(cells) == 1 or cells[0].startswith("# ")
        is_data = _numbers_in(cells) * 2 > _filled(cells) and _filled(cells) > 1
        if is_data or not (is_sparse or above_header):
            return index
    return 0


def _is_header(first: list[str], others: list[list[str]]) -> bool:
    named = [cell.strip() for cell in first if cell.strip()]
    if len(named) > 2 and named[:-1] == [str(place) for place in range(len(named) - 1)]:
        return True  # Data frames number their unnamed columns.
    is_new = not others
    for place, cell in enumerate(first):
        below = [row[place] for row in others if place < len(row) and not is_missing(row[place])]
        if below and not is_missing(cell) and not looks_numeric(cell):
            if _numbers_in(below) * 2 > len(below):
                return True
            is_new |= cell not in below
    repeats = sum(
        cell in (row[p] for row in others if p < len(row)) for p, cell in enumerate(first)
    )
    return is_new and not _numbers_in(first) and repeats * 2 < len(first)


def _gives_units(rows: list[list[str]]) -> bool:
    """Whether the first of `rows` has no number at all, but a word above one of the next row's."""
    if len(rows) < 2 or _numbers_in(rows[0]) or _numbers_in(rows[1]) < 2:
        return False
    return any(looks_numeric(b) and not is_missing(a) for a, b in zip(*rows[:2], strict=False))


def _name_columns(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for place, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {place}"
        names[f"{name} (column {place})" if name in names else name] = None
    return list(names)


def read_grid(text: str) -> Grid:
    """Find the table. A row with too few or too many cells is refused."""
    separator = _find_separator(text)
    rows = _rows(text, separator)
    sample = list(islice(rows, _SAMPLE_ROWS))
    if not sample:
        raise InputError("the file is empty.")
    usual = Counter(_extent(cells) for _, cells in reversed(sample)).most_common(1)[0][0]
    titles = _count_titles(sample, usual)
    notes = [f"The table starts at line {sample[titles][0]}."] if titles else []
    (first_line, first), *others = sample[titles:]
    has_header = _is_header(first, [cells for _, cells in others])
    width = max(_extent(first), min(usual, len(first)))
    if not 2 <= width <= MAX_COLUMNS:
        raise InputError(
            f"line {first_line} has {count(width, 'column')}; a table needs from 2 to "
            f"{MAX_COLUMNS:,}, separated by commas, semicolons or tabs."
        )
    if not has_header:
        notes.append("There is no header, so the columns are numbered.")
    elif _gives_units([cells for _, cells in others]):
        notes.append(f"Line {others.pop(0)[0]} holds units and was left out.")
    lines = array("i")

    def body() -> Iterator[list[str]]:
        for line, cells in chain(others if has_header else sample[titles:], rows):
            if len(cells) < width or (len(cells) > width and _extent(cells) > width):
                raise InputError(
                    f"line {line} has {count(len(cells), 'cell')}, "
                    f"but line {first_line} has {width}."
                )
            if re.fullmatch(r"(grand )?totals?:?|sum", cells[0].strip(), re.IGNORECASE):
                totals.append(len(lines))
            if not (has_header and cells == first):  # Pasted tables repeat their header.
                lines.append(line)
                yield cells[:width]

    totals: list[int] = []
    remaining, blocks = body(), []
    while block := list(islice(remaining, _BLOCK_CELLS // width)):
        blocks.append(["\0".join(column) for column in zip(*block, strict=True)])
    if totals == [len(lines) - 1]:
        notes.append(f"Line {lines.pop()} holds totals and was left out.")
        last = [column.rpartition("\0") for column in blocks.pop()]
        blocks += [[kept for kept, _, _ in last]] if last[0][1] else []
    names = _name_columns(first[:width] if has_header else [""] * width)
    mark = evident_mark(cell for _, cells in others for cell in cells)
    return Grid(names, blocks, lines, separator, mark, notes)
