"""Rules that divide each weight's gradient by its own typical size."""

from typing import Any

from optim_py.numbers import Namespace, Number
from optim_py.optimisers.base import Line, Optimiser, learning_rate, state
from optim_py.parameters import parameter


def _epsilon(default: float) -> Any:
    return parameter(default, "ε", "guard against 0", (1e-12, 1), allowed="(0, inf)", log=True)


class Adagrad(Optimiser):
    """Divide by the root of all squared gradients so far (Duchi, Hazan and Singer 2011)."""

    id = "adagrad"
    name = "ADAGRAD"
    colour, marker = "#009e73", "diamond"
    rate_is_a_distance = True
    report_slip = "η also multiplies √G, so the learning rate cancels."
    explanation = (
        Line("", "G ← G + g²", "{accumulator.before} + {g}² = {accumulator}"),
        Line(
            "!report",
            "step = −η·g / (√G + ε)",
            "−{lr} × {g} / (√{accumulator} + {eps}) = {step}",
            "G never falls, so every gradient so far slows this weight for good.",
        ),
        Line(
            "report",
            "step = −η·g / (η·√G + ε)",
            "−{lr} × {g} / ({lr} × √{accumulator} + {eps}) = {step}",
            "η stands above and below the line, so it cancels.",
        ),
    )

    lr: Number = learning_rate(0.5)
    eps: Number = _epsilon(1e-10)
    accumulator: Number = state("G", "sum of squared gradients")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        self.accumulator = self.accumulator + g * g
        size = xp.sqrt(self.accumulator)
        if self.report:
            size = self.lr * size
        return -self.lr * g / (size + self.eps)


class RMSprop(Optimiser):
    """Divide by the root of a running mean of squared gradients (Tieleman and Hinton 2012)."""

    id = "rmsprop"
    colour, marker = "#86901a", "square"
    rate_is_a_distance = True
    explanation = (
        Line(
            "",
            "v ← ρ·v + (1 − ρ)·g²",
            "{rho} × {mean_square.before} + (1 − {rho}) × {g}² = {mean_square}",
        ),
        Line(
            "",
            "step = −η·g / (√v + ε)",
            "−{lr} × {g} / (√{mean_square} + {eps}) = {step}",
            "Old gradients fade, so the step stays near η however flat the ground is.",
        ),
    )

    lr: Number = learning_rate()
    rho: Number = parameter(0.9, "ρ", "memory", (0, 0.999), allowed="[0, 1)")
    eps: Number = _epsilon(1e-8)
    mean_square: Number = state("v", "mean squared gradient")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        self.mean_square = self.rho * self.mean_square + (1.0 - self.rho) * g * g
        return -self.lr * g / (xp.sqrt(self.mean_square) + self.eps)


class Adam(Optimiser):
    """RMSprop on a running mean of the gradient, both unbiased (Kingma and Ba 2015)."""

    id = "adam"
    colour, marker = "#7a52d1", "circle"
    rate_is_a_distance = True
    explanation = (
        Line("", "m ← β₁·m + (1 − β₁)·g", "{beta1} × {mean.before} + (1 − {beta1}) × {g} = {mean}"),
        Line(
            "",
            "v ← β₂·v + (1 − β₂)·g²",
            "{beta2} × {mean_square.before} + (1 − {beta2}) × {g}² = {mean_square}",
        ),
        Line(
            "",
            "step = −η·m̂ / (√v̂ + ε)",
            "−{lr} × ({mean} / (1 − {bias1})) / (√({mean_square} / (1 − {bias2})) + {eps})"
            " = {step}",
            "The step is near η while gradients agree, and shrinks when they cancel in m.",
        ),
    )

    lr: Number = learning_rate(0.05)
    beta1: Number = parameter(0.9, "β₁", "gradient memory", (0, 0.99), allowed="[0, 1)")
    beta2: Number = parameter(0.999, "β₂", "size memory", (0.5, 0.999), allowed="[0, 1)")
    eps: Number = _epsilon(1e-8)
    mean: Number = state("m", "mean gradient")
    mean_square: Number = state("v", "mean squared gradient")
    bias1: Number = state("β₁ᵗ", "weight of the zero that m started from", 1.0)
    bias2: Number = state("β₂ᵗ", "weight of the zero that v started from", 1.0)

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        self.mean = self.beta1 * self.mean + (1.0 - self.beta1) * g
        self.mean_square = self.beta2 * self.mean_square + (1.0 - self.beta2) * g * g
        self.bias1 = self.bias1 * self.beta1
        self.bias2 = self.bias2 * self.beta2
        size = xp.sqrt(self.mean_square / (1.0 - self.bias2))
        return -self.lr * (self.mean / (1.0 - self.bias1)) / (size + self.eps)
