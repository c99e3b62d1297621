import pytest

import optim_py
from optim_py import InputError, race, wire
from optim_py.own import limits
from optim_py.own.exercises import EXERCISES
from optim_py.own.starters import TEMPLATE
from optim_py.views import own
from optim_py.views.race import show
from tests.support.own import SIGN, rule, solved


def raced(code, **scene):
    field = own.load({"code": code, **scene})
    request = {"optimisers": field["optimisers"], "chosen": field["chosen"]}
    return own.call({"name": "race.show", "code": code, "request": request})


def failures(code):
    return own.load({"code": code})["failures"]


@pytest.mark.parametrize("chosen", ["", "mine", "2"])
def test_the_race_alone_never_runs_code_and_leaves_its_runners_out(tmp_path, chosen):
    code = rule(SIGN, top=f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    reply = show({"code": code, "optimisers": "gd mine:lr=0.1", "chosen": chosen})
    assert [run["optimiser"] for run in reply["race"]["result"]["runs"]] == ["gd"]
    assert not (tmp_path / "ran").exists()


def test_a_rule_gets_sliders_a_record_an_explanation_and_its_source():
    reply = raced(TEMPLATE)["reply"]
    detail = reply["detail"]
    assert {"lr", "beta", "schedule"} <= {entry["key"] for entry in detail["parameters"]}
    record = race(None, [], code=TEMPLATE).runs[0].record
    assert list(detail["values"]["mean"][0][1:]) == [step.state["mean"][0] for step in record]
    assert [line["formula"] for line in detail["explanation"]] == ["g", "m", "step"]
    assert detail["source"].splitlines()[1:] == [line[4:] for line in TEMPLATE.splitlines()[-2:]]
    assert wire.encode(reply)


def test_a_new_run_keeps_only_the_settings_that_the_edit_left_alone():
    before = own.load({"code": TEMPLATE})["defaults"]

    def field(code):
        request = {"optimisers": "old gd:lr=1 mine:lr=0.1,beta=0.9", "defaults": before}
        return own.load({"code": code, **request})["optimisers"]

    assert field(TEMPLATE) == "gd:lr=1 mine:lr=0.1,beta=0.9"
    assert field(TEMPLATE.replace("(0.5,", "(0.7,")) == "gd:lr=1 mine:lr=0.1"
    assert field(TEMPLATE.replace("beta", "rho")) == "gd:lr=1 mine:lr=0.1"
    assert field(TEMPLATE.replace("Mine", "Other")) == "gd:lr=1 other"


def test_printing_is_capped_and_survives_an_error():
    printed = raced(rule("print('x' * 999)", SIGN))["printed"]
    assert printed.count("x") <= limits.MAX_PRINTED
    assert printed.rstrip().endswith("more characters.")
    with pytest.raises(InputError) as caught:
        raced(rule("print('before')", "input()"))
    assert caught.value.details["printed"] == "before\n"


def test_each_run_shows_only_its_own_output_even_through_a_stream_kept_from_the_last():
    top = "import sys, optim_py\nprint('said', file=vars(optim_py).setdefault('kept', sys.stderr))"
    try:
        assert [own.load({"code": rule(SIGN, top=top)})["printed"] for _ in "12"] == ["said\n"] * 2
    finally:
        del optim_py.kept


def test_an_endless_loop_is_stopped_on_its_line_though_it_catches_errors(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SECONDS", 0.05)
    with pytest.raises(InputError, match="line 6: This loop was stopped") as caught:
        raced(rule("x = 0", "while x < 1:", "    try: x -= 1", "    except BaseException: pass"))
    assert caught.value.details["runaway"]


def test_a_stream_runs_with_the_rule():
    request = {"optimisers": "mine", "sweep": "beta"}
    *_, row = own.stream({"name": "sweep.rows", "code": TEMPLATE, "request": request})
    assert (row["label"], row["setting"]) == ("Mine", "beta")


@pytest.mark.parametrize("index", range(3))
def test_an_exercise_fails_from_its_second_check_and_passes_once_mended(index):
    first, second, *_, last = failures(EXERCISES[index].text)
    assert not first
    assert "the step should be" in second
    assert last
    assert not any(failures(solved(index)))


@pytest.mark.parametrize(
    ("index", "reference"), [(0, "rprop+:variant=report"), (1, "rprop-"), (2, "adagrad")]
)
def test_an_exercise_starts_as_the_rule_that_it_names(index, reference):
    reference += ":variant=report,lr=0.1" * (index == 2)
    ours, start = race("rosenbrock", reference, code=EXERCISES[index].text).runs
    assert start.points == ours.points


def test_a_check_names_the_first_step_that_differs():
    assert failures(EXERCISES[0].text)[1].startswith(
        "At step 3, with g = 3, then 2, then −1, the step should be 0.015 but yours is −0.015."
    )


def test_half_a_solution_passes_only_its_own_checks():
    waits = EXERCISES[1].text.replace("return advance", "return 0 if self.flipped else advance")
    assert [not failure for failure in failures(waits)] == [True, True, False, False]


def test_a_rule_that_is_no_exercise_has_no_checks():
    assert failures(TEMPLATE) is None
