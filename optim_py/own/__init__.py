"""A user's own optimiser: loading its file, explaining its mistakes, and what to start from.

The modules here import much of the standard library, so each is imported only when it is needed.
"""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from optim_py.optimisers.base import Optimiser
from optim_py.optimisers.runner import entries_of, names_one_of


def load_optimisers(code: str | PathLike[str]) -> list[type[Optimiser]]:
    """Run a Python file, given as its path or its text, and give the optimisers that it defines.

    A mistake in it, now or while a rule steps, raises `InputError` with its line.
    """
    from optim_py.own.loading import load_rules
    from optim_py.own.source import read_source

    return load_rules(read_source(code))


def with_code(scene: Mapping[str, Any], default_field: str) -> Mapping[str, Any]:
    """`scene` with the rules of its `code`, if any. Unless `optimisers` names one, all join."""
    if scene.get("code") is None:
        return scene
    rules = load_optimisers(scene["code"])
    field = default_field if scene.get("optimisers") is None else scene["optimisers"]
    entries = entries_of(field)
    own = {rule.id: rule for rule in rules}
    if not any(isinstance(entry, str) and names_one_of(entry, own) for entry in entries):
        entries += rules
    return {**scene, "optimisers": entries, "rules": rules}
