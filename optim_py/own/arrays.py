"""Maps, sweeps and networks step many weights at once. This says what a rule must change for it."""

import ast
from collections.abc import Iterator
from contextlib import redirect_stdout
from io import StringIO

from optim_py.numbers import FLOATS, Namespace, Number, arrays
from optim_py.optimisers.base import Optimiser
from optim_py.own.source import FAULTS, Source
from optim_py.parameters import defaults

_NEED = "Maps, sweeps and networks pass g as an array of many weights"
_SYMPTOMS = ("truth value of an array", "to Python scalars", "doesn't define __round__")
_FUNCTIONS = {
    "min": "xp.minimum",
    "max": "xp.maximum",
    "round": "numpy.round",
    "int": "numpy.trunc",
    "math.sqrt": "xp.sqrt",
    "math.floor": "xp.floor",
    "math.fabs": "abs",
}
_GRADIENTS = (
    (0.9, 0.7, -0.4, -0.6, 0.2, 0.1),
    (-2.0, 1.5, 1.1, 0.8, -0.3, 0.5),
    (0.05, 0.06, 0.04, 0.03, 0.01, -0.02),
)
_LOSSES = (3.0, 2.0, 2.5, 1.5, 1.0, 1.2)


def _remedies(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.IfExp(test=test, body=yes, orelse=no):
            yield f"`xp.where({', '.join(map(ast.unparse, (test, yes, no)))})` in place of `if`"
        case ast.If(test=test):
            yield f"`xp.where({ast.unparse(test)}, if_true, if_false)` in place of `if`"
        case ast.While():
            yield "a fixed number of turns, each with `xp.where`, in place of `while`"
        case ast.BoolOp(op=operator, values=values):
            word, sign = ("and", " & ") if isinstance(operator, ast.And) else ("or", " | ")
            yield f"`{sign.join(f'({ast.unparse(v)})' for v in values)}` in place of `{word}`"
        case ast.UnaryOp(op=ast.Not()):
            yield "the opposite comparison in place of `not`"
        case ast.Compare(ops=[_, _, *_]):
            yield f"two comparisons joined by `&` in place of `{ast.unparse(node)}`"
        case ast.Call(func=function):
            name = ast.unparse(function)
            if name == "float":
                yield "the value itself in place of `float(…)`"
            elif name in _FUNCTIONS or name.startswith("math."):
                yield f"`{_FUNCTIONS.get(name, f'numpy{name[4:]}')}` in place of `{name}`"


def array_advice(source: Source, error: BaseException) -> str:
    """What to write instead, if `error` came of treating an array as one number."""
    frames = source.frames(error)
    if not frames or not any(symptom in str(error) for symptom in _SYMPTOMS):
        return ""
    nodes = ast.walk(ast.parse(source.text))
    on_line = (node for node in nodes if getattr(node, "lineno", None) == frames[-1][1])
    remedies = dict.fromkeys(remedy for node in on_line for remedy in _remedies(node))
    remedy = ", and ".join(remedies) or "it with `xp.where` and the functions of `xp` or NumPy"
    return f"{_NEED}, and this line can handle only one. Write {remedy}."


def _steps(rule: type[Optimiser], xp: Namespace, gradients: Number) -> list[Number]:
    instance = rule(settings := defaults(rule.parameters))
    Optimiser.__init__(instance, settings)
    pairs = zip(gradients, _LOSSES, strict=True)
    return [instance.step(xp, g, loss + 0 * g) + 0 * g for g, loss in pairs]


def check_agreement(rule: type[Optimiser], source: Source, line: int | None) -> None:
    """Refuse a rule that runs on arrays but steps otherwise there: its map would be wrong."""
    import numpy as np

    if "random" in source.text:
        return
    try:
        with redirect_stdout(StringIO()), np.errstate(all="ignore"):
            alone = np.transpose([_steps(rule, FLOATS, weight) for weight in _GRADIENTS])
            together = _steps(rule, arrays(), np.transpose(_GRADIENTS))
            agree = np.allclose(alone, together, rtol=1e-6, atol=0, equal_nan=True)
    except FAULTS:
        return  # The real run meets the same error, and tells it on its line.
    if not agree:
        raise source.mistake(
            f"{_NEED}, and then this rule takes other steps than in the race. Write `a = a + b` "
            "in place of `a += b`, which also changes every other name for that array, and use "
            "nothing that mixes weights, such as a sum, a norm or a global variable.",
            line,
        )
