"""What the first lesson says, computed from its own scenes."""

import math
from itertools import pairwise, product
from statistics import median

import pytest

from tests.support.lessons import race, train


def size(pair):
    return math.hypot(*pair)


def flips(step):
    return any("flipped" in branches for branches in step.branches)


def test_a_larger_rate_reaches_the_pit_and_is_thrown_out(section):
    lesson = section("rprop/size", "It reaches the pit and is thrown out again.")
    (slow,), (fast,) = lesson.result("before").runs, lesson.result().runs
    rates = [run.runner.settings["lr"] for run in (slow, fast)]
    assert math.dist(slow.points[0], slow.points[-1]) < 0.1
    throw = int(lesson.scene("a step before")["step"])
    assert size(fast.points[throw]) < 0.5
    assert min(map(size, fast.points[throw + 1 :])) > size(fast.points[0])
    assert max(fast.record, key=lambda step: size(step.step)) == fast.record[throw]
    assert all(step.gradient[0] < 0 < step.gradient[1] for step in slow.record)
    flat, steep = (size(fast.record[step].gradient) for step in (0, throw))
    rprop = lesson.result("Add RPROP").runs[1]
    lesson.says(
        f"= {rates[0]:g}, descent has been running for {len(slow.record)} steps",
        f"{rates[1] / rates[0]:g} times larger",
        f"the slope is {flat:.3f}",
        f"it is {steep:.1f}, about {round(steep / flat, -2):g} times",
        f"it {rprop.outcome.kind[:-1]}s at step {rprop.outcome.step}",
    )


def test_thirty_agreements_compound_and_a_flip_takes_back_nearly_four(section):
    lesson = section("rprop/rule", "About 240 times.")
    (run,) = lesson.result().runs
    grow, shrink = (run.runner.settings[key] for key in ("eta_plus", "eta_minus"))
    climb = run.record[: int(lesson.scene("After thirty")["step"])]
    assert [step.branches for step in climb[1:]] == [(("grew",), ("grew",))] * 30
    first, last = (step.state["delta"][0] for step in (climb[0], climb[-1]))
    flip = next(number for number, step in enumerate(run.record, 1) if flips(step))
    assert lesson.scene("the first flip")["step"] == str(flip)
    assert 3.5 < -math.log(shrink, grow) < 4
    assert run.outcome.kind == "arrived"
    assert all(map(flips, run.record[-5:]))
    lesson.says(
        f"$η^+$ = {grow}",
        f"$η^-$ = {shrink}",
        f"About {round(last / first, -1):g} times",
        f"starts at {first}",
        f"it is {last:.3f}",
        f"the first flip, at step {flip}",
    )


def test_scaling_the_loss_changes_descent_and_not_rprop(section):
    lesson = section("rprop/scale", "At the same step, by the same path.")
    plain, large, small = (lesson.result(name).runs for name in ("before", "run", "Divide"))
    assert plain[1].points == large[1].points == small[1].points
    assert lesson.result("the original").runs[0].points == plain[0].points
    assert [run.outcome.kind for run in (*plain, large[0])] == ["arrived", "arrived", "diverged"]
    assert math.dist(small[0].points[0], small[0].points[-1]) < 0.1
    lesson.says(
        f"arrives at step {plain[0].outcome.step} and RPROP at step {plain[1].outcome.step}",
        f"multiply the loss by {large[0].losses[0] / plain[0].losses[0]:g}",
        f"Divide the loss by {plain[0].losses[0] / small[0].losses[0]:g}",
        f"diverges at step {large[0].outcome.step}",
    )


def test_the_four_variants_answer_the_same_flip(section):
    lesson = section("rprop/flip", "RPROP+ and iRPROP+.")

    def runs(name):
        return [race(scene).runs[0] for scene in lesson.scenes(name)]

    before, after, lower = runs("before"), runs("run"), runs("start a little")
    assert [run.runner.rule.name for run in after] == [b.text() for b in lesson.node.all("b")]
    for four in (after, lower):
        assert len({tuple(run.points[:-1]) for run in four}) == 1
        assert all(run.record[-1].branches[0] == ("grew",) for run in four)
        assert all("flipped" in run.record[-1].branches[1] for run in four)
        assert [run.record[-1].state["previous"][1] == 0 for run in four] == [0, 1, 1, 1]
    assert before[0].points == after[0].points[:-1] == runs("before the flip")[0].points
    turned, undone, waited, wary = (run.points[-1][1] for run in after)
    assert undone == wary
    assert lower[3].losses[-2] < lower[3].losses[-3]
    assert lower[3].points == lower[2].points != lower[1].points
    assert {run.outcome.kind for run in runs("Let them")} == {"arrived"}
    (*_, start, end), (*_, low, high) = before[0].ys, before[0].losses
    lesson.says(
        f"from {start:.1f}, across the floor of the valley, to {end:.2f}",
        f"the loss from {low:.2f} to {high:.2f}",
        f"half-way back, to {turned:.2f}. iRPROP− stays at {waited:.2f}",
        f"RPROP+ returns to {undone:.1f}",
    )


def test_without_growth_delta_only_shrinks_and_the_valley_is_not_followed(section):
    lesson = section("rprop/growth", "It covers only a small part of the valley.")
    (usual,), (stunted,), (slight,) = (lesson.result(n).runs for n in ("before", "run", "$η^+$ ="))
    assert usual.outcome.kind == "arrived"
    assert lesson.result("Put").runs[0].points == usual.points
    assert lesson.result("turn").runs[0].points == stunted.points
    assert stunted.xs[-1] - stunted.xs[0] < (1 - stunted.xs[0]) / 4
    for axis in (0, 1):
        sizes = [step.state["delta"][axis] for step in stunted.record]
        assert sizes == sorted(sizes, reverse=True)
        assert sizes[int(lesson.scene("the first flips")["step"])] < sizes[0] / 4
    assert slight.losses[-1] < 0.05
    growth = [run.runner.settings["eta_plus"] for run in (usual, stunted, slight)]
    lesson.says(
        f"in {usual.outcome.step} steps",
        f"With $η^+$ = {growth[1]:g}",
        f"After {len(stunted.record)} steps the loss is still {stunted.losses[-1]:.1f}",
        f"back to {growth[0]:g}",
        f"= {growth[2]:g} gets the loss below 0.05",
        f"down to {growth[1]:g}",
    )


def test_descent_explodes_in_the_corner_and_rprop_arrives_from_three(section):
    lesson = section("rprop/corner", "Only iRPROP+.")
    descent, rprop = lesson.result().runs
    timid = lesson.result("A rate").runs[0]
    kinds = [run.outcome.kind for run in (descent, rprop, timid)]
    assert kinds == ["diverged", "arrived", "unfinished"]
    slopes = [size(step.gradient) for step in descent.record]
    assert slopes[1] > slopes[0] / 2
    for corner in ("the bottom right", "the bottom left"):
        assert lesson.result(corner).runs[1].outcome.kind == "arrived"
    lost = lesson.result("the top left").runs[1]
    assert lost.xs[-1] < -10
    assert lost.losses[-1] < 1
    rate = descent.runner.settings["lr"]
    lesson.says(
        f"about {round(slopes[0], -4):,.0f}",
        f"a rate of only {rate:.5f}",
        f"is {size(descent.record[0].step):.0f} units long",
        f"diverges at step {descent.outcome.step}",
        f"{rate / timid.runner.settings['lr']:g} times smaller",
        f"a step of {abs(rprop.record[0].step[0])} in each",
        f"arrives at step {rprop.outcome.step}",
    )


def test_the_lost_minus_sign_only_delays_and_the_printed_test_catches_it(section):
    lesson = section("rprop/minus-sign", "It arrives, only later.")
    starts = list(product([-2.5, -1.5, -0.5, 0.5, 1.5, 2.5], repeat=2))

    def medians(name):
        races = [race(lesson.scene(name) | {"start": at, "steps": 200}) for at in starts]
        assert {run.outcome.kind for each in races for run in each.runs} == {"arrived"}
        return [median(each.runs[index].outcome.step for each in races) for index in (0, 1)]

    published, report = lesson.result().runs
    assert lesson.result("before").runs[0].points == published.points
    assert report.outcome.kind == "arrived"
    lesson.says(
        f"shown here, arrives at step {published.outcome.step}",
        f"It arrives at step {report.outcome.step}",
        f"a grid of {len(starts)} starts",
        "from {:g} steps to {:g}".format(*medians("run")),
        "takes it from {:g} to {:g}".format(*medians("In iRPROP+")),
    )
    code = lesson.node.all("pre")[0].raw()
    exec(code, {})
    with pytest.raises(AssertionError):
        exec(code.replace("rprop+", "rprop+:variant=report"), {})


def test_noise_stops_rprop_and_not_its_heirs(section):
    lesson = section("rprop/adam", "iRPROP+.")
    exact = [run.outcome.step for run in lesson.result("before").runs]
    assert 2 * exact[0] < min(exact[1:])
    for name in ("other noise", "run"):
        rprop, rmsprop, adam = lesson.result(name).runs
        assert rprop.outcome.kind == "stalled"
        assert size(rprop.points[-1]) > 3 * max(size(rmsprop.points[-1]), size(adam.points[-1]))
    assert median(size(step.step) for step in adam.record[-50:]) > 0.005
    assert lesson.scene("Adam’s steps")["chosen"] == "3"

    scene = lesson.scene("before") | {"optimisers": "rmsprop:lr=0.05 adam:lr=0.05", "steps": 20}
    plain, scaled = (race(scene | {"formula": f"{k}(x^2 + 9y^2)"}).runs for k in (1, 1024))
    for one, other in zip(plain, scaled, strict=True):
        assert one.points[-1] == pytest.approx(other.points[-1], abs=1e-6)
    (forgetful,) = lesson.result("take away").runs
    for last, now in pairwise(forgetful.record[:20]):
        assert now.step == pytest.approx(last.step, rel=1e-5)
    lesson.says(
        f"by {rprop.runner.settings['eta_plus'] * rprop.runner.settings['eta_minus']:g}",
        f"to rest {size(rprop.points[-1]):.1f} from the minimum",
        f"{forgetful.record[0].step[0]:.2f} at a time",
    )


@pytest.mark.usefixtures("kit")
def test_rprop_leads_on_whole_batches_and_trails_on_small_ones(section):
    lesson = section("rprop/network", "iRPROP+.")

    def errors(name, **changes):
        return [run.test_error[-1] for run in train(lesson.scene(name), **changes).runs]

    training = lesson.result()
    rprop, descent, adam = (run.test_error[-1] for run in training.runs)
    assert descent == pytest.approx(training.guess.shown.mean(), abs=0.1)
    _, larger, largest = errors("Larger rates")
    assert 2 * rprop < larger < descent < largest
    noisy = errors("update after")
    assert noisy[0] > 1.3 * max(noisy[1:])
    setup = training.setup
    assert min(errors("run", optimisers="adam:lr=0.1")) < (rprop + adam) / 2
    lesson.says(
        f"with {setup.network.weight_count} weights",
        f"after {setup.epochs} epochs",
        f"mean of {setup.trials} trials",
        f"an error of about {descent:.0f}%",
        f"Adam has reached about {adam:.0f}%, and iRPROP+ about {rprop:.0f}%",
        f"after every {lesson.scene('update after')['batch']} examples",
    )
