import math
import re
from random import Random

import pytest

from optim_py import SURFACES, race
from optim_py.contours import contours
from optim_py.numbers import FLOATS
from optim_py.racing.tuned import TUNED
from optim_py.racing.tuning import tune_all
from optim_py.surfaces.base import View
from optim_py.surfaces.catalogue import read_surface

BUILT_IN = list(SURFACES)
SPECS = [*BUILT_IN, "bowl:condition=300,rotation=37", "noisy-quadratic:amplitude=1,seed=5"]


def scattered(view, count):
    random = Random(1)
    return [
        (random.uniform(view.left, view.right), random.uniform(view.bottom, view.top))
        for _ in range(count)
    ]


@pytest.mark.parametrize("spec", SPECS)
def test_the_gradient_matches_finite_differences(spec):
    surface, h = read_surface(spec), 1e-6

    def f(x, y):
        return surface.evaluate(FLOATS, x, y)[0]

    for x, y in scattered(surface.view, 100):
        differences = (f(x + h, y) - f(x - h, y)) / (2 * h), (f(x, y + h) - f(x, y - h)) / (2 * h)
        assert surface.evaluate(FLOATS, x, y)[1:] == pytest.approx(differences, rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("spec", SPECS)
def test_its_minima_are_flat_equal_and_lowest(spec):
    surface = read_surface(spec)
    values = [surface.evaluate(FLOATS, *at) for at in surface.minima]
    for value in values:
        assert value == pytest.approx((values[0][0], 0, 0), abs=1e-6)
    elsewhere = (surface.evaluate(FLOATS, *at)[0] for at in scattered(surface.view, 20_000))
    assert min(elsewhere) > values[0][0]


def test_rotation_slows_per_coordinate_rules_but_not_descent():
    def arrival(name, degrees):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        start = (-2.5 * cos - sin, -2.5 * sin + cos)
        result = race(f"bowl:condition=100,rotation={degrees}", name, start=start, steps=3000)
        return result.runs[0].outcome.step

    assert arrival("gd", 35) == arrival("gd", 0)
    for name in ("adagrad", "irprop+"):
        assert arrival(name, 35) > 3 * arrival(name, 0)


def test_the_default_rates_are_what_the_search_finds():
    assert {name: rates for name, rates in tune_all().items() if name in BUILT_IN} == TUNED


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_default_race_is_worth_watching(name):
    outcomes = [run.outcome for run in race(name).runs]
    assert len({outcome.step for outcome in outcomes if outcome.kind == "arrived"}) >= 2
    assert all(outcome.kind != "diverged" for outcome in outcomes)


def knots(path, region, size, margin=10):
    left, right, bottom, top = region
    x = y = 0
    for command, numbers in re.findall(r"([Mlc])([^Mlc]+)", path):
        dx, dy = map(int, re.findall(r"-?\d+", numbers)[-2:])
        x, y = (dx, dy) if command == "M" else (x + dx, y + dy)
        if 10 < x < size - 10 and margin <= y <= size - margin:
            yield left + (right - left) * x / size, top - (top - bottom) * y / size


@pytest.mark.parametrize("zoom", [None, View(0.9, 1.1, 0.4, 0.6), View(-90, 90, -90, 90)])
@pytest.mark.parametrize("name", ["beale", "rosenbrock", "himmelblau", "plateau", "saddle"])
def test_contours_lie_within_a_pixel_of_their_level(name, zoom):
    surface = read_surface(name)
    window = zoom or surface.view
    drawn = contours(surface, window)
    assert 8 <= len(drawn["levels"]) <= 30
    misses = []
    for level, path in zip(drawn["levels"], drawn["paths"], strict=True):
        for x, y in knots(path, drawn["region"], drawn["size"]):
            f, gx, gy = surface.evaluate(FLOATS, x, y)
            misses.append(abs(f - level) > math.hypot(gx, gy) * window.height / 500)
    assert len(misses) > 20
    assert sum(misses) <= len(misses) / 50


def test_undefined_ground_and_poles_are_outlined():
    def logarithm(_, x, y):
        return (math.log(x) + y, 1 / x, 1.0) if x > 0 else (math.nan,) * 3

    def pole(_, x, y):
        return 1 / (x - 0.123) + y, -1 / (x - 0.123) ** 2, 1.0

    bowl = read_surface("bowl")
    assert contours(bowl, bowl.view)["defined"] is None
    for evaluate, edge in [(logarithm, 0), (pole, 0.123)]:
        drawn = contours(bowl._replace(evaluate=evaluate, minima=()), bowl.view)
        outline = [x for x, _ in knots(drawn["defined"], drawn["region"], drawn["size"], 0)]
        assert outline
        assert outline == pytest.approx([edge] * len(outline), abs=0.15)
