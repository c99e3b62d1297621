"""The stepper: a step, which replays the record, and a move of μ, which recomputes it."""

from functools import partial

from optim_py.stepper.walk import walk
from tests.support.bench import Row, median_ms
from tests.support.edits import edit_ms

CURVES = {
    "quartic": {"curve": "quartic"},
    "noisy": {"curve": "noisy"},
    "a formula of 10 terms": {"formula": "+".join(f"sin({k}w)/{k * k}" for k in range(1, 11))},
}


def rows(lab):
    for name, scene in CURVES.items():
        yield Row("stepper: a walk", "Python", name, median_ms(partial(walk, scene)))
    for interface, route in lab.routes("parabola"):
        with route() as page:
            for name in CURVES:
                for step in (4, 40):
                    moves = [{"optimiser": f"quickprop:mu={1 + k / 10}"} for k in range(21)]
                    took = edit_ms(page, [CURVES[name] | {"step": f"{step}"}, *moves])
                    yield Row("stepper: move μ", interface, f"{name}, at step {step}", took)
            took = edit_ms(page, [{"step": f"{step}"} for step in range(21)])
            yield Row("stepper: Step", interface, "20 steps", took)
