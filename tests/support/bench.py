"""What a module of tests/bench needs: `Row`, and a `Lab` that opens the app on each route."""

import statistics
import time
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import cached_property, partial

from playwright.sync_api import sync_playwright

from tests.support.browsing import host_page, launch
from tests.support.hosts import Host
from web.pipeline import dist
from web.pipeline.cache import files_under

SLOW_LINK = {"bits_per_second": 10e6, "latency": 0.04}
# Chromium slows only the page's main thread. Workers, and so Python, keep their full speed.
CPU_SLOWDOWN = 4
LAPTOP = "site, laptop"


@dataclass
class Row:
    """One line of the table. Give it at most one target."""

    feature: str
    interface: str
    size: str
    measured: float
    unit: str = "ms"
    _: KW_ONLY
    baseline: float | None = None
    at_most: float | None = None
    at_least: float | None = None
    times_faster: float | None = None  # than the baseline, at least
    times_baseline: float | None = None  # at most

    def cells(self):
        target, met = self._verdict()
        ratio = ""
        if self.baseline and self.measured:
            ratio = f"{self.measured / self.baseline:.2f}×"
            if self.times_faster:
                ratio = f"{self.baseline / self.measured:.1f}× faster"
        amounts = map(self._amount, (self.measured, self.baseline))
        verdict = {None: "", True: "yes", False: "NO"}[met]
        return [self.feature, self.interface, self.size, *amounts, ratio, target, verdict]

    def _verdict(self):
        if self.at_most is not None:
            return f"≤ {self._amount(self.at_most)}", self.measured <= self.at_most
        if self.at_least is not None:
            return f"≥ {self._amount(self.at_least)}", self.measured >= self.at_least
        if factor := self.times_faster:
            return f"≥ {factor:g}× faster", self.measured * factor <= self.baseline
        if factor := self.times_baseline:
            return f"≤ {factor:g}×", self.measured <= factor * self.baseline
        return "", None

    def _amount(self, value):
        if value is None:
            return ""
        return f"{value:{',.0f' if abs(value) >= 100 else '.3g'}} {self.unit}"


def median_ms(work, repeats=5):
    """How long `work()` takes."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - started))
    return statistics.median(times)


class Lab(ExitStack):
    """`site`, `post` and `offline` each give, to a `with` block, a page with a cold cache.

    The page has begun to load: wait for `ready` or `data-state`. `page.host` is its server.
    `laptop=True` slows the link and the CPU. Further options are those of `visit`.
    """

    @cached_property
    def files(self):
        return {name: path.read_bytes() for name, path in files_under(dist.build()).items()}

    @cached_property
    def playwright(self):
        return self.enter_context(sync_playwright())

    @cached_property
    def browser(self):
        return launch(self.playwright)

    def site(self, fragment="", **options):
        return self.visit(self.files, fragment, **options)

    def post(self, body, copies=10, **options):
        """A blogger's page with `copies` of the HTML `body`."""
        return self.visit(self.files | {"index.html": host_page(body * copies)}, **options)

    def offline(self, fragment="", **options):
        assert self.files
        return self.visit({}, (dist.DIST / dist.OFFLINE_FILE).as_uri() + fragment, **options)

    def routes(self, kind):
        """Each way to reach a figure in a browser, by name. In a post, time the first one."""
        return {
            "site": partial(self.site, f"#{kind}"),
            "ten embeds": partial(self.post, f"<optim-{kind}></optim-{kind}>"),
            "offline file": partial(self.offline, f"#{kind}"),
            LAPTOP: partial(self.site, f"#{kind}", laptop=True),
        }.items()

    @contextmanager
    def visit(self, files, address="", *, laptop=False, script="", **host_options):
        """`script` runs before the page's own."""
        with (
            Host(files, **(SLOW_LINK if laptop else {}) | host_options) as host,
            self.browser.new_context(viewport={"width": 1366, "height": 768}) as context,
        ):
            page = context.new_page()
            page.host = host
            page.set_default_timeout(180_000)
            page.add_init_script(script or ";")
            if laptop:
                session = context.new_cdp_session(page)
                session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
            page.goto(address if ":/" in address else host.url + address, wait_until="commit")
            yield page
