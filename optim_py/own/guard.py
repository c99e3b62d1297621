"""Stands between a user's rule and our loops, so that whatever goes wrong names the user's line."""

from functools import cache, wraps
from typing import Any

from optim_py.errors import InputError
from optim_py.numbers import FLOATS, Namespace, Number
from optim_py.optimisers.base import Optimiser
from optim_py.own.arrays import array_advice, check_agreement
from optim_py.own.source import FAULTS, Source
from optim_py.parameters import Settings


def _is_number(value: Any) -> bool:
    try:
        return hasattr(value, "__float__") and isinstance(float(value), float)
    except (TypeError, OverflowError):
        return False


def _shown(value: object) -> str:
    return "nothing (is `return` missing?)" if value is None else f"{value!r:.60}"


def guarded(rule: type[Optimiser], source: Source) -> type[Optimiser]:
    """A subclass of `rule` that raises only `InputError`, and whose steps are real numbers."""
    take_step, states = rule.step, tuple(rule.states)
    line = getattr(getattr(take_step, "__code__", None), "co_firstlineno", None)
    check_arrays = cache(lambda: check_agreement(rule, source, line))

    def start(self: Optimiser, settings: Settings) -> None:
        Optimiser.__init__(self, settings)  # In case the user's own does not.
        try:
            rule.__init__(self, settings)
        except FAULTS as error:
            raise source.explain(error, array_advice(source, error)) from None

    def check(_: type[Optimiser], settings: Settings) -> None:
        try:
            rule.check(settings)
        except InputError:
            raise
        except FAULTS as error:
            raise source.explain(error) from None

    def on_arrays(self: Optimiser, xp: Namespace, g: Number, loss: Number) -> Number:
        import numpy as np

        check_arrays()
        try:
            change = take_step(self, xp, g, loss)
            if getattr(change, "shape", None) != g.shape or change.dtype != g.dtype:
                change = change + np.zeros_like(g)
        except FAULTS as error:
            raise source.explain(error, array_advice(source, error), line) from None
        if change.shape != g.shape or change.dtype != g.dtype:
            raise source.mistake("step must return one real number for each in g.", line)
        return change

    @wraps(take_step)
    def step(self: Optimiser, xp: Namespace, g: Number, loss: Number) -> Number:
        if xp is not FLOATS:
            return on_arrays(self, xp, g, loss)
        try:
            change = take_step(self, xp, g, loss)
        except FAULTS as error:
            raise source.explain(error, line=line) from None
        for key in states:
            kept = getattr(self, key, None)
            if type(kept) is not float and type(kept) is not bool and not _is_number(kept):
                cause = f"The state {key} must hold one number, not {kept!r:.60}."
                raise source.mistake(f"{cause} Keep anything else in a plain attribute.", line)
        if type(change) is float:
            return change
        if not _is_number(change):
            cause = f"step must return the change to the weight, but it gave {_shown(change)}."
            raise source.mistake(cause, line)
        return float(change)

    members = {"__init__": start, "check": classmethod(check), "step": step}
    return type(rule.__name__, (rule,), members | {"__doc__": rule.__doc__})
