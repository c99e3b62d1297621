"""A browser and a server, for tests and benchmarks."""

import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

from optim_py.publish.server import listen
from web.pipeline.browser import on_path

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    # Each context would load its address bar's pop-ups, which costs as much as starting Python.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding",
]
# Counts, in `work`, the frames that a page asks for and the messages that it sends to workers.
COUNT_WORK = """{
  window.work = 0;
  const watched = [[window, "requestAnimationFrame"], [Worker.prototype, "postMessage"]];
  for (const [owner, name] of watched) {
    const real = owner[name];
    owner[name] = function (...values) { work++; return real.apply(this, values) };
  }
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=on_path(), args=FLAGS)


@contextmanager
def serving(files):
    """Serves `files` on loopback. Add to `server.files` at any time; see `server.url`."""
    with listen(files, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def host_page(body):
    """A blogger's page."""
    return f"""<!doctype html><html lang="en"><meta charset="utf-8"><title>A post</title>
<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">
<script type="module" src="optim.js"></script><main>{body}</main></html>""".encode()


def watch(page, origins):
    """The list to which console errors and requests to other origins are added."""
    problems = []

    def on_request(request):
        address = urlsplit(request.url)
        if address.scheme in {"http", "https"} and f"http://{address.netloc}/" not in origins:
            problems.append(f"request to {request.url}")

    page.on("console", lambda m: m.type in {"error", "warning"} and problems.append(m.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.context.on("request", on_request)
    return problems
