from random import Random

import pytest

from optim_py.errors import InputError
from optim_py.numbers import FLOATS
from optim_py.stepper.curves import CURVES, height, read_curve
from optim_py.stepper.demos import DEMOS
from optim_py.stepper.frames import follow
from optim_py.stepper.story import verdict, working
from optim_py.stepper.walk import walk
from optim_py.views.parabola import show

DEMO = {demo.title: demo._asdict() for demo in DEMOS}


def walked(curve, start, settings):
    return walk({"curve": curve, "start": start, "optimiser": f"quickprop:{settings}"})


def seeded_walks(count):
    random = Random(0)
    for _ in range(count):
        variant = random.choice(["published", "report"])
        settings = (
            f"variant={variant},lr={10 ** random.uniform(-3, 0.5)},mu={random.uniform(0.3, 4)}"
        )
        yield walked(random.choice(list(CURVES)), random.uniform(-2, 2), settings)


@pytest.mark.parametrize("variant", ["published", "report"])
@pytest.mark.parametrize("curve", CURVES)
def test_the_first_step_is_plain_descent(curve, variant):
    result = walked(curve, 0.7, f"lr=0.05,variant={variant}")
    first = result.moves[0]
    assert first.landing == 0.7 - 0.05 * first.current.slope
    assert first.parabola is None
    assert "plain descent" in verdict(first, result.run.runner).sentence


def test_on_a_parabola_the_second_step_lands_on_the_minimum_if_the_first_overshot():
    assert walk(DEMO["Lands in one jump"]).run.xs[:3] == [1, -0.5, 0]
    assert walked("quadratic", 1, "lr=0.1").run.xs[:5] == pytest.approx([1, 0.8, 0.29, -0.058, 0])
    report = walked("quadratic", -1, "lr=0.75,variant=report")
    assert report.run.xs[:4] == pytest.approx([-1, 0.5, -0.75, 0])


def test_with_negative_curvature_the_vertex_is_a_maximum():
    published = walk(DEMO["The vertex is a maximum"])
    move = published.moves[1]
    seen = move.current.w, move.parabola.vertex, move.landing
    assert seen == pytest.approx((0.2768, -0.0319, 0.5134), abs=5e-5)
    assert move.parabola.curvature == pytest.approx(-3.312, abs=5e-4)
    report = walked("quartic", 0.2, "lr=0.1,variant=report")
    assert report.run.xs[2] == pytest.approx(0.2446, abs=5e-5)
    assert report.run.losses[2] > report.run.losses[1]
    assert "uphill" in verdict(report.moves[1], report.run.runner).sentence


def test_samples_that_straddle_the_hump_put_the_vertex_beyond_both_minima():
    move = walk(DEMO["Straddling the hump"]).moves[1]
    assert move.current.w < 0 < move.previous.w
    assert move.parabola.vertex == pytest.approx(3.627, abs=5e-4)


def test_the_reports_rule_can_converge_to_a_maximum():
    assert walk(DEMO["The report's rule climbs to the maximum"]).run.xs[-1] == pytest.approx(
        0, abs=1e-12
    )
    assert walked("quartic", 2, "lr=0.1").run.xs[-1] == pytest.approx(-1)


def test_noise_wrecks_the_estimate():
    scene = DEMO["Noise wrecks the estimate"]
    assert abs(walk(scene).moves[1].parabola.vertex) > 1
    assert walk(scene | {"curve": "quadratic"}).moves[1].parabola.vertex == pytest.approx(0)
    assert all(abs(height(read_curve("noisy"), w / 50) - (w / 50) ** 2) < 0.12 for w in range(75))


def test_equal_slopes_have_no_parabola_and_the_jump_is_mu_steps():
    result = walk({"formula": "|w|", "start": 2, "optimiser": "quickprop:lr=0.1"})
    move = result.moves[1]
    assert (move.parabola, move.jump) == (None, pytest.approx(-0.175))
    assert "slopes are equal" in verdict(move, result.run.runner).sentence


@pytest.mark.parametrize("name", CURVES)
def test_each_curve_has_the_slope_that_differences_suggest(name):
    curve = read_curve(name)
    for w in (-1.3, 0.21, 0.9):
        estimate = (height(curve, w + 1e-6) - height(curve, w - 1e-6)) / 2e-6
        assert curve.evaluate(FLOATS, w, 0.0)[1] == pytest.approx(estimate, abs=1e-6)


def test_each_parabola_matches_both_slopes_and_the_arrows_add_up_to_the_rules_step():
    for result in seeded_walks(40):
        for move, landing in zip(result.moves, result.run.xs[1:], strict=True):
            assert (move.jump + move.nudge, move.landing) == (move.step, landing)
            assert working(move, result.run.runner)[-1].part == "landing"
            if move.parabola and abs(move.last_step) > 1e-6:
                curvature, raw_jump, vertex, _ = move.parabola
                for sample in (move.previous, move.current):
                    assert curvature * (sample.w - vertex) == pytest.approx(sample.slope, abs=1e-6)
                if "clamped" not in move.branches:
                    assert move.jump == pytest.approx(raw_jump)


def test_each_frame_holds_its_step_and_is_close_enough_to_show_it():
    for result in seeded_walks(25):
        frames, chosen = follow(result.course.surface, result.run.xs[0], result.moves)
        for move, index in zip(result.moves, chosen[1:], strict=True):
            assert frames[index].left < min(move.current.w, move.landing)
            assert frames[index].right > max(move.current.w, move.landing)
    result = walk({})
    frames, chosen = follow(result.course.surface, result.run.xs[0], result.moves)
    late, shown = result.moves[5], frames[chosen[6]]
    assert abs(late.last_step) < 1e-3
    assert abs(late.last_step) > 0.1 * (shown.right - shown.left)


def test_a_typed_curve_walks_as_the_built_in_one_does():
    scene = {"start": 1.4, "optimiser": "quickprop:lr=0.02"}
    typed = walk(scene | {"formula": "f(w) = (w² − 1)²"})
    assert typed.run.xs[:8] == pytest.approx(walk(scene | {"curve": "quartic"}).run.xs[:8])
    assert typed.course.surface.minima == ((-1, 0), (1, 0))


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ({"curve": "cubic"}, "Choose from: quadratic, quartic, noisy"),
        ({"optimiser": "adam"}, "quickprop only"),
        ({"optimiser": "quickprop:mu=0"}, "must be above 0"),
        ({"start": "left"}, "must be a number"),
        ({"formula": "w + y"}, "Unknown name “y”"),
        ({"formula": "w²", "view": "2,1"}, "from left to right"),
    ],
)
def test_bad_input_is_refused_by_name(scene, cause):
    with pytest.raises(InputError, match=cause):
        walk(scene)


def test_the_page_is_sent_every_weight_but_no_move_that_only_repeats_the_last():
    reply = show(DEMO["Lands in one jump"])
    assert (len(reply["points"]), len(reply["moves"]), reply["last"]) == (101, 4, 2)
    assert reply["ending"] == "It has found the minimum at w = 0."


@pytest.mark.parametrize(
    ("scene", "ending"),
    [
        ({"optimiser": "quickprop:lr=1e6"}, "QuickProp diverged at step 1"),
        ({"formula": "sqrt w", "start": 0.01}, "stopped at step 1: f is undefined at −"),
        ({"formula": "ln w", "start": -1}, "could not start: f is undefined at −1."),
        ({"start": 0}, "come to rest at w = 0, short of the lowest point"),
    ],
)
def test_a_walk_that_goes_wrong_is_a_result_with_a_reason(scene, ending):
    assert ending in show(scene)["ending"]


def test_a_step_to_the_edge_of_the_floats_is_a_divergence():
    reply = show({"curve": "noisy", "start": "1e6", "optimiser": "quickprop:lr=5e301"})
    assert reply["outcome"] == "diverged"
