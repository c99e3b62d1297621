import re
from functools import partial

import pytest
from playwright.sync_api import expect

from optim_py import OPTIMISERS, race
from optim_py.sharing.markup import tag
from optim_py.views.race import trails
from tests.support.figures import button, enter, set_attributes, settled

STRIP, LOSS = re.compile("^Step sizes"), re.compile("^Loss of")


@pytest.fixture
def figure(page, site):
    page.goto(site.url)
    element = page.locator("optim-race")
    settled(element)
    return element


def pixels(element, name):
    return element.get_by_role("img", name=name).locator("canvas").evaluate("c => c.toDataURL()")


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def specs(element):
    return [run["optimiser"] for run in settled(element)["runs"]]


def hold_back_python(page):
    held = []
    page.route("**/runtime-*", lambda route: held.append(route))  # noqa: PLW0108

    def release():
        for route in held:
            route.continue_()
        page.unroute("**/runtime-*")

    return release


def test_the_result_is_what_cpython_computes(figure):
    assert settled(figure) == race().to_json()
    set_attributes(
        figure,
        {
            "surface": "Rosenbrock",
            "optimisers": "iRPROP− adam:lr=0.1",
            "start": "0, 2",
            "steps": "50",
        },
    )
    expected = race("rosenbrock", "irprop- adam:lr=0.1", start=(0, 2), steps=50)
    assert settled(figure) == expected.to_json()


def test_the_plot_play_and_the_strip_fit_a_laptop_screen(figure):
    strip = figure.get_by_role("img", name=STRIP).bounding_box()
    assert strip["y"] + strip["height"] <= 768


def test_words_and_unseen_charts_catch_up_with_a_drag_that_is_still_held(figure, page):
    before = pixels(figure, LOSS)
    x, y = centre(button(figure, "Start point"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 260, y - 110, steps=12)
    start = figure.evaluate("e => e.getAttribute('start')")
    verdict = trails(race(start=start))["verdict"]
    expect(figure.locator(".verdict")).to_have_text(verdict)
    assert pixels(figure, LOSS) != before
    page.mouse.move(x, y + 80)
    shown = figure.evaluate("async e => (await e.ready, e.shadowRoot.textContent)")
    assert all(run["summary"] in shown for run in settled(figure)["runs"])


def test_trails_follow_during_a_drag(figure, page):
    x, y = centre(button(figure, "Start point"))
    page.mouse.move(x, y)
    page.mouse.down()
    starts, pictures = [], set()
    for move in (20, 40, 60):
        page.mouse.move(x + move, y - move, steps=4)
        starts.append(settled(figure)["runs"][0]["points"][0])
        pictures.add(pixels(figure, "A race on Beale"))
    page.mouse.up()
    assert starts[0][0] < starts[1][0] < starts[2][0]
    assert starts[0][1] < starts[1][1] < starts[2][1]
    assert len(pictures) == 3
    assert centre(button(figure, "Start point")) == pytest.approx((x + 60, y - 60), abs=1.5)


def test_the_newest_request_wins_and_stale_ones_are_dropped(figure):
    starts = figure.evaluate("""async e => {
      const starts = [];
      e.addEventListener("optim-result", () => starts.push(e.result.start[0]));
      for (let x = 1; x <= 50; x++) {
        e.setAttribute("start", `${x / 25},0`);
        await Promise.resolve();
      }
      await e.ready;
      return starts;
    }""")
    assert starts[-1] == 2
    assert len(starts) <= 2


def test_the_start_moves_by_keys_and_by_typing(figure):
    x, y = settled(figure)["start"]
    button(figure, "Start point").press("ArrowRight")
    assert settled(figure)["start"] == pytest.approx([x + 0.1, y])
    button(figure, "Start point").press("Shift+ArrowUp")
    assert settled(figure)["start"] == pytest.approx([x + 0.1, y + 0.01])
    enter(figure, "Start y", "−1,25")
    assert settled(figure)["start"] == pytest.approx([x + 0.1, -1.25])


def test_a_tap_moves_the_start_on_a_phone(new_page, site):
    phone = new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    phone.goto(site.url)
    element = phone.locator("optim-race")
    settled(element)
    phone.touchscreen.tap(200, 300)
    assert settled(element)["start"] != list(race().start)
    assert centre(button(element, "Start point")) == pytest.approx((200, 300), abs=1.5)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_one_cursor_drives_every_view_without_calling_python(figure, page):
    figure.evaluate("e => { e.figure.compute = () => console.error('Python was called') }")
    scrubber = figure.get_by_role("slider", name="Scrubber")
    button(figure, "Reset").click()
    expect(scrubber).to_have_value("0")
    at_start = pixels(figure, "A race on")
    button(figure, "Step").click()
    button(figure, "Step").click()
    expect(figure.get_by_text("took step 2")).to_be_visible()
    expect(figure.locator(".why")).to_contain_text("Δ ← η⁺·Δ = 1.2 × 0.0125 = 0.015")
    button(figure, "Play").click()
    page.wait_for_function("s => s.value > 8", arg=scrubber.element_handle())
    button(figure, "Pause").click()
    assert pixels(figure, "A race on") != at_start
    scrubber.fill("40")
    expect(figure.get_by_text("took step 40")).to_be_visible()
    page.mouse.click(*centre(figure.get_by_role("img", name=STRIP)))
    assert 65 < int(scrubber.input_value()) < 80
    figure.get_by_role("combobox", name="Speed").select_option("8")
    button(figure, "Play").click()
    expect(scrubber).to_have_value("150")
    expect(button(figure, "Play")).to_be_visible()


DRAWN = """canvas => {
  const drawn = { lines: [], paths: [], texts: [] };
  const { width, height, theme } = canvas.painter;
  canvas.draw({
    width, height, theme, measure: () => 0, clip: (_, draw) => draw(),
    line: (points, style) => drawn.lines.push([[...points], style]),
    path: (data, style, at) => drawn.paths.push({ data, at }),
    text: (text) => drawn.texts.push(text),
  });
  return drawn;
}"""


def test_the_strip_climbs_straight_and_marks_every_flip(figure):
    set_attributes(figure, {"optimisers": "irprop+", "steps": "60"})
    settled(figure)
    drawn = figure.get_by_role("img", name=STRIP).evaluate(DRAWN)
    record = race(optimisers="irprop+", steps=60).runs[0].record
    flips = sum("flipped" in taken for step in record for taken in step.branches)
    markers = [path for path in drawn["paths"] if path["at"][3] > 20]
    assert len(markers) == flips > 10
    assert len({marker["data"] for marker in markers}) == 2
    delta_x = next(points for points, style in drawn["lines"] if len(points) == 120)
    rises = [before - after for before, after in zip(delta_x[1:15:2], delta_x[3::2], strict=False)]
    assert rises == pytest.approx([rises[0]] * 7)
    assert rises[0] > 0
    assert {"slope η⁺ = 1.2", "Δmin = 0", "flip, undo", "flip, wait"} <= set(drawn["texts"])
    assert any(text.startswith("Δmax = 50") for text in drawn["texts"])


def test_the_strip_copes_with_delta_reaching_zero_and_with_every_rule(figure):
    spec = "rprop-:eta_minus=1e-200,eta_plus=1,delta_init=0.7"
    set_attributes(figure, {"surface": "bowl", "optimisers": spec, "start": "0.1,0.1"})
    settled(figure)
    assert (
        "on the floor: smaller still, or 0"
        in figure.get_by_role("img", name=STRIP).evaluate(DRAWN)["texts"]
    )
    for name, rule in OPTIMISERS.items():
        set_attributes(figure, {"optimisers": name})
        settled(figure)
        texts = figure.get_by_role("img", name=STRIP).evaluate(DRAWN)["texts"]
        assert f"Step sizes of {rule.name}" in texts
        assert not re.search(
            "NaN|undefined|–", " ".join(texts) + figure.locator(".why").inner_text()
        )


def test_divergence_is_a_result_in_words(figure):
    set_attributes(figure, {"start": "4.5,4.5", "optimisers": "gd irprop+", "chosen": "gd"})
    assert settled(figure)["runs"][0]["outcome"] == "diverged"
    expect(figure.get_by_role("status").first).to_contain_text(
        re.compile("Gradient descent diverged at step 2: its step was .* times the width")
    )
    assert "Gradient descent ✕" in figure.get_by_role("img", name="A race").evaluate(DRAWN)["texts"]
    assert not re.search("NaN|Infinity", figure.locator(".figure").inner_text())
    expect(figure).to_have_attribute("data-state", "live")


def test_the_field_is_ticked_copied_and_tuned(figure):
    button(figure, "Three bets").click()
    assert specs(figure) == ["gd", "momentum", "adagrad", "quickprop"]
    figure.get_by_role("checkbox", name="Momentum").uncheck()
    figure.get_by_role("checkbox", name="RPROP+", exact=True).check()
    assert specs(figure) == ["gd", "adagrad", "quickprop", "rprop+"]
    figure.get_by_text("Settings").first.click()
    button(figure, "Add a copy").click()
    settled(figure)
    figure.get_by_role("radio", name="report").check()
    enter(figure, "η⁺ growth", "1,1")
    assert specs(figure)[3:] == ["rprop+", "rprop+:variant=report,eta_plus=1.1"]
    figure.get_by_text("The Python that ran").click()
    expect(figure.get_by_role("group", name="Python source")).to_contain_text("-self.last_step")

    button(figure, "Gradient descent").click()
    expect(figure.get_by_role("radio", name="report")).to_have_count(0)
    figure.get_by_role("slider", name="η learning rate").fill("100")
    assert specs(figure)[0] == "gd:lr=0.01"


def test_a_refused_value_is_named_and_the_last_good_picture_stays(figure):
    good, picture = settled(figure), pixels(figure, "A race on")
    figure.get_by_text("Settings").first.click()
    enter(figure, "η⁻ shrinkage", "1.5")
    expect(figure.get_by_role("alert")).to_contain_text("must be below 1")
    assert settled(figure) == good
    expect(figure.get_by_role("textbox", name="η⁻ shrinkage")).to_have_value("0.5")

    set_attributes(figure, {"optimisers": "<b>sgd</b>"})
    expect(figure).to_have_attribute("data-state", "error")
    expect(figure.get_by_role("alert")).to_contain_text("“<b>sgd</b>”. Choose from: gd, momentum")
    assert (figure.evaluate("e => e.result"), pixels(figure, "A race on")) == (good, picture)
    set_attributes(figure, {"optimisers": "gd"})
    assert specs(figure) == ["gd"]
    expect(figure.get_by_role("alert")).to_have_count(0)


def test_zoom_and_pan_recompute_the_contours_and_leave_the_race_alone(figure, page):
    def ground():
        settled(figure)
        return figure.evaluate("e => e.figure.reply.ground")

    whole, result = ground(), settled(figure)
    button(figure, "Zoom in").click()
    near = ground()
    assert near["window"] == pytest.approx([edge / 1.6 for edge in whole["window"]], abs=1e-3)
    assert near["contours"]["paths"] != whole["contours"]["paths"]
    button(figure, "Pan").click()
    page.mouse.move(600, 200)
    page.mouse.down()
    page.mouse.move(500, 200, steps=3)
    page.mouse.up()
    assert ground()["window"][0] > near["window"][0] + 1
    assert settled(figure) == result
    button(figure, "Whole view").click()
    assert ground() == whole


def test_the_preview_plays_and_input_made_while_loading_is_applied(page, site):
    release = hold_back_python(page)
    page.goto(site.url)
    element = page.locator("optim-race")
    expect(element).to_have_attribute("data-state", "preview")
    expect(element.get_by_role("progressbar")).to_be_visible()
    assert element.evaluate("e => e.result.runs[0].points") == race().to_json()["runs"][0]["points"]
    button(element, "Step").click()
    expect(element.get_by_text("took step 1")).to_be_visible()
    element.get_by_role("checkbox", name="Adam").check()
    element.get_by_role("checkbox", name="Momentum").uncheck()
    enter(element, "Start x", "0.5")
    enter(element, "Start y", "2")
    element.get_by_text("Budget and noise").click()
    enter(element, "steps", "-4")
    release()
    result = settled(element)
    assert result["start"] == [0.5, 2]
    assert specs(element) == ["irprop+", "gd", "adagrad", "quickprop", "adam"]
    expect(element.get_by_role("alert")).to_contain_text("steps must be")


@pytest.mark.parametrize(
    ("scene", "is_drawn"),
    [
        ({"start": "1,2", "optimisers": "adam"}, True),
        ({"surface": "noisy-quadratic:amplitude=0.25,seed=1", "view": "-3,3,-3,3"}, True),
        ({"surface": "noisy-quadratic:seed=2"}, False),
        ({"surface": "bowl", "view": "0,1,0,1"}, False),
        ({"formula": "x^2 + y^2"}, False),
    ],
)
def test_without_a_preview_the_true_contours_or_none_come_before_python(
    page, embed, scene, is_drawn
):
    release = hold_back_python(page)
    figure = embed(tag("optim-race", scene) + "</optim-race>")
    pixels = partial(figure.locator("canvas").first.evaluate, "canvas => canvas.toDataURL()")
    expect(figure.get_by_role("progressbar")).to_be_visible()
    page.wait_for_timeout(300)
    expect(figure.locator(".blank")).to_have_count(0 if is_drawn else 1)
    early = pixels()
    expect(figure).to_have_attribute("data-state", "loading")
    release()
    settled(figure)
    assert (pixels() == early) == is_drawn


def test_a_start_that_is_zoomed_out_of_view_covers_no_button(embed):
    figure = embed('<optim-race start="4.4,4.4" zoom="-1,1,0,4.6"></optim-race>')
    settled(figure)
    for name in ("Zoom in", "Zoom out", "Whole view"):
        button(figure, name).click(timeout=3000)
    expect(figure).not_to_have_attribute("zoom")


def test_a_failed_load_says_why_and_retry_mends_it(page, site):
    page.route("**/runtime-*", lambda route: route.fulfill(status=503))
    page.goto(site.url)
    element = page.locator("optim-race")
    expect(element).to_have_attribute("data-state", "error")
    expect(element.get_by_role("alert")).to_contain_text("the server answered 503")
    page.unroute("**/runtime-*")
    button(element, "Retry").click()
    expect(element).to_have_attribute("data-state", "live")
    assert all("503" in problem for problem in page.problems)
    page.problems.clear()
