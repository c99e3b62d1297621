"""Driving a figure, as a reader or a page's own script would."""

from web.pipeline.tools import NODE_MODULES

_SETTLED = """(e) => new Promise((resolve, reject) => {
  e.ready.then(() => resolve(e.result), reject);
  setTimeout(reject, 90000, new Error("The figure never became ready."));
})"""
_VIOLATIONS = """async (within) => (await axe.run(within ?? document)).violations.flatMap(
  ({ id, nodes }) => nodes.slice(0, 3).map((node) =>
    `${id}: ${node.html.slice(0, 120)} ${node.failureSummary}`))"""


def settled(figure):
    """Its `result`, once Python has answered."""
    return figure.evaluate(_SETTLED)


def set_attributes(figure, attributes):
    figure.evaluate(
        "(e, all) => Object.entries(all).forEach((pair) => e.setAttribute(...pair))", attributes
    )


def put(figure, attributes):
    """The `result` with these attributes."""
    set_attributes(figure, attributes)
    return settled(figure)


def button(figure, name):
    return figure.get_by_role("button", name=name, exact=True)


def enter(figure, name, text):
    field = figure.get_by_role("textbox", name=name)
    field.fill(text)
    field.press("Enter")


def violations(page, within=None):
    """What axe finds in the page, or within a selector."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((NODE_MODULES / "axe-core/axe.min.js").read_text(encoding="utf-8"))
    return page.evaluate(_VIOLATIONS, within)
