"""Compiles the standard library, NumPy and micropip into /out, laid out as in the worker."""

import sys
import zipfile
from collections.abc import Iterator
from importlib.machinery import FrozenImporter
from pathlib import Path

from .install import SITE_PACKAGES, STDLIB, bytecode, install

OUT = Path("/out")
# These serve only to test NumPy or to compile against it. `from numpy import *` needs f2py.
UNUSED_FOLDERS = {"tests", "_pyinstaller", "_examples", "include", "__pycache__"}


async def main(_at_start: set[str]) -> None:
    micropip = next(Path("/wheels").glob("micropip-*.whl"))
    zipfile.ZipFile(micropip).extractall(SITE_PACKAGES)
    await install(next(Path("/wheels").glob("numpy-*.whl")), SITE_PACKAGES)
    with zipfile.ZipFile(OUT / "stdlib.zip", "w") as quick_start:
        for path, data in _sources():
            target = path.with_suffix(".pyc") if path.suffix == ".py" else path
            contents = bytecode(data, path, optimize=2) if path.suffix == ".py" else data
            copy = OUT / target.relative_to("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(contents)
            if not path.is_relative_to(SITE_PACKAGES):
                quick_start.writestr(str(target.relative_to(STDLIB)), contents)


def _is_frozen(module: str) -> bool:
    """Whether the interpreter has its own copy."""
    return module.startswith("importlib._bootstrap") or bool(FrozenImporter.find_spec(module))


def _sources() -> Iterator[tuple[Path, bytes]]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stdlib:
        for name in stdlib.namelist():
            if name.endswith(".py") and not _is_frozen(name[:-3].replace("/", ".")):
                yield STDLIB / name, stdlib.read(name)
    for path in sorted(SITE_PACKAGES.rglob("*")):
        wanted = path.suffix in {".py", ".so"} or path.name == "METADATA"
        if wanted and not UNUSED_FOLDERS.intersection(path.parts):
            yield path, path.read_bytes()
