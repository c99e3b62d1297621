"""Runs a step only when what goes into it has changed."""

import hashlib
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WEB = ROOT / "web"
PIPELINE = WEB / "pipeline"
BUILD = ROOT / ".build"

Input = Path | bytes | str


def files_under(folder: Path) -> dict[str, Path]:
    """Every file below a folder by its relative name, without Python's own caches."""
    return {
        path.relative_to(folder).as_posix(): path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }


def fingerprint(inputs: Iterable[Input]) -> str:
    """A hash of contents and relative names, so that it survives a move of the checkout."""
    digests = (hashlib.sha256(_contents(item)).digest() for item in inputs)
    return hashlib.sha256(b"".join(digests)).hexdigest()[:16]


def _contents(item: Input) -> bytes:
    if not isinstance(item, Path):
        return item.encode() if isinstance(item, str) else item
    if item.is_dir():
        return fingerprint(part for pair in files_under(item).items() for part in pair).encode()
    return item.read_bytes()


def stamp(folder: Path) -> Path:
    """The file that stands for a step's whole output among the inputs of a later step."""
    return folder.with_name(f"{folder.name}.stamp")


def step(name: str, inputs: Iterable[Input], make: Callable[[Path], object]) -> Path:
    """The folder that `make` filled, now or in an earlier build with the same inputs."""
    folder, key = BUILD / name, fingerprint(inputs)
    if folder.is_dir() and stamp(folder).is_file() and stamp(folder).read_text() == key:
        return folder
    started = time.perf_counter()
    stamp(folder).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    make(folder)
    stamp(folder).write_text(key)
    print(f"Built {name} in {time.perf_counter() - started:.1f} s", flush=True)
    return folder
