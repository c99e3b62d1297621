"""The stepper's one-click scenes. A test checks what each one claims."""

from typing import NamedTuple


class Demo(NamedTuple):
    """A scene, the `step` at which it opens, and what to notice."""

    title: str
    curve: str
    start: str
    optimiser: str
    step: int
    moral: str


DEMOS = (
    Demo(
        "Lands in one jump",
        "quadratic",
        "1",
        "quickprop:lr=0.75",
        2,
        "On a parabola the fit is exact. The first step overshot, so neither μ nor the nudge "
        "gets in the way. Lower η to 0.1, and the landing takes four steps.",
    ),
    Demo(
        "The vertex is a maximum",
        "quartic",
        "0.2",
        "quickprop:lr=0.1",
        2,
        "Near the hump the curve bends down, and so does the fit. The published rule turns its "
        "back on the vertex. Switch to the report's rule, and the step goes uphill.",
    ),
    Demo(
        "Straddling the hump",
        "quartic",
        "1.1",
        "quickprop:lr=1.75",
        2,
        "The two samples lie on either side of the hump and know nothing of it. "
        "Their parabola has its vertex at 3.63, beyond both minima.",
    ),
    Demo(
        "The report's rule climbs to the maximum",
        "quartic",
        "2",
        "quickprop:variant=report,lr=0.1",
        5,
        "The report's rule heads for the vertex whichever way the parabola bends, so it settles "
        "on the maximum at 0. From the same start the published rule ends at −1.",
    ),
    Demo(
        "Noise wrecks the estimate",
        "noisy",
        "1.2",
        "quickprop:lr=0.1",
        2,
        "The ripple hardly changes the height, but it changes the slopes, and they are all that "
        "QuickProp sees. Without it this vertex would be at 0.",
    ),
)
