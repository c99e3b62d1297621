"""Typing a formula, and dragging on one against the same surface built in."""

import sys
from functools import partial
from itertools import count
from subprocess import check_output

import optim_py
from tests.support.bench import Row, median_ms
from tests.support.edits import edit_ms

ROSENBROCK = "(1-x)^2 + 100(y-x^2)^2"
# Rates are given, so that both surfaces run the same race.
FIELD = (
    "rprop- rprop+ irprop- irprop+ "
    "gd:lr=0.0005 momentum:lr=0.0003 adagrad:lr=0.5 quickprop:lr=0.0005"
)
DRAG = [{"start": f"{move / 50 - 1.2:.2f},1"} for move in range(30)]


def formula(terms):
    return " + ".join(f"(x - {k / 9:.2f})^2 + y^2 sin({k}x)^2" for k in range(1, terms + 1))


def rows(lab):
    keystrokes = count()
    for text in (formula(1), formula(10)):
        size = f"{len(text)} characters"

        def retyped(text=text):
            return f"{text} + y^2 + {next(keystrokes)}"

        yield Row(
            "new formula", "Python", size, median_ms(lambda: optim_py.race(formula=retyped()))
        )
        command = [sys.executable, "-m", "optim_py", "race", "--formula", text]
        yield Row("new formula", "command line", size, median_ms(partial(check_output, command)))
        for interface, route in lab.routes("race"):
            with route() as page:
                typing = edit_ms(page, [{"formula": retyped()} for _ in range(11)])
            yield Row("keystroke to new contours and race", interface, size, typing)

    with lab.site() as page:
        for steps in (300, 3000):
            shared = {"optimisers": FIELD, "steps": f"{steps}", "view": "-2,2,-1,3"}
            times = {None: [], ROSENBROCK: []}
            # In turns, so that a busy moment does not fall on one of them alone.
            for text in [*times] * 3:
                scene = shared | {"surface": "rosenbrock", "formula": text}
                times[text].append(edit_ms(page, [scene, *DRAG]))
            yield Row(
                "drag on a typed Rosenbrock",
                "site",
                f"8 × {steps:,} steps",
                min(times[ROSENBROCK]),
                baseline=min(times[None]),
                times_baseline=1.5,
            )
