"""What a site's owner can add to the app. The build, `serve`, `site` and `offline` all take it."""

import argparse
import re
import zipfile
from pathlib import Path

from optim_py.errors import InputError
from optim_py.training.data.shelf import folder_assets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wheel",
        action="append",
        default=[],
        type=Path,
        metavar="FILE",
        help="a pure-Python wheel that readers' own optimisers may import (repeatable)",
    )
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FOLDER",
        help="a folder of .dt and CSV files to offer for training; readers get copies of them",
    )


def extra_assets(args: argparse.Namespace) -> dict[str, bytes]:
    """The assets that the options add, by name and not yet compressed."""
    wheels = {f"wheels/{path.name}": _read_wheel(path) for path in args.wheel}
    return wheels | (folder_assets(args.data) if args.data else {})


def _read_wheel(path: Path) -> bytes:
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    if path.suffix != ".whl" or not zipfile.is_zipfile(path):
        raise InputError(f"{path} is not a wheel. `pip wheel NAME` makes one.")
    if not re.fullmatch(r"[\w.]+-[\w.!+]+(-\w+)?-(py2\.)?py3\d*-none-any\.whl", path.name):
        raise InputError(f"{path.name} is not pure Python: its name must end in py3-none-any.whl.")
    return path.read_bytes()
