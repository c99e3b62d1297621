import json
import re

import numpy as np
import pytest

from optim_py import OPTIMISERS, InputError, load_optimisers, race, start_map, sweep, train
from optim_py.cli import main
from optim_py.own.starters import TEMPLATE, built_in_file
from tests.support.own import PLAIN_IF, SIGN, rule


def mistake(code, action=lambda code: race(code=code)):
    with pytest.raises(InputError) as caught:
        action(code)
    return caught.value.details


def on_arrays(code):
    return start_map("double-well", load_optimisers(code), size=8, steps=60)


def test_the_template_has_ten_lines_and_arrives_in_the_opening_race():
    assert len(TEMPLATE.splitlines()) == 10
    *others, mine = race(code=TEMPLATE).runs
    assert mine.outcome.kind == "arrived"
    assert [run.points for run in others] == [run.points for run in race().runs]


@pytest.mark.parametrize("variant", ["published", "report"])
@pytest.mark.parametrize("name", OPTIMISERS)
def test_the_file_of_a_built_in_rule_takes_the_same_steps_on_floats_and_arrays(name, variant):
    code = built_in_file(OPTIMISERS[name])
    settings = f"variant={variant}" + ",lr=0.01" * ("lr" in OPTIMISERS[name].parameters)
    settings += ",alpha=0.5" * ("alpha" in OPTIMISERS[name].parameters)
    ours, copy = race("double-well", f"{name}:{settings} my-{name}:{settings}", code=code).runs
    assert copy.record == ours.record
    maps = (
        start_map("double-well", [run.runner], size=8, steps=60).step.tolist()
        for run in (ours, copy)
    )
    assert next(maps) == next(maps)
    assert f"optimisers.{OPTIMISERS[name].__module__.split('.')[-1]}" not in code


def test_a_rule_joins_the_field_unless_a_spec_names_it():
    def specs(field):
        return [run.runner.spec for run in race(None, field, code=TEMPLATE).runs]

    assert specs("gd") == ["gd", "mine"]
    assert specs("Mine:lr=0.1 gd mine") == ["mine:lr=0.1", "gd", "mine"]


def test_a_rule_never_takes_a_built_in_name_or_colour():
    code = "import optim_py\nclass Adam(optim_py.OPTIMISERS['adam']):\n    pass\n"
    [mine] = load_optimisers(code)
    assert (mine.id, mine.name) == ("my-adam", "My Adam")
    assert mine.colour not in {rule.colour for rule in OPTIMISERS.values()}


def test_every_rule_in_a_file_races_but_not_a_bare_base():
    code = rule(SIGN, top="class Base(Optimiser): pass").replace("Mine(Optimiser)", "Mine(Base)")
    rules = load_optimisers(f"{code}class Other(Mine):\n    lr = learning_rate(0.1)\n")
    assert [rule.id for rule in rules] == ["mine", "other"]
    assert rules[0].colour != rules[1].colour


@pytest.mark.parametrize(
    "saved",
    [
        TEMPLATE.encode("utf-8-sig"),
        TEMPLATE.replace("\n", "\r\n").encode(),
        TEMPLATE.replace("    ", "\t").encode(),
        re.sub("(?m)^", "   ", TEMPLATE).encode(),
        f"{TEMPLATE}if __name__ == '__main__':\n    raise SystemExit\n".encode(),
    ],
)
def test_a_file_as_editors_save_it_races_the_same(tmp_path, saved):
    (tmp_path / "mine.py").write_bytes(saved)
    assert race(code=tmp_path / "mine.py").to_json() == race(code=TEMPLATE).to_json()


def test_numpy_and_dataclasses_work_and_the_result_stays_plain():
    top = "import numpy as np, dataclasses\n@dataclasses.dataclass\nclass Box:\n    size: 'float'"
    result = race(None, [], code=rule("return -Box(self.lr).size * np.sign(g)", top=top))
    assert json.dumps(result.to_json()) == json.dumps(race(None, [], code=rule(SIGN)).to_json())
    assert type(result.runs[0].xs[-1]) is float


@pytest.mark.parametrize(
    ("code", "line", "cause"),
    [
        (rule("return (g"), 5, "SyntaxError: '(' was never closed"),
        (rule("x = 1", "  return g"), 6, "IndentationError"),
        (rule("return -self.lr / 0"), 5, "ZeroDivisionError"),
        (rule("return gg"), 5, "NameError: name 'gg' is not defined"),
        (rule("return xp.tanh(g)"), 5, "take any other from numpy"),
        (rule("raise SystemExit(3)"), 5, "SystemExit: 3"),
        (rule("g * 2"), 4, "is `return` missing?"),
        (rule("return 'far'"), 4, "it gave 'far'"),
        (rule("return (-1) ** 0.5"), 4, "must return the change"),
        (rule("self.m = [g]", SIGN, fields="m = state()"), 5, "m must hold one number"),
        (rule(SIGN, top="import scipy_missing"), 2, "wheels"),
        (rule(SIGN).replace("xp, g, loss", "g"), 2, "def step(self, xp, g, loss)"),
        (rule(SIGN, fields="def __init__(self): pass"), 2, "__init__(self, settings)"),
        (rule(SIGN, fields="m = state(initial='nought')"), 2, "initial value of m"),
        (rule(SIGN, fields="g = state()"), 2, "cannot be called g"),
        (rule(SIGN, fields="b = parameter(2, allowed='[0, 1]')"), 2, "must be at most 1"),
        (rule(SIGN, fields="b = parameter(0.5, (0, 1))"), 2, "must be text"),
        (rule(SIGN, fields="b = parameter(1, 'b', 'b', (0, 2), log=True)"), 2, "slider of b"),
        (rule(SIGN, fields="id = 'two words'"), 2, "id must be one word"),
        (rule(SIGN, fields="colour = 'red; background: blue'"), 2, "colour must be"),
        (rule(SIGN, fields="step_size = 'delta'"), 2, "step_size must be"),
        ("x = 1\n", None, "defines no optimiser"),
        pytest.param("#\n" * 60_000, None, "limit is 100,000 characters", id="long"),
    ],
)
def test_a_mistake_is_told_on_its_line(code, line, cause):
    found = mistake(code)
    assert cause in found["cause"]
    assert found["line"] == line


def test_a_traceback_holds_only_the_users_frames():
    code = rule("return helper()", top="import statistics\ndef helper():\n    statistics.mean([])")
    assert mistake(code)["traceback"].splitlines() == [
        "line 8, in step",
        "    return helper()",
        "line 4, in helper",
        "    statistics.mean([])",
    ]


def test_a_rule_with_a_plain_if_races():
    plain, wide = (race(None, [], code=code).runs[0] for code in (PLAIN_IF, rule(SIGN)))
    assert plain.points == wide.points


@pytest.mark.parametrize(
    ("lines", "advice"),
    [
        (["if g > 0: return -1", "return 1"], "`xp.where(g > 0, if_true, if_false)`"),
        (["return -0.1 if g > 0 else 0.1"], "`xp.where(g > 0, -0.1, 0.1)`"),
        (["return xp.where(g > 0 and loss > 1, -1, 1)"], "`(g > 0) & (loss > 1)`"),
        (["return xp.where(0 < g < 1, -1, 1)"], "two comparisons joined by `&`"),
        (["return -min(g, 1)"], "`xp.minimum` in place of `min`"),
        (["return -math.tanh(g)"], "`numpy.tanh` in place of `math.tanh`"),
        (["return -float(g)"], "in place of `float(…)`"),
    ],
)
def test_a_view_that_needs_arrays_says_what_to_change(lines, advice):
    code = rule(*lines, top="import math")
    for view in (
        on_arrays,
        lambda code: sweep(None, load_optimisers(code)[0]),
        lambda code: train("encoder", [], code=code, trials=2, epochs=2),
    ):
        found = mistake(code, view)
        assert advice in found["cause"]
        assert found["line"] == 6


@pytest.mark.parametrize(
    "lines",
    [
        ["old = self.m", "self.m += g", "return -self.lr * (self.m - old)"],
        ["return -self.lr * g / np.linalg.norm(g)"],
    ],
)
def test_a_rule_that_would_draw_a_wrong_map_is_refused(lines):
    code = rule(*lines, top="import numpy as np", fields="m = state()")
    assert "takes other steps than in the race" in mistake(code, on_arrays)["cause"]


def test_a_map_of_a_rule_that_adds_in_place_agrees_with_its_races():
    code = rule("self.m *= 0.5", "self.m += g", "return -self.lr * self.m", fields="m = state()")
    found = on_arrays(code)
    for row, column in np.ndindex(8, 8):
        start = found.xs[column], found.ys[row]
        [run] = race("double-well", [], start=start, steps=60, code=code).runs
        assert found.outcome(row, column) == run.outcome


def test_networks_train_with_state_that_was_never_declared():
    fields = "def __init__(self, settings):\n    self.seen, self.last = [0.0], 0.0"
    lines = "self.seen = [self.seen[-1], g]", "self.last = self.last * 0 + self.seen[0] * 0"
    code = rule(*lines, "return self.last - self.lr * g", fields=fields)
    ours, mine = train("wine", "gd:lr=0.05", code=code, trials=6).to_json()["runs"]
    assert mine["test_error"] == ours["test_error"]
    assert mine["classification_error"] == ours["classification_error"]


def test_the_commands_take_the_file_and_keep_its_prints_out_of_the_json(tmp_path, capsys):
    path = tmp_path / "mine.py"
    path.write_text(rule(SIGN, top="print('hello')"))
    assert main(["race", "--code", str(path), "--optimiser", "mine:lr=0.1", "--json"]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out) == race(None, "mine:lr=0.1", code=rule(SIGN)).to_json()
    assert printed.err == "hello\n"
    options = ["--optimiser", "gd", "--trials", "2", "--epochs", "3", "--json"]
    assert main(["train", "encoder", "--code", str(path), *options]) == 0
    runs = json.loads(capsys.readouterr().out)["runs"]
    assert [run["optimiser"] for run in runs] == ["gd", "mine"]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (rule("return 1 / 0").encode(), "mine.py, line 5: ZeroDivisionError"),
        (TEMPLATE.encode("utf-16"), "is not a Python file in UTF-8"),
        (None, "Cannot read"),
    ],
)
def test_the_command_names_a_bad_file_in_one_line(tmp_path, capsys, saved, message):
    if saved:
        (tmp_path / "mine.py").write_bytes(saved)
    assert main(["race", "--code", str(tmp_path / "mine.py")]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert message in line


def test_a_lone_class_or_a_file_serves_the_race_the_map_and_the_sweep():
    [mine] = load_optimisers(TEMPLATE)
    assert race("bowl", mine).to_json() == race("bowl", [mine]).to_json()
    assert sweep("bowl", code=TEMPLATE) == sweep("bowl", mine) != sweep("bowl")
    from_file, from_class = (
        start_map("bowl", "mine", size=4, code=TEMPLATE),
        start_map("bowl", mine, size=4),
    )
    assert from_file.step.tolist() == from_class.step.tolist()
