import json
import math
import subprocess
import sys

import numpy as np
import pytest

import optim_py
from optim_py.cli import main
from optim_py.formula.surface import read_formula
from optim_py.racing.batch import run_batch
from optim_py.racing.outcome import ring_radius
from optim_py.racing.run import run
from optim_py.racing.setup import read_setup
from optim_py.surfaces.catalogue import read_surface
from optim_py.views.race import show

RATED = "gd momentum nesterov adagrad rmsprop adam quickprop"


@pytest.mark.parametrize(
    ("text", "minima"),
    [
        ("(1-x)² + 100(y-x²)²", [(1, 1)]),
        ("(1-x)² + 1e6(y-x²)²", [(1, 1)]),
        ("(1-x)² + 10|y-x²|", [(1, 1)]),
        ("|x-y| + 0.1|x+y-1|", [(0.5, 0.5)]),
        ("max(|x|, |y-1|)", [(0, 1)]),
        ("sqrt|x-0.123| + sqrt|y-1|", [(0.123, 1)]),
        ("1e-9(x² + 10y²) + 5", [(0, 0)]),
        ("x² + 1e-6y²", [(0, 0)]),
        ("x^10 + y^4", [(0, 0)]),
        ("(x-4)² + y²", [(4, 0)]),
        ("x ln x + y²", [(1 / math.e, 0)]),
        ("x³ - 3x + y²", [(1, 0)]),
        ("20 + x² + y² - 10cos(2πx) - 10cos(2πy)", [(0, 0)]),
        ("-20exp(-0.2sqrt(0.5(x²+y²))) - exp(0.5(cos 2πx + cos 2πy))", [(0, 0)]),
        ("(4-2.1x²+x⁴/3)x² + xy + (4y²-4)y²", [(-0.089842, 0.712656), (0.089842, -0.712656)]),
        ("(x²-1)² + y² + 1e-6x", [(-1, 0)]),
        ("(x²+y-11)² + (x+y²-7)²", sorted(read_surface("himmelblau").minima)),
    ],
)
def test_the_lowest_minima_in_view_are_found(text, minima):
    np.testing.assert_allclose(read_formula(text).minima, minima, atol=2e-6)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        *((text, "no minimum in view") for text in ["x+y", "x²-y²", "x³+y²", "(x-9)²+y²"]),
        *((text, "no minimum in view") for text in ["log(x²+y²)", "1/x+y²", "-1/(x²+y²)"]),
        ("3", "the same everywhere"),
        ("log(-1-x²)", "undefined everywhere"),
        ("relu(x)+relu(y)", "whole region"),
    ],
)
def test_a_formula_with_no_minimum_to_ring_still_races_and_says_so(text, said):
    result = optim_py.race(formula=text).to_json()
    assert result["minima"] == []
    assert said in result["about"]
    assert len(result["runs"]) == 5
    json.dumps(result, allow_nan=False)


def test_a_curve_of_minima_is_lined_with_rings_that_leave_no_gap():
    surface = read_formula("(x² + y² - 4)²")
    assert "curve of minima" in surface.about
    for degrees in range(360):
        point = 2 * math.cos(math.radians(degrees)), 2 * math.sin(math.radians(degrees))
        assert min(math.dist(point, at) for at in surface.minima) < ring_radius(surface)


def test_the_view_decides_where_minima_are_sought_and_where_the_race_starts():
    race = optim_py.race(formula="(x-900)² + (y-20)²", view="800,1000,0,50", optimisers="gd")
    assert race.course.surface.minima == ((900, 20),)
    assert race.runs[0].outcome.kind == "arrived"


@pytest.mark.parametrize("scale", ["1e-6", "1", "1e9"])
@pytest.mark.parametrize("reach", [0.01, 4, 1000])
def test_starting_rates_suit_the_scale_of_the_formula_and_of_the_view(scale, reach):
    text = f"{scale}((x/{reach})² + 10(y/{reach})²)"
    race = optim_py.race(formula=text, view=(-reach, reach, -reach, reach), optimisers=RATED)
    assert {run.outcome.kind for run in race.runs} == {"arrived"}


def test_a_surface_that_the_tuned_table_lacks_gets_rates_that_suit_it():
    unknown = read_surface("himmelblau")._replace(id="new")
    assert {run.outcome.kind for run in optim_py.race(unknown, RATED, steps=300).runs} == {
        "arrived"
    }


def test_a_run_that_steps_where_f_is_undefined_ends_with_that_reason():
    race = optim_py.race(formula="sqrt(x) + y²", start=(1, 1), optimisers="gd:lr=3")
    assert race.standings()[0]["summary"] == "stopped at step 1: f is undefined at (−0.5, −5)"


def test_many_starts_at_once_end_as_they_do_one_by_one():
    course, runners, _ = read_setup({"formula": "(x²-1)² + sqrt(y+3)|y|", "steps": 60})
    xs, ys = np.random.default_rng(0).uniform(-4, 4, (2, 30))
    for runner in runners:
        batch = run_batch(course, runner, xs, ys)
        for index, start in enumerate(zip(xs.tolist(), ys.tolist(), strict=True)):
            kind, step, _ = run(course, runner, start).outcome
            assert batch.diverged[index] == (kind == "diverged")
            assert batch.arrival[index] == (step if kind == "arrived" else -1)


def test_the_command_line_races_a_formula_as_it_does_the_built_in_surface(capsys):
    shared = ["race", "--start=-1.2,1", "--steps=50", "--optimiser=gd:lr=0.001", "--json"]
    results = []
    for surface in (["--formula", "(1-x)^2 + 100(y-x^2)^2"], ["--surface", "rosenbrock"]):
        assert main([*shared, *surface]) == 0
        results.append(json.loads(capsys.readouterr().out))
    assert results[0]["formula"] == "(1-x)^2 + 100(y-x^2)^2"
    np.testing.assert_allclose(*(result["runs"][0]["points"] for result in results), rtol=1e-12)


def test_the_command_line_exits_2_on_a_bad_formula(capsys):
    assert main(["race", "--formula", "-x^2 + 0,5y"]) == 2
    message, text, caret = capsys.readouterr().err.splitlines()
    assert "character 9: This looks like a decimal comma" in message
    assert text[caret.index("^")] == ","


def test_formulas_are_imported_on_first_use_and_need_no_numpy():
    script = (
        "import sys, optim_py; optim_py.race(); assert 'optim_py.formula' not in sys.modules;"
        "optim_py.race(formula='sin x + y²'); assert 'numpy' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_contours_still_ring_the_minimum_when_a_pole_falls_far_below_it():
    levels = show({"formula": "x² + y² + 1/(y - 2.01)"})["ground"]["contours"]["levels"]
    assert sum(0 < level < 16 for level in levels) >= 4


def test_a_surface_so_high_that_rounding_hides_its_bend_still_has_contours():
    assert show({"formula": "(1 - 1e18 + y²) tanh(y)² + x²"})["ground"]["contours"]["paths"]
