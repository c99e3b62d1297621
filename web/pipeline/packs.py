"""Turns optim_py and its libraries into the packs of files that the worker installs.

core    what Pyodide needs to start, and optim_py as far as it runs without NumPy
arrays  the rest of optim_py, and as much of NumPy and the standard library as that imports
stdlib  the standard library beyond core, micropip, and what runs users' code
numpy   all else of NumPy
"""

import json
import re
import zipfile
from pathlib import Path

from optim_py import wire
from optim_py.publish.kit import compress, read_zip
from web.pipeline import tools
from web.pipeline.cache import PIPELINE, ROOT, files_under, stamp, step
from web.pipeline.datasets import data_folder
from web.pipeline.inside.package import FOR_USERS_CODE

INSIDE = PIPELINE / "inside"
RUNNER = PIPELINE / "pyodide.mjs"
NOT_IN_THE_PAGE = ("cli/", "publish/", "__main__.py")
PACKS = ("core", "arrays", "stdlib", "numpy")


def python_assets() -> dict[str, bytes]:
    """The packs and the previews, gzipped, by asset name."""
    libraries = _libraries()
    package = _package(libraries)

    def make(folder: Path) -> None:
        for name, files in _divide(libraries, package).items():
            (folder / name).write_bytes(gzipped(f"pack-{name}", wire.encode(files)))

    packs = step("packs", [stamp(package), Path(__file__), Path(wire.__file__)], make)
    assets = {f"python/{name}": (packs / name).read_bytes() for name in PACKS}
    return assets | read_zip(package / "previews.zip")


def gzipped(name: str, data: bytes) -> bytes:
    """Compress large data only when it differs from the last data of this name."""
    folder = step(name, [data], lambda out: (out / "gz").write_bytes(compress(data)))
    return (folder / "gz").read_bytes()


def _run_inside(script: str, stdlib: Path, **mounts: Path) -> None:
    pairs = (f"/{name}={folder}" for name, folder in mounts.items())
    failure = f"The step {script!r} failed in Pyodide."
    tools.run(tools.node(), RUNNER, script, stdlib, *pairs, failure=failure)


def _libraries() -> Path:
    tools.node()
    wheels, stdlib = tools.wasm_wheels(), tools.PYODIDE / "python_stdlib.zip"
    scripts = (INSIDE / f"{name}.py" for name in ("libraries", "install", "sitecustomize"))
    return step(
        "libraries",
        [stamp(wheels), stdlib, *scripts],
        lambda out: _run_inside("libraries", stdlib, wheels=wheels, out=out),
    )


def _package(libraries: Path) -> Path:
    sources = {
        f"optim_py/{name}": path.read_bytes()
        for name, path in files_under(ROOT / "optim_py").items()
        if not name.startswith(NOT_IN_THE_PAGE)
    }

    data = data_folder()

    def make(out: Path) -> None:
        _write_wheel(out, sources)
        _run_inside("package", libraries / "stdlib.zip", libraries=libraries, data=data, out=out)

    inputs = [stamp(libraries), stamp(data), INSIDE, RUNNER]
    return step("package", [*inputs, *sources, *sources.values()], make)


def _write_wheel(folder: Path, sources: dict[str, bytes]) -> None:
    """A wheel of what runs in the page. The real wheel cannot serve: it contains this build."""
    metadata = {
        "METADATA": "Metadata-Version: 2.1\nName: optim-py\nVersion: 0\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    with zipfile.ZipFile(folder / "optim_py-0-py3-none-any.whl", "w") as wheel:
        for name, data in sources.items():
            wheel.writestr(name, data)
        for name, text in metadata.items():
            wheel.writestr(f"optim_py-0.dist-info/{name}", text)


def _divide(libraries: Path, package: Path) -> dict[str, dict[str, bytes]]:
    files = {
        f"/lib/{name}": path.read_bytes() for name, path in files_under(libraries / "lib").items()
    }
    files |= read_zip(package / "files.zip")
    used = json.loads((package / "used.json").read_text())
    homes = dict.fromkeys(used["arrays"], "arrays") | dict.fromkeys(used["core"], "core")
    packs: dict[str, dict[str, bytes]] = {name: {} for name in PACKS}
    index: dict[str, list[str]] = {name: [] for name in PACKS}
    for path, data in files.items():
        module = _module_name(path)
        rest = "core" if "/optim_py/" in path else "numpy" if "/numpy" in path else "stdlib"
        rest = "stdlib" if module.startswith(FOR_USERS_CODE) else rest
        home = homes.get(module, rest)
        # Without a second copy here, `import inspect` would fetch NumPy.
        for pack in (home, rest) if (home, rest) == ("arrays", "stdlib") else (home,):
            packs[pack][path] = data
            index[pack].append(module)
    del index["core"]
    packs["core"]["/lib/packs.json"] = json.dumps(index).encode()
    return packs


def _module_name(path: str) -> str:
    relative = re.sub(r"^/lib/python[\d.]+/(site-packages/)?|__pycache__/", "", path)
    return relative.split(".")[0].removesuffix("/__init__").replace("/", ".")
