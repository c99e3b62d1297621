"""Writes dist/ with the same code that an installed optim-py uses."""

from pathlib import Path

from optim_py.publish.kit import Kit
from optim_py.publish.site import OFFLINE_FILE, site_files
from web.pipeline.cache import ROOT, files_under
from web.pipeline.kit import build_kit

DIST = ROOT / "dist"
SITE = DIST / "site"


def build(extra_assets: dict[str, bytes] | None = None) -> Path:
    """Bring dist/site and dist/optim-offline.html up to date, and return the site's folder."""
    site = site_files(Kit(build_kit(), extra_assets))
    files = {f"site/{name}": data for name, data in site.items()}
    files[OFFLINE_FILE] = site[OFFLINE_FILE]
    for name, path in files_under(SITE).items():
        if name not in site:
            path.unlink()
    for name, data in files.items():
        path = DIST / name
        if not path.is_file() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
    return SITE
