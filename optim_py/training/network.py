"""A multilayer perceptron of logistic units, for many trials at once.

Weights are one array, (trials, weights), so that an update rule sees nothing but numbers.
Activations are (trials, units, patterns). Patterns that all trials share are (units, patterns).
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from optim_py.training.chance import Floats, uniform


class Network:
    """The shape of a network: `sizes` runs from the inputs to the outputs."""

    def __init__(self, sizes: Sequence[int]) -> None:
        self.sizes = tuple(sizes)
        ends = [0, *accumulate((below + 1) * units for below, units in pairwise(sizes))]
        self.spans = [slice(*span) for span in pairwise(ends)]
        self.weight_count = ends[-1]

    def initial_weights(self, seed: int, trials: int) -> Floats:
        """Uniform in ±1/√(number of inputs)."""
        spread = 2.0 * uniform(seed, "weights", trials, self.weight_count) - 1.0
        return spread / float(np.sqrt(self.sizes[0]))

    def layers(self, weights: Floats) -> list[Floats]:
        """Views of `weights`, each (trials, units, units below + 1) with the bias last."""
        return [
            weights[:, span].reshape(len(weights), units, -1)
            for span, units in zip(self.spans, self.sizes[1:], strict=True)
        ]

    def forward(self, weights: Floats, inputs: Floats) -> list[Floats]:
        """The activations of every layer, the inputs first: o = 1 / (1 + exp(−(W·x + b)))."""
        activations = [inputs]
        for layer in self.layers(weights):
            # There are far fewer weights than activations, so the weights take the minus sign.
            units = _product(-layer[..., :-1], activations[-1])
            units -= layer[..., -1:]
            np.exp(units, out=units)
            units += 1.0
            activations.append(np.divide(1.0, units, out=units))
        return activations

    def gradient(self, weights: Floats, activations: list[Floats], miss: Floats) -> Floats:
        """∂E/∂w for E = ½Σ(o − t)², given `miss` = o − t. It overwrites `activations`."""
        gradient = np.empty_like(weights)
        layers, slopes = self.layers(weights), self.layers(gradient)
        blame = miss
        for depth in reversed(range(len(layers))):
            below, units = activations[depth : depth + 2]
            blame *= units
            blame *= np.subtract(1.0, units, out=units)  # The logistic's slope is o·(1 − o).
            slopes[depth][..., :-1] = _product(blame, below.swapaxes(-1, -2))
            slopes[depth][..., -1] = np.einsum("tup->tu", blame)
            if depth:
                blame = layers[depth][..., :-1].swapaxes(1, 2) @ blame
        return gradient


def _product(each: Floats, other: Floats) -> Floats:
    """`each @ other`. If all trials share `other`, one large product beats many small ones."""
    if other.ndim == 3:
        return each @ other
    trials, rows, columns = each.shape
    return (each.reshape(-1, columns) @ other).reshape(trials, rows, -1)
