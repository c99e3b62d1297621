"""The whole app as one HTML file that runs from disk."""

import base64
import re
from urllib.parse import quote

from optim_py.publish.kit import Kit
from optim_py.publish.writing import signed

# The browser reads the file from the top, so what the first picture and the race need goes first.
_ORDER = ("preview/race", "preview/", "runtime/", "python/core", "")


def offline_page(kit: Kit) -> bytes:
    page = kit.text("pages/index.html")
    page = re.sub(r"<script[^>]* src=[^>]*></script>", "", page)
    style = f"<style>{kit.text('site/app.css')}</style>"
    page = re.sub(r'<link[^>]* href="(\./)?app\.css"[^>]*>', lambda _: style, page)
    page = re.sub(r'<a [^>]*href="(\./)?optim-offline\.html".*?</a\s*>', "", page, flags=re.DOTALL)
    notices = f"data:text/plain;charset=utf-8,{quote(kit.text('licences.txt'), safe=' ,.=()/:')}"
    page = page.replace('href="licences.txt"', f'download="licences.txt" href="{notices}"')
    top, _, bottom = page.rpartition("</body>")

    # esbuild escapes "</script"; "<!--" too can make a browser miss the end of a script.
    script = kit.with_manifest(kit.text("offline.js")).replace("<!--", r"\x3c!--")
    order = sorted(kit.assets, key=lambda name: (_rank(name), len(name)))
    files = {kit.file_name(name): kit.assets[name] for name in order}
    blocks = (
        b'<script type="text/plain" id="%s">%s</script>\n' % (name.encode(), base64.b64encode(data))
        for name, data in files.items()
    )
    # Not a module: in WebKit, even an `async` one waits for the megabytes below it.
    start = f"{top}<script>{script}</script>\n"
    return signed(b"".join((start.encode(), *blocks, f"</body>{bottom}".encode())))


def _rank(asset: str) -> int:
    return next(rank for rank, start in enumerate(_ORDER) if asset.startswith(start))
