"""The text of the Python that really runs."""

import linecache
from collections.abc import Iterator
from types import FunctionType

from optim_py.optimisers.base import Optimiser


def _methods(rule: type[Optimiser], name: str, seen: set[str]) -> Iterator[FunctionType]:
    method = getattr(rule, name, None)
    method = getattr(method, "__wrapped__", method)  # A user's `step` lies behind a guard.
    if isinstance(method, FunctionType) and name not in seen:
        seen.add(name)
        yield method
        for used in method.__code__.co_names:
            yield from _methods(rule, used, seen)


def _text(method: FunctionType) -> str:
    # `inspect` does this too, but importing it would slow start-up.
    code = method.__code__
    last = max(end for _, end, _, _ in code.co_positions() if end)
    lines = linecache.getlines(code.co_filename, method.__globals__)[code.co_firstlineno - 1 : last]
    return "".join(line.removeprefix("    ") for line in lines)


def step_source(rule: type[Optimiser]) -> str:
    """The rule's `step`, then each method of its own that `step` calls."""
    return "\n".join(_text(method) for method in _methods(rule, "step", set())).rstrip()
