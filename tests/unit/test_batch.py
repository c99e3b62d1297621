"""Arrays against floats: a map must never disagree with the race that it opens."""

import math
from random import Random

import numpy as np
import pytest

from optim_py import OPTIMISERS, SURFACES, Optimiser, learning_rate
from optim_py.optimisers.runner import read_runner
from optim_py.optimisers.schedules import SCHEDULE_PARAMETERS
from optim_py.parameters import Range
from optim_py.racing.batch import Swarm, run_batch
from optim_py.racing.run import run
from optim_py.racing.setup import read_course, read_setup


def every_spec():
    for name, rule in OPTIMISERS.items():
        for variant in ["published", "report"] if rule.report_slip else ["published"]:
            if "lr" in rule.parameters:
                for schedule in SCHEDULE_PARAMETERS["schedule"].options:
                    yield f"{name}:variant={variant},schedule={schedule}"
            else:
                yield f"{name}:variant={variant}"


def random_starts(view, random, count):
    xs = [random.uniform(view.left, view.right) for _ in range(count)]
    return xs, [random.uniform(view.bottom, view.top) for _ in range(count)]


def assert_same(batch, index, alone):
    assert batch.outcome(*index) == alone.outcome
    if alone.outcome.kind != "diverged":
        ends = float(batch.x[index]).hex(), float(batch.y[index]).hex()
        assert ends == (alone.xs[-1].hex(), alone.ys[-1].hex())


def check_field(course, runners, xs, ys):
    swarm = Swarm(course, runners, np.array(xs), np.array(ys))
    while swarm.running:
        swarm.advance()
    outcomes = []
    for row, runner in enumerate(runners):
        for column, start in enumerate(zip(xs, ys, strict=True)):
            alone = run(course, runner, start, record=False)
            assert_same(swarm.batch, (row, column), alone)
            outcomes.append(alone.outcome)
    return outcomes


@pytest.mark.parametrize("noise", [0, 0.05])
@pytest.mark.parametrize("surface", SURFACES)
def test_every_rule_variant_and_schedule_gives_the_same_bits_on_floats_and_arrays(surface, noise):
    random = Random(f"{surface} {noise}")
    scene = {"surface": surface, "steps": random.randint(90, 160), "noise": noise, "seed": 3}
    runners = []
    for spec in every_spec():
        course, [runner], _ = read_setup(scene | {"optimisers": spec})
        runners.append(runner)
        if "lr" in runner.settings:
            runners.append(runner.changed(lr=runner.settings["lr"] * 10 ** random.uniform(-1, 2)))
    outcomes = check_field(course, runners, *random_starts(course.surface.view, random, 8))
    assert len({outcome.kind for outcome in outcomes}) > 1


@pytest.mark.parametrize("steps", range(1, 32))
def test_short_budgets_end_alike_wherever_the_last_step_falls(steps):
    scene = {"surface": "double-well", "steps": steps, "optimisers": "gd gd:lr=0 gd:lr=3 adam"}
    course, runners, _ = read_setup(scene)
    check_field(course, runners, [1.0, 0.0, 1.07, -1.9, 0.3, 1e6], [0.0, 0.0, 0.1, 2.0, 0.5, 0.0])


def test_a_run_that_arrives_and_then_diverges_has_diverged():
    course, [runner], _ = read_setup({"surface": "bowl", "optimisers": "gd:lr=1.2", "steps": 200})
    assert run(course._replace(steps=12), runner, (0.0, 1e-4)).outcome.kind == "arrived"
    [outcome] = check_field(course, [runner], [0.0], [1e-4])
    assert outcome.kind == "diverged"


def test_overlapping_rings_and_no_rings_are_judged_alike():
    course, runners, _ = read_setup({"surface": "bowl", "optimisers": "gd momentum adam rprop-"})
    starts = random_starts(course.surface.view, Random(1), 30)
    for minima, reached in [(((0.05, 0.0), (-0.05, 0.02)), {0, 1}), ((), set())]:
        ringed = course._replace(surface=course.surface._replace(minima=minima))
        outcomes = check_field(ringed, runners, *starts)
        assert {outcome.minimum for outcome in outcomes} - {None} == reached


def test_a_loss_that_is_undefined_ends_a_run_at_the_same_step():
    def half_bowl(xp, x, y):
        return xp.where(x < 0.0, math.nan, x * x + y * y), 2.0 * x, 2.0 * y

    course, runners, _ = read_setup({"surface": "bowl", "optimisers": "momentum rprop+ gd:lr=0.1"})
    course = course._replace(surface=course.surface._replace(evaluate=half_bowl))
    outcomes = check_field(course, runners, *random_starts(course.surface.view, Random(2), 12))
    assert len({outcome.step for outcome in outcomes if outcome.kind == "diverged"}) > 2


@pytest.mark.parametrize("spec", list(every_spec()))
def test_any_setting_may_differ_from_start_to_start(spec):
    course, [runner], (x, y) = read_setup({"optimisers": spec, "steps": 60})
    random = Random(spec)
    for key, declared in runner.rule.parameters.items():
        if isinstance(declared, Range):
            low, high = declared.slider
            values = [low + (high - low) * random.random() ** 8 for _ in range(6)]
            varied = runner._replace(settings=runner.settings | {key: np.array(values)})
            batch = run_batch(course, varied, np.full(6, x), np.full(6, y))
            for index, value in enumerate(values):
                one = runner._replace(settings=runner.settings | {key: value})
                assert_same(batch, (index,), run(course, one, (x, y)))


def test_a_rule_that_keeps_its_gradients_in_a_list_agrees_too():
    class Averaged(Optimiser):
        lr = learning_rate(0.02)

        def step(self, _xp, g, _loss):
            self.seen = [*getattr(self, "seen", [])[-2:], g]
            return -self.lr * (self.seen[0] + self.seen[-1])

    course = read_course({"surface": "beale"})
    runners = [read_runner("gd"), read_runner(Averaged), read_runner("adam")]
    outcomes = check_field(course, runners, *random_starts(course.surface.view, Random(4), 20))
    assert "diverged" in {outcome.kind for outcome in outcomes[20:40]}
