"""What the page allows a user's code for one request: so much printing, and so much time."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from time import monotonic

from optim_py.own.source import Halt

MAX_PRINTED = 10_000
MAX_SECONDS = 3


class Printed(StringIO):
    """Keeps the first `MAX_PRINTED` characters, and counts the rest."""

    dropped = 0

    def write(self, text: str) -> int:
        room = MAX_PRINTED - self.tell()
        super().write(text[:room])
        self.dropped += max(0, len(text) - room)
        return len(text)

    def clear(self) -> None:
        """Forget all that was written."""
        self.dropped = self.truncate(self.seek(0))

    @property
    def text(self) -> str:
        """What was kept, and how much was not."""
        note = f"\n… and {self.dropped:,} more characters.\n" if self.dropped else ""
        return self.getvalue() + note


class Limits:
    """Loops that ask `tick` end on their own line. The page stops all else by ending the worker."""

    def __init__(self) -> None:
        self._deadline: float | None = None
        self._printed = Printed()  # One for good, as `logging` holds on to the stream it first met.

    def tick(self) -> None:
        """Called on each turn of a user's loop. The clock starts at the first."""
        now = monotonic()
        self._deadline = self._deadline or now + MAX_SECONDS
        if now > self._deadline:
            raise Halt(f"This loop was stopped after {MAX_SECONDS} seconds. Can it ever end?")

    @contextmanager
    def applied(self) -> Iterator[Printed]:
        """Sets the clock back, and collects what is printed."""
        self._deadline, printed = None, self._printed
        printed.clear()
        keyboard, sys.stdin = sys.stdin, StringIO()  # Nobody can answer `input`.
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                yield printed
        finally:
            sys.stdin = keyboard
