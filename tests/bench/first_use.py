"""What a reader waits for once: each other view, a link and the first map, with a cold cache."""

from functools import partial
from statistics import median

from optim_py import SURFACES
from tests.bench.startup import CLOCK, measure, picture_kilobytes
from tests.support.bench import LAPTOP, Row
from tests.support.browsing import host_page

REPEATS = 3
VIEWS = ("parabola", "roulette", "train")
LINK = "#race?surface=himmelblau&start=0.7,-1.9&optimisers=adam%20rprop+"
CONTOURS = """(function look() {
  const plot = document.querySelector("optim-race")?.shadowRoot?.querySelector(".plot:not(.blank)");
  if (plot) drawn(() => (reached.contours = performance.now()));
  else setTimeout(look, 4);
})();"""
FIRST_MAP = """async (e) => {
  const began = performance.now();
  e.shadowRoot.querySelector(".map-switch").click();
  while (!e.shadowRoot.querySelector("[aria-label='Map legend'] li"))
    await new Promise((resume) => setTimeout(resume, 5));
  return performance.now() - began;
}"""


def embedded_kilobytes(lab, tag):
    return picture_kilobytes(lab, lab.files | {"index.html": host_page(tag)})


def opening_rows(route, interface, what, picture="preview"):
    visits = []
    for _ in range(1 if interface == LAPTOP else REPEATS):
        with route(script=CLOCK + CONTOURS * (picture == "contours")) as page:
            page.wait_for_function(f"reached.{picture}")
            visits.append(measure(page))
    for feature, state in (("first picture", picture), ("live Python", "live")):
        yield Row(feature, interface, what, median(visit[state] for visit in visits))


def first_map(route):
    with route() as page:
        figure = page.locator("optim-race").first
        figure.evaluate("e => e.ready")
        return figure.evaluate(FIRST_MAP)


def rows(lab):
    sized = partial(Row, "first picture, gzipped", "two-line embed", unit="kB", at_most=70)
    sizes = {name: embedded_kilobytes(lab, f'<optim-race surface="{name}">') for name in SURFACES}
    largest = max(sizes, key=sizes.get)
    yield sized(f"8 surfaces; largest: {largest}", sizes[largest])
    for view in VIEWS:
        yield sized(view, embedded_kilobytes(lab, f"<optim-{view}></optim-{view}>"))
        for interface, route in lab.routes(view):
            yield from opening_rows(route, interface, view)
    for interface in ("site", LAPTOP):
        site = partial(lab.site, laptop=interface == LAPTOP)
        yield from opening_rows(partial(site, "#lessons"), interface, "a lesson")
        yield from opening_rows(partial(site, LINK), interface, "a link: contours", "contours")
    for interface, route in lab.routes("race"):
        yield Row("first map, NumPy included", interface, "cold", first_map(route))
