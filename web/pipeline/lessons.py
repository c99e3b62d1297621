"""The lessons as one asset, with their maths typeset and a preview inside each visible figure."""

import importlib
import re
from pathlib import Path

from optim_py import wire
from optim_py.publish.kit import compress
from web.pipeline import tools
from web.pipeline.cache import PIPELINE, ROOT, WEB, step

PAGES = [WEB / "lessons" / f"{name}.html" for name in ("rprop", "bets", "plan")]
TYPESET = PIPELINE / "typeset.mjs"
# A figure that starts `hidden` has that bare attribute, and does not match.
_FIGURE = re.compile(r'<optim-(\w+)((?:\s+[\w-]+="[^"]*")*)>')


def lessons_asset() -> bytes:
    """Every page, gzipped."""
    inputs = [*PAGES, TYPESET, Path(__file__), tools.NPM_LOCK, ROOT / "optim_py"]
    return (step("lessons", inputs, _make) / "gz").read_bytes()


def _make(folder: Path) -> None:
    page = folder / "lessons.html"
    tools.run(tools.node(), TYPESET, page, *PAGES, failure="Temml could not typeset the lessons.")
    text = _FIGURE.sub(_with_preview, page.read_text(encoding="utf-8"))
    (folder / "gz").write_bytes(compress(text.encode()))


def _with_preview(tag: re.Match[str]) -> str:
    kind, attributes = tag.groups()
    scene = dict(re.findall(r'([\w-]+)="([^"]*)"', attributes))
    reply = importlib.import_module(f"optim_py.views.{kind}").show(scene)
    return f'<optim-{kind}{attributes} preview="{wire.preview_text(reply)}">'
