"""A runner is an optimiser with its settings, written `id:key=value,key=value`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from optim_py.errors import InputError
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.base import Optimiser
from optim_py.parameters import Range, Settings, defaults, read_settings
from optim_py.reading import look_up, split_spec, split_specs, write_spec

MAX_RUNNERS = 24


class Runner(NamedTuple):
    """`given` holds what the user set; `settings` adds the defaults."""

    rule: type[Optimiser]
    given: Settings
    settings: Settings

    @property
    def spec(self) -> str:
        """The text that reads back as this runner."""
        return write_spec(self.rule.id, self.given)

    @property
    def is_report(self) -> bool:
        """Whether it runs one of the report's slips."""
        return bool(self.rule.report_slip) and self.settings["variant"] == "report"

    def changed(self, **settings: float | str) -> "Runner":
        """A copy with other settings, checked."""
        given = read_settings(self.rule.parameters, settings.items(), self.rule.name)
        runner = Runner(self.rule, self.given | given, self.settings | given)
        self.rule.check(runner.settings)
        return runner


Entry: TypeAlias = str | type[Optimiser] | Runner
Field: TypeAlias = Entry | Iterable[Entry]
Rules: TypeAlias = Iterable[type[Optimiser]]
Suited: TypeAlias = Callable[[type[Optimiser]], Settings]
"""Gives the defaults that suit the problem at hand, such as a surface's tuned rate."""


def known_rules(own: Rules = ()) -> dict[str, type[Optimiser]]:
    """The built-in rules and a user's `own`, by id."""
    return OPTIMISERS | {rule.id: rule for rule in own}


def names_one_of(spec: str, rules: Mapping[str, type[Optimiser]]) -> bool:
    """Whether the id in `spec` is among those of `rules`."""
    try:
        return bool(look_up(spec.partition(":")[0], rules, "optimiser"))
    except InputError:
        return False


def read_runner(entry: Entry, suited: Suited | None = None, own: Rules = ()) -> Runner:
    """A runner from its class, or from a spec that names a built-in rule or one of `own`."""
    if isinstance(entry, Runner):
        return entry
    if isinstance(entry, str):
        name, pairs = split_spec(entry)
        rule = look_up(name, known_rules(own), "optimiser")
    else:
        rule, pairs = entry, []
    given = read_settings(rule.parameters, pairs, rule.name)
    settings = defaults(rule.parameters) | (suited(rule) if suited else {}) | given
    rule.check(settings)
    return Runner(rule, given, settings)


def entries_of(field: Field) -> list[Entry]:
    """A list as it is, specs separated by spaces, or a lone class."""
    if isinstance(field, str):
        return [*split_specs(field)]
    return [field] if isinstance(field, type | Runner) else [*field]


def read_runners(field: Field, suited: Suited | None = None, own: Rules = ()) -> list[Runner]:
    """A runner for each entry of `field`."""
    listed = entries_of(field)
    if len(listed) > MAX_RUNNERS:
        raise InputError(f"There are {len(listed)} runners; the limit is {MAX_RUNNERS}.")
    return [read_runner(entry, suited, own) for entry in listed]


def label_runners(runners: Sequence[Runner]) -> list[str]:
    """A distinct name for each: twins show the settings in which they differ."""
    labels: list[str] = []
    for runner in runners:
        twins = [other for other in runners if other.rule is runner.rule]
        notes = ["report"] if runner.is_report else []
        for key, declared in runner.rule.parameters.items():
            value = runner.settings[key]
            if key != "variant" and any(twin.settings[key] != value for twin in twins):
                is_number = isinstance(declared, Range)
                symbol = getattr(declared, "symbol", "") or key
                notes.append(f"{symbol} = {value:.4g}" if is_number else value)
        label = name = runner.rule.name + (f" ({', '.join(notes)})" if notes else "")
        copies = 1
        while label in labels:
            copies += 1
            label = f"{name} #{copies}"
        labels.append(label)
    return labels
