"""A training job as users describe it, checked once: the same for Python, command line and page."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from optim_py.errors import InputError
from optim_py.optimisers.runner import Runner, read_runners
from optim_py.parameters import Choice, Parameter, Range
from optim_py.reading import look_up, read_integer, tidy
from optim_py.training.data.dataset import MEMORY_LIMIT, Dataset
from optim_py.training.network import Network
from optim_py.training.protocols import report_batch, suited_settings
from optim_py.words import count

DEFAULT_FIELD = "irprop+ gd momentum adagrad quickprop"
MAX_LAYERS = 20
JOB_PARAMETERS: dict[str, Parameter] = {
    "protocol": Choice("protocol", ("proben1", "report")),
    "trials": Range(30, "", "trials", (1, 100), "[1, 1000]", whole=True),
    "epochs": Range(200, "", "epochs", (10, 2000), "[1, 20000]", log=True, whole=True),
    "seed": Range(0, "", "seed", (0, 20), "[0, 4294967295]", whole=True),
}
_SWITCH = {"on": True, "off": False, "true": True, "false": False, "yes": True, "no": False}
_BLOCK_ACTIVATIONS = 50_000


class Setup(NamedTuple):
    """Everything that decides a job."""

    data: Dataset
    network: Network
    runners: list[Runner]
    batch: int | None
    """None leaves the size to the protocol."""
    early_stop: bool
    protocol: str
    trials: int
    epochs: int
    seed: int

    @property
    def reshuffled(self) -> bool:
        """Whether each trial splits the rows afresh."""
        return self.protocol == "report" and not self.data.fixed_split

    @property
    def thresholded(self) -> bool:
        """Whether the error shown is that of outputs rounded to 0 and 1."""
        return self.protocol == "report" and self.data.task != "numbers"

    @property
    def width(self) -> int:
        """The numbers that one pattern occupies in one trial."""
        inputs, *units = self.network.sizes
        return sum(units) + (inputs if self.reshuffled else 0)

    @property
    def block(self) -> int:
        """How many patterns pass through the network together."""
        return max(32, _BLOCK_ACTIVATIONS // (self.trials * self.width))

    @property
    def error_name(self) -> str:
        """What `test_error` and `final_error` measure."""
        return "thresholded error" if self.thresholded else "squared error"

    def batch_of(self, runner: Runner | None = None) -> int:
        """The patterns for each update."""
        rows = self.data.split[0]
        if self.batch is None and self.protocol == "report":
            return 1 if runner and runner.rule.id == "gd" else report_batch(rows)
        return min(self.batch or rows, rows)

    def describe(self) -> str:
        """The job, in a line."""
        batch, rows = self.batch_of(), self.data.split[0]
        parts = [
            f"Network {'-'.join(map(str, self.network.sizes))}",
            f"{self.protocol} protocol",
            "full batch" if batch == rows else f"batches of {batch:,}",
            count(self.trials, "trial"),
            "PQ stopping within " * self.early_stop + count(self.epochs, "epoch"),
            f"seed {self.seed}",
        ]
        return ", ".join(parts) + "."

    def to_json(self) -> dict[str, Any]:
        """The job as plain data, with every default filled in."""
        return {
            "data": self.data.to_json(),
            "hidden": list(self.network.sizes[1:-1]),
            "protocol": self.protocol,
            "batch": self.batch_of(),
            "trials": self.trials,
            "epochs": self.epochs,
            "early_stop": self.early_stop,
            "seed": self.seed,
            "error": self.error_name,
        }


def read_hidden(value: str | int | Iterable[int]) -> list[int]:
    """Layer sizes from `4,2`, `4 2`, `4x2` or `4-2`. `none` and `0` mean no hidden layer."""
    parts = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    text = tidy(",".join(map(str, parts))).strip("()[], ")
    sizes = [] if text in ("", "none", "0") else re.split(r"\s*[,;x×+]\s*|(?<=\d)-|\s+", text)
    if len(sizes) > MAX_LAYERS:
        raise InputError(f"There are {len(sizes)} hidden layers; the limit is {MAX_LAYERS}.")
    return [read_integer(size, "Each size in hidden", 1, 100_000) for size in sizes]


def _read_batch(value: object, data: Dataset) -> int:
    is_full = tidy(str(value)) == "full"
    return data.split[0] if is_full else read_integer(value, "batch, unless “full”,", 1, 10**9)


def _check_memory(setup: Setup) -> None:
    # A rule keeps its states, the weights and the best weights; its step needs temporary copies.
    copies = 12 + sum(len(runner.rule.states) + 3 for runner in setup.runners)
    each_trial = copies * setup.network.weight_count + 3 * setup.block * setup.width
    each_trial += 2 * len(setup.data.inputs) if setup.reshuffled else 0
    records = 30 * len(setup.runners) * setup.epochs * len(setup.network.sizes)
    needed = 8 * (setup.trials * each_trial + records + 3 * setup.data.inputs.size)
    if needed > MEMORY_LIMIT:
        raise InputError(
            f"This job needs about {needed / 1e9:,.1f} GB of memory; the limit is "
            f"{MEMORY_LIMIT / 1e9:g} GB. Use fewer trials ({setup.trials:,} now), fewer optimisers "
            f"({len(setup.runners)}) or smaller layers ({setup.network.weight_count:,} weights)."
        )


def read_setup(data: Dataset, scene: Mapping[str, Any]) -> Setup:
    """The job that `scene` describes. Values are text, or Python's own types; any may be absent."""
    given = {
        **data.suggested,
        **{k: v for k, v in scene.items() if (v.strip() if isinstance(v, str) else v is not None)},
    }
    inputs, outputs = data.inputs.shape[1], data.targets.shape[1]
    hidden = read_hidden(given.get("hidden", max(6, 2 * outputs)))
    settings: dict[str, Any] = {
        key: declared.read(given.get(key, declared.default), key)
        for key, declared in JOB_PARAMETERS.items()
    }
    setup = Setup(
        data,
        Network([inputs, *hidden, outputs]),
        [],
        _read_batch(given["batch"], data) if "batch" in given else None,
        look_up(str(given.get("early_stop", "on")), _SWITCH, "early-stop setting"),
        **settings,
    )
    suited = partial(
        suited_settings, setup.protocol, data.name, setup.batch_of(), setup.network.sizes[-2]
    )
    field = given.get("optimisers", DEFAULT_FIELD)
    setup = setup._replace(runners=read_runners(field, suited, given.get("rules", ())))
    if not setup.runners:
        raise InputError("Choose at least one optimiser.")
    _check_memory(setup)
    return setup
