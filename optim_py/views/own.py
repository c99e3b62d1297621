"""What the editor asks. All but `show` is for the worker that is kept apart for users' code.

`call` and `stream` run any other view with the user's rules among its optimisers.
"""

import ast
import importlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from optim_py.bridge import view_function
from optim_py.errors import InputError
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.runner import names_one_of, read_runners
from optim_py.own.exercises import EXERCISES, mark
from optim_py.own.limits import Limits, Printed
from optim_py.own.loading import Rule, load_rules, parse
from optim_py.own.source import MAX_CODE, CodeError, tidy_source
from optim_py.own.starters import TEMPLATE, built_in_file
from optim_py.parameters import defaults
from optim_py.racing.setup import DEFAULT_FIELD
from optim_py.reading import split_spec, split_specs, write_spec

PREVIEWS: list[dict[str, str]] = [{}]

Request = Mapping[str, Any]
_limits = Limits()


def show(_request: Request) -> dict[str, Any]:
    """What the editor can open on. The page has it as a preview, so it never waits for Python."""
    exercises = [
        {"name": entry.title, "text": entry.text, "heading": entry.heading, "task": entry.task}
        | {"claims": [check.claim for check in entry.checks]}
        for entry in EXERCISES
    ]
    return {
        "template": {"name": "Template", "text": TEMPLATE},
        "built_in": [{"name": r.name, "text": built_in_file(r)} for r in OPTIMISERS.values()],
        "exercises": exercises,
        "limit": MAX_CODE,
    }


def prepare(request: Request) -> None:
    """Import what the code and the view will, so that this does not count as the code's time."""
    view_function(request["name"])
    for node in ast.walk(parse(tidy_source(request["code"]))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                # The code itself will meet a failure again, on the line of its import.
                with suppress(Exception), _limits.applied():
                    importlib.import_module(getattr(node, "module", None) or alias.name)


@lru_cache(maxsize=1)
def _rules(code: str) -> list[Rule]:
    return load_rules(tidy_source(code), _limits.tick)


@contextmanager
def _limited() -> Iterator[Printed]:
    with _limits.applied() as printed:
        try:
            yield printed
        except CodeError as error:
            error.details["printed"] = printed.text
            raise


def _kept(spec: str, rule: Rule, before: Request) -> str:
    """`spec` without the settings that the edit has removed, ruled out or given a new default."""
    kept = {}
    for key, declared in rule.parameters.items():
        text = dict(split_spec(spec)[1]).get(key.lower())
        if text and before.get(rule.id, {}).get(key, declared.default) == declared.default:
            with suppress(InputError):
                kept[key] = declared.read(text, key)
    return write_spec(rule.id, kept)


def load(request: Request) -> dict[str, Any]:
    """Run the file afresh, and give the `optimisers` in which its rules replace the last file's."""
    _rules.cache_clear()
    with _limited() as printed:
        rules, said = _rules(request["code"]), printed.text
    with _limited():
        failures = mark(request["code"], rules[-1])
    field, before = request.get("optimisers"), request.get("defaults", {})
    specs: list[str] = []
    for spec in split_specs(DEFAULT_FIELD if field is None else field):
        if names_one_of(spec, OPTIMISERS):
            specs.append(spec)
        specs += (_kept(spec, r, before) for r in rules if names_one_of(spec, {r.id: r}))
    specs += [r.id for r in rules if not any(names_one_of(spec, {r.id: r}) for spec in specs)]
    with _limited():
        racing = [runner.rule for runner in read_runners(specs, own=rules)]
    return {
        "optimisers": " ".join(specs),
        "chosen": str(racing.index(rules[-1]) + 1),
        "defaults": {rule.id: defaults(rule.parameters) for rule in rules},
        "printed": said,
        "failures": failures,
    }


def _answer(request: Request) -> Any:
    rules = _rules(request["code"])
    return view_function(request["name"])({**request["request"], "rules": rules})


def call(request: Request) -> dict[str, Any]:
    """The reply of the view `name` to `request`, and what the code printed meanwhile."""
    with _limited() as printed:
        return {"reply": _answer(request), "printed": printed.text}


def stream(request: Request) -> Iterator[object]:
    """The same for a view that streams. What it prints, arrays by the thousand, is not kept."""
    with _limits.applied():
        items = _answer(request)
    while True:
        with _limits.applied():
            item = next(items, None)
        if item is None:
            return
        yield item
