"""Installing wheels and compiling modules."""

import importlib
import importlib.util
import marshal
import site
import sys
from pathlib import Path

SITE_PACKAGES = Path(site.getsitepackages()[0])
STDLIB = SITE_PACKAGES.parent


async def install(wheel: Path, micropip: Path) -> None:
    sys.path.append(str(micropip))
    await importlib.import_module("micropip").install(f"emfs:{wheel}", deps=False)


def bytecode(source: bytes, path: Path, optimize: int) -> bytes:
    """A .pyc file that Python trusts without looking for its source."""
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    unchecked_hash = (1).to_bytes(4, "little") + bytes(8)
    return importlib.util.MAGIC_NUMBER + unchecked_hash + marshal.dumps(code)
