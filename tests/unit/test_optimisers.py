import math
import statistics
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from optim_py import OPTIMISERS, race
from optim_py.optimisers.source import step_source
from optim_py.surfaces.catalogue import read_surface
from tests.support.routes import REFERENCES, reference_spec

RPROPS = ["rprop-", "rprop+", "irprop-", "irprop+"]
CORNERS = [(4.5, 4.5), (4.5, -4.5), (-4.5, -4.5), (-4.5, 4.5)]


def custom(evaluate):
    return read_surface("bowl")._replace(evaluate=evaluate)


def only(*args, **options):
    return race(*args, **options).runs[0]


def test_every_optimiser_has_an_outside_reference():
    assert len(REFERENCES) == 42
    assert {case["optimiser"] for case in REFERENCES} == set(OPTIMISERS)


@pytest.mark.parametrize("case", REFERENCES, ids=lambda c: f"{c['optimiser']}-{c['variant']}")
def test_it_follows_the_reference_trajectory(case):
    spec = reference_spec(case)
    points = only(case["surface"], spec, start=case["start"], steps=40).points
    for point, expected in zip(points, case["points"], strict=True):
        assert point == pytest.approx(expected, abs=1e-9, rel=0)


def test_four_rules_have_a_report_variant_and_the_rest_ignore_it():
    differing = {
        name
        for name in OPTIMISERS
        if only("beale", name).points != only("beale", f"{name}:variant=report").points
    }
    assert differing == {"rprop+", "irprop+", "quickprop", "adagrad"}
    assert differing == {name for name, rule in OPTIMISERS.items() if rule.report_slip}


def test_the_race_imports_no_numpy():
    code = "import sys, optim_py.views.race as v; v.show({}); assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(__file__).parents[2])


@pytest.mark.parametrize("name", RPROPS)
def test_thirty_agreeing_gradients_multiply_delta_by_237(name):
    record = only(custom(lambda _, x, y: (x + y, 1.0, 1.0)), name, steps=31).record
    assert [step.branches[0] for step in record] == [(), *[("grew",)] * 30]
    assert record[-1].state["delta"][0] / 0.0125 == pytest.approx(237.376, abs=1e-3)


@pytest.mark.parametrize("name", RPROPS)
def test_with_eta_plus_one_delta_can_only_shrink(name):
    stuck = only("rosenbrock", f"{name}:eta_plus=1", start=(-1.2, 1), steps=2000)
    for deltas in stuck.channels["delta"]:
        assert list(deltas) == sorted(deltas, reverse=True)
    assert 2.6 <= round(stuck.losses[-1], 1) <= 3.3
    usual = only("rosenbrock", name, start=(-1.2, 1), steps=1000).losses[-1]
    assert 0.0035 <= usual < 0.165


@pytest.mark.parametrize("name", RPROPS)
@pytest.mark.parametrize("power", [-40, -1, 3, 60])
def test_rprop_ignores_the_size_of_the_gradient(name, power):
    beale = read_surface("beale")
    scaled = beale._replace(evaluate=lambda *at: [v * 2.0**power for v in beale.evaluate(*at)])
    assert only(scaled, name).points == only(beale, name).points


@pytest.mark.parametrize("corner", CORNERS)
@pytest.mark.parametrize("rate", [5e-5, 1e-3, 1])
def test_descent_explodes_in_a_corner_of_beale(corner, rate):
    result = only("beale", f"gd:lr={rate}", start=corner)
    assert math.hypot(*result.record[0].gradient) == pytest.approx(2.4e5, rel=0.06)
    assert result.outcome.kind == "diverged"
    assert 2 <= result.outcome.step <= 5


@pytest.mark.parametrize("name", RPROPS)
def test_rprop_converges_from_three_corners_and_leaves_by_the_wrong_valley(name):
    *three, wrong = (only("beale", name, start=corner, steps=2000) for corner in CORNERS)
    assert [result.outcome.kind for result in three] == ["arrived"] * 3
    assert wrong.outcome.kind == "unfinished"
    assert wrong.xs[-1] < -4.5


@pytest.mark.parametrize(
    ("name", "published", "report"), [("rprop+", 37.5, 96), ("irprop+", 34, 55)]
)
def test_the_lost_minus_sign_costs_steps(name, published, report):
    bowl = custom(lambda _, x, y: (x * x + 10 * y * y, 2 * x, 20 * y))
    random = Random(0)
    starts = [(random.uniform(-2, 2), random.uniform(-2, 2)) for _ in range(200)]

    def median_steps(spec):
        runs = (only(bowl, spec, start=start, steps=200) for start in starts)
        return statistics.median(
            next((t for t, f in enumerate(run.losses) if f < 1e-6), math.inf) for run in runs
        )

    assert median_steps(name) == pytest.approx(published, rel=0.12)
    assert median_steps(f"{name}:variant=report") == pytest.approx(report, rel=0.12)


def test_the_reports_adagrad_ignores_its_rate_and_the_published_one_obeys_it():
    def path(spec):
        return only("double-well", spec, start=(0.5, 1.5), steps=20)

    first = path("adagrad:variant=report,lr=0.5")
    assert first.record[0].step == pytest.approx((1, -1))
    for rate in (3, 30, 300):
        other = path(f"adagrad:variant=report,lr={rate}")
        assert other.xs + other.ys == pytest.approx(first.xs + first.ys, abs=2e-9)
        assert path(f"adagrad:lr={rate}").record[0].step == pytest.approx((rate, -rate))


@pytest.mark.parametrize("variant", ["published", "report"])
def test_quickprops_first_step_is_plain_descent(variant):
    quick, plain = race("beale", f"quickprop:lr=0.003,variant={variant} gd:lr=0.003").runs
    assert quick.points[1] == plain.points[1]


@pytest.mark.parametrize("variant", ["published", "report"])
@pytest.mark.parametrize("name", RPROPS)
def test_the_recorded_branch_is_what_the_step_did(name, variant):
    record = only("rosenbrock", f"{name}:variant={variant},delta_max=0.02,delta_min=1e-3").record
    seen = set()
    for before, now in pairwise(record):
        for axis, taken in enumerate(now.branches):
            seen.update(taken)
            step, last, delta = now.step[axis], before.step[axis], now.state["delta"][axis]
            expected = {"undid": -last, "repeated": last, "waited": 0.0}
            plain = -math.copysign(delta, now.gradient[axis])
            assert step == next((expected[b] for b in taken if b in expected), plain)
            assert "clamped" not in taken or delta in (0.02, 1e-3)
            product = now.gradient[axis] * before.state["previous"][axis]
            assert ("grew" in taken, "flipped" in taken) == (product > 0, product < 0)
    assert {"grew", "flipped", "clamped"} <= seen


@pytest.mark.parametrize(
    ("schedule", "factors"),
    [
        ("constant", [1, 1, 1, 1]),
        ("exponential,decay=0.5", [1, 0.5, 0.25, 0.125]),
        ("cosine", [1, 0.8535534, 0.5, 0.1464466]),
    ],
)
def test_a_schedule_scales_the_rate(schedule, factors):
    record = only("bowl", f"gd:lr=0.1,schedule={schedule}", steps=4).record
    rates = [-step.step[0] / step.gradient[0] for step in record]
    assert rates == pytest.approx([0.1 * factor for factor in factors], rel=1e-6)


def test_the_source_shown_is_the_rule_and_its_helper():
    source = step_source(OPTIMISERS["irprop+"])
    assert source.startswith("def step(")
    assert "return self.last_step\n\ndef adapt(" in source
    assert source.endswith("return -xp.sign(g) * self.delta")
