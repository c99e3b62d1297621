"""Long work reports to the page often enough to be cancelled, and no more often."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

INTERVAL = 0.04


def paced(stages: Iterable[T | float]) -> Iterator[T | float]:
    """Every result, but a share of the work done only once in `INTERVAL` seconds."""
    due = monotonic() + INTERVAL
    for stage in stages:
        if not isinstance(stage, float) or monotonic() >= due:
            yield stage
            due = monotonic() + INTERVAL
