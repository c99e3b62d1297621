"""Numbers as spreadsheets display them: 1.234,5 and 1,234.5, (12), 12 %, −3 €."""

import re
from collections.abc import Iterable
from itertools import islice
from math import nan

_CELLS_TO_ASK = 1000
_GAPS = frozenset(("", "?", "-", "–", "—", ".", "na", "n/a", "n.a.", "#n/a", "nan", "null", "\\n"))
_ORNAMENTS = str.maketrans("−–", "--", "$€£¥₹'’ \t\u00a0\u202f\u2009")
_NUMBER = r"[+-]?(?=[{group}{mark}]?\d)(\d*|[1-9]\d{{0,2}}([{group}]\d\d)*([{group}]\d{{3}})+)"
_WITH_MARK = {
    mark: re.compile((_NUMBER + r"([{mark}]\d*)?([eE][+-]?\d+)?%?").format(mark=mark, group=group))
    for mark, group in (".,", ",.")
}


def is_missing(cell: str) -> bool:
    """Whether `cell` is empty, or one of the usual words for that."""
    return cell.strip().lower() in _GAPS


def _bare(cell: str) -> str:
    text = cell.translate(_ORNAMENTS)
    if text[:1] == "(" and text[-1] == ")":  # Accountants' minus.
        return f"-{text[1:-1]}"
    return f"-{text[:-1]}" if text[-1:] == "-" else text


def possible_marks(cell: str) -> str:
    """The decimal marks under which `cell` is a number: none, one, or both as in 1,234."""
    text = _bare(cell)
    return "".join(mark for mark, pattern in _WITH_MARK.items() if pattern.fullmatch(text))


def looks_numeric(cell: str) -> bool:
    """Whether `cell` is a number in some country."""
    return bool(possible_marks(cell))


def evident_mark(cells: Iterable[str]) -> str:
    """The decimal mark of the first cell that can be read in only one way, if there is one."""
    marked = (possible_marks(cell) for cell in cells if "." in cell or "," in cell)
    return next((marks for marks in islice(marked, _CELLS_TO_ASK) if len(marks) == 1), "")


def to_number(cell: str, mark: str) -> float:
    """The number in `cell`, or NaN."""
    text = _bare(cell)
    if not _WITH_MARK[mark].fullmatch(text):
        return nan
    text = text.replace("," if mark == "." else ".", "").replace(",", ".")
    return float(text[:-1]) / 100 if text[-1] == "%" else float(text)
