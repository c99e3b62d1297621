"""The format in which replies travel to the page."""

import base64
import gzip
import math
from array import array

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optim_py import wire
from tests.support.wire import decode

ARRAYS = st.one_of(
    st.lists(st.floats(allow_nan=False)).map(lambda values: array("d", values)),
    st.lists(st.integers(-(2**15), 2**15 - 1)).map(lambda values: array("h", values)),
    st.binary().map(lambda data: array("B", data)),
)
LEAVES = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | ARRAYS
KEYS = st.text("abcη", max_size=3)
REPLIES = st.recursive(LEAVES, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(REPLIES, st.booleans())
def test_any_reply_comes_back_as_it_went(reply, planes):
    assert decode(wire.encode(reply, planes=planes), planes=planes) == reply


def test_numbers_that_json_lacks_are_spelled_out_and_arrays_beside_them_survive():
    back = decode(wire.encode([array("d", [1.5]), math.nan, -math.inf, array("i", [7])]))
    assert math.isnan(back.pop(1))
    assert back == [array("d", [1.5]), -math.inf, array("i", [7])]


def test_a_numpy_array_travels_row_by_row_even_when_it_is_a_view():
    grid = np.arange(6.0).reshape(2, 3).T
    assert decode(wire.encode(grid)) == array("d", [0, 3, 1, 4, 2, 5])


@pytest.mark.parametrize("leaf", [np.zeros(2, np.int64), np.zeros(2, bool), np.float32(1), {1}])
def test_what_the_page_could_not_read_is_refused(leaf):
    with pytest.raises(TypeError):
        wire.encode({"leaf": leaf})


def test_a_preview_keeps_points_exact_and_other_numbers_to_six_digits():
    values = array("d", [math.pi, -1e-200 / 3, 0.0, math.inf])
    version, text = wire.preview_text({"runs": [{"points": values, "loss": values}]}).split(".")
    run = decode(gzip.decompress(base64.b64decode(text)), planes=True)["runs"][0]
    assert version == "1"
    assert run["points"] == values
    assert run["loss"] != values
    assert list(run["loss"]) == pytest.approx(list(values), rel=1e-6, abs=0)
