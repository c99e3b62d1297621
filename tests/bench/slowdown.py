"""Which threads the laptop's slower CPU reaches: the same loop, with it and without."""

from tests.support.bench import Row

LOOP = """() => {
  const started = performance.now();
  let sum = 0;
  for (let n = 0; n < 3e7; n++) sum += Math.sqrt(n);
  return sum && performance.now() - started;
}"""
IN_WORKER = f"""() => new Promise((done) => {{
  const script = "data:text/javascript," + encodeURIComponent(`postMessage(({LOOP})())`);
  new Worker(script).onmessage = (event) => done(event.data);
}})"""


def rows(lab):
    for thread, script in {"main thread": LOOP, "worker": IN_WORKER}.items():
        times = []
        for laptop in (False, True):
            with lab.post("", laptop=laptop) as page:
                times.append(min(page.evaluate(script) for _ in range(3)))
        yield Row("a busy loop", "site, laptop", thread, times[1], baseline=times[0])
