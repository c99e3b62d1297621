from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import optim_py
from tests.support.figures import button, set_attributes, settled


def test_the_race_follows_the_typing_and_a_mistake_keeps_the_last_good_surface(embed):
    figure = embed("<optim-race></optim-race>")
    figure.get_by_role("combobox", name="Surface").select_option(label="Your formula")
    field = figure.get_by_role("textbox", name="Formula")
    field.clear()
    field.press_sequentially("(x−1)² + 3(y+2)^2")
    assert settled(figure)["minima"] == [[1, -2]]
    expect(field).to_have_value("(x−1)² + 3(y+2)^2")
    expect(figure.get_by_role("alert")).to_have_count(0)

    field.fill("𝑥² + 1,5y²")
    expect(figure.get_by_role("alert")).to_contain_text("character 7: This looks like a decimal")
    expect(figure.locator("mark")).to_have_text(",")
    figure.get_by_role("button", name="Start point").press("ArrowUp")
    assert settled(figure)["formula"] == "(x−1)² + 3(y+2)^2"
    expect(field).to_have_value("𝑥² + 1,5y²")

    field.fill("(x - 9)² + y²")
    expect(figure.locator(".verdict")).to_contain_text("no minimum in view")
    figure.get_by_role("textbox", name="View, x to").fill("12")
    figure.get_by_role("textbox", name="View, x to").press("Enter")
    assert settled(figure)["minima"] == [[9, 0]]

    figure.get_by_role("combobox", name="Surface").select_option("rosenbrock")
    assert settled(figure)["surface"] == "rosenbrock"
    expect(field).to_have_count(0)


def test_a_formula_attribute_races_as_it_does_in_cpython(embed):
    text = "f(x,y) = (1−x)² + 100(y−x²)² + |x|/4"
    figure = embed(f'<optim-race formula="{text}" steps="60"></optim-race>')
    expected = optim_py.race(formula=text, steps=60).to_json()
    for run, same in zip(settled(figure)["runs"], expected["runs"], strict=True):
        np.testing.assert_array_equal(run["points"], same["points"])
    set_attributes(figure, {"formula": "x² + y²"})
    expect(figure.get_by_role("textbox", name="Formula")).to_have_value("x² + y²")


def test_a_refused_attribute_is_shown_as_text_and_can_be_mended_in_the_field(embed):
    figure = embed('<optim-race formula="x + &lt;b>y&lt;/b>"></optim-race>')
    expect(figure).to_have_attribute("data-state", "error")
    expect(figure.locator(".mistake code")).to_have_text("x + <b>y</b>")
    field = figure.get_by_role("textbox", name="Formula")
    for text, cause in [("9^9^9^9", "too large"), ("(" * 101, "100 levels"), ("x" * 2001, "2,000")]:
        field.fill(text)
        expect(figure.get_by_role("alert")).to_contain_text(cause)
    field.fill("sqrt(" * 100 + "x" + ")" * 100)
    assert settled(figure)["minima"] == []
    expect(figure).to_have_attribute("data-state", "live")


def test_the_stepper_takes_a_formula_the_same_way(embed):
    figure = embed(
        '<optim-parabola formula="|w|" start="2" optimiser="quickprop:lr=0.1" step="2">'
        "</optim-parabola>"
    )
    assert settled(figure)["points"] == pytest.approx([2, 1.9, 1.625])
    expect(figure.locator(".story")).to_contain_text("slopes are equal")
    figure.get_by_role("textbox", name="Formula").fill("f(w) = (w − 1)²")
    assert settled(figure)["steps"][1]["vertex"] == pytest.approx(1)
    figure.get_by_role("textbox", name="Formula").fill("w + q")
    expect(figure.locator("mark")).to_have_text("q")


def test_a_map_of_a_formula_with_sines_and_powers_agrees_with_its_races_in_every_cell(embed):
    # QuickProp on a rough surface turns a difference in the last bit into another outcome.
    figure = embed(
        '<optim-race formula="(x² + y²)^1.5 / 9 + sin(3x) tanh(y + 1) - exp(cos 2y) + ln(9 + x)"'
        ' optimisers="quickprop:lr=0.3"></optim-race>'
    )
    mapped, raced = figure.evaluate(
        """async e => {
            await e.ready;
            const { scene } = e, engine = e.figure.engine();
            for await (const map of engine.stream("maps.draw", scene)) {
                if (!map.steps) continue;
                const raced = [];
                for (const y of map.ys) for (const x of map.xs) {
                    const reply = await e.figure.compute({ ...scene, start: `${x},${y}` });
                    const [run] = reply.race.result.runs;
                    raced.push(run.outcome === "arrived" ? run.step : -1);
                }
                return [[...map.steps], raced];
            }
        }"""
    )
    assert mapped == raced
    assert max(raced) > 40


@pytest.mark.usefixtures("site")
def test_the_offline_file_holds_formulas_and_the_stepper(page):
    page.goto((Path(__file__).parents[2] / "dist/optim-offline.html").as_uri() + "#parabola")
    figure = page.locator("optim-parabola")
    figure.get_by_role("combobox", name="Curve").select_option("formula")
    figure.get_by_role("textbox", name="Formula").fill("(w − 1)²")
    button(figure, "Step").click(click_count=2)
    assert settled(figure)["steps"][1]["vertex"] == pytest.approx(1)


def test_the_roulette_deals_rounds_on_a_formula(embed):
    figure = embed('<optim-roulette formula="x² + 10y²"></optim-roulette>')
    settled(figure)
    button(figure, "Spin").click()
    figure.get_by_role("button", name="Momentum").click()
    expect(figure.get_by_role("button", name="Open in the race")).to_be_visible()
