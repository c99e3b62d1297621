"""How long a figure takes from a reader's edit to its new picture."""

import statistics

TIME_EDITS = """async (patches) => {
  await customElements.whenDefined("optim-race");
  const figure = document.querySelector("optim-race, optim-parabola");
  await figure.ready;
  const times = [];
  for (const patch of patches) {
    await new Promise(requestAnimationFrame);
    const began = performance.now();
    figure.change(patch);
    await figure.ready;
    times.push(performance.now() - began);
  }
  return times;
}"""


def edit_times(page, patches):
    """The time for each of `patches` of attributes, applied in turn to the page's first figure."""
    page.wait_for_selector("[data-state=live]")
    return page.evaluate(TIME_EDITS, patches)


def edit_ms(page, patches):
    return statistics.median(edit_times(page, patches))
