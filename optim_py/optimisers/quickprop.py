"""QuickProp (Fahlman 1988): two gradients fix a parabola, so jump to its vertex."""

import math

from optim_py.numbers import Namespace, Number
from optim_py.optimisers.base import Line, Optimiser, branch, learning_rate, state
from optim_py.parameters import parameter

_RAW = "{last_step.before} × {g} / ({previous.before} − {g}) = {jump}"


class QuickProp(Optimiser):
    """Jump to the vertex, at most μ times the last step, with a nudge down the gradient."""

    id = "quickprop"
    colour, marker = "#c84b9b", "triangle"
    report_slip = (
        "The test for the nudge lacks an absolute value, and where the slope steepens "
        "the jump goes uphill."
    )
    explanation = (
        Line("restarted", "jump", "0", "There is no last step, so there is no parabola."),
        Line(
            "!restarted !clamped",
            "jump = d·g / (p − g)",
            _RAW,
            "It jumps to the vertex of the parabola that has the last two slopes.",
        ),
        Line(
            "clamped !report",
            "jump = μ·d",
            "{mu} × {last_step.before} = {jump}",
            "The slope has not eased enough to trust the vertex, so μ limits the jump.",
        ),
        Line(
            "clamped report",
            "jump = clip(g / (p − g), −μ, μ)·d",
            "clip({g} / ({previous.before} − {g}), −{mu}, {mu}) × {last_step.before} = {jump}",
            "The vertex is more than μ steps away, so μ limits the jump.",
        ),
        Line(
            "nudged",
            "step = jump − η·g",
            "{jump} − {lr} × {g} = {step}",
            "A nudge of plain descent is added.",
        ),
        Line("!nudged", "step = jump", "{step}", "No nudge is added."),
    )

    lr: Number = learning_rate()
    mu: Number = parameter(1.75, "μ", "growth limit", (0.25, 4), allowed="(0, inf)")
    previous: Number = state("p", "last gradient")
    last_step: Number = state("d", "last step")
    jump: Number = state("jump", "move towards the vertex")
    restarted: Number = branch("there was no last step")
    clamped: Number = branch("μ limited the jump")
    nudged: Number = branch("plain descent was added")

    def step(self, xp: Namespace, g: Number, loss: Number) -> Number:
        p, d = self.previous, self.last_step
        self.restarted = d == 0.0
        change = xp.where(p == g, math.inf, p - g)  # Equal slopes have no vertex.
        if self.report:
            ratio = xp.where(p == g, xp.sign(g) * 2.0 * self.mu, g / change)
            self.clamped = (abs(ratio) > self.mu) & (d != 0.0)
            self.jump = xp.clip(ratio, -self.mu, self.mu) * d
            self.nudged = (xp.sign(g) == xp.sign(p)) | (p < 1e-15)  # Should be abs(p).
        else:
            downhill = -xp.sign(d)
            slope_now, slope_before = downhill * g, downhill * p
            self.clamped = slope_now > slope_before * (self.mu / (1.0 + self.mu))
            self.jump = xp.where(self.clamped, self.mu * d, d * g / change)
            self.nudged = self.restarted | (slope_now > 0.0)
        self.previous = g
        self.last_step = xp.where(self.nudged, self.jump - self.lr * g, self.jump)
        return self.last_step
