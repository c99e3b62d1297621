"""Times 30 trials of RPROP on a `.dt` file: ours, then PyTorch's one by one if it is installed.

Run as a program, so that the number of threads can be set before NumPy loads. It prints JSON.
"""

import json
import sys
import time
from importlib.util import find_spec
from itertools import pairwise

from optim_py.training.data.loading import load
from optim_py.training.job import run_job
from optim_py.training.setup import read_setup

JOB = {"optimisers": "irprop-", "hidden": "4,2", "trials": 30, "epochs": 100, "early_stop": False}


def with_torch(setup):
    """The same work from the same weights, in PyTorch's default and faster 32-bit floats."""
    import torch

    torch.set_num_threads(1)
    data, network = setup.data, setup.network
    training, _, test = (
        [torch.tensor(table[part]).float() for table in (data.inputs, data.targets)]
        for part in data.parts
    )
    errors = []
    for start in zip(*network.layers(network.initial_weights(0, setup.trials)), strict=True):
        linear = [torch.nn.Linear(*sizes) for sizes in pairwise(network.sizes)]
        for layer, weights in zip(linear, start, strict=True):
            layer.weight.data = torch.tensor(weights[:, :-1]).float()
            layer.bias.data = torch.tensor(weights[:, -1]).float()
        model = torch.nn.Sequential(*(m for layer in linear for m in (layer, torch.nn.Sigmoid())))
        rprop = torch.optim.Rprop(model.parameters(), lr=0.0125, step_sizes=(0, 50))
        for _ in range(setup.epochs):
            rprop.zero_grad()
            (0.5 * (model(training[0]) - training[1]).square().sum()).backward()
            rprop.step()
            with torch.no_grad():
                error = 100 * (model(test[0]) - test[1]).square().mean().item()
        errors.append(error)
    return sum(errors) / len(errors)


def ours(setup):
    return run_job(setup).runs[0].final_errors.mean()


def timed(train, setup):
    train(setup._replace(trials=1, epochs=2))  # Imports are not what is measured.
    started = time.process_time()
    error = train(setup)
    return {"ms": 1000 * (time.process_time() - started), "error": error}


if __name__ == "__main__":
    job = read_setup(load(sys.argv[1]), JOB)
    rival = timed(with_torch, job) if find_spec("torch") else None
    print(json.dumps({"ours": timed(ours, job), "torch": rival}))
