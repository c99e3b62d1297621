"""The network, the trials and PQ, against finite differences and a plain trial-by-trial loop."""

import json
import math
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import optim_py
from optim_py import OPTIMISERS, InputError
from optim_py.numbers import FLOATS
from optim_py.training.chance import shuffles
from optim_py.training.data.dataset import Dataset
from optim_py.training.job import Job, run_job
from optim_py.training.network import Network
from optim_py.training.protocols import rates
from optim_py.training.scoring import Scorer
from optim_py.training.setup import Setup, read_hidden, read_setup
from optim_py.training.stopping import should_stop


def noisy_classes(rows=48, inputs=3, **more):
    """Labels that are only partly predictable, so that a network soon overfits."""
    random = np.random.default_rng(5)
    x = random.normal(size=(rows, inputs))
    labels = (x[:, 0] + random.normal(size=rows) > 0).astype(int)
    return Dataset(
        "noisy", x, np.eye(2)[labels], (rows // 2, rows // 4, rows // 4), "classes", **more
    )


def train(data=None, **scene):
    return run_job(read_setup(data or noisy_classes(), {"hidden": 3, "trials": 4} | scene))


def outputs_of(sizes, weights, inputs):
    for below, units in pairwise(sizes):
        layer, weights = np.split(weights, [units * (below + 1)])
        layer = layer.reshape(units, below + 1)
        inputs = 1 / (1 + np.exp(-(inputs @ layer[:, :-1].T + layer[:, -1])))
    return inputs


def loss_of(sizes, weights, inputs, targets):
    return float(((outputs_of(sizes, weights, inputs) - targets) ** 2).sum().real / 2)


def complex_step_gradient(sizes, weights, inputs, targets):
    """Exact to rounding, and with no backpropagation in it."""
    nudged = (weights + 1e-30j * unit for unit in np.eye(len(weights)))
    return [((outputs_of(sizes, w, inputs) - targets) ** 2).sum().imag / 2e-30 for w in nudged]


def one_trial(setup, runner, trial):
    """The protocol in plain loops, with one rule on floats for each weight."""
    data, sizes = setup.data, setup.network.sizes
    order = np.arange(len(data.inputs))
    if setup.protocol == "report":
        order = shuffles(setup.seed, trial + 1, len(order))[trial]
    training, validation, test = (
        (data.inputs[order[p]], data.targets[order[p]]) for p in data.parts
    )
    weights = setup.network.initial_weights(setup.seed, trial + 1)[trial]
    rules = [runner.rule(runner.settings) for _ in weights]
    best, kept, history, batch = math.inf, weights, [], setup.batch_of(runner)
    for epoch in range(1, setup.epochs + 1):
        for start in range(0, data.split[0], batch):
            rows = [part[start : start + batch] for part in training]
            loss, gradient = (
                loss_of(sizes, weights, *rows),
                complex_step_gradient(sizes, weights, *rows),
            )
            steps = [r.step(FLOATS, float(g), loss) for r, g in zip(rules, gradient, strict=True)]
            weights = weights + np.array(steps)
        history.append(loss_of(sizes, weights, *training))
        if epoch % 5 == 0:
            now = loss_of(sizes, weights, *validation)
            if now < best:
                best, kept = now, weights
            progress = 1000 * (sum(history[-5:]) / (5 * min(history[-5:])) - 1)
            if 100 * (now / best - 1) / progress > 0.5:
                break
    return epoch, kept, 200 * loss_of(sizes, kept, *test) / test[1].size


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 4), min_size=2, max_size=5), st.booleans())
def test_backpropagation_agrees_with_finite_differences(sizes, shared):
    random, network = np.random.default_rng(0), Network(sizes)
    weights = random.normal(size=(2, network.weight_count))
    inputs = random.normal(size=(sizes[0], 6) if shared else (2, sizes[0], 6))
    targets = random.random((sizes[-1], 6))
    activations = network.forward(weights, inputs)
    gradient = network.gradient(weights, activations, activations[-1] - targets)
    for trial, own in enumerate(weights):
        rows = (inputs if shared else inputs[trial]).T, targets.T
        differences = [
            (loss_of(sizes, own + h, *rows) - loss_of(sizes, own - h, *rows)) / 2e-6
            for h in 1e-6 * np.eye(len(own))
        ]
        assert gradient[trial] == pytest.approx(differences, abs=1e-7)


@pytest.mark.parametrize("name", OPTIMISERS)
def test_trials_together_take_the_steps_of_the_races_rule_on_floats(name):
    training = train(optimisers=name, epochs=10, trials=2)
    (run,) = training.runs
    for trial in range(2):
        _, weights, error = one_trial(training.setup, run.runner, trial)
        assert run.weights[trial] == pytest.approx(weights, abs=1e-8)
        assert run.final_errors[trial] == pytest.approx(error)


@pytest.mark.parametrize(
    "scene",
    [
        {"optimisers": "irprop+"},
        {"optimisers": "adam", "batch": 7},
        {"optimisers": "adam", "protocol": "report", "batch": "full"},
    ],
)
def test_each_trial_stops_on_its_own_and_keeps_its_best_validation_weights(scene):
    training = train(epochs=100, trials=6, **scene)
    (run,) = training.runs
    assert len(set(run.epochs)) > 1
    for trial in range(6):
        epochs, weights, _ = one_trial(training.setup, run.runner, trial)
        assert run.epochs[trial] == epochs
        assert run.weights[trial] == pytest.approx(weights, abs=1e-6)
    assert len(run.test_error) == run.epochs.max()
    assert run.stopped[run.epochs < 100].all()


def test_a_trial_that_has_stopped_counts_in_the_curve_with_its_result():
    (run,) = train(optimisers="irprop+").runs
    assert run.stopped.all()
    assert run.test_error[-1] == pytest.approx(run.final_errors.mean())


def test_pq_stops_when_generalisation_loss_is_over_half_the_progress():
    strip = np.array([[1.02, 1.015, 1.01, 1.005, 1.0]] * 2 + [[1.0] * 5] * 2)  # P = 10, then 0.
    validation = np.array([1.049, 1.051, 1.0, 1.001])
    assert should_stop(strip, validation, np.ones(4)).tolist() == [False, True, False, True]


def test_without_early_stopping_the_result_is_that_of_the_last_weights():
    (run,) = train(optimisers="irprop+", epochs=60, early_stop=False).runs
    assert run.epochs.tolist() == [60] * 4
    assert run.test_error[-1] == pytest.approx(run.final_errors.mean())
    assert run.test_error[-1] > run.test_error.min() + 1


def test_a_seed_repeats_and_another_differs():
    first, again, other = (train(seed=s, protocol="report", epochs=5).to_json() for s in (3, 3, 4))
    assert first == again
    assert first["runs"][0]["test_error"] != other["runs"][0]["test_error"]


def test_every_optimiser_starts_a_trial_from_the_same_small_weights():
    runs = train(optimisers="gd:lr=0 adam:lr=0", epochs=1, trials=50).runs
    assert (runs[0].weights == runs[1].weights).all()
    assert np.abs(runs[0].weights).max() == pytest.approx(1 / math.sqrt(3), rel=0.01)
    assert runs[0].weights.mean() == pytest.approx(0, abs=0.03)


def test_the_size_of_the_blocks_does_not_change_the_result(monkeypatch):
    whole = train(epochs=10).runs[0].weights
    monkeypatch.setattr(Setup, "block", 5)
    assert train(epochs=10).runs[0].weights == pytest.approx(whole)


def test_the_report_protocol_runs_the_settings_that_the_report_ran():
    scene = {"protocol": "report", "optimisers": "gd momentum quickprop adagrad"}
    setup = read_setup(noisy_classes(700)._replace(name="cancer1"), scene)
    gd, momentum, quickprop, adagrad = setup.runners
    assert [setup.batch_of(runner) for runner in setup.runners] == [1, 30, 30, 30]
    assert rates("report", gd, 40)[::25] == pytest.approx([2, 0.005])
    assert rates("report", momentum, 40)[5::34] == pytest.approx([2 * 0.0025**0.2, 0.005])
    assert momentum.settings["alpha"] == 0.2
    assert (quickprop.settings["lr"], quickprop.settings["mu"]) == (0.8, 1)
    assert adagrad.settings["lr"] == 2
    assert read_setup(noisy_classes(), scene).runners[0].settings["lr"] == 0.8
    assert read_setup(noisy_classes(), scene).batch_of() == 3


def test_under_the_report_protocol_each_weight_has_its_own_first_delta():
    scene = {"protocol": "report", "batch": "full", "epochs": 1, "trials": 200}
    (run,) = train(optimisers="rprop-", **scene).runs
    assert run.step_sizes[0, 0] == pytest.approx([0.00575, 0.00875, 0.0125, 0.01625, 0.01925], 0.05)


def test_a_schedule_changes_the_rate_once_an_epoch():
    scene = {"epochs": 2, "early_stop": False}
    plain, halved = train(optimisers="gd gd:schedule=exponential,decay=0.5", **scene).runs
    assert halved.step_sizes[0] == pytest.approx(plain.step_sizes[0])
    assert halved.step_sizes[1] == pytest.approx(plain.step_sizes[1] / 2)


def test_the_report_protocol_shows_the_error_after_winner_takes_all():
    data = noisy_classes()._replace(targets=np.eye(3)[np.arange(48) % 3])
    (run,) = train(data, optimisers="adam", protocol="report", epochs=5).runs
    assert run.final_errors == pytest.approx(run.classification_errors * 2 / 3)


@pytest.mark.parametrize("protocol", ["proben1", "report"])
def test_scaling_and_filling_are_fitted_on_each_trials_training_part_alone(protocol):
    data = noisy_classes(measured=(True, True, True))
    data.inputs[:, 1] = 1000 + 50 * data.inputs[:, 1]
    data.inputs[36:, 0] += 30
    data.inputs[::5, 2] = np.nan
    scorer = Scorer(read_setup(data, {"protocol": protocol, "trials": 3}))
    inputs, _ = scorer.patterns.take(np.arange(3), slice(24))
    assert inputs.mean(axis=-1) == pytest.approx(0, abs=1e-12)
    assert inputs[..., :2, :].std(axis=-1) == pytest.approx(1)


@pytest.mark.parametrize("early_stop", [True, False])
def test_divergence_is_a_result_with_valid_json(early_stop):
    data = noisy_classes()
    data.inputs[:] *= 1e-3
    training = train(data, optimisers="momentum:lr=1e308,alpha=1 gd", early_stop=early_stop)
    wild, tame = json.loads(json.dumps(training.to_json(), allow_nan=False))["runs"]
    assert (wild["diverged"] > 0, tame["diverged"]) == (True, 0)
    assert "diverged" in training.table()[1][0]


def test_progress_rises_to_one_and_a_result_can_be_taken_on_the_way():
    job = Job(read_setup(noisy_classes(), {"epochs": 12, "early_stop": "off", "trials": 1}))
    seen = [(job.progress, job.result()) for ended in job.work() if ended]
    assert [share for share, _ in seen] == pytest.approx(np.arange(1, 13) / 12)
    assert [result.complete for _, result in seen] == [False] * 11 + [True]
    assert seen[2][1].runs[0].test_error.tolist() == seen[-1][1].runs[0].test_error[:3].tolist()


@pytest.mark.parametrize("text", ["4,2", "4, 2", "4 2", "4x2", "4-2", "[4, 2]", "4;2", (4, 2)])
def test_hidden_sizes_are_read_as_people_write_them(text):
    assert read_hidden(text) == [4, 2]


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ({"hidden": "4,0"}, "hidden must be a whole number"),
        ({"hidden": "-4"}, "hidden must be a whole number"),
        ({"hidden": "four"}, "four"),
        ({"trials": 0}, "trials"),
        ({"epochs": "1e9"}, "epochs"),
        ({"batch": "half"}, "batch"),
        ({"protocol": "mine"}, "proben1, report"),
        ({"optimisers": []}, "at least one optimiser"),
        ({"optimisers": "sgd"}, "irprop"),
        ({"hidden": "5000,5000"}, "GB of memory"),
    ],
)
def test_bad_settings_are_refused_by_name(scene, cause):
    with pytest.raises(InputError, match=cause):
        read_setup(noisy_classes(), scene)


@pytest.mark.parametrize("name", ["counting", "encoder", "spirals"])
def test_the_classics_are_learnt(name):
    training = optim_py.train(name, "adam:lr=0.05", trials=2, epochs=800)
    assert training.runs[0].classification_errors.mean() < training.guess.misclassified.mean() / 3


def test_importing_the_package_does_not_import_numpy():
    check = "import sys, optim_py; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_a_numpy_integer_is_one_hidden_layer():
    assert read_hidden(np.int64(4)) == [4]
