import json
import statistics
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optim_py import OPTIMISERS, SURFACES, InputError, race
from optim_py.cli import main
from optim_py.racing.outcome import Outcome, judge, places
from optim_py.racing.recent import RecentRuns
from optim_py.racing.result import run_race
from optim_py.racing.run import run
from optim_py.racing.setup import read_setup
from optim_py.surfaces.catalogue import read_surface
from optim_py.views.race import show

BOWL = read_surface("bowl")
INSIDE, OUTSIDE = 0.119, 0.121


def verdict_on(xs):
    return judge(BOWL, xs, [0.0] * len(xs))


def test_a_fly_through_is_not_an_arrival():
    passing = [OUTSIDE, *[INSIDE] * 9, OUTSIDE, 1.0]
    assert verdict_on(passing).kind == "unfinished"
    assert verdict_on([*passing, *[INSIDE] * 10, 2.0]) == Outcome("arrived", 12, 0)


def test_rest_outside_the_ring_is_a_stall():
    assert verdict_on([2.0, *[OUTSIDE] * 11]).kind == "stalled"
    assert verdict_on([2.0 - step / 1000 for step in range(50)]).kind == "unfinished"


@given(st.lists(st.sampled_from([True] * 7 + [False]), min_size=1, max_size=80))
@settings(derandomize=True)
def test_arrival_is_the_first_of_ten_points_in_the_ring(flags):
    first = bytes(flags).find(b"\1" * 10)
    outcome = verdict_on([INSIDE if flag else OUTSIDE for flag in flags])
    assert outcome.step == (None if first < 0 else first)


def test_equal_steps_tie():
    outcomes = [Outcome("arrived", 9), Outcome("diverged", 2), *[Outcome("arrived", 4)] * 2]
    assert places(outcomes) == [3, None, 1, 1]


def test_a_diverged_run_stops_there_and_says_so():
    result = race("beale", "gd:lr=0.001", start=(4.5, 4.5))
    (standing,) = result.to_json()["runs"]
    assert (standing["outcome"], standing["step"], len(standing["points"])) == ("diverged", 2, 3)
    assert standing["summary"].startswith("diverged at step 2: its step was ")


@given(
    st.sampled_from(list(SURFACES)),
    st.sampled_from(list(OPTIMISERS)),
    st.sampled_from(["published", "report"]),
    st.sampled_from([5e-324, 1e-9, 0.3, 40, 1e150, 1.7e308]),
    st.tuples(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6)),
)
@settings(derandomize=True, max_examples=400, deadline=None)
def test_any_allowed_race_gives_valid_json(surface, name, variant, size, start):
    key = "lr" if "lr" in OPTIMISERS[name].parameters else "delta_init"
    result = race(surface, f"{name}:variant={variant},{key}={size}", start=start, steps=30)
    (standing,) = json.loads(json.dumps(result.to_json(), allow_nan=False))["runs"]
    assert standing["points"][0] == list(start)
    assert "nan" not in standing["summary"]
    assert (len(standing["points"]) == 31) or standing["outcome"] == "diverged"


def test_noise_is_seeded_shared_and_of_the_size_asked_for():
    def noise(run):
        return [step.gradient[1] - 2 * step.position[1] for step in run.record]

    first, second = race("bowl", "gd adam", noise=0.5, seed=3, steps=2000).runs
    assert noise(first) == pytest.approx(noise(second), abs=1e-12)
    assert statistics.stdev(noise(first)) == pytest.approx(0.5, rel=0.06)
    assert race("bowl", "gd", noise=0.5, seed=3, steps=2000).runs[0].points == first.points
    assert race("bowl", "gd", noise=0.5, seed=4, steps=2000).runs[0].points != first.points


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ({"optimisers": "iRPROP− RProp+"}, {"optimisers": "irprop- rprop+"}),
        ({"optimisers": "gd, adam;momentum"}, {"optimisers": "gd adam momentum"}),
        (
            {"optimisers": "Momentum: LR = 0,01, alpha=.5"},
            {"optimisers": "momentum:lr=0.01,alpha=0.5"},
        ),
        (
            {"optimisers": "rprop+:eta-plus=1.1,Variant=Report"},
            {"optimisers": "rprop+:eta_plus=1.1,variant=report"},
        ),
        ({"surface": " Double Well "}, {"surface": "double-well"}),
        ({"start": "(−1.5, 2)"}, {"start": "-1.5,2"}),
        ({"start": "-1,5; 2"}, {"start": "-1.5,2"}),
        ({"start": "-1.5 2"}, {"start": "-1.5,2"}),
        ({"steps": "1,000"}, {"steps": 1000}),
    ],
)
def test_input_as_people_type_it_gives_the_same_race(typed, clean):
    assert race(**typed).to_json() == race(**clean).to_json()


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"optimisers": "sgd"}, "Unknown optimiser “sgd”. Choose from: gd, momentum"),
        ({"surface": "banana"}, "Unknown surface “banana”. Choose from: beale"),
        ({"optimisers": "gd:mu=1"}, "Choose from: variant, lr"),
        ({"optimisers": "gd:lr=nan"}, "lr .* must be a finite number"),
        ({"optimisers": "gd:lr=-1"}, "lr .* must be at least 0"),
        ({"optimisers": "gd:lr=1,500"}, "ambiguous"),
        ({"optimisers": "gd:lr"}, "key=value"),
        ({"optimisers": "gd:lr=1,lr=2"}, "set twice"),
        ({"optimisers": "rprop-:eta_minus=1"}, "eta_minus .* must be below 1"),
        ({"optimisers": "rprop+:delta_min=2,delta_max=1"}, "delta_min .* delta_max"),
        ({"optimisers": "gd " * 25}, "25 runners; the limit is 24"),
        ({"steps": 20_001}, "steps .* 20,000"),
        ({"steps": 0}, "steps"),
        ({"start": (float("nan"), 0)}, "start must be a finite number"),
        ({"start": "1,5,2"}, "start must be written x,y"),
        ({"start": "1e7,0"}, "start must lie within"),
    ],
)
def test_bad_input_is_refused_by_name(scene, message):
    with pytest.raises(InputError, match=message):
        race(**scene)


def test_twins_are_told_apart():
    result = race("beale", "gd:lr=0.01 gd:lr=0.02 rprop+ rprop+:variant=report adam adam")
    assert [standing["label"] for standing in result.standings()] == [
        "Gradient descent (η = 0.01)",
        "Gradient descent (η = 0.02)",
        "RPROP+",
        "RPROP+ (report)",
        "Adam",
        "Adam #2",
    ]


def test_the_page_gets_only_the_parts_that_changed():
    held = {"held": show({})["keys"]}
    assert set(show(held | {"start": "1,1"})) == {"keys", "race", "detail"}
    assert set(show(held | {"zoom": "0,1,0,1"})) == {"keys", "ground"}
    assert set(show(held | {"chosen": "gd"})) == {"keys", "detail"}


def test_a_changed_setting_runs_only_its_runner_and_the_chosen_one(monkeypatch):
    ran = []

    def noting(course, runner, start, **options):
        ran.append(runner.spec)
        return run(course, runner, start, **options)

    monkeypatch.setattr("optim_py.racing.recent.run", noting)
    recent = RecentRuns()
    for field in ("gd adam irprop+", "gd:lr=0.001 adam irprop+"):
        ran.clear()
        recent.race(read_setup({"optimisers": field}), 2)
    assert ran == ["gd:lr=0.001", "irprop+"]


def test_kept_runs_never_show_in_another_race():
    choices = {
        "surface": ["beale", "bowl", "bowl:rotation=20"],
        "formula": ["", "x^2 + y^4"],
        "view": ["", "-90,90,-90,90"],
        "start": ["0,1", "-0.0,1", "1,1"],
        "steps": ["20", "30"],
        "noise": ["0", "0.5"],
        "seed": ["0", "1"],
        "optimisers": ["gd adam", "adam gd gd", "gd:lr=0.01 adam", "gd:schedule=cosine rprop+"],
    }
    random, recent, scene = Random(5), RecentRuns(), {"steps": "20"}
    for _ in range(300):
        key = random.choice([*choices])
        scene[key] = random.choice(choices[key])
        setup, recorded = read_setup(scene), random.choice([None, 0, 1])
        kept, fresh = recent.race(setup, recorded), run_race(setup, [recorded])
        assert repr(kept.runs) == repr(fresh.runs), scene


def test_the_command_prints_the_same_race_as_python(capsys):
    options = ["--surface", "beale", "--start", "-1,1.5", "--steps", "30", "--optimiser", "gd"]
    assert main(["race", *options, "--optimiser", "iRPROP−", "--json"]) == 0
    expected = race("beale", "gd irprop-", start=(-1, 1.5), steps=30).to_json()
    assert json.loads(capsys.readouterr().out) == expected
    assert main(["race"]) == 0
    assert "arrived at step" in capsys.readouterr().out


def test_the_command_exits_2_on_bad_input(capsys):
    assert main(["race", "--optimiser", "gd:lr=-1"]) == 2
    assert "must be at least 0" in capsys.readouterr().err
