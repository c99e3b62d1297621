"""Writes the README's picture: the app as a first visit shows it, 45 steps into the race."""

from tests.support.bench import Lab
from web.pipeline.cache import ROOT

if __name__ == "__main__":
    with Lab() as lab, lab.site() as page:
        page.locator("optim-race").evaluate("e => { e.setAttribute('step', 45); return e.ready }")
        page.screenshot(path=ROOT / "docs" / "race.png")
