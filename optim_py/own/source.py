"""A user's file, and how its mistakes are told: on their line, with none of our frames."""

import tokenize
import traceback
from os import PathLike
from pathlib import Path
from textwrap import dedent
from types import FrameType
from typing import NamedTuple

from optim_py.errors import InputError
from optim_py.numbers import FLOATS

MAX_CODE = 100_000
UNNAMED = "your code"
_MAX_MESSAGE = 1000
_IMPORTS = (
    "The standard library and NumPy can be imported. In the page, so can the wheels that the "
    "site’s owner has bundled: they are installed already."
)


class CodeError(InputError):
    """A mistake in a user's code. `details` has its `line` (or None), `cause` and `traceback`."""


class Halt(BaseException):
    """Ends code that runs for too long. It is no `Exception`, so that it passes the handlers."""


FAULTS = (Exception, SystemExit, Halt)
"""What counts as the code's fault. Ctrl+C and the page's call for more modules pass."""


class Source(NamedTuple):
    """`name` is what errors call the file."""

    text: str
    name: str = UNNAMED

    def mistake(self, cause: str, line: int | None = None, **details: object) -> CodeError:
        """The error to raise for `cause`."""
        where = f"{self.name}, line {line}" if line else self.name
        where = where.capitalize() if self.name == UNNAMED else where
        return CodeError(f"{where}: {cause}", line=line, cause=cause, **details)

    def frames(self, error: BaseException) -> list[tuple[FrameType, int]]:
        """The calls in this file that led to `error`, each with its line."""
        entries = traceback.walk_tb(error.__traceback__)
        return [entry for entry in entries if entry[0].f_code.co_filename == self.name]

    def explain(self, error: BaseException, cause: str = "", line: int | None = None) -> CodeError:
        """`error` as the user's mistake. `line` serves if it arose outside the user's frames."""
        frames, lines = self.frames(error), self.text.split("\n")
        calls = [
            f"line {at}, in {frame.f_code.co_name}\n    {''.join(lines[at - 1 : at]).strip()}"
            for frame, at in frames
        ]
        calls = [*reversed(dict.fromkeys(reversed(calls)))]  # A recursion repeats its calls.
        if frames:
            line = frames[-1][1]
        elif isinstance(error, SyntaxError):
            line = error.lineno
        is_runaway = isinstance(error, Halt | MemoryError)
        return self.mistake(
            cause or _cause(error), line, traceback="\n".join(calls), runaway=is_runaway
        )


def _cause(error: BaseException) -> str:
    match error:
        case Halt():
            return str(error)
        case MemoryError():
            return "It was stopped because it ran out of memory."
    told = list(traceback.TracebackException.from_exception(error).format_exception_only())
    headline = next(text for text in told if not text.startswith(" ")).strip()[:_MAX_MESSAGE]
    return ". ".join(filter(None, [headline, _hint(error)]))


def _hint(error: BaseException) -> str:
    match error:
        case ModuleNotFoundError() | SyntaxError(msg="'await' outside function"):
            return _IMPORTS
        case AttributeError() if type(error.obj) is type(FLOATS):
            return f"xp has {', '.join(vars(FLOATS))} and clip; take any other from numpy."
    return ""


def read_source(code: str | PathLike[str]) -> Source:
    """The file at a path, or, given text of several lines, that text."""
    if isinstance(code, str) and "\n" in code:
        return tidy_source(code)
    try:
        with tokenize.open(Path(code)) as file:
            return tidy_source(file.read(MAX_CODE + 1), str(code))
    except OSError as error:
        raise InputError(f"Cannot read {code}: {error.strerror}.") from None
    except (SyntaxError, ValueError):
        raise InputError(f"{code} is not a Python file in UTF-8.") from None


def tidy_source(text: str, name: str = UNNAMED) -> Source:
    """`text` without the indentation that it may have taken from the HTML round it."""
    if len(text) > MAX_CODE:
        raise Source("", name).mistake(f"The limit is {MAX_CODE:,} characters.")
    return Source(dedent(text.removeprefix("\ufeff").replace("\r\n", "\n")), name)
