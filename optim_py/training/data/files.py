"""A data set from the bytes of a file, whichever of the two formats it has."""

import re
from pathlib import PurePath

from optim_py.errors import InputError
from optim_py.training.data.dataset import Dataset
from optim_py.training.data.proben1 import read_dt
from optim_py.training.data.shelf import check_file_size
from optim_py.training.data.spreadsheet import read_csv


def read_file(name: str, content: bytes, target: str | None = None) -> Dataset:
    """`name` is the file's own, such as `cancer1.dt`. Messages start with it."""
    check_file_size(name, len(content))
    path = PurePath(name)
    # Bytes that are not UTF-8 stay visible, so that two labels never merge into one.
    text = content.decode(errors="backslashreplace").removeprefix("\ufeff")
    try:
        if "\0" in text:
            raise InputError("this is not UTF-8 text. In a spreadsheet, save it as “CSV UTF-8”.")
        if path.suffix.lower() != ".dt" and not re.match(r"\s*bool_in\s*=", text):
            return read_csv(path.stem, text, target)
        if target is not None:
            raise InputError("a Proben1 file names its own outputs, so no target can be chosen.")
        return read_dt(path.stem, text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
