import pytest
from playwright.sync_api import expect

from optim_py.stepper.demos import DEMOS
from optim_py.stepper.walk import walk
from tests.support.figures import button, set_attributes, settled, violations

PICTURE = "e => e.shadowRoot.querySelector('canvas').toDataURL()"


def press(figure, name, times=1):
    for _ in range(times):
        button(figure, name).click()


def test_step_back_play_and_reset_move_through_the_weights(embed):
    figure = embed(
        '<optim-parabola curve="quadratic" start="1" optimiser="quickprop:lr=0.1"></optim-parabola>'
    )
    assert settled(figure)["points"] == [1]
    figure.evaluate(
        """e => {
            e.heard = [];
            e.addEventListener('optim-result', () => e.heard.push(e.result.points.length));
        }"""
    )
    press(figure, "Step")
    expect(figure.locator(".story")).to_contain_text("no parabola: this step is plain descent")
    press(figure, "Step", 3)
    assert settled(figure)["points"] == pytest.approx([1, 0.8, 0.29, -0.058, 0])
    expect(figure.get_by_role("row")).to_have_count(6)
    press(figure, "Back")
    assert settled(figure)["points"] == pytest.approx([1, 0.8, 0.29, -0.058])
    press(figure, "Reset")
    assert settled(figure)["points"] == [1]
    assert figure.evaluate("e => e.heard")[-6:] == [2, 3, 4, 5, 4, 1]

    set_attributes(figure, {"step": 2})
    press(figure, "Play")
    expect(figure.locator(".story")).to_contain_text("It has found the minimum at w = 0.")
    expect(figure.get_by_role("button", name="Play")).to_be_visible()
    assert figure.get_attribute("step") == "4"


def test_each_scene_opens_on_the_step_that_python_computes(embed):
    figure = embed("<optim-parabola></optim-parabola>")
    for demo in DEMOS:
        press(figure, demo.title)
        expect(figure.get_by_text(demo.moral)).to_be_visible()
        assert settled(figure)["points"] == walk(demo._asdict()).run.xs[: demo.step + 1]
    press(figure, "The vertex is a maximum")
    expect(figure.locator(".story")).to_contain_text("this vertex is a maximum")
    expect(figure.locator(".working")).to_contain_text("(−1.02 − (−0.768)) / 0.0768 = −3.31")
    figure.get_by_role("radio", name="report").check()
    assert settled(figure)["points"][2] == pytest.approx(0.2446, abs=5e-5)


def test_mu_changes_the_solid_arrow_and_leaves_the_raw_jump(embed, new_page):
    figure = embed(
        '<optim-parabola curve="quadratic" start="1" step="2"></optim-parabola>',
        new_page(reduced_motion="reduce"),
    )
    before, picture = settled(figure)["steps"][1], figure.evaluate(PICTURE)
    figure.get_by_role("slider", name="μ growth limit").press("Home")
    after = settled(figure)["steps"][1]
    assert (before["jump"], after["jump"]) == pytest.approx((-0.35, -0.05))
    assert before["raw_jump"] == after["raw_jump"] == pytest.approx(-0.8)
    assert figure.evaluate(PICTURE) != picture


def test_the_start_follows_a_drag_and_the_arrow_keys(embed, page):
    figure = embed('<optim-parabola curve="quadratic" start="1"></optim-parabola>')
    settled(figure)
    handle = figure.get_by_role("button", name="Start point")
    handle.press("ArrowLeft")
    handle.press("Shift+ArrowRight")
    assert settled(figure)["points"] == [0.991]
    handle.hover()
    page.mouse.down()
    plot = figure.locator(".plot").bounding_box()
    page.mouse.move(plot["x"] + plot["width"] / 4, plot["y"] + 100, steps=4)
    during = settled(figure)["points"][0]
    page.mouse.up()
    assert -1 < during < -0.7
    assert settled(figure)["points"] == [during]


def test_attributes_are_live_and_a_bad_one_keeps_the_picture(embed):
    figure = embed('<optim-parabola step="1"></optim-parabola>')
    settled(figure)
    figure.evaluate("e => { e.setAttribute('curve', 'Quadratic'); e.setAttribute('start', '−1') }")
    assert settled(figure)["points"] == [-1, -0.8]
    set_attributes(figure, {"optimiser": "adam"})
    expect(figure.get_by_role("alert")).to_contain_text("quickprop only")
    assert figure.evaluate("e => e.result.points") == [-1, -0.8]


def test_the_preview_can_be_stepped_while_python_is_still_loading(embed, page):
    page.context.route("**/runtime-*", lambda _: None)
    figure = embed("<optim-parabola></optim-parabola>")
    expect(figure).to_have_attribute("data-state", "preview")
    press(figure, "Step", 2)
    assert figure.evaluate("e => e.result.points") == walk({}).run.xs[:3]
    press(figure, "Lands in one jump")
    expect(figure).to_have_attribute("data-state", "preview")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 360)])
def test_the_apps_stepper_fits_the_screen_and_axe_finds_nothing(site, new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 768})
    page.goto(f"{site.url}#parabola")
    figure = page.locator("optim-parabola")
    press(figure, "The vertex is a maximum")
    figure.get_by_role("combobox", name="Curve").select_option("formula")
    press(figure, "Step", 2)
    settled(figure)
    figure.get_by_role("textbox", name="Formula").fill("w + (")
    expect(figure.get_by_role("alert")).to_be_visible()
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
