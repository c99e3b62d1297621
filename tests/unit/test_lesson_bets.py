"""What the second lesson says, computed from its own scenes."""

import math
from collections import Counter
from itertools import pairwise, product

import pytest

import optim_py
from optim_py.optimisers.quickprop import QuickProp
from optim_py.roulette.game import open_game
from optim_py.roulette.odds import STAKE, payouts
from optim_py.roulette.scores import read_scores
from tests.support.lessons import Section, train

MAP_SIZE = 48
# A map fills the plot, which is nearly square on a phone and wider elsewhere.
WINDOWS = [(-4.5, 4.5, -4.5, 4.5), (-7.4, 7.4, -4.5, 4.5)]


def shown(lesson, name="run"):
    """The move that the stepper has on show."""
    return lesson.result(name).moves[int(lesson.scene(name)["step"]) - 1]


def start_map(scene, window=None):
    options = {"steps": scene.get("steps"), "size": MAP_SIZE, "window": window}
    return optim_py.start_map(scene["surface"], scene["optimisers"], **options)


@pytest.fixture
def mended(monkeypatch):
    """Trains the report's QuickProp with its absolute value restored, and no other change."""
    slipped = QuickProp.step

    def step(self, xp, g, loss):
        p = self.previous
        slipped(self, xp, g, loss)
        nudged = (xp.sign(g) == xp.sign(p)) | (abs(p) < 1e-15)
        self.last_step = xp.where(nudged, self.jump - self.lr * g, self.jump)
        return self.last_step

    def final_error(scene):
        with monkeypatch.context() as patch:
            patch.setattr(QuickProp, "step", step)
            return train(scene, optimisers="quickprop:variant=report").runs[0].test_error[-1]

    return final_error


def test_after_an_overshoot_the_jump_lands(section):
    lesson = section("bets/parabola", "At 0.")
    move, long = shown(lesson), shown(lesson, "so long")
    before, now = move.previous, move.current
    assert shown(lesson, "before").landing == shown(lesson, "The first step").landing == now.w
    assert move.jump == move.last_step * now.slope / (before.slope - now.slope)
    assert long.current.loss > long.previous.loss
    assert long.landing == pytest.approx(0, abs=1e-12)
    rate = lesson.result().run.runner.settings["lr"]
    lesson.says(
        f"$w$ = {before.w:g}, where $p$ = {before.slope:g}",
        f"$w$ = {now.w:g}, where $g$ = {now.slope:g}",
        f"At {move.landing:g}.",
        f"$d$ = {move.last_step:g}, so the curvature is {move.parabola.curvature:g}",
        f"the jump is {move.jump:g}",
        f"overshot again, to {now.w - rate * now.slope:g}",
    )


def test_without_an_overshoot_it_does_not_land_whatever_mu_is(section):
    lesson = section("bets/landing", "Short of the minimum.")
    second, third, fourth, bold = (
        shown(lesson, name) for name in ("run", "The third", "the fourth", "raise")
    )
    assert "clamped" in second.branches
    assert fourth.landing == pytest.approx(0, abs=1e-12)
    assert fourth.branches == ()
    for move in (third, bold):
        assert move.current.w + move.jump == pytest.approx(0, abs=1e-12)
    settings = lesson.result().run.runner.settings
    lesson.says(
        f"$μ$ = {settings['mu']}",
        f"the rate is {settings['lr']}, and the first step has only reached {second.current.w:g}",
        f"{second.parabola.raw_jump / second.last_step:g} times the last step",
        f"gets to {second.landing:g}",
        f"past, to {third.landing:g}",
        f"raise $μ$ to {lesson.result('raise').run.runner.settings['mu']:g}",
        f"ending at {bold.landing:g}",
    )


def test_the_vertex_can_be_a_maximum(section):
    lesson = section("bets/vertex", "Behind, close to the top of the hump.")
    move, report, straddle = (shown(lesson, name) for name in ("run", "Switch", "the samples"))
    assert "clamped" in move.branches
    assert 0 < report.landing < report.current.w < move.landing
    assert lesson.result("Start it").run.xs[-1] == pytest.approx(0, abs=1e-9)
    assert straddle.previous.w * straddle.current.w < 0
    lesson.says(
        f"from {move.previous.w} to {move.current.w:.3f}",
        f"{move.current.slope:.2f} against {move.previous.slope:.2f}",
        f"here is {move.parabola.curvature:.2f}",
        f"at {move.parabola.vertex:.3f}, is a summit",
        f"gets to {move.landing:.3f}",
        f"uphill, to {report.landing:.3f}",
        f"Start it from {lesson.scene('Start it')['start']}",
        f"the vertex at {straddle.parabola.vertex:.2f}",
    )


def test_the_rate_and_not_mu_throws_quickprop_off_beale(section):
    lesson = section("bets/limit", "Both arrive, and sooner.")
    runs = lesson.result().runs
    assert {run.outcome.kind for run in runs} == {"arrived"}
    assert lesson.result("before").runs[0].points == runs[0].points
    mu, steps = zip(*((run.runner.settings["mu"], run.outcome.step) for run in runs), strict=True)

    names = ("map every", "With $μ$", "raise")
    for window in WINDOWS:
        maps = (start_map(lesson.scene(name), window) for name in names)
        cells = list(product(range(MAP_SIZE), repeat=2))
        cautious, bold, fast = (Counter(m.outcome(*cell).kind for cell in cells) for m in maps)
        assert 0 < bold["diverged"] - cautious["diverged"] < 0.025 * len(cells)
        assert bold["arrived"] > cautious["arrived"] > 2 * fast["arrived"]
        assert fast["diverged"] > 1.5 * cautious["diverged"]
    cautious, bold, fast = (lesson.result(name).runs[0].runner.settings for name in names)
    assert (fast["mu"], cautious["mu"], bold["lr"]) == (mu[0], mu[0], cautious["lr"])
    lesson.says(
        f"above {mu[0]} is sure",
        f"With $μ$ = {mu[0]}, it arrives at step {steps[0]}",
        f"with $μ$ = {mu[1]} and $μ$ = {mu[2]:g}",
        f"at steps {steps[1]} and {steps[2]}",
        f"With $μ$ = {bold['mu']:g} there",
        f"from {cautious['lr']} to {fast['lr']}",
    )


def test_the_reports_adagrad_ignores_its_rate(section):
    lesson = section("bets/adagrad", "None: they tie.")
    three, (_, huge), (unit, _) = (lesson.result(n).runs for n in ("run", "a rate", "the publ"))
    for run in (*three, huge):
        assert run.outcome == unit.outcome
        assert max(map(math.dist, run.points, unit.points)) < 5e-8
    published = lesson.result("In the published").runs
    assert len({run.outcome for run in published}) == 3
    for run in published:
        rate = run.runner.settings["lr"]
        assert run.record[0].step == pytest.approx((rate, -rate))
    (timid,) = lesson.result("With the smallest").runs
    assert timid.points == published[0].points
    assert timid.record[-1].step[0] < timid.record[0].step[0] / 5
    assert abs(timid.xs[-1]) > abs(timid.xs[0]) / 2
    lesson.says(
        "rates of {:g}, {:g} and {:g}".format(*(run.runner.settings["lr"] for run in three)),
        f"a rate of {huge.runner.settings['lr']:g}",
        f"$η$ = {unit.runner.settings['lr']:g}",
    )


def test_some_momentum_helps_and_too_much_loses_to_descent(section):
    lesson = section("bets/momentum", "0.7, then descent, then 0.98.")
    descent, some, much = runs = (result := lesson.result()).runs
    assert {(run.outcome.kind, run.runner.settings["lr"]) for run in runs} == {("arrived", 0.9)}
    assert some.outcome.step < descent.outcome.step < much.outcome.step
    assert all(a * b < 0 for a, b in pairwise(descent.ys))
    passes = [next((t for t, x in enumerate(run.xs) if x > 0), math.inf) for run in runs]
    assert passes[2] < min(passes[:2])
    (wild,) = lesson.result("at $η$").runs
    assert all(abs(b) > abs(a) for a, b in pairwise(wild.ys))
    alphas = [run.runner.settings["alpha"] for run in (some, much)]
    slope = optim_py.race(formula="x", optimisers=[some.runner.spec], steps=100).runs[0]
    assert slope.record[-1].step[0] / slope.record[0].step[0] == pytest.approx(1 / (1 - alphas[0]))
    assert lesson.result("With $α$ = 0.7").runs[1].points == some.points
    assert lesson.result("With $α$ = 0.98").runs[0].points == much.points
    lesson.says(
        f"bends {result.course.surface.given['condition']:g} times",
        f"arrives at step {descent.outcome.step}",
        "$α$ = {} and $α$ = {}".format(*alphas),
        "{}, then descent, then {}".format(*alphas),
        f"$η$ = {wild.runner.settings['lr']}",
        f"$α$ = {alphas[0]} it arrives at step {some.outcome.step}",
        f"$α$ = {alphas[1]} it is the first",
        f"until step {much.outcome.step}",
    )


def test_the_missing_absolute_value_breaks_the_symmetry(section):
    lesson = section("bets/absolute-value", "It overshoots the minimum.")
    right, left = shown(lesson, "before"), shown(lesson)
    assert right.landing == shown(lesson, "The published").landing == 0
    assert shown(lesson, "starts on the right") == right
    assert left.current.w + left.jump == 0
    assert left.landing < -left.current.w < 0
    assert lesson.result().moves[2].landing == 0
    lesson.says(
        f"Started from $w$ = {right.previous.w:g}",
        f"mirror image, $w$ = {left.previous.w:g}",
        f"the first slope is {left.previous.slope:g}",
        f"on to {left.landing:g}",
    )


@pytest.mark.usefixtures("kit")
def test_the_absolute_value_explains_the_gap_on_small_batches_only(section, mended):
    lesson = section("bets/network", "It learns, but makes over twice as many errors.")

    def measure(name):
        training = lesson.result(name)
        published, report = (run.test_error[-1] for run in training.runs)
        assert 2 * published < report < 0.8 * training.guess.shown.mean()
        return (report - mended(lesson.scene(name))) / (report - published)

    assert measure("run") > 0.6
    assert measure("Train on whole") < 0.2
    scene = lesson.scene()
    lesson.says(f"After {scene['epochs']} epochs", f"mean of {scene['trials']} trials", "Proben1")
    lesson.says("an error of about 31%", "ends below 16%")  # The next test measures these.


def test_on_gene_the_absolute_value_alone_cures_the_rising_error(proben1, mended):
    scene = Section("bets/network").scene() | {"data": proben1 / "gene1.dt", "trials": 30}
    training = train(scene, optimisers="quickprop:variant=report")
    curve = training.runs[0].test_error
    assert curve[:10].min() < curve[-1] - 2
    assert curve[-1] == pytest.approx(31, abs=1)
    assert curve[-1] == pytest.approx(training.guess.shown.mean(), abs=1)
    assert mended(scene) < 16


def test_quickprop_and_not_descent_wins_most_races_on_beale(section):
    lesson = section("bets/winner", "QuickProp.")
    for window in WINDOWS:
        shares = start_map(lesson.scene(), window).shares
        assert shares["QuickProp"] > max(sum(shares.values()) / 2, 10 * shares["Gradient descent"])
        assert min(shares.values()) > 0
    for other in ("Try Rosenbrock", "a bowl"):
        elsewhere = start_map(lesson.scene(other)).shares
        assert max(abs(elsewhere[name] - share) for name, share in shares.items()) > 0.1


def test_backing_the_favourite_or_an_outsider_pays_about_the_same(section):
    lesson = section("bets/roulette", "They score about the same.")
    game, rounds = open_game(lesson.scene(), "lesson"), 600
    wins = Counter(
        winner
        for number in range(1, rounds + 1)
        for winner in game.play(number, {}, read_scores(None)).winners
    )
    for name in ("QuickProp", "Momentum"):
        prize = payouts(game.table)[game.labels.index(name)]
        assert wins[name] * prize / rounds == pytest.approx(STAKE, rel=0.25)
    assert len(set(payouts(open_game(lesson.scene("spin"), "lesson").table))) == 1
    lesson.says(f"pays {STAKE} points", f"about {STAKE} points a round")
