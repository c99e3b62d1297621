"""`<optim-roulette>` as a player and a teacher use it."""

import pytest
from playwright.sync_api import expect

from optim_py.roulette.game import open_game
from optim_py.roulette.odds import payouts
from optim_py.roulette.scores import Scores
from tests.support.figures import button, enter, set_attributes, settled, violations

GAME = '<optim-roulette code="TEST"></optim-roulette>'


@pytest.fixture
def page(new_page):
    """Without motion a round takes no time."""
    return new_page(reduced_motion="reduce")


def card(figure, label):
    return figure.get_by_role("group", name="Runners").get_by_role("button", name=label)


def spin(figure):
    button(figure, "Spin").click()
    expect(figure.locator(".headline")).to_contain_text("Who arrives first?")
    return settled(figure)


def back(figure, label):
    card(figure, label).click()
    expect(button(figure, "Replay")).to_be_visible()
    return settled(figure)


def foreseen(number=1, **scene):
    return open_game({"code": "TEST"} | scene).play(number, {}, Scores())


def test_a_round_spins_keeps_its_secret_and_plays_by_itself(embed, new_page):
    figure = embed('<optim-roulette code="TEST" mode="spin"></optim-roulette>', new_page())
    played = foreseen(mode="spin")
    dealt = spin(figure)
    assert dealt["start"] == list(played.race.start)
    assert dealt["optimisers"] == [run.runner.spec for run in played.race.runs]
    assert not {"runs", "winners"} & dealt.keys()
    expect(figure.locator(".note")).to_contain_text("chooses which rounds to deal")
    expect(figure.locator(".fate")).to_have_text(["pays 40"] * 4)
    expect(figure.locator(".wheel .stop")).to_have_count(4)

    card(figure, played.winners[0]).click()
    expect(figure.locator(".clock")).to_be_visible()
    expect(figure.locator(".tally")).to_contain_text("0 of 0")
    expect(figure.locator(".detail")).to_have_text(played.why)
    expect(figure.locator(".reward")).to_have_text("Right: +40")
    points = [run["points"] for run in settled(figure)["runs"]]
    assert points == [run["points"] for run in played.race.to_json()["runs"]]


def test_a_preview_shows_first_and_a_spin_made_meanwhile_is_kept(embed, page):
    held = []

    def hold(route):
        held.append(route)

    page.route("**/runtime-*", hold)
    figure = embed("<optim-roulette></optim-roulette>")
    expect(figure).to_have_attribute("data-state", "preview")
    expect(card(figure, "QuickProp")).to_contain_text("pays")
    button(figure, "Spin").click()
    expect(figure.locator(".loading")).to_be_visible()
    assert held
    for route in held:
        route.continue_()
    expect(figure.locator(".headline")).to_contain_text("Who arrives first?")


def test_scores_survive_a_reload_and_can_be_reset(embed, page):
    figure = embed(GAME)
    game, [winner] = open_game({"code": "TEST"}), foreseen().winners
    spin(figure)
    scores = back(figure, winner)["scores"]
    assert scores["players"][0]["points"] == payouts(game.table)[game.labels.index(winner)]
    page.reload()
    assert settled(figure)["scores"] == scores
    expect(figure.get_by_role("row", name=winner)).to_have_text(f"{winner}110")
    button(figure, "Reset scores").click()
    expect(figure.locator(".tally")).to_contain_text("0 of 0")
    button(figure, "Undo reset").click()
    expect(figure.locator(".tally")).to_contain_text("1 of 1")
    button(figure, "Reset scores").click()
    expect(figure.locator(".tally")).to_contain_text("0 of 0")
    page.reload()
    assert spin(figure)["round"] == 2
    expect(figure.locator(".tally")).to_contain_text("0 of 0")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
        """localStorage['optim-py.roulette'] = '{"version":1,"tallies":[[],"teams":7'""",
    ],
    ids=["blocked", "full", "rubbish"],
)
def test_the_game_keeps_score_whatever_storage_does(embed, page, script):
    page.add_init_script(script)
    figure = embed(GAME)
    for _ in range(2):
        spin(figure)
        scores = back(figure, "Momentum")["scores"]
    assert scores["players"][0]["rounds"] == 2


def test_a_typed_code_gives_a_pupil_the_teachers_table_and_rounds(embed, new_page):
    teacher = embed("<optim-roulette></optim-roulette>")
    settled(teacher)
    teacher.get_by_label("Surface").select_option("double-well")
    teacher.get_by_label("Spin the rates").check()
    teacher.get_by_text("Field").click()
    teacher.get_by_label("iRPROP+").check()
    expect(card(teacher, "iRPROP+")).to_be_visible()
    spin(teacher)
    back(teacher, "Momentum")
    second = spin(teacher)

    pupil = embed(GAME, new_page(reduced_motion="reduce"))
    settled(pupil)
    pupil.get_by_text("Play as a class").click()
    enter(pupil, "Round code", second["code"][:-1])
    expect(pupil.get_by_role("alert")).to_contain_text("typing mistake")
    enter(pupil, "Round code", second["code"].lower())
    expect(pupil.locator(".code")).to_contain_text(second["code"])
    enter(pupil, "Next round", "2")
    expect(pupil.locator(".headline")).to_contain_text("Round 2")
    joined = spin(pupil)
    assert (joined["start"], joined["optimisers"]) == (second["start"], second["optimisers"])
    pupil.get_by_label("Classic").check()
    expect(pupil.locator(".wheel")).to_have_count(0)
    expect(pupil.get_by_label("Surface")).to_have_value("double-well")


def test_teams_guess_in_turn_and_a_tie_pays_both_sides(embed, page):
    figure = embed(
        '<optim-roulette surface="double-well" optimisers="gd gd gd:lr=50"></optim-roulette>'
    )
    settled(figure)
    figure.get_by_text("Play as a class").click()
    enter(figure, "Teams", "a,b,c,d,e,f,g")
    expect(figure.get_by_role("alert")).to_contain_text("limit is 6")
    names = ["<b>Red</b>", "__proto__", "Gold"]
    enter(figure, "Teams", ", ".join(names))
    expect(figure.get_by_role("radiogroup", name="’s guess")).to_have_count(3)
    spin(figure)
    for index, name in enumerate(names):
        figure.get_by_role("radiogroup", name=name).get_by_role("radio").nth(index).check()
    button(figure, "Race").click()
    expect(figure.locator(".reward")).to_have_text("<b>Red</b> +10, __proto__ +10")
    expect(figure.locator(".won")).to_have_count(2)
    expect(figure.locator(".disqualified")).to_contain_text("Disqualified")
    page.reload()
    players = settled(figure)["scores"]["players"]
    assert [(team["name"], team["points"]) for team in players] == list(
        zip(names, [10, 10, 0], strict=True)
    )


def test_the_keyboard_alone_plays_a_round_then_maps_it_and_opens_it_in_the_race(embed, page):
    figure = embed('<optim-roulette code="TEST" mode="spin" surface="himmelblau"></optim-roulette>')
    settled(figure)
    button(figure, "Spin").press("Enter")
    expect(figure.locator(".headline")).to_contain_text("Who arrives first?")
    page.keyboard.press("2")
    expect(button(figure, "Spin")).to_be_focused()
    played = settled(figure)
    assert played["guesses"] == {"": "Momentum"}
    button(figure, "Map who wins where").press("Enter")
    expect(figure.get_by_role("listitem").first).to_contain_text("%")
    button(figure, "Open in the race").press("Enter")
    opened = settled(figure.locator("optim-race"))
    assert [run["points"] for run in opened["runs"]] == [run["points"] for run in played["runs"]]
    page.keyboard.press("Enter")
    expect(figure.locator(".detail")).to_have_text(played["why"])


def test_attributes_are_live_and_a_hopeless_table_says_so(embed):
    figure = embed(GAME)
    spin(figure)
    set_attributes(figure, {"formula": "x + y"})
    assert "start" not in settled(figure)
    button(figure, "Spin").click()
    expect(figure.get_by_role("alert")).to_contain_text("no minimum in view")
    figure.get_by_label("Formula").fill("sin(2x) + y^2")
    spin(figure)
    assert back(figure, "ADAGRAD")["winners"]
    set_attributes(figure, {"steps": 3})
    button(figure, "Spin").click()
    expect(figure.get_by_role("alert")).to_contain_text("Nobody would have finished")


@pytest.mark.parametrize(("scheme", "width", "teams"), [("light", 1366, "A,B"), ("dark", 360, "")])
def test_the_apps_roulette_fits_passes_axe_and_rests_when_idle(
    site, new_page, scheme, width, teams
):
    size = {"width": width, "height": 768}
    page = new_page(color_scheme=scheme, viewport=size, reduced_motion="reduce")
    page.goto(site.url)
    page.get_by_role("link", name="Roulette").click()
    figure = page.locator("optim-roulette")
    figure.evaluate(
        "(e, teams) => { e.setAttribute('mode', 'spin'); e.setAttribute('teams', teams) }", teams
    )
    spin(figure)
    for title in ("Field", "Play as a class"):
        figure.get_by_text(title).click()
    assert violations(page) == []
    if teams:
        figure.get_by_role("radio", name="Momentum").first.check()
    (button(figure, "Race") if teams else card(figure, "Momentum")).click()
    expect(button(figure, "Replay")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    frames = """async () => {
        let count = 0;
        const ask = requestAnimationFrame;
        requestAnimationFrame = (step) => ask(step, count++);
        await new Promise((done) => setTimeout(done, 300));
        return count;
    }"""
    assert page.evaluate(frames) == 0
