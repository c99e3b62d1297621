"""Rules whose step is proportional to the gradient."""

from optim_py.numbers import Namespace, Number
from optim_py.optimisers.base import Line, Optimiser, learning_rate, state
from optim_py.parameters import parameter


class GradientDescent(Optimiser):
    """Step downhill in proportion to the slope."""

    id = "gd"
    name = "Gradient descent"
    colour, marker = "#566072", "circle"
    explanation = (
        Line(
            "", "step = −η·g", "−{lr} × {g} = {step}", "The steeper the slope, the longer the step."
        ),
    )

    lr: Number = learning_rate()

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        return -self.lr * g


class Momentum(Optimiser):
    """Keep a share of the last step, so that steady slopes add up and zigzags cancel."""

    id = "momentum"
    colour, marker = "#0072b2", "square"
    search = {"alpha": (0.5, 0.7, 0.8, 0.9, 0.95)}
    explanation = (
        Line(
            "",
            "step = α·d − η·g",
            "{alpha} × {velocity.before} − {lr} × {g} = {step}",
            "Part of the last step carries on, and the gradient steers it.",
        ),
    )

    lr: Number = learning_rate()
    alpha: Number = parameter(0.9, "α", "momentum", (0, 0.99), allowed="[0, 1]")
    velocity: Number = state("d", "velocity")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        self.velocity = self.alpha * self.velocity - self.lr * g
        return self.velocity


class Nesterov(Optimiser):
    """Momentum that acts on where the velocity is about to take it."""

    id = "nesterov"
    colour, marker = "#3fa4dc", "diamond"
    search = {"alpha": (0.5, 0.7, 0.8, 0.9, 0.95)}
    explanation = (
        Line("", "v ← α·v + g", "{alpha} × {velocity.before} + {g} = {velocity}"),
        Line(
            "",
            "step = −η·(g + α·v)",
            "−{lr} × ({g} + {alpha} × {velocity}) = {step}",
            "It looks one step ahead along the velocity.",
        ),
    )

    lr: Number = learning_rate()
    alpha: Number = parameter(0.9, "α", "momentum", (0, 0.99), allowed="[0, 1]")
    velocity: Number = state("v", "velocity")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        self.velocity = self.alpha * self.velocity + g
        return -self.lr * (g + self.alpha * self.velocity)
