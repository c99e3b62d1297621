"""Writes files without ever destroying one of someone else's.

A file whose name stays the same from release to release ends in a hash of itself. If that hash
still fits, we wrote the file and nobody has edited it, so it may be replaced.
"""

import os
import re
from pathlib import Path

from optim_py.errors import InputError
from optim_py.publish.kit import content_hash

_SIGNATURE = re.compile(rb"\n(?:<!--|/\*) optim-py (\w+) (?:-->|\*/)\n")


def signed(data: bytes, *, is_script: bool = False) -> bytes:
    comment = "\n/* optim-py {} */\n" if is_script else "\n<!-- optim-py {} -->\n"
    return data + comment.format(content_hash(data)).encode()


def _is_ours(data: bytes) -> bool:
    end = data.rfind(b"\n", 0, -1)
    found = _SIGNATURE.fullmatch(data, end)
    return found is not None and found[1].decode() == content_hash(data[:end])


def write_files(files: dict[Path, bytes]) -> None:
    """Write in the order given or, if any file is in the way, not at all."""
    try:
        changed = [path for path, data in files.items() if _needs_writing(path, data)]
        for path in changed:
            _write_whole(path.resolve(), files[path])
    except OSError as error:
        raise InputError(f"Cannot write {error.filename or 'a file'}: {error.strerror}.") from error


def _needs_writing(path: Path, data: bytes) -> bool:
    for folder in path.parents:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, not a folder. Nothing was written.")
    if not path.exists():
        return True
    if not path.is_file():
        raise InputError(f"{path} is not a file. Nothing was written.")
    present = path.read_bytes()
    if present != data and not _is_ours(present):
        raise InputError(
            f"{path} already exists, and optim-py did not write it or it has been edited. "
            "Nothing was written. Move it away, or choose another place."
        )
    return present != data


def _write_whole(path: Path, data: bytes) -> None:
    """A full disk or a pulled USB stick leaves the old file as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.urandom(4).hex()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
