"""RPROP: the gradient gives the direction only, and each weight keeps its own step size Δ.

Riedmiller and Braun 1993; Igel and Hüsken 2000. The four variants differ only on a flip.
"""

import math

from optim_py.errors import InputError
from optim_py.numbers import Namespace, Number
from optim_py.optimisers.base import Line, Optimiser, branch, state
from optim_py.parameters import Settings, parameter

_ADAPT = (
    Line(
        "grew !clamped",
        "Δ ← η⁺·Δ",
        "{eta_plus} × {delta.before} = {delta}",
        "g = {g} has the sign of the last gradient, so Δ grows.",
    ),
    Line(
        "grew clamped",
        "Δ ← min(η⁺·Δ, Δmax)",
        "min({eta_plus} × {delta.before}, {delta_max}) = {delta}",
        "The gradients agree, but Δ is held at its ceiling.",
    ),
    Line(
        "flipped !clamped",
        "Δ ← η⁻·Δ",
        "{eta_minus} × {delta.before} = {delta}",
        "The gradient flipped from {previous.before} to {g}: it overshot, so Δ shrinks.",
    ),
    Line(
        "flipped clamped",
        "Δ ← max(η⁻·Δ, Δmin)",
        "max({eta_minus} × {delta.before}, {delta_min}) = {delta}",
        "The gradient flipped, but Δ is held at its floor.",
    ),
    Line("!grew !flipped", "Δ ← Δ", "{delta}", "g·p = 0: with no signs to compare, Δ holds."),
)
_ADVANCE = Line("!flipped", "step = −sign(g)·Δ", "−sign({g}) × {delta} = {step}")
_UNDO = Line("undid", "step = −d", "−{last_step.before} = {step}", "It takes the last step back.")
_REPEAT = Line(
    "repeated",
    "step = +d",
    "{step}",
    "The minus sign is lost: it repeats the step that it should take back.",
)
_LOST_MINUS = "A lost minus sign repeats the step that should be undone."


class Rprop(Optimiser):
    """What the four variants share: Δ grows while gradients agree and shrinks on a flip."""

    step_size = "delta"
    strip_guides = {"slope": "eta_plus", "floor": "delta_min", "ceiling": "delta_max"}

    eta_plus: Number = parameter(1.2, "η⁺", "growth", (1, 2), allowed="[1, inf)")
    eta_minus: Number = parameter(0.5, "η⁻", "shrinkage", (0.05, 0.95), allowed="(0, 1)")
    delta_init: Number = parameter(
        0.0125, "Δ₀", "first step", (1e-5, 10), allowed="(0, inf)", log=True
    )
    delta_min: Number = parameter(0.0, "Δmin", "floor", (1e-9, 1), allowed="[0, inf)", log=True)
    delta_max: Number = parameter(
        50.0, "Δmax", "ceiling", (1e-3, 100), allowed="(0, inf)", log=True
    )
    delta: Number = state("Δ", "step size", initial="delta_init")
    previous: Number = state("p", "stored gradient")
    grew: Number = branch("the gradients agreed")
    flipped: Number = branch("the gradient changed sign")
    clamped: Number = branch("Δ met a limit")

    @classmethod
    def check(cls, settings: Settings) -> None:
        floor, ceiling = settings["delta_min"], settings["delta_max"]
        if floor > ceiling:
            raise InputError(
                f"{cls.name} delta_min (Δmin, {floor:g}) must not be above "
                f"delta_max (Δmax, {ceiling:g})."
            )

    def adapt(self, xp: Namespace, g: Number) -> Number:
        """Update Δ, and give the plain step of that size."""
        agreement = g * self.previous
        self.grew, self.flipped = agreement > 0.0, agreement < 0.0
        larger, smaller = self.eta_plus * self.delta, self.eta_minus * self.delta
        self.delta = xp.where(
            self.grew,
            xp.minimum(larger, self.delta_max),
            xp.where(self.flipped, xp.maximum(smaller, self.delta_min), self.delta),
        )
        self.clamped = self.grew & (self.delta < larger) | self.flipped & (self.delta > smaller)
        return -xp.sign(g) * self.delta


class RpropMinus(Rprop):
    """On a flip, turn round at once with the smaller Δ."""

    id = "rprop-"
    name = "RPROP−"
    colour, marker = "#d99400", "circle"
    explanation = (*_ADAPT, _ADVANCE._replace(when=""))

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        advance = self.adapt(xp, g)
        self.previous = g
        return advance


class RpropPlus(Rprop):
    """On a flip, undo the last step."""

    id = "rprop+"
    name = "RPROP+"
    colour, marker = "#96591c", "square"
    report_slip = _LOST_MINUS
    explanation = (*_ADAPT, _ADVANCE, _UNDO, _REPEAT)

    last_step: Number = state("d", "last step")
    undid: Number = branch("it took the last step back")
    repeated: Number = branch("it took the last step again")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        advance = self.adapt(xp, g)
        if self.report:
            self.repeated, back = self.flipped, self.last_step
        else:
            self.undid, back = self.flipped, -self.last_step
        self.previous = xp.where(self.flipped, 0.0, g)
        self.last_step = xp.where(self.flipped, back, advance)
        return self.last_step


class IRpropMinus(Rprop):
    """On a flip, wait one step."""

    id = "irprop-"
    name = "iRPROP−"
    colour, marker = "#0b96a8", "diamond"
    explanation = (
        *_ADAPT,
        _ADVANCE,
        Line("waited", "step", "{step}", "It waits, and forgets the gradient."),
    )

    waited: Number = branch("it stood still")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        advance = self.adapt(xp, g)
        self.waited = self.flipped
        self.previous = xp.where(self.flipped, 0.0, g)
        return xp.where(self.waited, 0.0, advance)


class IRpropPlus(Rprop):
    """On a flip, undo the last step if the loss rose; else wait."""

    id = "irprop+"
    name = "iRPROP+"
    colour, marker = "#d9560b", "triangle"
    report_slip = _LOST_MINUS
    explanation = (
        *_ADAPT,
        _ADVANCE,
        _UNDO._replace(words="The loss rose from {last_loss.before} to {loss}, so it steps back."),
        _REPEAT,
        Line(
            "waited",
            "step",
            "{step}",
            "The loss went from {last_loss.before} to {loss}: no rise, so it waits.",
        ),
    )

    last_step: Number = state("d", "last step")
    last_loss: Number = state("E", "last loss", math.inf)
    undid: Number = branch("it took the last step back")
    repeated: Number = branch("it took the last step again")
    waited: Number = branch("it stood still")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        advance = self.adapt(xp, g)
        worse = self.flipped & (loss > self.last_loss)
        self.waited = self.flipped & (loss <= self.last_loss)
        if self.report:
            self.repeated, back = worse, self.last_step
        else:
            self.undid, back = worse, -self.last_step
        self.previous = xp.where(self.flipped, 0.0, g)
        self.last_step = xp.where(worse, back, xp.where(self.waited, 0.0, advance))
        self.last_loss = loss
        return self.last_step
