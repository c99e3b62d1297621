"""Settings that Python declares once: they validate input and generate the page's controls."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from optim_py.errors import InputError
from optim_py.reading import read_integer, read_name, read_number, write_number

Settings: TypeAlias = dict[str, Any]


class Range(NamedTuple):
    """A number. `allowed` is an interval such as `[0, 1)`; the slider covers its useful part."""

    default: float
    symbol: str
    meaning: str
    slider: tuple[float, float]
    allowed: str = "(-inf, inf)"
    log: bool = False
    whole: bool = False
    only_with: tuple[str, str] | None = None
    """Another setting and the value that it must have for this one to matter."""

    def read(self, value: object, what: str) -> float:
        """The number that `value` holds, if it is allowed."""
        what = f"{what} ({self.symbol}, {self.meaning})" if self.symbol else what
        low, high = (float(end) for end in self.allowed[1:-1].split(","))
        if self.whole:
            return read_integer(value, what, int(low), int(high))
        number = read_number(value, what)
        if number < low or (number == low and self.allowed[0] == "("):
            need = f"{'above' if self.allowed[0] == '(' else 'at least'} {write_number(low)}"
        elif number > high or (number == high and self.allowed[-1] == ")"):
            need = f"{'below' if self.allowed[-1] == ')' else 'at most'} {write_number(high)}"
        else:
            return number
        raise InputError(f"{what} must be {need}, not {write_number(number)}.")


class Choice(NamedTuple):
    """One of a few words. The first is the default."""

    meaning: str
    options: tuple[str, ...]

    @property
    def default(self) -> str:
        """The first option."""
        return self.options[0]

    def read(self, value: object, what: str) -> str:
        """The option that `value` names."""
        return read_name(str(value), self.options, what)


Parameter: TypeAlias = Range | Choice


def parameter(
    default: float,
    symbol: str = "",
    meaning: str = "",
    slider: tuple[float, float] | None = None,
    *,
    allowed: str = "(-inf, inf)",
    log: bool = False,
) -> Any:
    """Declare a number that users may set. On the instance it is that number."""
    if slider is None:
        size = abs(default) or 1.0
        slider = (size / 100, size * 100) if log else (min(0, 2 * default), 2 * size)
    return Range(default, symbol, meaning, slider, allowed, log)


def read_settings(
    declared: Mapping[str, Parameter], pairs: Iterable[tuple[str, object]], owner: str
) -> Settings:
    """The values that `pairs` give, checked and under their proper keys."""
    given: Settings = {}
    for name, value in pairs:
        key = read_name(name, declared, f"{owner} setting")
        if key in given:
            raise InputError(f"{owner}: {key} is set twice.")
        given[key] = declared[key].read(value, f"{owner} {key}")
    return given


def defaults(declared: Mapping[str, Parameter]) -> Settings:
    """Every setting at its default."""
    return {key: declaration.default for key, declaration in declared.items()}


def describe(declared: Mapping[str, Parameter]) -> list[dict[str, Any]]:
    """What the page needs to draw a control for each setting."""
    return [
        {"key": key, **{k: v for k, v in entry._asdict().items() if v and k != "allowed"}}
        for key, entry in declared.items()
    ]
