"""What an optimiser is: a rule for one weight, with named settings, state and branches."""

from typing import Any, ClassVar, NamedTuple

from optim_py.numbers import Namespace, Number
from optim_py.optimisers.schedules import SCHEDULE_PARAMETERS
from optim_py.parameters import Choice, Parameter, Range, Settings

VARIANT = Choice("variant", ("published", "report"))


class State(NamedTuple):
    """A number that the rule keeps for each weight, or a branch that it took. Runs record both."""

    symbol: str
    meaning: str
    initial: float | str = 0.0
    is_branch: bool = False


class Line(NamedTuple):
    """One line of "why this step".

    `when` lists branches that must all hold (`!` negates one); `report` counts as a branch.
    In `numbers`, `{name}` is a setting, `g`, `loss`, `step`, or a state after the step, and
    `{name.before}` is the value one step earlier.
    """

    when: str
    formula: str
    numbers: str
    words: str = ""


def state(symbol: str = "", meaning: str = "", initial: float | str = 0.0) -> Any:
    """Declare a number kept for each weight. `initial` may name a setting."""
    return State(symbol, meaning, initial)


def branch(meaning: str = "") -> Any:
    """Declare a condition that the rule stores on each step, so that the run records it."""
    return State("", meaning, initial=False, is_branch=True)


def learning_rate(default: float = 0.01) -> Any:
    """Declare `lr`. A rule that has one can also follow a schedule."""
    return Range(default, "η", "learning rate", (1e-6, 100.0), "[0, inf)", log=True)


class Optimiser:
    """Subclass this, declare settings and state as class attributes, and write `step`.

    With floats there is one instance for each weight; with arrays, one for all of them.
    """

    id: ClassVar[str]
    name: ClassVar[str]
    colour: ClassVar[str] = "#d1344b"
    marker: ClassVar[str] = "star"
    report_slip: ClassVar[str] = ""
    """How the `report` variant differs, if it does."""
    rate_is_a_distance: ClassVar[bool] = False
    """Whether `lr` is a length on the plot, because the rule divides the gradient's size out."""
    search: ClassVar[dict[str, tuple[float, ...]]] = {}
    """Values to try, beside the rate, in the search for fair defaults."""
    step_size: ClassVar[str] = "step"
    """The state that the strip shows."""
    strip_guides: ClassVar[dict[str, str]] = {}
    """The settings that the strip draws as its `slope`, `floor` and `ceiling`."""
    explanation: ClassVar[tuple[Line, ...]] = (Line("", "step", "{step}"),)

    parameters: ClassVar[dict[str, Parameter]] = {"variant": VARIANT}
    states: ClassVar[dict[str, State]] = {}

    def __init_subclass__(cls) -> None:
        cls.name = vars(cls).get("name", cls.__name__)
        cls.id = vars(cls).get("id", cls.__name__.lower())
        cls.parameters, cls.states = dict(cls.parameters), dict(cls.states)
        for key, declared in list(vars(cls).items()):
            if isinstance(declared, State):
                cls.states[key] = declared
            elif isinstance(declared, Range | Choice):
                cls.parameters[key] = declared
            else:
                continue
            # A class attribute of the same name would slow every read of the instance's own.
            delattr(cls, key)
        if "lr" in cls.parameters:
            cls.parameters |= SCHEDULE_PARAMETERS

    def __init__(self, settings: Settings) -> None:
        self.report = settings["variant"] == "report"
        for key, value in settings.items():
            setattr(self, key, value)
        for key, declared in self.states.items():
            initial = declared.initial
            setattr(self, key, settings[initial] if isinstance(initial, str) else initial)

    @classmethod
    def check(cls, settings: Settings) -> None:
        """Raise `InputError` if settings that are each allowed contradict one another."""

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        """The change to a weight whose gradient is `g`. `loss` is shared by all the weights."""
        raise NotImplementedError
