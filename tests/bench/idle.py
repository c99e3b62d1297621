"""A figure at rest does nothing."""

from tests.bench.training import processor_ms
from tests.support.bench import LAPTOP, Row

COUNT_WORK = """{
  window.work = 0;
  const watched = [[window, "requestAnimationFrame"], [Worker.prototype, "postMessage"]];
  for (const [owner, name] of watched) {
    const real = owner[name];
    owner[name] = function (...values) { work++; return real.apply(this, values) };
  }
}"""


def rows(lab):
    for view in ("race", "parabola", "roulette", "train"):
        for interface, route in lab.routes(view):
            if interface == LAPTOP:
                continue  # Chromium slows a thread by keeping it busy.
            with route(script=COUNT_WORK) as page:
                page.locator(f"optim-{view}").first.evaluate("e => e.ready")
                page.wait_for_timeout(2500)
                page.evaluate("work = 0")
                before = processor_ms(lab)
                page.wait_for_timeout(2000)
                spent, work = processor_ms(lab) - before, page.evaluate("work")
            size = f"{view}, 2 s"
            yield Row("idle: frames and worker calls", interface, size, work, "", at_most=0)
            yield Row("idle: processor time, workers included", interface, size, spent)
