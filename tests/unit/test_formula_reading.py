import math
import time

import pytest

from optim_py.errors import InputError
from optim_py.formula.compiler import compile_formula
from optim_py.numbers import FLOATS

X, Y = 0.7, -1.3
ROSENBROCK = (1 - X) ** 2 + 100 * (Y - X**2) ** 2


def value(text):
    return compile_formula(text)(FLOATS, X, Y)[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^2", X**2),
        ("x**2", X**2),
        ("x²y³", X**2 * Y**3),
        ("x⁻² + y¹⁰", X**-2 + Y**10),
        ("2x", 2 * X),
        ("3(x+1)", 3 * (X + 1)),
        ("xy", X * Y),
        ("x y", X * Y),
        ("x + y.", X + Y),
        ("(x+1)(y-1)x", (X + 1) * (Y - 1) * X),
        ("x − 2×y·x ÷ 4", X - 2 * Y * X / 4),
        ("X^2 + SIN(Y)", X**2 + math.sin(Y)),
        ("f(x,y) = x - y", X - Y),
        ("F(y, x) := x - y", X - Y),
        ("z = x - y", X - Y),
        ("loss(a, b) = a - 2ab", X - 2 * X * Y),
        ("E(w1, w2) = w1 w2^2", X * Y**2),
        ("lambda x, y: x - y", X - Y),
        ("def f(x, y):\n    return x - y", X - Y),
        ("np.sin(x) * numpy.cos(y) + Math.PI", math.sin(X) * math.cos(Y) + math.pi),
        ("ln(x) + log(x) + log10(x) + log2(x)", 2 * math.log(X) + math.log10(X) + math.log2(X)),
        ("2pi x + πy + e", 2 * math.pi * X + math.pi * Y + math.e),
        ("1e-3x + 2.5E+2 + .5", 1e-3 * X + 250.5),
        ("2e^x - 2e-x", 2 * math.exp(X) - 2 * math.e - X),
        ("e^-x^2", math.exp(-(X**2))),
        ("abs(y) + min(x, y) + max(x,y,2)", -Y + Y + 2),
        ("max(0,1-x)", 1 - X),
        ("|x - |y|| + 2|x||y|", abs(X + Y) - 2 * X * Y),
        ("-x^2", -(X**2)),
        ("2^3^2", 512),
        ("x - -y", X + Y),
        ("x/y/2", X / Y / 2),
        ("1/2x^2 + ½y", X**2 / 2 + Y / 2),
        ("sin 2x cos y", math.sin(2 * X) * math.cos(Y)),
        ("xsiny", X * math.sin(Y)),
        ("sin²(x) + cos^2 y", math.sin(X) ** 2 + math.cos(Y) ** 2),
        ("sin(x)^2", math.sin(X) ** 2),
        ("√x y + √(x+1)", math.sqrt(X) * Y + math.sqrt(X + 1)),
        ("Sin[x] + {y}", math.sin(X) + Y),
        ("100*(y - x.^2).^2 + (1 - x).^2;", ROSENBROCK),
        ("\u00a0(1 − 𝑥)² + 100(𝑦 − 𝑥²)²\n", ROSENBROCK),
        (r"$f(x,y)=\left(1-x\right)^{2}+100\cdot\left(y-x^2\right)^2$", ROSENBROCK),
        (r"\frac{x}{2\pi}\sin y", X / (2 * math.pi) * math.sin(Y)),
    ],
)
def test_a_formula_is_read_as_people_write_it(text, expected):
    assert value(text) == pytest.approx(expected, rel=1e-14)


@pytest.mark.parametrize(
    ("text", "culprit", "cause"),
    [
        ("x + 1,5y", "1[,]5", "decimal comma. Write 1.5"),
        ("sin(0,5x)", "0[,]5", "decimal comma. Write 0.5"),
        ("(x - 0,5)^2", "0[,]5", "decimal comma"),
        ("max(x, 0,5)", "0[,]5", "decimal comma"),
        ("x + foo", "[foo]", "Unknown name “foo”"),
        ("𝑥 + z", "[z]", "Unknown name “z”"),
        ("sec(x)", "[sec]", "Unknown function “sec”. Choose from: sin"),
        ("2(x + (y - 1)", "2[(]", "missing its closing bracket"),
        ("(x]", "[(]x", "missing its closing bracket “\\)”"),
        ("|x + 1", "[|]x", "missing its closing bracket"),
        ("x + 1)", "1[)]", "closes no bracket"),
        ("x +", "[+]", "missing after “\\+”"),
        ("x + * y", "[*]", "missing before"),
        ("x2 + y2", "x[2]", "operator is missing"),
        ("1.2.3", "1.2[.3]", "two decimal points"),
        ("1/xy", "[/]", "unclear"),
        ("x^2/2y", "[/]", "unclear"),
        ("1/2pi", "[/]", "unclear"),
        ("log25x", "[log2]", "unclear"),
        ("1,000x", "[,]", "Write 1.000 or 1000"),
        ("x[0]**2 + x[1]**2", "[x[0]]", "looks like an index"),
        ("y + x(2)^2", "[x(2)]", "looks like an index"),
        ("x/0", "[/]", "divides by zero"),
        ("x + log(-1)", "[log(-1)]", "undefined"),
        ("x + 1e999", "[1e999]", "too large"),
        ("min(x)", "[min]", "two or more arguments"),
        ("sin(x, y)", "x[,]", "one argument"),
        ("sin^-1(x)", "[^]", "asin"),
        ("y = x^2", "[y]", "is a variable"),
        ("x^2 + y^2 = 1", "[=]", "no meaning"),
        ("f(x,y,z) = x", "[f(x,y,z) =]", "3 variables"),
        ("z =", "=[]", "empty"),
    ],
)
def test_an_error_points_at_the_character_and_names_the_cause(text, culprit, cause):
    with pytest.raises(InputError, match=cause) as caught:
        compile_formula(text)
    start, end = caught.value.details["position"], caught.value.details["end"]
    assert culprit in f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert f"character {start + 1}:" in str(caught.value)


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "x.real", "print(x)", "x if y else 1", "[x for x in y]", "'x'", "x; y"],
)
def test_python_beyond_arithmetic_is_refused(text):
    with pytest.raises(InputError):
        compile_formula(text)


def test_2000_characters_are_read_and_one_more_is_refused():
    longest = "+x" * 1000
    assert value(longest) == pytest.approx(1000 * X)
    with pytest.raises(InputError, match="2,001 characters; the limit is 2,000"):
        compile_formula(longest + "x")


@pytest.mark.parametrize(
    ("opener", "closer"), [("(", ")"), ("abs(", ")"), ("1^abs(", ")"), ("√", "")]
)
def test_100_levels_are_read_and_one_more_is_refused(opener, closer):
    assert math.isfinite(value(opener * 100 + "x" + closer * 100))
    with pytest.raises(InputError, match="more than 100 levels"):
        compile_formula(opener * 101 + "x" + closer * 101)


def test_long_chains_of_signs_and_powers_do_not_overflow_the_stack():
    assert value("-" * 1999 + "x") == -X
    with pytest.raises(InputError, match="more than 100 levels"):
        compile_formula("x^" * 999 + "x")


def test_a_tower_of_powers_is_refused_and_cannot_hang():
    began = time.process_time()
    with pytest.raises(InputError, match="too large"):
        compile_formula("9^9^9^9")
    assert value("(x+9)^9^9") == math.inf
    assert time.process_time() - began < 5


@pytest.mark.parametrize("text", ["w^2 + exp(w)", "f(t) = t^2 + exp(t)", "y = x^2 + exp(x)"])
def test_a_curve_is_read_in_w_or_in_the_variable_that_it_names(text):
    expected = (4 + math.exp(2), 4 + math.exp(2), 0)
    assert compile_formula(text, ("w",))(FLOATS, 2.0, 0.0) == pytest.approx(expected)
