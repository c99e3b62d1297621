"""A formula's text as tokens, whether it was typed, or pasted from code, LaTeX or a paper."""

import math
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from optim_py.errors import InputError
from optim_py.formula.dual import FUNCTIONS

MAX_LENGTH = 2000

_CONSTANTS = {"pi": math.pi, "π": math.pi, "e": math.e}
_ALIASES = {
    "ln": "log",
    "arcsin": "asin",
    "arccos": "acos",
    "arctan": "atan",
    "arctan2": "atan2",
    "power": "pow",
    "fabs": "abs",
    "absolute": "abs",
    "sgn": "sign",
    "minimum": "min",
    "maximum": "max",
}
_SYMBOLS = {"**": "^", ".^": "^", ".*": "*", "./": "/", "\\cdot": "*", "\\times": "*"}
_TYPOGRAPHY = str.maketrans("−–—‐‑×·⋅∙•∗÷∕⁄ˆ∣\u200b\u2061\u2062", "-----******///^|   ")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_FRACTIONS = "½⅓⅔¼¾"
_NAME = r"[^\W\d]\w*"
_HEADING = re.compile(
    rf"[\s$]*(?:(?:def\s+)?{_NAME}\s*(?:\\left)?\((?P<of>[\w\s,;]*)(?:\\right)?\)\s*"
    rf"(?::?=|:\s*return\b)|lambda\s(?P<lambda>[\w\s,]*):|(?P<name>{_NAME})\s*:?=|return\b)"
)
_TOKEN = re.compile(
    r"(?P<blank>[\s$]+|\\(?:left|right|operatorname)(?![a-z])|\\[,;! ]|[;,.]\s*$"
    r"|(?:np|numpy|math|torch|jnp|xp)\.(?=[a-z]))"
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]+)?)"
    rf"|(?P<raised>[{_RAISED}]+)|(?P<fraction>[{_FRACTIONS}])"
    r"|(?P<symbol>\*\*|\.[*/^]|\\cdot|\\times|\\frac|[-+*/^()\[\]{}|,])"
    rf"|(?P<root>√)|\\?(?P<word>[^\W\d{_RAISED}{_FRACTIONS}]+)"
)
_INDEX = re.compile(r"\[\d\]|\(\d\)")
_HINTS = {
    "=": "Write one “=” at most, after a name such as f(x, y).",
    ";": "Separate arguments with a comma.",
    ".": "A decimal point needs a digit beside it.",
}


class Token(NamedTuple):
    """`start` and `end` count characters of the text. A variable's `value` is its axis."""

    kind: Literal["number", "constant", "variable", "function", "symbol", "end"]
    text: str
    start: int
    end: int
    value: float = 0.0


def mistake(cause: str, start: int, end: int) -> InputError:
    """An error that points at the characters from `start` to `end`."""
    return InputError(f"Formula, character {start + 1}: {cause}", position=start, end=end)


def _plain(character: str) -> str:
    """One character for one, so that positions hold: 𝑥 and Ｘ are x."""
    if character in _RAISED:
        return character
    folded = unicodedata.normalize("NFKC", character).lower()
    return (folded if len(folded) == 1 else character).translate(_TYPOGRAPHY)


def _heading(text: str, variables: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
    """Where the formula proper begins, and its variables, which `f(a, b) =` renames."""
    heading = _HEADING.match(text)
    if not heading:
        return 0, variables
    if heading["name"] in variables:
        cause = f"“{heading['name']}” is a variable. Begin with f({', '.join(variables)}) =."
        raise mistake(cause, *heading.span("name"))
    named = tuple(re.findall(_NAME, heading["of"] or heading["lambda"] or ""))
    if len(named) > len(variables):
        cause = f"There are {len(named)} variables here. Write f({', '.join(variables)})."
        raise mistake(cause, *heading.span())
    return heading.end(), variables if set(named) <= set(variables) else named


def _names(text: str, start: int, end: int, variables: tuple[str, ...]) -> Iterator[Token]:
    """A run of letters as the names in it, the longest first: `xsiny` is x, sin, y."""
    at = start
    while at < end:
        known = (*variables, *FUNCTIONS, *_ALIASES, *_CONSTANTS)
        name = max((name for name in known if text.startswith(name, at)), key=len, default="")
        if not name:
            word = text[start:end]
            if text[end:].lstrip().startswith("(") and len(word) > 2:
                cause = f"Unknown function “{word}”. Choose from: {', '.join(FUNCTIONS)}."
            else:
                cause = f"Unknown name “{word}”. Use {', '.join(variables)}, pi, e or a function."
            raise mistake(cause, start, end)
        span = at, at + len(name)
        if name in FUNCTIONS and name[-1].isdigit() and re.match(r"[\w.]", text[span[1] :]):
            raise mistake(
                "It is unclear where this name ends. Put its argument in brackets.", *span
            )
        if name in variables:
            # Read as a product, x[0] or x(1) from a program would silently be another surface.
            if index := _INDEX.match(text, span[1]):
                cause = f"This looks like an index. Write {' and '.join(variables)}, or use *."
                raise mistake(cause, at, index.end())
            yield Token("variable", name, *span, variables.index(name))
        elif name in _CONSTANTS:
            yield Token("constant", name, *span, _CONSTANTS[name])
        else:
            yield Token("function", _ALIASES.get(name, name), *span)
        at += len(name)


def _raised(text: str, start: int) -> Iterator[Token]:
    """`⁻²` as `^ - 2`."""
    span = start, start + len(text)
    plain = text.translate(str.maketrans(_RAISED, "0123456789+-"))
    if not re.fullmatch(r"[+-]?\d+", plain):
        raise mistake("Write this power with ^ and brackets.", *span)
    yield Token("symbol", "^", *span)
    yield Token("number", plain, *span, float(plain))


def read_tokens(typed: str, variables: tuple[str, ...]) -> list[Token]:
    """The tokens of `typed`, closed by one of the kind `end`."""
    if len(typed) > MAX_LENGTH:
        cause = f"The formula has {len(typed):,} characters; the limit is {MAX_LENGTH:,}."
        raise mistake(cause, MAX_LENGTH, MAX_LENGTH + 1)
    text = "".join(map(_plain, typed))
    letters = re.sub("pow|exp|max", "", text)
    if variables == ("w",) and "x" in letters and "w" not in letters:
        variables = ("x",)  # A curve is as often written in x.
    at, variables = _heading(text, variables)
    tokens: list[Token] = []
    while at < len(text):
        match = _TOKEN.match(text, at)
        if not match:
            hint = _HINTS.get(text[at], "Use + − * / ^, brackets and functions.")
            raise mistake(f"“{typed[at]}” has no meaning here. {hint}", at, at + 1)
        found, at = match[0], match.end()
        match match.lastgroup:
            case "number":
                tokens.append(Token("number", found, *match.span(), float(found)))
            case "fraction":
                tokens.append(Token("number", found, *match.span(), unicodedata.numeric(found)))
            case "raised":
                tokens.extend(_raised(found, match.start()))
            case "symbol":
                tokens.append(Token("symbol", _SYMBOLS.get(found, found), *match.span()))
            case "root":
                tokens.append(Token("function", "sqrt", *match.span()))
            case "word":
                tokens.extend(_names(text, *match.span("word"), variables))
                at = tokens[-1].end  # Past the digits of a name such as log10.
    return [*tokens, Token("end", "", len(text), len(text) + 1)]
