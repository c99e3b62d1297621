"""Finds the programs that the build needs, and installs its packages on first use."""

import os
import shutil
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

from web.pipeline.cache import PIPELINE, ROOT, WEB, fingerprint, step

VENV = ROOT / ".venv"
NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
NPM_LOCK = WEB / "package-lock.json"


class BuildError(Exception):
    """A problem that one line explains."""


def run(*command: str | Path, failure: str, cwd: Path = ROOT) -> None:
    # Under `pip wheel`, PYTHONPATH hides installed packages from every Python that we start.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    if subprocess.run(command, cwd=cwd, env=environment, check=False).returncode:
        raise BuildError(failure)


@cache
def node() -> str:
    """The Node program, with the packages of web/package.json installed."""
    program, npm = shutil.which("node"), shutil.which("npm")
    if not program or not npm:
        raise BuildError("Node 20 or later, with npm, is needed, and none is on PATH.")
    version = subprocess.check_output([program, "--version"], text=True).strip()
    if int(version.lstrip("v").split(".")[0]) < 20:
        raise BuildError(f"Node 20 or later is needed, but {program} is {version}.")
    installed = NODE_MODULES / f".installed-{fingerprint([NPM_LOCK])}"
    if not installed.exists():
        failure = "npm could not install the web packages. The first build needs a network."
        run(npm, "ci", "--ignore-scripts", "--include=dev", cwd=WEB, failure=failure)
        installed.touch()
    return program


def python() -> Path:
    """The Python of the project's virtual environment."""
    folder = VENV / ("Scripts" if os.name == "nt" else "bin")
    if not shutil.which("pip", path=folder):
        failure = "Python's venv module is needed (on Debian and Ubuntu: python3-venv)."
        run(sys.executable, "-m", "venv", VENV, failure=failure)
    return folder / "python"


def pip(*arguments: str | Path, failure: str) -> None:
    run(
        python(), "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments, failure=failure
    )


def developer_python() -> Path:
    """That Python, with the pinned tools for checks and tests."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    pins = project["dependency-groups"]["dev"]
    installed = VENV / f".installed-{fingerprint(pins)}"
    if not installed.exists():
        print("Installing the test tools", flush=True)
        pip("install", *pins, failure="pip could not install the test tools. It needs a network.")
        installed.touch()
    return python()


def download_wheels(name: str, pins: Path, platform: str) -> Path:
    """A folder with the wheels that `pins` lists, checked against their hashes."""

    def download(folder: Path) -> None:
        pip(
            *("download", "--no-deps", "--only-binary=:all:", "--require-hashes"),
            *(f"--platform={platform}", "--python-version=3.14"),
            *("--requirement", pins, "--dest", folder),
            failure=f"pip could not fetch what {pins.name} lists. The first build needs a network.",
        )

    return step(name, [pins], download)


def wasm_wheels() -> Path:
    """NumPy and micropip for Pyodide."""
    return download_wheels("wheels", PIPELINE / "wheels.txt", "pyemscripten_2026_0_wasm32")
