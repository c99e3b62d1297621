"""`optim-py train`, and the replies that `<optim-train>` gets."""

import csv
import json
import sys

import numpy as np
import pytest

import optim_py
from optim_py import InputError
from optim_py.cli import main
from optim_py.sharing.pins import Subject, pin
from optim_py.views import train as view

QUICK = ["--trials", "3", "--epochs", "10", "--optimiser", "irprop+", "--optimiser", "adam:lr=0.1"]


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "shoes.csv"
    rows = (
        f"{i % 7},5;{'' if i == 3 else i % 5};{'big' if i % 7 > 3 else 'small'}" for i in range(40)
    )
    path.write_text("length;width;size\n" + "\n".join(rows), encoding="utf-8")
    return str(path)


def test_the_command_says_what_was_read_and_prints_a_table(table, capsys):
    assert main(["train", table, *QUICK]) == 0
    out, err = capsys.readouterr()
    assert "40 rows (20 training, 10 validation, 10 test), 2 inputs, target “size”" in out
    assert "Filled in 1 missing cell of “width”" in out
    assert [line.split()[0] for line in out.splitlines() if line.count("±") == 3] == [
        "iRPROP+",
        "Adam",
    ]
    assert not err


def test_the_json_is_that_of_the_python_interface(table, capsys):
    options = ["--hidden", "4,2", "--protocol", "report", "--seed", "2", "--no-early-stop"]
    main(["train", table, *QUICK, *options, "--json"])
    printed = json.loads(capsys.readouterr().out)
    settings = {"hidden": (4, 2), "protocol": "report", "seed": 2, "early_stop": False}
    assert (
        printed
        == optim_py.train(table, "irprop+ adam:lr=0.1", trials=3, epochs=10, **settings).to_json()
    )
    assert [(run["optimiser"], len(run["test_error"])) for run in printed["runs"]] == [
        ("irprop+", 10),
        ("adam:lr=0.1", 10),
    ]


def test_the_csv_holds_means_with_their_standard_errors(table, capsys):
    main(["train", table, *QUICK, "--target", "length", "--csv"])
    first, _, guessing = csv.DictReader(capsys.readouterr().out.splitlines())
    errors = (
        optim_py.train(table, "irprop+", target="length", trials=3, epochs=10).runs[0].final_errors
    )
    assert float(first["final_error"]) == pytest.approx(errors.mean())
    assert float(first["final_error_se"]) == pytest.approx(errors.std(ddof=1) / 3**0.5)
    assert (first["classification_error"], guessing["label"]) == ("", "Guessing")


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["train", "encoder", *QUICK, "--json"])
    out, err = capsys.readouterr()
    assert f"\rTraining [{'#' * 15}{'-' * 15}]  50%" in err
    assert json.loads(out)["complete"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere.dt"], "no file nowhere.dt"),
        (["."], "Cannot read"),
        (["encoder", "--hidden", "9999,9999"], "memory"),
        (["encoder", "--target", "x"], "no columns"),
    ],
)
def test_bad_input_exits_with_2_and_its_cause(arguments, cause, capsys):
    assert main(["train", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_the_stream_starts_with_one_epoch_and_ends_with_the_whole_result():
    request = {"key": "encoder", "epochs": "20", "hidden-layers": "3", "early-stop": "on"}
    first, *_, last = view.run(request)
    assert len(first["frame"]["result"]["runs"][0]["test_error"]) == 1
    expected = optim_py.train("encoder", epochs=20, hidden=3, early_stop=True)
    assert (last["progress"], last["frame"]["result"]) == (1, expected.to_json())
    for box, run in zip(last["frame"]["errors"], expected.runs, strict=True):
        assert box["marks"][1:4] == pytest.approx(np.percentile(run.final_errors, [25, 50, 75]))
        assert all(not box["marks"][0] <= value <= box["marks"][4] for value in box["outliers"])


def test_only_a_short_job_starts_by_itself():
    assert view.plan({"key": "encoder"})["quick"]
    assert not view.plan({"key": "encoder", "epochs": "20000"})["quick"]


def test_data_is_found_by_name_among_the_apps_assets():
    assets = ["data/wine.csv", "data/gene1.dt"]
    found = [
        view.locate({"data": name, "assets": assets})
        for name in ("", "Gene1", "gene1.dt", "spirals")
    ]
    assert [each["asset"] for each in found] == [assets[0], assets[1], assets[1], None]
    with pytest.raises(InputError, match="Open your copy"):
        view.locate({"data": "mine.csv", "assets": assets})


@pytest.mark.parametrize("protocol", ["proben1", "report"])
def test_a_scene_with_every_default_spelt_out_trains_the_same(protocol):
    scene = {"protocol": protocol, "optimisers": " ".join(optim_py.OPTIMISERS), "epochs": "3"}
    source = {"key": "counting"}
    plain, pinned = (
        [run["test_error"] for run in view.show(each | source)["frame"]["result"]["runs"]]
        for each in (scene, pin(Subject("train", scene, source)))
    )
    assert pinned == plain
