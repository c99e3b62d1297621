"""Maps against the race that a click on them opens."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest

import optim_py
from optim_py import SURFACES, InputError
from optim_py.maps import starts
from optim_py.racing.run import run
from optim_py.racing.setup import read_setup
from optim_py.views import maps

FIELD = "gd momentum adagrad quickprop quickprop:variant=report rprop+ irprop+ adam"


def races(found, surface, field, **scene):
    for (row, y), (column, x) in product(enumerate(found.ys), enumerate(found.xs)):
        # Through text, as a click goes.
        yield row, column, optim_py.race(surface, field, start=f"{x},{y}", **scene)


def assert_winners_agree(surface, field, size, **scene):
    found = optim_py.start_map(surface, field, size=size, **scene)
    for row, column, race in races(found, surface, field, **scene):
        standings = race.standings()
        assert found.winners[:, row, column].tolist() == [s["place"] == 1 for s in standings]
        if winners := [
            result for result, s in zip(race.runs, standings, strict=True) if s["place"] == 1
        ]:
            assert found.outcome(row, column) == winners[0].outcome
        else:
            all_diverged = all(s["outcome"] == "diverged" for s in standings)
            assert (found.outcome(row, column).kind == "diverged") == all_diverged
    return found


def pictures(**request):
    return [stage for stage in maps.draw(request) if not isinstance(stage, float)]


@pytest.mark.parametrize("surface", SURFACES)
def test_the_race_agrees_with_the_winner_map_in_every_cell(surface):
    assert assert_winners_agree(surface, FIELD, 8, steps=120).winners.any()


def test_the_race_agrees_with_a_map_made_in_several_tiles_under_noise(monkeypatch):
    monkeypatch.setattr(starts, "LANES", 50)
    assert_winners_agree("himmelblau", "gd adam:schedule=cosine rprop-", 16, noise=2, seed=5)


def test_a_leader_that_later_diverges_hands_the_cell_to_the_next():
    # The bold runner settles along x at once, while y grows from almost nothing.
    field, window = "gd:lr=1.1 gd:lr=0.1", (-0.5, 0.5, -1e-4, 1e-4)
    surface = "bowl:condition=2"
    early = optim_py.start_map(surface, field, size=4, window=window, steps=25)
    late = optim_py.start_map(surface, field, size=4, window=window, steps=200)
    assert early.winners[0].all()
    assert late.winners[1].all()
    assert not late.winners[0].any()
    for row, column, race in races(late, surface, field, steps=200):
        assert late.outcome(row, column) == race.runs[1].outcome


@pytest.mark.parametrize(("surface", "spec"), [("beale", "gd"), ("noisy-quadratic", "irprop-")])
def test_a_map_of_one_runner_holds_its_whole_outcome(surface, spec):
    found = optim_py.start_map(surface, spec, size=12)
    outcomes = {(r, c): race.runs[0].outcome for r, c, race in races(found, surface, spec)}
    assert {cell: found.outcome(*cell) for cell in outcomes} == outcomes
    assert len({outcome.kind for outcome in outcomes.values()}) > 1


def test_descent_reaches_the_well_on_its_own_side():
    found = optim_py.start_map("double-well", "gd:lr=0.03", size=10, steps=300)
    assert (found.minimum == (np.array(found.xs) > 0)).all()


def test_identical_runners_tie_and_share_every_start():
    found = optim_py.start_map("double-well", "gd:lr=0.03 gd:lr=0.03", size=6, steps=300)
    assert list(found.shares.values()) == [0.5, 0.5]
    [*_, picture] = pictures(surface="double-well", optimisers="gd gd")
    assert "ties" in picture["note"]
    assert len({shade["paints"][0] for shade in picture["legend"][:2]}) == 2


@pytest.mark.parametrize("kind", maps.SCHEMES)
def test_pictures_refine_and_their_shares_add_up(kind):
    field = FIELD if kind == "winner" else "momentum"
    stages = pictures(map=kind.upper(), optimisers=field, steps="60")
    assert [len(stage["xs"]) for stage in stages] == [16, 64, 128]
    for stage in stages:
        assert sum(shade["share"] for shade in stage["legend"]) == pytest.approx(1)
        assert stage["cells"].max() < len(stage["classes"])


def test_each_picture_says_what_the_race_from_its_cells_does():
    scene = {"surface": "himmelblau", "optimisers": "momentum"}
    course, [runner], _ = read_setup(scene)
    for steps, minima in zip(
        pictures(map="steps", **scene), pictures(map="minimum", **scene), strict=True
    ):
        for cell in range(0, len(steps["cells"]), 37):
            row, column = divmod(cell, len(steps["xs"]))
            outcome = run(course, runner, (steps["xs"][column], steps["ys"][row])).outcome
            band = steps["classes"][steps["cells"][cell]]["label"]
            if outcome.kind == "arrived":
                ends = [int(end) for end in band.split()[0].split("–")]
                assert ends[0] <= outcome.step == steps["steps"][row, column] <= ends[-1]
                assert minima["cells"][cell] == outcome.minimum
            else:
                assert not band[0].isdigit()


def test_a_wide_plot_gets_square_cells_and_no_fewer_of_them():
    [*_, picture] = pictures(optimisers="gd", steps="5", shape=1.64, window=[-8, 8, -5, 5])
    assert len(picture["xs"]) * len(picture["ys"]) >= 128 * 128
    assert len(picture["xs"]) / len(picture["ys"]) == pytest.approx(1.64, rel=0.05)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 5000}, "size"),
        ({"optimisers": ""}, "at least one"),
        ({"window": "1,0,0,1"}, "window"),
    ],
)
def test_a_map_that_cannot_be_made_is_refused_by_name(arguments, cause):
    with pytest.raises(InputError, match=cause):
        optim_py.start_map(**arguments)


def test_an_unknown_map_lists_the_three():
    with pytest.raises(InputError, match="winner, steps, minimum"):
        pictures(map="heat")


def test_neither_the_package_nor_the_roulette_imports_numpy():
    script = (
        "import sys, optim_py, optim_py.views.roulette as view;"
        "view.reveal({'round': 1, 'guesses': {'': 0}, 'mode': 'spin'});"
        "assert not {'numpy', 'dataclasses', 'inspect'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    "formula",
    [
        "sin(3x) cos(2y)",
        "x + y",
        "2",
        "sqrt(abs(x)) + abs(y)^1.5",
        "x - ln(x) + y^2",
        "exp(x^2 + y^2) - tanh(x y)",
        "1/x + x^2 + max(y, -y/2)",
    ],
)
def test_the_race_agrees_with_the_map_of_a_typed_formula(formula):
    # An odd size puts starts on the axes, where slopes and values may be undefined.
    assert_winners_agree(None, FIELD, 7, formula=formula, steps=80)
    for spec in ("quickprop", "rprop+:delta_init=0.5", "gd:lr=3"):
        found = optim_py.start_map(None, spec, size=7, formula=formula, steps=80)
        for row, column, race in races(found, None, spec, formula=formula, steps=80):
            assert found.outcome(row, column) == race.runs[0].outcome


@pytest.mark.parametrize("kind", maps.SCHEMES)
def test_a_map_of_a_formula_with_no_minimum_says_so(kind):
    [*_, picture] = pictures(map=kind, formula="x + y", optimisers="gd", steps="12")
    assert "no minimum" in picture["note"]
    assert [shade["share"] for shade in picture["legend"]][-1] == 1
