"""Finding a data set by its name or its path."""

import zlib
from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path

from optim_py.errors import InputError
from optim_py.reading import read_name
from optim_py.training.data.classics import CLASSICS
from optim_py.training.data.dataset import Dataset
from optim_py.training.data.files import read_file
from optim_py.training.data.shelf import CATALOGUE, asset_name, check_file_size


def find_key(name: str, others: Iterable[str] = ()) -> str:
    """The catalogue's key that `name` means, or the one of `others`."""
    return read_name(name, (*CATALOGUE, *others), "data set")


def open_entry(key: str, target: str | None, read_asset: Callable[[str], bytes]) -> Dataset:
    """The catalogue's data set called `key`."""
    if key in CLASSICS and target is not None:
        raise InputError(f"{key} has no columns, so no target can be chosen.")
    if key in CLASSICS:
        return CLASSICS[key]()
    data = read_file(f"{key}.csv", read_asset(asset_name(key)), target)
    return data._replace(credit=CATALOGUE[key].credit)


def installed_asset(name: str) -> bytes:
    from optim_py.publish.kit import Kit  # The page has no such module, and brings the bytes.

    return zlib.decompress(Kit().assets[name], wbits=31)


def load(source: str | PathLike[str], target: str | None = None) -> Dataset:
    """A `.dt` or CSV file by its path, or one of the catalogue by its name."""
    path = Path(source).expanduser()
    try:
        if path.exists() and not (path.is_dir() and source in CATALOGUE):
            check_file_size(path.name, path.stat().st_size)
            return read_file(path.name, path.read_bytes(), target)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    try:
        key = find_key(str(source))
    except InputError as error:
        raise InputError(f"There is no file {path}. {error}") from None
    return open_entry(key, target, installed_asset)
