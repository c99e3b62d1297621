"""Installs and compiles optim_py, computes its previews, and sees which modules it uses.

/out receives files.zip (optim_py as the worker holds it), previews.zip and used.json.
"""

import ast
import contextlib
import importlib
import importlib.util
import json
import linecache
import sys
import zipfile
from pathlib import Path

from . import imports
from .install import SITE_PACKAGES, bytecode, install

OUT = Path("/out")
LIBRARIES = Path("/libraries") / SITE_PACKAGES.relative_to("/")
PACKAGE = SITE_PACKAGES / "optim_py"
# The page shows this source. Other modules travel as bytecode alone.
SHOWN = PACKAGE / "optimisers"
# These run users' code. They travel with the whole standard library, of which they need much.
FOR_USERS_CODE = ("optim_py.own.", "optim_py.views.own")
# Even the parts of it that import no NumPy are of use only with it.
TRAINING = "optim_py.training"


async def main(at_start: set[str]) -> None:
    await install(next(OUT.glob("*.whl")), LIBRARIES)
    paths = {_module_name(path): path for path in sorted(PACKAGE.rglob("*.py"))}
    eager, wanted = {}, {}
    for name, path in paths.items():
        tree, package = ast.parse(path.read_bytes(), path), _module_name(path.parent / "__init__")
        eager[name] = imports.at_import_time(tree, package)
        wanted[name] = imports.at_any_time(tree, package)
    heavy = imports.needing_numpy(eager) | {name for name in paths if name.startswith(TRAINING)}
    _compile()

    _forget(set(sys.modules) - at_start)
    used = {}
    with zipfile.ZipFile(OUT / "previews.zip", "w") as previews:
        ours = {name for name in paths if not name.startswith(FOR_USERS_CODE)}
        for pack, modules in (("core", ours - heavy), ("arrays", ours)):
            names = {*modules, *(name for module in modules for name in wanted[module])}
            if pack == "core":
                names = {n for n in names if not imports.with_parents(n) & {*heavy, "numpy"}}
            else:
                names.add("numpy")
            names = {name for name in names if not name.startswith(FOR_USERS_CODE)}
            _import(names, required=modules)
            used[pack] = sorted(sys.modules)
        for name in paths:
            _write_previews(name, previews)
    (OUT / "used.json").write_text(json.dumps(used))


def _module_name(path: Path) -> str:
    return ".".join(path.relative_to(SITE_PACKAGES).with_suffix("").parts).removesuffix(".__init__")


def _compile() -> None:
    with zipfile.ZipFile(OUT / "files.zip", "w") as files:
        for path in sorted(path for path in PACKAGE.rglob("*") if path.is_file()):
            data = path.read_bytes()
            if path.suffix != ".py" or path.is_relative_to(SHOWN):
                files.writestr(str(path), data)
            if path.suffix == ".py":
                cached = Path(importlib.util.cache_from_source(path))
                target = cached if path.is_relative_to(SHOWN) else path.with_suffix(".pyc")
                cached.parent.mkdir(exist_ok=True)
                cached.write_bytes(bytecode(data, path, optimize=0))
                files.writestr(str(target), cached.read_bytes())


def _forget(names: set[str]) -> None:
    """Undo the imports of the build itself, so that what appears afterwards is optim_py's."""
    for name in names:
        module = sys.modules.pop(name)
        parent, _, child = name.rpartition(".")
        if parent not in names and getattr(sys.modules.get(parent), child, None) is module:
            delattr(sys.modules[parent], child)


def _import(names: set[str], required: set[str]) -> None:
    for name in sorted(required):
        importlib.import_module(name)
    for name in sorted(names - required):
        with contextlib.suppress(ImportError):  # The b of `from a import b` is seldom a module.
            importlib.import_module(name)
    linecache.updatecache(str(PACKAGE / "bridge.py"))  # It imports more on first use.


def _write_previews(module_name: str, previews: zipfile.ZipFile) -> None:
    package, _, view = module_name.rpartition(".")
    if package != "optim_py.views":
        return
    module, wire = importlib.import_module(module_name), sys.modules["optim_py.wire"]
    # Bytes that the page would load and add to the request. Their folders are mounted by name.
    assets = getattr(module, "PREVIEW_ASSETS", {})
    files = {key: Path("/", asset).read_bytes() for key, asset in assets.items()}
    for scene in getattr(module, "PREVIEWS", ()):
        name = f"preview/{view}" + "".join(f"/{key}={scene[key]}" for key in sorted(scene))
        previews.writestr(name, wire.preview_bytes(module.show(scene | files)))
