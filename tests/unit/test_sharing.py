import base64
import csv
import io
from html.parser import HTMLParser
from xml.etree import ElementTree

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import optim_py
from optim_py.cli import main
from optim_py.racing import setup, tuned
from optim_py.sharing import records
from optim_py.sharing.pins import Subject, pin, unpin
from optim_py.sharing.script import script
from optim_py.views import roulette, share
from tests.support.sharing import KINDS, embed_code

CODE = """from optim_py import Optimiser, learning_rate


class Mine(Optimiser):
    '''</script> "quoted" {{ braces }} \\\\ *stars*'''

    lr = learning_rate(0.001)

    def step(self, xp, g, loss):
        return -self.lr * g
"""


def opened(kind, **scene):
    return share.unpin({"kind": kind, "scene": scene})


def trails(scene):
    return [run.points for run in optim_py.race(**scene).runs]


def run_program(text):
    names = {}
    exec(text, names)
    return names["result"]


def tags_of(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.append((name, dict(attributes)))
    parser.feed(html)
    return found


def test_a_pinned_race_is_the_same_after_every_default_has_changed(monkeypatch):
    before, pinned = trails({}), pin(Subject("race", {}))
    monkeypatch.setattr(setup, "DEFAULT_SURFACE", "bowl")
    monkeypatch.setattr(setup, "DEFAULT_FIELD", "adam")
    monkeypatch.setitem(tuned.TUNED, "beale", {"gd": {"lr": 1e-4}, "irprop+": {"eta_plus": 1.7}})
    facts = optim_py.SURFACES["beale"].facts
    monkeypatch.setitem(facts, "start", (2.0, 2.0))
    monkeypatch.setitem(facts, "steps", 12)
    assert trails({"surface": "beale", "optimisers": "gd"})[0] != before[1]
    assert trails(opened("race", **pinned)["scene"]) == before


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.sampled_from(list(optim_py.SURFACES)),
    st.lists(st.sampled_from([*optim_py.OPTIMISERS, "rprop+:eta_minus=0.31"]), max_size=3),
    st.tuples(st.floats(0.1, 3), st.floats(-3, -0.1)),
)
def test_unpinning_gives_back_the_scene_that_was_pinned(surface, field, start):
    scene = {"surface": surface, "optimisers": " ".join(field), "noise": "0.25", "seed": "7"}
    scene["start"] = ",".join(repr(value * 1.0000001) for value in start)
    assert unpin(Subject("race", pin(Subject("race", scene)))) == scene


@pytest.mark.parametrize(
    "scene",
    [
        {"code": "K7QM"},
        {"code": "x", "mode": "spin", "steps": "90"},
        {"code": "7B", "optimisers": "gd:lr=0.005 momentum:lr=0.01"},
        {"code": "7B", "surface": "bowl:rotation=0"},
    ],
)
def test_a_pinned_roulette_deals_the_same_rounds(scene):
    tagged = {"code": roulette.show({**scene, "stored": None})["code"]} | scene
    again = opened("roulette", **pin(Subject("roulette", tagged)))["scene"]
    assert roulette.spin({**again, "round": 3}) == roulette.spin({**scene, "round": 3})
    assert len({roulette.show({**each, "stored": None})["code"] for each in (again, scene)}) == 1


def test_a_pinned_roulette_deals_the_same_rounds_after_a_default_rate_has_changed(monkeypatch):
    def starts(scene):
        return [roulette.spin({**scene, "round": number})["start"] for number in (1, 2, 3)]

    before, pinned = starts({"code": "K7QM"}), pin(Subject("roulette", {"code": "K7QM"}))
    monkeypatch.setitem(tuned.TUNED["beale"], "gd", {"lr": 1e-4})
    assert starts(opened("roulette", **pinned)["scene"]) == before


def test_a_damaged_scene_keeps_what_is_sound_and_names_the_rest():
    field = "adam:lr=fast,beta1=0.5 nonesuch rprop+"
    answer = opened("race", surface="bowl", start="1", steps="40", optimisers=field, zoom="0")
    kept = {"surface": "bowl", "steps": "40", "optimisers": "adam:beta1=0.5 rprop+"}
    assert answer["scene"] == kept
    causes = ["start", "fast", "nonesuch", "zoom"]
    assert all(cause in fault for cause, fault in zip(causes, answer["faults"], strict=True))


def test_a_readers_own_runner_passes_through_and_its_code_is_never_run():
    scene = {"surface": "bowl", "optimisers": "mine:lr=2 gd", "code": "raise SystemExit\n"}
    assert opened("race", **pin(Subject("race", scene))) == {"scene": scene, "faults": []}


def test_the_program_for_a_race_with_own_code_repeats_it():
    scene = {"formula": "x^2 + 3y^2", "optimisers": "mine gd", "code": CODE}
    result = run_program(script(Subject("race", scene), {}))
    assert [run.points for run in result.runs] == trails(scene)


def test_the_csv_holds_every_step_in_full_precision():
    scene = {"surface": "rosenbrock", "optimisers": "rprop+ gd:lr=5", "steps": "40"}
    text = share.csv({"kind": "race", "scene": scene, "result": {}}).decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    rprop, descent = optim_py.race(**scene).runs
    assert [(float(row["x"]), float(row["y"])) for row in rows] == rprop.points + descent.points
    assert [float(row["move_y"]) for row in rows[1:41]] == [step.step[1] for step in rprop.record]
    assert rows[-1]["optimiser"] == "Gradient descent"
    assert rows[-1]["loss"] == rows[-1]["delta_x"] == rows[0]["gradient_x"] == ""


@pytest.mark.parametrize("label", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_a_name_cannot_become_a_formula_in_a_spreadsheet(label):
    result = {"runs": [{"label": label, "points": [[-1.5, 2.0]], "losses": [None]}]}
    text = records.to_csv(records.records(Subject("race", {"code": CODE}), result))
    assert list(csv.reader(io.StringIO(text)))[1] == [f"'{label}", "0", "-1.5", "2.0", ""]


@pytest.mark.parametrize("kind", KINDS)
def test_a_snippet_has_a_version_a_preview_and_a_described_picture(kind):
    quick = ["--trials", "2", "--epochs", "9", "--no-early-stop"] if kind == "train" else []
    tags = dict(tags_of(embed_code(kind, "--script", "/app/optim.js", *quick)))
    assert tags["script"] == {"type": "module", "src": "/app/optim.js"}
    assert tags[f"optim-{kind}"]["pinned"] == "1"
    assert tags[f"optim-{kind}"]["preview"].startswith("1.")
    assert len(tags["img"]["alt"]) > 40
    picture = ElementTree.fromstring(base64.b64decode(tags["img"]["src"].partition(",")[2]))
    assert picture.findall(".//{*}polyline")


def test_a_users_text_stays_text_in_a_snippet(tmp_path):
    (tmp_path / "mine.py").write_text(CODE)
    alt = '"><img src=x onerror=alert(1)>\n\n# {{ η }} [shortcode]'
    code = embed_code("--alt", alt, "--code", str(tmp_path / "mine.py"))
    names, attributes = zip(*tags_of(code), strict=True)
    assert names == ("script", "div", "optim-race", "img", "noscript", "style")
    assert (attributes[2]["code"], attributes[3]["alt"]) == (CODE, alt)
    assert code.isascii()
    assert "{{" not in code


def test_markdown_leaves_a_snippet_as_it_is(tmp_path):

    (tmp_path / "mine.py").write_text(CODE)
    code = embed_code("--formula", "x*x*2 + y*y", "--code", str(tmp_path / "mine.py")).strip()
    for render in (markdown.markdown, MarkdownIt().render):
        assert tags_of(render(f"Before\n\n{code}\n\nAfter"))[1:-1] == tags_of(code)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--surface", "moon"], "moon"),
        (["parabola", "--noise", "1"], "noise"),
        (["train", "--data", "absent.csv"], "absent.csv"),
    ],
)
def test_embed_refuses_bad_input_by_name(arguments, cause, capsys):
    assert main(["embed", *arguments]) == 2
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
