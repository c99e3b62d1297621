"""A figure at rest does nothing."""

from tests.bench.training import processor_ms
from tests.support.bench import LAPTOP, Row
from tests.support.browsing import COUNT_WORK


def rows(lab):
    for view in ("race", "parabola", "roulette", "train"):
        for interface, route in lab.routes(view):
            if interface == LAPTOP:
                continue  # Chromium slows a thread by keeping it busy.
            with route(script=COUNT_WORK) as page:
                page.locator(f"optim-{view}").first.evaluate("e => e.ready")
                page.wait_for_timeout(2000)
                page.evaluate("work = 0")
                before = processor_ms(lab)
                page.wait_for_timeout(2000)
                spent, work = processor_ms(lab) - before, page.evaluate("work")
            size = f"{view}, 2 s"
            yield Row("idle: frames and worker calls", interface, size, work, "", at_most=0)
            yield Row("idle: processor time, workers included", interface, size, spent)
