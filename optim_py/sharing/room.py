"""How tall a figure is, as CSS that holds before any script has run."""

from collections.abc import Mapping
from typing import Any

from optim_py.sharing.pins import Subject

WIDEST = 896


def height(_subject: Subject, _reply: Mapping[str, Any]) -> str:
    """In terms of the width of the snippet's column."""
    return "calc(61cqw + 640px)"
