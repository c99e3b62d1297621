import cmath
import math
import tracemalloc
from random import Random

import numpy as np
import pytest

from optim_py.errors import InputError
from optim_py.formula.compiler import compile_formula
from optim_py.formula.dual import ARGUMENTS, FUNCTIONS
from optim_py.numbers import FLOATS, arrays
from optim_py.surfaces.catalogue import read_surface

ANALYTIC = ["sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log"]
EDGES = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 800.0, -800.0, 1e200, math.inf, math.nan]
EVERY_CALL = [f"{name}({'x, y' if name in ARGUMENTS else 'x'})" for name in FUNCTIONS]


def on_floats(text, x, y):
    return compile_formula(text)(FLOATS, x, y)


def both_ways(text, xs, ys):
    floats = np.array([on_floats(text, x, y) for x, y in zip(xs, ys, strict=True)]).T
    return floats, np.array(compile_formula(text)(arrays(), np.array(xs), np.array(ys)))


def random_formula(random, functions, depth=4):
    if depth == 0:
        return random.choice(["x", "y", "x", "y", "2", "0.3"])
    a, b = (random_formula(random, functions, depth - 1) for _ in range(2))
    shapes = ["({}+{})", "({}-{})", "({}*{})", "({}/{})", "({})**3", "({})**-2", "(-{})"]
    return random.choice([*shapes, f"{random.choice(functions)}({{}})"]).format(a, b)


@pytest.mark.parametrize(
    "text",
    [f"{name}(x*y)" for name in [*ANALYTIC, "log10", "sqrt"]]
    + ["x**y", "2**(x/y)", "x**2.5*y**-7"],
)
def test_slopes_match_the_complex_step_derivative_to_rounding(text):
    x, y, tiny = 0.7, 0.9, 1e-30

    def outside(x, y):
        return eval(text, vars(cmath) | {"x": x, "y": y})

    slopes = outside(x + tiny * 1j, y).imag / tiny, outside(x, y + tiny * 1j).imag / tiny
    assert on_floats(text, x, y) == pytest.approx((outside(x, y).real, *slopes), rel=1e-14)


@pytest.mark.parametrize("text", EVERY_CALL)
def test_every_function_has_the_slope_that_differences_suggest(text):
    x, y, h = 0.6, 0.35, 1e-6
    along_x = (on_floats(text, x + h, y)[0] - on_floats(text, x - h, y)[0]) / (2 * h)
    along_y = (on_floats(text, x, y + h)[0] - on_floats(text, x, y - h)[0]) / (2 * h)
    assert on_floats(text, x, y)[1:] == pytest.approx((along_x, along_y), abs=1e-8)


@pytest.mark.parametrize("name", ["beale", "rosenbrock", "himmelblau", "saddle", "plateau"])
def test_the_formula_shown_for_a_surface_reads_back_as_that_surface(name):
    surface, random = read_surface(name), Random(1)
    for _ in range(20):
        x, y = random.uniform(-3, 3), random.uniform(-3, 3)
        expected = surface.evaluate(FLOATS, x, y)
        assert on_floats(surface.formula, x, y) == pytest.approx(expected, rel=1e-11)


def test_random_arithmetic_gives_the_same_bits_on_floats_and_arrays():
    random, compared = Random(2), 0
    xs, ys = ([*EDGES, *(random.uniform(-3, 3) for _ in range(20))] for _ in range(2))
    for _ in range(150):
        text = random_formula(random, ["abs", "sqrt", "relu", "floor", "sign"])
        try:
            floats, vectors = both_ways(text, xs, ys[::-1])
        except InputError:
            continue
        np.testing.assert_array_equal(floats[0], vectors[0], err_msg=text)
        defined = np.isfinite(floats[0])
        np.testing.assert_array_equal(floats[:, defined], vectors[:, defined], err_msg=text)
        compared += 1
    assert compared > 100


@pytest.mark.parametrize("text", [*EVERY_CALL, "x/y", "x^y", "x^-3", "x^1.5", "7", "y"])
def test_at_the_edges_floats_never_raise_and_agree_with_arrays(text):
    xs, ys = zip(*((x, y) for x in EDGES for y in EDGES), strict=True)
    floats, vectors = both_ways(text, xs, ys)
    np.testing.assert_allclose(floats[0], vectors[0], rtol=1e-14)
    defined = np.isfinite(floats[0])
    np.testing.assert_allclose(floats[:, defined], vectors[:, defined], rtol=1e-14)


@pytest.mark.parametrize(
    ("text", "point", "expected"),
    [
        ("sqrt(x²+y²)", (0.0, 0.0), (0, 0, 0)),
        ("sqrt|x| + y", (0.0, 1.0), (1, 0, 1)),
        ("x + sigmoid(x)", (-1000.0, 0.0), (-1000, 1, 0)),
        ("|x|^1.5", (0.0, 0.0), (0, 0, 0)),
    ],
)
def test_a_tip_or_an_overflow_inside_a_formula_leaves_its_slope_finite(text, point, expected):
    assert on_floats(text, *point) == expected


def test_a_long_formula_holds_few_arrays_at_a_time():
    evaluate = compile_formula("+".join(f"sin({k}xy)" for k in range(1, 180)))
    x = np.linspace(0, 1, 20_000)
    evaluate(arrays(), x[:1], x[:1])
    tracemalloc.start()
    evaluate(arrays(), x, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30 * x.nbytes
