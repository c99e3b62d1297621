"""The map and the sweep of `<optim-race>`."""

from random import Random

import pytest
from playwright.sync_api import expect

import optim_py
from tests.support.figures import button, put, settled, violations


def finished(figure, name="Map legend"):
    settled(figure)
    group = figure.get_by_role("group", name=name)
    expect(group.locator("li, .sweep-row").first).to_be_visible()
    expect(group).to_have_attribute("aria-busy", "false")
    return group


def cells(figure, count):
    """What the map says of random cells, each with the race that a click on it opens."""
    box, random = figure.locator(".plot").bounding_box(), Random(count)
    for _ in range(count):
        at = box["x"] + random.randint(50, 600), box["y"] + random.randint(10, 400)
        figure.evaluate("e => { e.setAttribute('start', '99,-99'); return e.ready }")
        figure.page.mouse.move(*at)
        tip = " ".join(figure.locator(".tip").inner_text().split())
        figure.page.mouse.click(*at)
        yield tip, settled(figure)["runs"]


def test_its_worker_starts_on_first_use_and_a_click_opens_the_race_that_the_map_shows(embed, page):
    figure = embed(
        '<optim-race optimisers="gd quickprop quickprop:variant=report rprop+ irprop+" />'
    )
    settled(figure)
    assert len(page.workers) == 1
    figure.get_by_role("button", name="Map").click()
    shares = finished(figure).locator("li b").all_inner_texts()
    assert len(page.workers) == 2
    assert sum(int(share.strip("<%")) for share in shares) == pytest.approx(100, abs=3)
    tips = set()
    for tip, runs in cells(figure, 25):
        winners = [run for run in runs if run["place"] == 1]
        assert all(run["label"] in tip for run in winners)
        assert tip.endswith(f"step {winners[0]['step']}" if winners else "Nobody arrives")
        tips.add(tip)
    assert len(tips) > 8
    expect(figure.get_by_role("group", name="Map legend")).to_have_attribute("aria-busy", "false")


def test_one_runners_maps_follow_a_typed_formula_and_the_zoom(embed):
    figure = embed(
        '<optim-race formula="sin(2x) + cos(3y)" optimisers="gd quickprop" map="steps" />'
    )
    expect(finished(figure)).to_contain_text("steps")
    figure.get_by_label("Mapped optimiser").select_option("QuickProp")
    figure.get_by_label("Kind of map").select_option("Which minimum")
    figure.get_by_role("button", name="Zoom in").click()
    expect(finished(figure)).to_contain_text("Reaches (")
    for tip, (_, run) in cells(figure, 12):
        assert tip.startswith("Reaches") == (run["outcome"] == "arrived")
        assert run["outcome"] != "arrived" or tip.endswith(f"step {run['step']}")


def test_a_change_cancels_a_long_map_which_holds_up_no_drag(embed):
    figure = embed(
        '<optim-race surface="rosenbrock" steps="20000" optimisers="gd:lr=0 adam:lr=0" map />'
    )
    legend = figure.get_by_role("group", name="Map legend")
    expect(legend).to_contain_text("Racing")
    assert put(figure, {"start": "0,2"})["start"] == [0, 2]
    expect(legend).to_have_attribute("aria-busy", "true")
    put(figure, {"steps": "40", "surface": "double-well", "optimisers": "gd"})
    expect(legend).to_have_attribute("aria-busy", "false", timeout=10_000)
    expect(legend).to_contain_text("Gradient descent")
    put(figure, {"map": "heat"})
    expect(legend.get_by_role("alert")).to_contain_text("winner, steps, minimum")


def test_a_map_is_made_again_for_a_plot_of_another_shape(embed, page):
    figure = embed('<optim-race optimisers="gd" map="steps"></optim-race>')
    wide = finished(figure).locator("li").last.inner_text()
    page.set_viewport_size({"width": 400, "height": 768})
    expect(figure.get_by_role("listitem").last).not_to_have_text(wide)


def test_a_map_waits_until_it_is_on_screen(embed, page):
    embed('<div style="height:3000px"></div><optim-race map sweep></optim-race>')
    figure = page.locator("optim-race")
    settled(figure)
    page.wait_for_timeout(300)
    assert len(page.workers) == 1
    figure.scroll_into_view_if_needed()
    finished(figure)


def test_a_click_or_an_arrow_key_on_a_sweep_adopts_that_value(embed, page):
    figure = embed('<optim-race optimisers="irprop+ gd" steps="300"></optim-race>')
    settled(figure)
    figure.get_by_text("Sweep").click()
    panel = finished(figure, "Sweep")
    swept = optim_py.sweep("beale", "gd", steps=300)
    chart = panel.get_by_role("img", name="Gradient descent")
    assert f"best {swept.best[0]} (step {swept.best[1]}); diverges from" in chart.get_attribute(
        "aria-label"
    )
    chart.click(position={"x": chart.bounding_box()["width"] - 60, "y": 30})
    run = settled(figure)["runs"][1]
    at = swept.values.index(run["settings"]["lr"])
    assert (run["outcome"], run["step"]) == ("diverged", swept.outcomes[at].step)
    expect(panel.get_by_role("slider").last).to_have_value(str(at))
    panel.get_by_role("slider").last.press("ArrowLeft")
    assert settled(figure)["runs"][1]["settings"]["lr"] == swept.values[at - 1]

    panel.get_by_label("Swept setting of iRPROP+").select_option("eta_plus")
    panel.get_by_role("slider", name="η⁺").press("Home")
    assert settled(figure)["runs"][0]["optimiser"] == "irprop+:eta_plus=1"
    page.set_viewport_size({"width": 360, "height": 768})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_plot_the_legend_and_the_strip_share_a_laptops_screen(page, site):
    page.goto(site.url)
    figure = page.locator("optim-race")
    button(figure, "Map").click()
    for part in (finished(figure), figure.get_by_role("img", name="Step sizes")):
        expect(part).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 360, "height": 768})
    expect(figure.locator(".stage + .map-key")).to_be_visible()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_a_map_and_a_sweep(embed, page, theme):
    figure = embed(f'<optim-race map="steps" sweep theme="{theme}"></optim-race>')
    finished(figure)
    finished(figure, "Sweep")
    assert violations(page, "optim-race") == []
