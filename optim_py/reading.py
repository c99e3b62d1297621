"""Names, numbers and `id:key=value` text, read as people type them."""

import math
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from optim_py.errors import InputError

T = TypeVar("T")

MAX_TEXT = 4000
_TYPOGRAPHY = str.maketrans("−–—‐‑⁻⁺＋", "------++")


def tidy(text: str) -> str:
    """`text` in lower case, with plain plus and minus signs."""
    if len(text) > MAX_TEXT:
        raise InputError(f"This text has {len(text):,} characters; the limit is {MAX_TEXT:,}.")
    return text.translate(_TYPOGRAPHY).strip().lower()


def _name_key(name: str) -> str:
    # A trailing minus is part of a name (rprop-); one between words is a separator.
    return re.sub(r"[\s_]+|-(?=\w)", "", tidy(name))


def look_up(name: str, table: Mapping[str, T], what: str) -> T:
    """The entry of `table` that `name` means, in any letter case; else the valid names."""
    if name in table:
        return table[name]
    wanted = _name_key(name)
    for key, entry in table.items():
        if _name_key(key) == wanted:
            return entry
    choices = f"Choose from: {', '.join(table)}." if table else "There are none to set."
    raise InputError(f"Unknown {what} “{name.strip()}”. {choices}")


def read_name(name: str, names: Iterable[str], what: str) -> str:
    """The one of `names` that `name` means, in its proper spelling."""
    return look_up(name, {each: each for each in names}, what)


def read_number(value: object, what: str) -> float:
    """A finite number from a number or its text. A decimal comma is accepted if unambiguous."""
    text = tidy(str(value))
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(
            f"{what}: “{text}” is ambiguous. "
            f"Write {text.replace(',', '')} or {text.replace(',', '.')}."
        )
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        raise InputError(f"{what} must be a number, not “{str(value).strip()}”.") from None
    if not math.isfinite(number):
        raise InputError(f"{what} must be a finite number, not “{str(value).strip()}”.")
    return number


def read_integer(value: object, what: str, low: int, high: int) -> int:
    """A whole number from `low` to `high`. Thousands may be grouped, as in 20,000."""
    text = tidy(str(value))
    if re.fullmatch(r"[1-9]\d{0,2}([,\s]\d{3})+", text):
        text = re.sub(r"\D", "", text)
    number = read_number(text, what)
    if number != int(number) or not low <= number <= high:
        raise InputError(f"{what} must be a whole number from {low:,} to {high:,}, not {text}.")
    return int(number)


def read_numbers(value: str | Iterable[float], what: str, names: str) -> tuple[float, ...]:
    """One number for each of the comma-separated `names`, from `1,1.5`, `(1 1.5)` or `1; 1,5`."""
    parts: list[object]
    if isinstance(value, str):
        text = tidy(value).strip("()[] ")
        spaced = re.split(r"\s*;\s*" if ";" in text else r"\s*,\s+|\s+,|\s+", text)
        parts = [*(spaced if len(spaced) == len(names.split(",")) else text.split(","))]
    else:
        parts = [*value]
    if len(parts) != len(names.split(",")):
        raise InputError(f"{what} must be written {names} with decimal points, not “{value}”.")
    return tuple(read_number(part, what) for part in parts)


def split_spec(text: str) -> tuple[str, list[tuple[str, str]]]:
    """`id:key=value,key=value` as the id and its pairs."""
    name, _, rest = tidy(text).partition(":")
    pairs = []
    # A comma before a digit is a decimal comma, not the start of another setting.
    for pair in re.split(r"[,;](?!\d)", rest):
        key, equals, value = pair.partition("=")
        if equals:
            pairs.append((key.strip(), value.strip()))
        elif pair.strip():
            raise InputError(f"“{pair.strip()}” in “{text.strip()}” must be written key=value.")
    return name.strip(), pairs


def split_specs(text: str) -> list[str]:
    """Specs separated by spaces. A comma between two, or a space inside one, does no harm."""
    text = re.sub(r"\s*([:=])\s*", r"\1", tidy(text))
    text = re.sub(r"\s*,\s*(?=[\w-]+=)", ",", text)
    return [spec for spec in re.split(r"\s+|[,;](?!\d|[\w-]+=)", text) if spec]


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly `value`."""
    return repr(value).removesuffix(".0")


def write_spec(name: str, given: Mapping[str, float | str]) -> str:
    """The inverse of `split_spec`."""
    pairs = (f"{k}={v if isinstance(v, str) else write_number(v)}" for k, v in given.items())
    return f"{name}:{','.join(pairs)}" if given else name
