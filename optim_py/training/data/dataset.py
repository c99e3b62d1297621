"""A data set as it was read, before any scaling."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, TypeAlias

from optim_py.training.chance import Floats
from optim_py.words import count

MEMORY_LIMIT = 10**9

Task: TypeAlias = Literal["classes", "bits", "numbers"]
"""One output of several is on; any outputs may be on; or outputs are quantities."""


def quote(text: str) -> str:
    """Users' text for a message: short, and with nothing that would steer a terminal."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text.strip()[:41])
    return f"“{shown[:40]}{'…' * (len(shown) > 40)}”"


def listing(names: Sequence[str]) -> str:
    """The first few of `names`, quoted."""
    rest = f" and {len(names) - 10:,} more" if len(names) > 10 else ""
    return ", ".join(map(quote, names[:10])) + rest


class Dataset(NamedTuple):
    """Rows in the order training, validation, test; `split` holds the size of each part."""

    name: str
    inputs: Floats
    targets: Floats
    split: tuple[int, int, int]
    task: Task
    measured: tuple[bool, ...] = ()
    """Which inputs are quantities that need scaling. Empty if the data comes ready to use."""
    target: str = ""
    classes: Sequence[str] = ()
    columns: Sequence[str] = ()
    """The columns from which a target can be chosen."""
    notes: Sequence[str] = ()
    """What was filled in, left out or converted."""
    credit: str = ""
    fixed_split: bool = False
    """Whether reshuffling would spoil it, as when the task is to memorise every pattern."""
    suggested: Mapping[str, Any] = MappingProxyType({})
    """Defaults of a job that suit it."""

    @property
    def parts(self) -> list[range]:
        """The rows of the training, the validation and the test part."""
        return [range(*ends) for ends in pairwise([0, *accumulate(self.split)])]

    def describe(self) -> list[str]:
        """What was read, in sentences."""
        rows, inputs = self.inputs.shape
        outputs = self.targets.shape[1]
        answer = {
            "classes": f"{outputs} classes" + f" ({listing(self.classes)})" * bool(self.classes),
            "bits": count(outputs, "yes-or-no output"),
            "numbers": f"{count(outputs, 'number')} to predict",
        }[self.task]
        training, validation, test = self.split
        return [
            f"{count(rows, 'row')} ({training:,} training, {validation:,} validation, {test:,} "
            f"test), {count(inputs, 'input')}, "
            + f"target {quote(self.target)} with " * bool(self.target)
            + f"{answer}.",
            *self.notes,
        ]

    def to_json(self) -> dict[str, Any]:
        """What was read, as plain data."""
        return {
            "name": self.name,
            "rows": len(self.inputs),
            "split": list(self.split),
            "inputs": self.inputs.shape[1],
            "outputs": self.targets.shape[1],
            "task": self.task,
            "target": self.target,
            "classes": list(self.classes),
            "columns": list(self.columns),
            "description": self.describe(),
            "credit": self.credit,
        }
