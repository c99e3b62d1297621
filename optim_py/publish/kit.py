"""The built app: scripts, pages and assets, before an owner's additions are hashed in."""

import gzip
import hashlib
import json
import zipfile
from pathlib import Path

from optim_py.errors import InputError

_HERE = Path(__file__).resolve().parent
# Where an installed wheel has it, and where `python build.py` leaves it in a checkout.
_PLACES = (_HERE / "kit.zip", _HERE.parents[1] / ".build" / "kit.zip")


def content_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:10]


def compress(data: bytes) -> bytes:
    """Assets are stored gzipped, as many hosts compress nothing."""
    return gzip.compress(data, mtime=0)


def read_zip(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


class Kit:
    def __init__(self, path: Path | None = None, extra: dict[str, bytes] | None = None) -> None:
        """`extra` holds further assets by name, such as "wheels/a-1-py3-none-any.whl"."""
        path = path or next((place for place in _PLACES if place.is_file()), None)
        if path is None:
            raise InputError("The app has not been built yet. Run `python build.py` first.")
        self._members = read_zip(path)
        self.assets = self.folder("assets")
        self.assets.update((name, compress(data)) for name, data in (extra or {}).items())
        self._hashes = {name: content_hash(data) for name, data in self.assets.items()}

    def text(self, name: str) -> str:
        return self._members[name].decode()

    def folder(self, name: str) -> dict[str, bytes]:
        return {
            member.removeprefix(f"{name}/"): data
            for member, data in self._members.items()
            if member.startswith(f"{name}/")
        }

    def file_name(self, asset: str) -> str:
        """Not .gz or .wasm: hosts and filters treat those in ways of their own."""
        return f"{asset.split('/')[0]}-{self._hashes[asset]}.bin"

    def with_manifest(self, script: str) -> str:
        """Tell a script which assets exist; see web/src/engine/assets.ts."""
        entries = {name: (self._hashes[name], len(data)) for name, data in self.assets.items()}
        manifest = json.dumps(entries, separators=(",", ":")).replace("<", r"\u003c")
        return script.replace("OPTIM_MANIFEST", manifest)
