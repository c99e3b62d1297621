"""Forward-mode automatic differentiation: every value carries its slopes along x and y."""

import math
from collections.abc import Callable
from functools import reduce
from typing import TypeAlias

from optim_py.formula.graph import Graph, Node, Term

_MAX_PRODUCT = 1024
"""Whole powers up to this are products, which floats and arrays round alike."""


class Dual:
    """A term of `graph`, with its two partial derivatives."""

    def __init__(self, graph: Graph, value: Term, slopes: tuple[Term, ...] = (0.0, 0.0)) -> None:
        self.graph, self.value, self.slopes = graph, value, slopes

    def _lift(self, other: "Dual | float") -> "Dual":
        return other if isinstance(other, Dual) else Dual(self.graph, other)

    def derived(self, value: Term, *partials: "tuple[Dual, Term]") -> "Dual":
        """The chain rule. Each partial is an operand, and the derivative of `value` by it."""
        apply = self.graph.apply
        slopes: list[Term] = []
        for axis in (0, 1):
            total: Term = 0.0
            for operand, outer in partials:
                inner = operand.slopes[axis]
                if 0.0 in (inner, outer):
                    continue
                term = (
                    inner if outer == 1 else outer if inner == 1 else apply("chain", outer, inner)
                )
                total = term if total == 0.0 else apply("add", total, term)
            slopes.append(total)
        return Dual(self.graph, value, tuple(slopes))

    def __add__(self, other: "Dual | float") -> "Dual":
        other = self._lift(other)
        value = self.graph.apply("add", self.value, other.value)
        return self.derived(value, (self, 1.0), (other, 1.0))

    def __sub__(self, other: "Dual | float") -> "Dual":
        other = self._lift(other)
        value = self.graph.apply("subtract", self.value, other.value)
        return self.derived(value, (self, 1.0), (other, -1.0))

    def __rsub__(self, other: float) -> "Dual":
        return self._lift(other) - self

    def __neg__(self) -> "Dual":
        return self.derived(self.graph.apply("negative", self.value), (self, -1.0))

    def __mul__(self, other: "Dual | float") -> "Dual":
        other = self._lift(other)
        value = self.graph.apply("multiply", self.value, other.value)
        return self.derived(value, (self, other.value), (other, self.value))

    def __truediv__(self, other: "Dual | float") -> "Dual":
        other, apply = self._lift(other), self.graph.apply
        value, inverse = apply("divide", self.value, other.value), apply("divide", 1.0, other.value)
        by_divisor = apply("negative", apply("multiply", value, inverse))
        return self.derived(value, (self, inverse), (other, by_divisor))

    def __rtruediv__(self, other: float) -> "Dual":
        return self._lift(other) / self

    def __pow__(self, exponent: "Dual") -> "Dual":
        apply, base, power = self.graph.apply, self.value, exponent.value
        if base == math.e:
            return FUNCTIONS["exp"](exponent)
        if power == 0.5:
            return _sqrt(self)
        if not isinstance(power, Node) and power % 1 == 0 and 0 < abs(power) <= _MAX_PRODUCT:
            whole = self._whole_power(int(abs(power)))
            return whole if power > 0 else 1.0 / whole
        value = apply("pow", base, power)
        # NumPy takes the power 0.5 as a square root, which rounds differently from `pow`.
        less_one = apply("subtract", power, 1.0)
        lower = apply("sqrt", base) if less_one == 0.5 else apply("pow", base, less_one)
        by_base = apply("chain", power, lower)
        by_power = apply("chain", value, apply("log", base))
        return self.derived(value, (self, by_base), (exponent, by_power))

    def _whole_power(self, count: int) -> "Dual":
        apply = self.graph.apply

        def product(count: int) -> Term:
            if count == 1:
                return self.value
            half = product(count // 2)
            square = apply("multiply", half, half)
            return apply("multiply", square, self.value) if count % 2 else square

        if count == 1:
            return self
        slope = apply("multiply", float(count), product(count - 1))
        return self.derived(product(count), (self, slope))


Function: TypeAlias = Callable[..., Dual]


def _unary(primitive: str, slope: Callable[[Dual, Dual], Dual] | None) -> Function:
    """`slope` takes the argument u and the result v. None means flat wherever there is a slope."""

    def function(argument: Dual) -> Dual:
        u = Dual(argument.graph, argument.value)
        v = Dual(u.graph, u.graph.apply(primitive, u.value))
        return argument.derived(v.value, (argument, slope(u, v).value)) if slope else v

    return function


def _plain(primitive: str, u: Dual) -> Dual:
    return _unary(primitive, None)(u)


def _smaller(a: Dual, b: Dual) -> Dual:
    apply = a.graph.apply
    slopes = (
        of_a if of_a == of_b else apply("if_less", a.value, b.value, of_a, of_b)
        for of_a, of_b in zip(a.slopes, b.slopes, strict=True)
    )
    return Dual(a.graph, apply("minimum", a.value, b.value), tuple(slopes))


def _larger(a: Dual, b: Dual) -> Dual:
    return 0.0 - _smaller(-a, -b)


def _angle(rise: Dual, run: Dual) -> Dual:
    square = rise * rise + run * run
    value = rise.graph.apply("atan2", rise.value, run.value)
    return rise.derived(value, (rise, (run / square).value), (run, (-rise / square).value))


_sqrt = _unary("sqrt", lambda _, v: 0.5 / v)

FUNCTIONS: dict[str, Function] = {
    "sin": _unary("sin", lambda u, _: _plain("cos", u)),
    "cos": _unary("cos", lambda u, _: -_plain("sin", u)),
    "tan": _unary("tan", lambda _, v: v * v + 1.0),
    "asin": _unary("asin", lambda u, _: 1.0 / _sqrt(1.0 - u * u)),
    "acos": _unary("acos", lambda u, _: -1.0 / _sqrt(1.0 - u * u)),
    "atan": _unary("atan", lambda u, _: 1.0 / (u * u + 1.0)),
    "atan2": _angle,
    "sinh": _unary("sinh", lambda u, _: _plain("cosh", u)),
    "cosh": _unary("cosh", lambda u, _: _plain("sinh", u)),
    "tanh": _unary("tanh", lambda u, _: 1.0 / (_plain("cosh", u) * _plain("cosh", u))),
    "exp": _unary("exp", lambda _, v: v),
    "log": _unary("log", lambda u, _: 1.0 / u),
    "log2": _unary("log2", lambda u, _: 1.4426950408889634 / u),
    "log10": _unary("log10", lambda u, _: 0.4342944819032518 / u),
    "sqrt": _sqrt,
    "cbrt": _unary("cbrt", lambda _, v: 1.0 / (v * v * 3.0)),
    "pow": lambda base, exponent: base**exponent,
    "square": lambda u: u * u,
    "hypot": lambda a, b: _sqrt(a * a + b * b),
    "abs": _unary("fabs", lambda u, _: _plain("sign", u)),
    "sign": _unary("sign", None),
    "floor": _unary("floor", None),
    "ceil": lambda u: 0.0 - _plain("floor", -u),
    "min": lambda *values: reduce(_smaller, values),
    "max": lambda *values: reduce(_larger, values),
    "relu": lambda u: _larger(u, Dual(u.graph, 0.0)),
    "sigmoid": lambda u: 1.0 / (FUNCTIONS["exp"](-u) + 1.0),
}
ARGUMENTS = {"atan2": 2, "pow": 2, "hypot": 2, "min": None, "max": None}
"""How many a function takes, if not one. None means two or more."""
