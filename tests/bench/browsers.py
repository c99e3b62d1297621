"""Start-up and a moved start in Firefox and WebKit, where the tests have installed them."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from optim_py.publish.site import OFFLINE_FILE
from tests.bench.race import FIELD
from tests.bench.startup import CLOCK
from tests.support.bench import Row
from tests.support.edits import TIME_EDITS
from tests.support.hosts import Host
from tests.support.other_browsers import firefox, webkit

MOVES = [{"optimisers": FIELD, "steps": "300", "start": f"{n / 50},1"} for n in range(60)]
SETTLE_SECONDS = 3


def clocked(page):
    return page.replace(b"<title>", f"<script>{CLOCK}</script><title>".encode(), 1)


def visit(start_browser, address, interface):
    with start_browser() as driver:
        time.sleep(SETTLE_SECONDS)  # A browser that has just opened is busy with itself.
        driver.get(address)
        WebDriverWait(driver, 60).until(lambda _: driver.execute_script("return reached.live"))
        reached = driver.execute_script("return reached")
        moves = driver.execute_script(f"return ({TIME_EDITS})(arguments[0])", MOVES)
    yield Row("first picture", interface, "cold", reached["preview"])
    yield Row("live Python", interface, "cold", reached["live"])
    yield Row("a new start, panels included", interface, "8 × 300", median(moves))


def rows(lab):
    file = Path(lab.enter_context(tempfile.TemporaryDirectory()), OFFLINE_FILE)
    file.write_bytes(clocked(lab.files[OFFLINE_FILE]))
    with Host(lab.files | {"index.html": clocked(lab.files["index.html"])}) as host:
        for name, start_browser in (("Firefox", firefox), ("WebKit", webkit)):
            with suppress(pytest.skip.Exception):
                yield from visit(start_browser, host.url, f"site, {name}")
                yield from visit(start_browser, file.as_uri(), f"offline file, {name}")
