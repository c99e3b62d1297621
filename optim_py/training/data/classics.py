"""Small problems from the early papers on backpropagation, generated when asked for."""

import numpy as np

from optim_py.training.chance import Floats, shuffles
from optim_py.training.data.dataset import Dataset, Task


def _to_memorise(name: str, inputs: Floats, targets: Floats, task: Task, aim: str) -> Dataset:
    rows = len(inputs)
    return Dataset(
        name,
        np.tile(inputs, (3, 1)),
        np.tile(targets, (3, 1)),
        (rows, rows, rows),
        task,
        notes=[f"{aim} All three parts hold the same {rows} patterns."],
        fixed_split=True,
    )


def counting() -> Dataset:
    """From a four-bit number to the next."""
    bits = (np.arange(17)[:, None] >> np.arange(4)[::-1] & 1).astype(np.float64)
    aim = "Given four bits, answer the next number; 15 is followed by 0."
    data = _to_memorise("counting", bits[:-1], bits[1:], "bits", aim)
    return data._replace(suggested={"hidden": 8, "early_stop": False})


def encoder() -> Dataset:
    """The identity on ten units, through five."""
    aim = "One of ten inputs is on; switch on the same output, through a narrow layer."
    data = _to_memorise("encoder", np.eye(10), np.eye(10), "classes", aim)
    return data._replace(suggested={"hidden": 5, "early_stop": False})


def _spirals(places: Floats) -> Floats:
    """Rows of x, y and two targets: a point on each spiral for each place from 0 to 96."""
    angle, radius = places * np.pi / 16, 6.5 * (104 - places) / 104
    x, y, on = radius * np.sin(angle), radius * np.cos(angle), np.ones_like(places)
    rows = np.hstack([[x, y, on, 1 - on], [-x, -y, 1 - on, on]]).T
    mixed: Floats = rows[shuffles(0, 1, len(rows))[0]]
    return mixed


def spirals() -> Dataset:
    """Two interlocked spirals of three turns each."""
    places = np.arange(97.0)
    table = np.vstack([_spirals(p) for p in (places, places[1:] - 1 / 3, places[1:] - 2 / 3)])
    return Dataset(
        "spirals",
        table[:, :2].copy(),
        table[:, 2:].copy(),
        (194, 192, 192),
        "classes",
        notes=[
            "Say on which of two spirals a point lies. Test points lie between training points."
        ],
        suggested={"hidden": (32, 8), "epochs": 1000, "trials": 5, "early_stop": False},
    )


CLASSICS = {"counting": counting, "encoder": encoder, "spirals": spirals}
