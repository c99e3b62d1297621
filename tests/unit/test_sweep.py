"""Sweeps against the race that adopting one of their values gives."""

import math

import pytest

import optim_py
from optim_py import OPTIMISERS, InputError, Optimiser, parameter
from optim_py.maps.sweeps import sweepable
from optim_py.optimisers.runner import read_runner
from optim_py.views.sweep import rows


def drawn(**request):
    return [row for row in rows(request) if not isinstance(row, float)]


@pytest.mark.parametrize("name", OPTIMISERS)
def test_every_setting_of_every_rule_sweeps_as_it_races(name):
    spec = f"{name}:schedule=exponential," if "lr" in OPTIMISERS[name].parameters else f"{name}:"
    for key in sweepable(read_runner(spec)):
        result = optim_py.sweep("double-well", spec, key)
        places = [result.axis.place(value) for value in result.values]
        assert places == pytest.approx([index / 99 for index in range(100)], abs=0.004)
        assert len(result.axis.ticks()) > 1
        for value, outcome in list(zip(result.values, result.outcomes, strict=True))[::9]:
            assert optim_py.race("double-well", f"{spec}{key}={value}").runs[0].outcome == outcome


def test_descent_works_in_a_narrow_band_and_rprop_almost_anywhere():
    def decades(result):
        return sum(math.log10(last / first) for first, last in result.ranges("arrived"))

    descent, rprop = (optim_py.sweep("beale", name, steps=300) for name in ("gd", "irprop+"))
    assert (descent.setting, rprop.setting) == ("lr", "delta_init")
    assert 0 < decades(descent) < 1.5
    assert decades(rprop) > 4
    assert descent.ranges("diverged")[-1][1] == descent.values[-1]


def test_descent_on_a_bowl_diverges_just_above_two_over_the_curvature():
    result = optim_py.sweep("bowl", "gd", values=[1.1, 0.5, 0.99], steps=2000)
    assert result.ranges("arrived") == [(0.5, 0.99)]
    assert result.ranges("diverged") == [(1.1, 1.1)]


def test_values_that_contradict_another_setting_are_left_out():
    result = optim_py.sweep("bowl", "rprop-:delta_max=0.01", "delta_min")
    assert 0.008 < result.values[-1] <= 0.01


def test_the_axis_reaches_the_value_in_use():
    assert optim_py.sweep("bowl", "gd:lr=1e-9").values[0] == 1e-9
    assert optim_py.sweep("bowl", "gd:lr=0").values[0] > 0
    assert optim_py.sweep("bowl", "momentum:alpha=1", "alpha").values[-1] == 0.999


def test_a_setting_that_may_be_negative_gets_a_linear_axis():
    class Biased(Optimiser):
        bias = parameter(-0.01)

        def step(self, _xp, g, _loss):
            return self.bias - 0.3 * g

    result = optim_py.sweep("double-well", Biased)
    assert (result.axis.scale, result.values[0], result.values[-1]) == ("linear", -0.02, 0.02)


def test_each_row_sweeps_the_first_named_setting_that_its_runner_has():
    found = drawn(optimisers="gd momentum irprop+", sweep="Eta_Plus, alpha")
    assert [row["setting"] for row in found] == ["lr", "alpha", "eta_plus"]
    assert "diverges from" in found[0]["summary"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"setting": "mu"}, "Choose from: lr"),
        ({"values": [-1]}, "at least 0"),
        ({"values": range(20_000)}, "limit"),
    ],
)
def test_a_sweep_that_cannot_be_made_is_refused_by_name(arguments, cause):
    with pytest.raises(InputError, match=cause):
        optim_py.sweep("beale", "gd", **arguments)


def test_the_axis_follows_the_scale_of_a_typed_formula():
    result = optim_py.sweep(formula="1e9 (x^2 + 3y^2)")
    assert result.best[0] < 1e-9
    assert result.values[0] < result.ranges("arrived")[0][0]
    assert drawn(formula="x + y", optimisers="gd")[0]["summary"].startswith("Never arrives")
