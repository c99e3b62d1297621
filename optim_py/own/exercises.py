"""Three rules to mend. Each check compares the user's steps, one by one, with a built-in's."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from optim_py.errors import InputError
from optim_py.numbers import FLOATS
from optim_py.optimisers.base import Optimiser
from optim_py.optimisers.runner import Runner, read_runner
from optim_py.parameters import Settings
from optim_py.racing.course import Course
from optim_py.racing.run import run
from optim_py.surfaces.catalogue import read_surface
from optim_py.words import figure

_LAP_STEPS = 60


class Check(NamedTuple):
    """One weight meets `gradients`. Without any, it meets those of a run on Rosenbrock."""

    claim: str
    hint: str
    gradients: tuple[float, ...] = ()
    lr: float | None = None


class Exercise(NamedTuple):
    """`answer` is the spec of the rule that `body` must come to match."""

    title: str
    task: str
    body: str
    answer: str
    checks: tuple[Check, ...]

    @property
    def heading(self) -> str:
        """A file with this line is checked, wherever it travels."""
        return f"# Exercise: {self.title}"

    @property
    def text(self) -> str:
        """What the editor opens on."""
        return f"{self.heading}\n{self.body}"


def _rprop(name: str, states: str, ending: str) -> str:
    return f"""\
from optim_py import Optimiser, branch, parameter, state

class MyRprop(Optimiser):
    name = "{name}"
    step_size = "delta"
    eta_plus = parameter(1.2, "η⁺", "growth", (1, 2))
    eta_minus = parameter(0.5, "η⁻", "shrinkage", (0.05, 0.95))
    delta = state("Δ", "step size", initial=0.0125)
    previous = state("p", "stored gradient")
{states}    flipped = branch("the gradient changed sign")

    def step(self, xp, g, loss):
        agreement = g * self.previous
        self.flipped = agreement < 0
        larger = xp.minimum(self.eta_plus * self.delta, 50)
        smaller = self.eta_minus * self.delta
        self.delta = xp.where(agreement > 0, larger, self.delta)
        self.delta = xp.where(self.flipped, smaller, self.delta)
        advance = -xp.sign(g) * self.delta
{ending}"""


_LOST_MINUS = _rprop(
    "My RPROP+",
    '    last = state("d", "last step")\n',
    """\
        self.previous = xp.where(self.flipped, 0, g)
        self.last = xp.where(self.flipped, self.last, advance)
        return self.last
""",
)
_RPROP_MINUS = _rprop("My iRPROP−", "", "        self.previous = g\n        return advance\n")
_REPORT_ADAGRAD = """\
from optim_py import Optimiser, learning_rate, state

class MyAdagrad(Optimiser):
    name = "My ADAGRAD"
    lr = learning_rate(0.1)
    total = state("G", "sum of squared gradients")

    def step(self, xp, g, loss):
        self.total = self.total + g * g
        size = self.lr * xp.sqrt(self.total)
        return -self.lr * g / (size + 1e-10)
"""

_GROWS = Check(
    "While gradients agree, the step grows by η⁺",
    "The step is −sign(g)·Δ, and Δ starts at 0.0125.",
    (3, 2, 1),
)
_LAP = Check(
    f"All {_LAP_STEPS} steps of a run on Rosenbrock match", "Look at what differs at that step."
)

EXERCISES = (
    Exercise(
        "Put the lost minus sign back into RPROP+",
        "When the gradient flips, RPROP+ should take its last step back. This one takes it again.",
        _LOST_MINUS,
        "rprop+",
        (
            _GROWS,
            Check(
                "On a flip, the last step is taken back",
                "Which value does `xp.where` choose when the gradient has flipped?",
                (3, 2, -1),
            ),
            Check(
                "After a flip, it goes on with the smaller Δ",
                "A flip stores 0 as the gradient, so that the next step leaves Δ alone.",
                (3, 2, -1, 2, 1),
            ),
            _LAP,
        ),
    ),
    Exercise(
        "Turn RPROP− into iRPROP−",
        "When the gradient flips, RPROP− turns round at once. iRPROP− shrinks Δ, stands still "
        "for one step, and forgets that gradient.",
        _RPROP_MINUS,
        "irprop-",
        (
            _GROWS,
            Check("On a flip, it stands still", "Return 0 where it has flipped.", (3, 2, -1)),
            Check(
                "After a flip, Δ holds for one step",
                "On a flip, store 0 in place of the gradient.",
                (3, 2, -1, -2, -1),
            ),
            _LAP,
        ),
    ),
    Exercise(
        "Make the report’s ADAGRAD obey its learning rate",
        "Run it and move the η slider: the trail stays where it is. The step should be "
        "−η·g / (√G + ε).",
        _REPORT_ADAGRAD,
        "adagrad",
        (
            Check("With η = 1, the first step is 1 long", "It is −η·g / √(g²).", (4,), 1.0),
            Check(
                "With η = 0.1, the first step is 0.1 long",
                "η stands both above and below the line, so it cancels.",
                (4,),
                0.1,
            ),
            Check(
                "With η = 3, later steps shrink as G grows",
                "G is the sum of all the squared gradients so far.",
                (4, -3, 12),
                3.0,
            ),
            _LAP._replace(lr=0.3),
        ),
    ),
)


def _lap(answer: Runner) -> list[float]:
    surface = read_surface("rosenbrock")
    return [*run(Course(surface, _LAP_STEPS), answer, surface.start).channels["g"][0][1:]]


def _steps(runner: Runner, gradients: list[float]) -> Iterator[float]:
    rule = runner.rule(runner.settings)
    return (rule.step(FLOATS, g, 0.0) for g in gradients)


def _failure(check: Check, answer_spec: str, rule: type[Optimiser]) -> str:
    """The first step at which `rule` departs from the answer, in words; else nothing."""
    settings: Settings = {} if check.lr is None else {"lr": check.lr}
    if settings.keys() - rule.parameters.keys():
        return "The rule needs its setting `lr = learning_rate(0.1)`."
    answer, mine = (read_runner(entry).changed(**settings) for entry in (answer_spec, rule))
    gradients = [*map(float, check.gradients)] or _lap(answer)
    pairs = zip(_steps(answer, gradients), _steps(mine, gradients), strict=True)
    for number, (wanted, taken) in enumerate(pairs, 1):
        if not math.isclose(wanted, taken, rel_tol=1e-6, abs_tol=1e-12):
            seen = ", then ".join(map(figure, gradients[:number][-3:]))
            told = [figure(step + 0.0) for step in (wanted, taken)]
            told = told if told[0] != told[1] else [f"{step:.8g}" for step in (wanted, taken)]
            return (
                f"At step {number}, with g = {seen}, the step should be {told[0]} "
                f"but yours is {told[1]}. {check.hint}"
            )
    return ""


def mark(text: str, rule: type[Optimiser]) -> list[str] | None:
    """If `text` is an exercise: for each check, why `rule` fails it, or "" if it passes."""
    exercise = next((entry for entry in EXERCISES if entry.heading in text), None)
    if exercise is None:
        return None
    failures = []
    for check in exercise.checks:
        try:
            failures.append(_failure(check, exercise.answer, rule))
        except InputError as error:
            if error.details.get("runaway"):
                raise
            failures.append(str(error))
    return failures
