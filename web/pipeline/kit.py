"""Gathers everything that optim_py.publish needs into one archive."""

import os
import zipfile
from pathlib import Path

from optim_py.publish.kit import compress
from web.pipeline import licences, tools
from web.pipeline.cache import BUILD, PIPELINE, WEB, files_under, step
from web.pipeline.datasets import data_folder
from web.pipeline.lessons import lessons_asset
from web.pipeline.packs import gzipped, python_assets

ENGINE = WEB / "src" / "engine"


def assets() -> dict[str, bytes]:
    """What `loadAsset` can load, gzipped. A file web/assets/a/b.csv is the asset "a/b.csv"."""
    sources = (ENGINE / name for name in ("worker.ts", "wire.ts", "seal.ts"))
    worker = _bundle("worker", *sources) / "worker.js"
    sets = files_under(data_folder())
    return {
        "runtime/worker": gzipped("worker-gzip", worker.read_bytes()),
        "runtime/wasm": gzipped("wasm-gzip", (tools.PYODIDE / "pyodide.asm.wasm").read_bytes()),
        **python_assets(),
        "lessons": lessons_asset(),
        **{f"data/{path.name}": gzipped(path.stem, path.read_bytes()) for path in sets.values()},
        **{name: compress(path.read_bytes()) for name, path in files_under(WEB / "assets").items()},
    }


def build_kit() -> Path:
    app = _bundle("app", WEB / "src", WEB / "pages")
    members = {
        **{f"assets/{name}": data for name, data in assets().items()},
        **{f"site/{name}": path.read_bytes() for name, path in files_under(app / "site").items()},
        **{f"pages/{page.name}": page.read_bytes() for page in (WEB / "pages").glob("*.html")},
        "offline.js": (app / "offline.js").read_bytes(),
        "licences.txt": licences.notices(app / "meta.json").encode(),
    }
    draft = BUILD / f"kit-{os.getpid()}.part"  # Test processes may come here together.
    with zipfile.ZipFile(draft, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return draft.replace(BUILD / "kit.zip")


def _bundle(target: str, *sources: Path) -> Path:
    script = PIPELINE / "bundle.mjs"
    failure = "esbuild could not bundle the TypeScript."
    return step(
        target,
        [*sources, script, tools.NPM_LOCK, WEB / "tsconfig.json"],
        lambda out: tools.run(tools.node(), script, target, out, cwd=WEB, failure=failure),
    )
