"""From a user's file to rules that race like the built-in ones."""

import ast
import inspect
import linecache
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, TypeAlias

from optim_py.errors import InputError
from optim_py.optimisers.base import Line, Optimiser
from optim_py.optimisers.runner import known_rules, names_one_of
from optim_py.own.guard import guarded
from optim_py.own.source import FAULTS, Source
from optim_py.parameters import Range

Rule: TypeAlias = type[Optimiser]

MODULE = "own_optimiser"
COLOURS = (Optimiser.colour, "#1f8a70", "#8f4bb8", "#b07a00")
_TICK = "__tick__"


def parse(source: Source) -> ast.Module:
    """The file's syntax tree. Nothing runs."""
    try:
        return ast.parse(source.text, source.name)
    except FAULTS as error:
        raise source.explain(error) from None


def load_rules(source: Source, tick: Callable[[], None] | None = None) -> list[Rule]:
    """Run the file, and give the optimisers that it defines. Each turn of a loop calls `tick`."""
    tree = parse(source)
    for loop in ast.walk(tree) if tick else ():
        if isinstance(loop, ast.While | ast.For):
            call = ast.Expr(ast.Call(ast.Name(_TICK, ast.Load()), [], []))
            loop.body.insert(0, ast.copy_location(call, loop))
    module = sys.modules[MODULE] = ModuleType(MODULE)
    vars(module).update({"__file__": source.name, _TICK: tick})
    lines = [f"{line}\n" for line in source.text.split("\n")]
    linecache.cache[source.name] = (len(source.text), None, lines, source.name)
    try:
        exec(compile(ast.fix_missing_locations(tree), source.name, "exec"), vars(module))
    except FAULTS as error:
        if isinstance(error, MemoryError):
            vars(module).clear()
        raise source.explain(error) from None

    places = {node.name: node.lineno for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    rules: list[Rule] = []
    for rule in _defined_in(module, source):
        line = places.get(rule.__name__)
        try:
            _check(rule)
            rules.append(_dressed(guarded(rule, source), rule, rules))
        except InputError as error:
            raise source.mistake(str(error), line) from None
        except FAULTS as error:
            raise source.explain(error, line=line) from None
    return rules


def _defined_in(module: ModuleType, source: Source) -> list[Rule]:
    """Its optimisers, but for those that only serve others as a base."""
    found = dict.fromkeys(
        value
        for value in vars(module).values()
        if isinstance(value, type) and issubclass(value, Optimiser) and value.__module__ == MODULE
    )
    if not found:
        raise source.mistake("It defines no optimiser. Write `class Mine(Optimiser):`.")
    bases = {base for rule in found for base in rule.__mro__[1:]}
    return [rule for rule in found if rule not in bases or rule.step is not Optimiser.step]


def _takes(function: Any, count: int) -> bool:
    with suppress(TypeError):
        return bool(inspect.signature(function).bind(*range(count)))
    return False


def _check(rule: Rule) -> None:
    """Refuse declarations that would otherwise fail later, far from their line."""
    if getattr(rule, "step", Optimiser.step) is Optimiser.step or not _takes(rule.step, 4):
        raise InputError(f"{rule.__name__} needs the method `def step(self, xp, g, loss):`.")
    if not _takes(rule.__init__, 2):
        raise InputError("Write `def __init__(self, settings):`, or declare each `state()`.")
    if taken := {"g", "loss", "report", "id", "name"} & {*rule.parameters, *rule.states}:
        raise InputError(f"A setting or state cannot be called {min(taken)}: that name is taken.")
    if not re.fullmatch(r"[^\W\d][\w+-]{0,39}", rule.id):
        raise InputError("id must be one word of letters, digits, + and -, such as my-rule.")
    if not re.fullmatch(r"#[0-9a-fA-F]{6}", rule.colour):
        raise InputError(f"colour must be written like {Optimiser.colour}.")
    texts = [rule.name, rule.marker, rule.report_slip]
    texts += [text for line in rule.explanation for text in Line._make(line)]
    for key, declared in rule.parameters.items():
        declared.read(declared.default, f"The default of {key}")
        if isinstance(declared, Range):
            texts += [declared.symbol, declared.meaning]
            low, high = declared.slider
            if not low < high or (declared.log and low <= 0):
                raise InputError(f"The slider of {key} needs (low, high); with log, both above 0.")
    for key, kept in rule.states.items():
        texts += [kept.symbol, kept.meaning]
        if not isinstance(kept.initial, int | float) and kept.initial not in rule.parameters:
            raise InputError(f"The initial value of {key} must be a number or a setting’s name.")
    if odd := [text for text in texts if not isinstance(text, str)]:
        raise InputError(f"Names, symbols and meanings must be text, not {odd[0]!r}.")
    numbers = [key for key, kept in rule.states.items() if not kept.is_branch]
    if rule.step_size not in ["step", *numbers]:
        raise InputError(f"step_size must be one of: {', '.join(['step', *numbers])}.")
    if unknown := {*rule.strip_guides.values()} - {*rule.parameters}:
        raise InputError(f"strip_guides names {min(unknown)}, which is not a setting.")


def _dressed(racer: Rule, rule: Rule, others: list[Rule]) -> Rule:
    """`racer`, with a name, colour and explanation that no other rule has."""
    racer.id, racer.name = rule.id.lower(), rule.name[:40]
    while names_one_of(racer.id, known_rules(others)):
        racer.id, racer.name = f"my-{racer.id}", f"My {racer.name}"
    declared = {key for base in rule.__mro__ if base.__module__ == MODULE for key in vars(base)}
    if "colour" not in declared:
        racer.colour = COLOURS[len(others) % len(COLOURS)]
    if "marker" not in declared:
        racer.marker = Optimiser.marker
    if "explanation" not in declared:
        racer.explanation = _recital(rule)
    return racer


def _recital(rule: Rule) -> tuple[Line, ...]:
    """Without formulas to go by, "why this step" lists what the rule saw, kept and did."""
    lines = [Line("", "g", "{g}")]
    for key, kept in rule.states.items():
        if kept.is_branch:
            lines.append(Line(key, key, "True"))
        else:
            lines.append(Line("", kept.symbol or key, f"{{{key}}} (it was {{{key}.before}})"))
    return (*lines, *Optimiser.explanation)
