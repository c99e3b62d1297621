"""The reference trajectories, inside Pyodide in the browser."""

import pytest

from tests.support.figures import put
from tests.support.routes import RACE, REFERENCES, reference_spec


def test_pyodide_follows_all_42_reference_trajectories(embed):
    figure = embed(RACE)
    assert len(REFERENCES) == 42
    for case in REFERENCES:
        spec, start = reference_spec(case), ",".join(map(str, case["start"]))
        result = put(
            figure, {"surface": case["surface"], "optimisers": spec, "start": start, "steps": 40}
        )
        for point, expected in zip(result["runs"][0]["points"], case["points"], strict=True):
            assert point == pytest.approx(expected, abs=1e-9, rel=0), spec
