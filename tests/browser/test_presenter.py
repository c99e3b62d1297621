import pytest
from playwright.sync_api import expect

from tests.support.figures import button, settled
from tests.support.sharing import KINDS

PROJECTOR = {"width": 1024, "height": 768}
FIRST_BUTTON = {"race": "Play", "parabola": "Step", "roulette": "Spin", "train": "Start"}


def present(figure):
    settled(figure)
    button(figure, "Present").click()
    figure.page.wait_for_function("document.fullscreenElement")
    return figure.page.keyboard


@pytest.mark.parametrize("kind", KINDS)
def test_every_figure_fills_a_projector_in_large_type(new_page, embed, kind):
    page = new_page(viewport=PROJECTOR)
    figure = embed(f'<optim-{kind} style="width: 500px"></optim-{kind}>', page)
    present(figure)
    for screen in (PROJECTOR, {"width": 1920, "height": 1080}):
        page.context.new_cdp_session(page).send(
            "Emulation.setDeviceMetricsOverride", screen | {"deviceScaleFactor": 1, "mobile": False}
        )
        plot = figure.locator(".stage optim-canvas").first
        page.wait_for_function(
            f"c => c.painter.theme.scale > {screen['height'] / 600}", arg=plot.element_handle()
        )
        box = plot.bounding_box()
        assert box["width"] > screen["width"] / 2
        assert box["height"] > screen["height"] / 2
        assert kind == "train" or box["width"] < 1.66 * box["height"]
        expect(button(figure, FIRST_BUTTON[kind])).to_be_in_viewport(ratio=1)
        assert figure.locator(".figure").evaluate("f => f.scrollHeight - f.clientHeight") <= 1


def test_a_clicker_drives_the_race_and_lets_go_afterwards(page, embed):
    embed('<p style="height: 900px"></p><optim-race></optim-race>')
    figure = page.locator("optim-race")
    settled(figure)
    button(figure, "Present").scroll_into_view_if_needed()
    place = figure.bounding_box()
    keys, scrubber = present(figure), figure.get_by_label("Scrubber")
    for key, step in [("PageDown", 1), ("ArrowRight", 2), ("PageDown", 3), ("PageUp", 2)]:
        keys.press(key)
        expect(scrubber).to_have_value(str(step))
    keys.press("b")
    expect(button(figure, "Pause")).to_be_visible()
    keys.press("Home")
    expect(scrubber).to_have_value("0")
    keys.press("Escape")
    expect(button(figure, "Present")).to_be_focused()
    assert figure.bounding_box() == place
    keys.press("ArrowRight")
    expect(scrubber).to_have_value("0")


def test_a_clicker_drives_the_other_figures(new_page, embed):
    page = new_page(reduced_motion="reduce")
    embed("".join(f"<optim-{kind}></optim-{kind}>" for kind in KINDS[1:]), page)
    stepper, game, training = page.locator("main > *").all()

    present(stepper).press("PageDown")
    expect(stepper).to_have_attribute("step", "1")
    button(stepper, "Leave").click()

    keys = present(game)
    keys.press("PageDown")
    expect(button(game, "Guess")).to_be_visible()
    keys.press("PageDown")
    expect(button(game, "Replay")).to_be_visible()
    button(game, "Leave").click()

    present(training).press("PageDown")
    expect(training).to_have_attribute("chosen", "2")


def test_where_full_screen_is_not_allowed_the_figure_fills_the_window(page, embed):
    page.add_init_script("Object.defineProperty(document, 'fullscreenEnabled', { value: false })")
    figure = embed("<optim-race></optim-race>")
    settled(figure)
    button(figure, "Present").click()
    expect(button(figure, "Leave")).to_be_visible()
    assert figure.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}


def test_on_a_small_projector_many_teams_stay_above_the_score_table(new_page, embed):
    page = new_page(viewport=PROJECTOR)
    game = embed('<optim-roulette mode="spin" teams="A, B, C, D, E, F"></optim-roulette>', page)
    button(game, "Present").click()
    expect(game).to_have_attribute("presenting", "")
    game.get_by_text("Score table").click()
    bottom = "e => e.getBoundingClientRect().bottom"
    last_team = game.get_by_role("table", name="Teams").evaluate(bottom)
    assert last_team <= game.get_by_text("Score table").bounding_box()["y"]
