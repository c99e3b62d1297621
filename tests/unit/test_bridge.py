"""What the worker calls, with a view of the test's own."""

import json
import sys
from types import ModuleType

import pytest

from optim_py import bridge, rehearsal
from tests.support.wire import decode

VIEW = """
from json import loads
from optim_py.errors import InputError

closed = []

def echo(request): return request
def _private(request): return request
def refuse(request): raise InputError("No.")
def fail(request): return 1 / 0

def careful(request):
    try:
        import far_away
    except Exception:
        return "swallowed"
    return far_away.__name__

def count(request):
    try:
        for number in range(request.pop("to")):
            if number == request.get("import_at"):
                import far_away
            yield number
    finally:
        closed.append(True)
"""


@pytest.fixture(autouse=True)
def view(monkeypatch):
    module = ModuleType("optim_py.views.trial")
    exec(VIEW, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setattr(sys, "meta_path", [*sys.meta_path])
    bridge.expect_packs(json.dumps({"extra": ["far_away"]}))
    return module


@pytest.fixture
def install_pack(monkeypatch):
    def install():
        monkeypatch.setitem(sys.modules, "far_away", ModuleType("far_away"))
        bridge.note_pack("extra")

    return install


def call(name, **request):
    return decode(bridge.call(name, json.dumps(request)))


def advance(key, times):
    return [decode(bridge.advance_stream(key)) for _ in range(times)]


def test_a_call_gives_its_value():
    assert call("trial.echo", η=[1, None]) == {"value": {"η": [1, None]}}


def test_bad_input_is_refused_and_a_fault_says_where_it_arose():
    assert call("trial.refuse")["refused"]["message"] == "No."
    assert call("trial.fail")["error"].startswith("ZeroDivisionError: division by zero\n  at fail")


@pytest.mark.parametrize(
    "name", ["trial._private", "trial.loads", "trial.closed", "trial", "a.b.c"]
)
def test_only_a_view_s_own_public_functions_can_be_called(name):
    assert call(name)["error"].startswith("LookupError")


def test_a_missing_pack_is_asked_for_past_any_handler_and_then_the_call_works(install_pack):
    assert call("trial.careful") == {"missing": "extra"}
    install_pack()
    assert call("trial.careful") == {"value": "far_away"}


def test_a_stream_that_misses_a_pack_goes_on_without_a_gap_or_a_repeat(install_pack):
    bridge.open_stream(1, "trial.count", '{"to": 4, "import_at": 2}')
    assert advance(1, 3) == [{"value": 0}, {"value": 1}, {"missing": "extra"}]
    install_pack()
    assert advance(1, 3) == [{"value": 2}, {"value": 3}, {"done": True}]
    bridge.close_stream(1)


def test_streams_are_separate_and_closing_one_ends_its_generator(view):
    for key in (1, 2):
        bridge.open_stream(key, "trial.count", '{"to": 9}')
    assert advance(1, 2) + advance(2, 1) == [{"value": 0}, {"value": 1}, {"value": 0}]
    bridge.close_stream(1)
    assert view.closed == [True]
    assert advance(1, 1) + advance(2, 1) == [{"done": True}, {"value": 1}]
    bridge.close_stream(2)


def test_the_rehearsal_ends_and_leaves_no_trace_in_a_reply():
    before = bridge.call("race.show", "{}")
    assert 1 < sum(iter(rehearsal.advance, False)) < 20
    assert not rehearsal.advance()
    assert bridge.call("race.show", "{}") == before
