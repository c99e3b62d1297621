"""The notices of the third-party software that the site carries."""

import json
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from web.pipeline import tools
from web.pipeline.cache import WEB, files_under

LICENCE_FILE = re.compile(r"licen[cs]e|copying", re.IGNORECASE)


def notices(metafile: Path) -> str:
    # Pyodide's package has no licence files, so those of the runtime are kept in web/licences.
    kept = ((path.stem, path.read_bytes()) for path in files_under(WEB / "licences").values())
    sections = [*kept, *_of_wheels(), *_of_bundled_packages(metafile)]
    rule = "=" * 78
    return "optim-py comes with the following software.\n" + "".join(
        f"\n{rule}\n{title}\n{rule}\n\n{text.decode().strip()}\n" for title, text in sections
    )


def _of_wheels() -> Iterator[tuple[str, bytes]]:
    for path in sorted(tools.wasm_wheels().glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            for name in wheel.namelist():
                if ".dist-info/" in name and LICENCE_FILE.search(name.rpartition("/")[2]):
                    yield name.replace(".dist-info/licenses/", ": "), wheel.read(name)


def _of_bundled_packages(metafile: Path) -> Iterator[tuple[str, bytes]]:
    inputs = "\n".join(json.loads(metafile.read_bytes())["inputs"])
    for name in sorted(set(re.findall(r".*node_modules/((?:@[^/]+/)?[^/]+)", inputs))):
        for path in sorted((tools.NODE_MODULES / name).iterdir()):
            if LICENCE_FILE.match(path.name):
                yield name, path.read_bytes()
