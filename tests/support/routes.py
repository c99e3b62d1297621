"""What must work on every route by which the app reaches a reader."""

import json

import pytest
from playwright.sync_api import expect

import optim_py
from tests.support.figures import put, settled
from tests.support.own import SIGN, Editor, rule
from web.pipeline.cache import ROOT

RACE = '<optim-race surface="beale" optimisers="irprop+ gd"></optim-race>'
REFERENCES = json.loads((ROOT / "tests/data/reference-trajectories.json").read_text())


def reference_spec(case):
    settings = ",".join(f"{key}={value}" for key, value in case["params"].items())
    return f"{case['optimiser']}:variant={case['variant']},{settings}"


def assert_same_points(result, expected):
    for run, wanted in zip(result["runs"], expected.runs, strict=True):
        for point, wanted_point in zip(run["points"], wanted.points, strict=True):
            assert point == pytest.approx(wanted_point, abs=1e-9, rel=0)


def assert_python_races(figure):
    """From a start that no preview has."""
    scene = {"surface": "beale", "optimisers": "irprop+ gd", "start": "0.7,1.3", "steps": 30}
    assert_same_points(put(figure, scene), optim_py.race(**scene))
    assert figure.get_attribute("data-state") == "live"


def assert_every_view_works(page):
    """Opens each view of the app, and makes each kind of worker and every pack work."""
    figure = page.locator("main > *")
    for link in page.get_by_role("navigation", name="Views").get_by_role("link").all():
        link.click()
        page.wait_for_function("(link) => link.ariaCurrent", arg=link.element_handle())
        figure.evaluate("(figure) => figure.ready")
        view = link.get_attribute("href")
        if view == "#race":
            assert_python_races(figure)
            assert put(figure, {"formula": "x^2 + 10y^2"})["runs"][0]["points"][0] == [0.7, 1.3]
            put(figure, {"map": "steps"})
            expect(
                figure.get_by_role("group", name="Map legend").locator("li").first
            ).to_be_visible()
        elif view == "#lessons":
            assert settled(figure.locator("optim-race").first)["runs"]
        elif view == "#train":
            small = {"data": "wine", "trials": 2, "epochs": 5, "optimisers": "irprop+"}
            errors = put(figure, small)["runs"][0]["test_error"]
            assert errors == pytest.approx(
                optim_py.train(**small).to_json()["runs"][0]["test_error"]
            )
        elif view == "#own":
            code = rule(SIGN, top="import statistics, numpy.fft")
            assert_same_points(Editor(figure).run(code), optim_py.race(code=code))
