"""The data sets that the app carries. The build uses this, so it does without NumPy."""

from pathlib import Path
from typing import NamedTuple

from optim_py.errors import InputError

MAX_FILE_BYTES = 50 * 2**20
DEFAULT_DATA = "wine"
_VIA = "UCI Machine Learning Repository, as bundled with scikit-learn."


class Entry(NamedTuple):
    """A real set has a credit and comes with the app as a file. A classic is generated."""

    title: str
    credit: str = ""


CATALOGUE = {
    "wine": Entry("Wine", f"Wine: M. Forina and others, PARVUS, Genoa. {_VIA}"),
    "breast-cancer": Entry(
        "Breast cancer",
        "Breast Cancer Wisconsin (Diagnostic): William H. Wolberg, W. Nick Street and "
        f"Olvi L. Mangasarian, 1995. {_VIA}",
    ),
    "digits": Entry(
        "Digits", f"Optical Recognition of Handwritten Digits: E. Alpaydin, 1998. {_VIA}"
    ),
    "counting": Entry("Counting in binary"),
    "encoder": Entry("10-5-10 encoder"),
    "spirals": Entry("Two spirals"),
}


def asset_name(key: str) -> str:
    """Where the app keeps a real set."""
    return f"data/{key}.csv"


def check_file_size(name: str, size: int) -> None:
    """Refuse a file that is too large, before it is read."""
    if size > MAX_FILE_BYTES:
        raise InputError(
            f"{name} is {size / 2**20:,.1f} MB; the limit is {MAX_FILE_BYTES // 2**20} MB."
        )


def folder_assets(folder: Path) -> dict[str, bytes]:
    """The `.dt` and CSV files in and below `folder`, by asset name."""
    found: dict[str, Path] = {}
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.suffix.lower() not in (".dt", ".csv") or is_hidden or not path.is_file():
            continue
        check_file_size(str(path), path.stat().st_size)
        if path.stem.lower() in CATALOGUE:
            raise InputError(f"{path} has the name of a built-in data set. Rename it.")
        if (twin := found.setdefault(path.stem.lower(), path)) != path:
            raise InputError(f"{twin} and {path} would share a name in the menu. Rename one.")
    if not found:
        raise InputError(f"{folder} is not a folder with .dt or .csv files in it.")
    return {f"data/{path.name}": path.read_bytes() for path in found.values()}
