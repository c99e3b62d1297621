"""Long use does not make memory grow."""

from tests.support.bench import Row

# Python's answers are copied out of the wasm heap, which gives its size away.
WATCH_HEAP = """() => {
  const arrays = Object.getPrototypeOf(Uint8Array.prototype);
  for (const name of ["slice", "subarray"]) {
    const real = arrays[name];
    arrays[name] = function (...values) {
      self.heap = Math.max(self.heap ?? 0, this.buffer.byteLength);
      return real.apply(this, values);
    };
  }
}"""
DRAG = """async (e, count) => {
  for (let i = 0; i < count; i++) {
    e.change({ start: `${3 * Math.sin(i)},${2 * Math.cos(1.7 * i)}` });
    await e.ready;
  }
}"""


def drag(page, count):
    page.locator("optim-race").evaluate(DRAG, count)


def play(page, count):
    game = page.locator("optim-roulette")
    for _ in range(count):
        game.get_by_role("button", name="Spin", exact=True).click()
        game.get_by_text("Who arrives first?").first.wait_for()
        game.get_by_role("group", name="Runners").get_by_role("button").first.click()
        game.get_by_role("button", name="Replay").wait_for()


def heaps(page):
    """The JavaScript heap after a collection, and the wasm heap, in MB."""
    session = page.context.new_cdp_session(page)
    session.send("HeapProfiler.collectGarbage")
    used = session.send("Runtime.getHeapUsage")
    return (used["usedSize"] + used["backingStorageSize"]) / 1e6, page.workers[0].evaluate(
        "heap"
    ) / 1e6


def rows(lab):
    for view, use, count, unit in (
        ("race", drag, 10_000, "drags"),
        ("roulette", play, 200, "rounds"),
    ):
        with lab.site(f"#{view}") as page:
            page.emulate_media(reduced_motion="reduce")
            page.locator(f"optim-{view}").evaluate("e => e.ready")
            page.workers[0].evaluate(WATCH_HEAP)
            use(page, count)
            before = heaps(page)
            use(page, count // 2)
            for name, was, now in zip(("JavaScript", "wasm"), before, heaps(page), strict=True):
                size = f"{count:,} {unit}, then {count // 2:,} more"
                yield Row(
                    f"soak: {name} heap", "site", size, now, "MB", baseline=was, times_baseline=1.02
                )
