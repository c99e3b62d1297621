"""The arithmetic that "why this step" shows must be the arithmetic that ran."""

import math
import re

import pytest

from optim_py import OPTIMISERS, race

FUNCTIONS = {
    "sign": lambda v: (v > 0) - (v < 0),
    "clip": lambda v, low, high: min(max(v, low), high),
    "sqrt": math.sqrt,
}
SPECS = [f"{name}:variant={v}" for name in OPTIMISERS for v in ("published", "report")]


@pytest.mark.parametrize(
    "spec", [*SPECS, "adam:schedule=cosine", "rprop-:delta_min=.01,delta_max=.1"]
)
def test_each_line_adds_up_and_every_step_is_explained(spec):
    result = race("beale", spec, steps=60).runs[0]
    settings, channels = result.runner.settings, result.channels
    for step in range(1, len(result.xs)):
        for axis in (0, 1):
            now = settings | {name: columns[axis][step] for name, columns in channels.items()}
            now["report"] = settings["variant"] == "report"
            lines = [
                line
                for line in result.runner.rule.explanation
                if all(bool(now[c.lstrip("!")]) != c.startswith("!") for c in line.when.split())
            ]
            assert sum(line.formula.startswith("step") for line in lines) == 1
            before = {name: columns[axis][step - 1] for name, columns in channels.items()}
            for line in lines:
                text = re.sub(r"\{(\w+)\.before\}", r"(before['\1'])", line.numbers)
                text = re.sub(r"\{(\w+)\}", r"(now['\1'])", text)
                for shown, python in [("−", "-"), ("×", "*"), ("²", "**2"), ("√", "sqrt")]:
                    text = text.replace(shown, python)
                scope = FUNCTIONS | {"now": now, "before": before}
                sides = [eval(side, scope) for side in text.split(" = ")]
                assert sides[0] == pytest.approx(sides[-1], rel=1e-9, abs=1e-300)
