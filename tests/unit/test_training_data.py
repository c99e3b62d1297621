"""Reading users' files: as spreadsheets save them, and with clear refusals."""

import random
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from optim_py import InputError
from optim_py.training.data.cells import to_number
from optim_py.training.data.files import read_file
from optim_py.training.data.loading import load
from optim_py.training.data.shelf import folder_assets

DT_HEADER = (
    "bool_in=0\nreal_in=2\nbool_out=2\nreal_out=0\n"
    "training_examples=2\nvalidation_examples=1\ntest_examples=1\n"
)
DT = DT_HEADER + " 0.5 -3 1 0\n0.25 2 0 1\n1 1 1 0\n0 0 0 1\n"


def flowers():
    dice = random.Random(1)
    rows = ["length,price,colour,kind"] + [
        f"{dice.gauss(5 + i % 3, 0.5):.2f},{dice.uniform(500, 3000):.1f},"
        f"{dice.choice(['red', 'dark green'])},{['Iris', 'Rosé', 'Tulip'][i % 3]}"
        for i in range(24)
    ]
    return "\n".join(rows) + "\n"


CLEAN = flowers()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text, target=None, name="flowers.csv"):
    return read_file(name, text.encode(), target)


def with_line(number, change, text=CLEAN):
    lines = text.splitlines()
    lines[number - 1] = change(lines[number - 1])
    return "\n".join(lines)


def with_column(name, cell, first=False):
    header, *rows = CLEAN.splitlines()
    pairs = [(header, name), *((row, cell(i)) for i, row in enumerate(rows))]
    return "\n".join(",".join(pair[::-1] if first else pair) for pair in pairs)


def test_a_clean_file_is_read_and_described():
    data = read(CLEAN)
    assert data.describe() == [
        (
            "24 rows (12 training, 6 validation, 6 test), 4 inputs, "
            "target “kind” with 3 classes (“Iris”, “Rosé”, “Tulip”)."
        ),
        "Each category of “colour” is an input of its own.",
    ]
    found = {
        f"{x[0]:.2f},{x[1]:.1f},{'red' if x[3] else 'dark green'},{data.classes[t.argmax()]}"
        for x, t in zip(data.inputs, data.targets, strict=True)
    }
    assert found == set(CLEAN.splitlines()[1:])


def test_every_part_gets_its_share_of_each_class_even_from_a_sorted_file():
    header, *rows = CLEAN.splitlines()
    data = read("\n".join([header, *sorted(rows, key=lambda row: row.split(",")[-1])]))
    assert [data.targets[p].sum(axis=0).tolist() for p in data.parts] == [[4] * 3, [2] * 3, [2] * 3]


SAVED = {
    "semicolons and decimal commas": GERMAN,
    "the same without a header": GERMAN.partition("\n")[2],
    "thousands with points": re.sub(r";(\d)(\d{3},)", r";\1.\2", GERMAN),
    "thousands with commas": re.sub(r",(\d)(\d{3}\.\d)", r',"$\1,\2"', CLEAN),
    "quoted decimal commas": re.sub(r"(\d+)\.(\d+)", r'"\1,\2"', CLEAN),
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace("dark green", "dark").replace(",", "   "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "a byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "Flowers of 2024\n\n" + CLEAN,
    "a title with a comma": "Flowers, measured in May\n" + CLEAN,
    "padded titles": "Flowers;;;\nMeasured:;1.5.2024;;\n;;;\n" + GERMAN,
    "Excel's separator line": "sep=;\n" + GERMAN,
    "empty rows": CLEAN.replace("Tulip\n", "Tulip\n\n,,,\n"),
    "empty columns": "\n".join(f",{line},," for line in CLEAN.splitlines()),
    "no header": CLEAN.partition("\n")[2],
    "a row of units": with_line(1, lambda line: line + "\ncm,€,,"),
    "a row of totals": CLEAN + "Total,40000.5,,\n",
    "a repeated header": with_line(9, lambda line: f"{line}\nlength,price,colour,kind"),
    "labels typed loosely": with_line(6, lambda line: line.replace("Rosé", " ROSE\u0301. ")),
    "a data frame's index": with_column("", str, first=True),
    "an id": with_column("Plant ID", lambda i: str(900 - 7 * i), first=True),
    "remarks": with_column("remarks", lambda i: f"seen by the gate {i} times"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(way):
    data, clean = read(SAVED[way]), read(CLEAN)
    assert np.array_equal(data.inputs, clean.inputs)
    assert np.array_equal(data.targets, clean.targets)
    assert data.classes == clean.classes


def test_labels_in_another_encoding_stay_apart():
    text = CLEAN.replace("Iris", "Rosè")
    assert len(read_file("old.csv", text.encode("cp1252")).classes) == 3


@pytest.mark.parametrize("gap", ["", "?", "NA", "n/a", "NaN", "#N/A"])
def test_missing_cells_are_counted_and_left_for_the_training_mean(gap):
    data = read(with_line(3, lambda _: f"{gap},7,{gap},Rosé"))
    assert np.isnan(data.inputs).sum() == 1
    assert data.inputs[data.inputs[:, 1] == 7, 2:].tolist() == [[0, 0]]
    assert data.notes[1:] == [
        "Filled in 1 missing cell of “length” with the training mean.",
        "Filled in 1 missing cell of “colour” with no category.",
    ]


def test_rows_without_a_target_and_lone_classes_are_reported():
    data = read(with_line(5, lambda _: "1,2,red,", with_line(6, lambda _: "1,2,red,Tlip")))
    assert len(data.inputs) == 23
    assert "Left out 1 row with no target, from line 5." in data.notes
    assert any("Only one row has “Tlip”" in note for note in data.notes)


@pytest.mark.parametrize(
    ("target", "name", "task"),
    [("COLOUR", "colour", "classes"), ("3", "colour", "classes"), ("price", "price", "numbers")],
)
def test_the_target_is_chosen_by_name_or_number(target, name, task):
    data = read(CLEAN, target)
    assert (data.target, data.task) == (name, task)


def test_a_column_named_like_a_target_is_the_default_and_its_few_numbers_are_classes():
    data = read(with_column("Label", lambda i: str(i % 2 * 10), first=True))
    assert (data.target, data.classes) == ("Label", ["0", "10"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_line(7, lambda line: line.rpartition(",")[0]), "line 7 has 3 cells"),
        (with_line(7, lambda line: line + ",9"), "line 7 has 5 cells"),
        (with_line(2, lambda _: "1.5,2"), "line 2 has 2 cells"),
        (with_line(3, lambda _: "1.5,2", CLEAN.partition("\n")[2]), "line 3 has 2 cells"),
        ("Title\n\n" + CLEAN + "4.5", "line 28 has 1 cell"),
        (with_line(9, lambda line: '"' + line), "line 9 "),
        (with_line(4, lambda line: "5..1" + line[4:]), "line 4: “5..1” in “length”"),
        (with_line(4, lambda line: "inf" + line[4:]), "line 4: “inf”"),
        ("\n".join(CLEAN.splitlines()[:5]), "ends at line 5 after 4 rows"),
        ("a;b\n" + "999;x\n1.234;y\n" * 5, "line 3: “1.234” in “a” could be a decimal"),
        ("a,b\n" + "1,x\n2,x\n" * 5, "“b” has 1 different value"),
        ("one\n" + "1\n" * 20, "1 column"),
        ("\n \n", "empty"),
        ("PK\3\4\0\0", "save it as “CSV UTF-8”"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=f"^flowers.csv: .*{re.escape(cause)}"):
        read(text)


def test_an_unknown_target_lists_the_columns():
    with pytest.raises(InputError, match="“length”, “price”, “colour”, “kind”"):
        read(CLEAN, "size")


@pytest.mark.parametrize(
    ("cell", "mark", "number"),
    [
        ("1.234,5", ",", 1234.5),
        ("1 234,5 €", ",", 1234.5),
        ("1'234.5", ".", 1234.5),
        ("12,34,567", ".", 1234567),
        ("(12.5)", ".", -12.5),
        ("−1,5E-02", ",", -0.015),
        ("12 %", ".", 0.12),
    ],
)
def test_numbers_are_read_as_spreadsheets_show_them(cell, mark, number):
    assert to_number(cell, mark) == number


@pytest.mark.parametrize("text", [DT, "\ufeff" + DT.replace("\n", "\r\n\r\n"), DT.upper()])
def test_a_proben1_file_keeps_its_split_and_its_values(text):
    data = read(text, name="tiny.dt")
    assert data.inputs.tolist() == [[0.5, -3], [0.25, 2], [1, 1], [0, 0]]
    assert (data.name, data.split, data.task, data.measured) == ("tiny", (2, 1, 1), "classes", ())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DT.removesuffix("0 0 0 1\n"), "ends at line 10 after 3 rows, but its header promises 4"),
        (DT + "1 1 1 0\n", "line 12: the header promises only 4 rows"),
        (DT.replace("0.25 2", "0.25"), "line 9 has 3 values"),
        (DT.replace("0.25", "x"), "line 9: “x” is not a number"),
        (DT.replace("0.25", "nan"), "line 9: “nan” is not a number"),
        (DT.replace("real_out=0\n", ""), "“real_out=”"),
        (DT.replace("test_examples=1", "test_examples=0"), "line 7: test_examples"),
        (DT.replace("=2\nval", "=900000000\nval"), "after 4 rows"),
        (DT.replace("real_in=2", "real_in=900000000"), "line 8 has 4 values"),
    ],
)
def test_a_bad_proben1_file_is_refused_with_its_line(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        read(text, name="tiny.dt")


def test_a_file_over_the_limit_is_refused_by_its_size(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(51 * 2**20)
    with pytest.raises(InputError, match=r"big\.csv is 51\.0 MB; the limit is 50 MB"):
        load(tmp_path / "big.csv")


def test_a_missing_file_lists_the_bundled_sets():
    with pytest.raises(InputError, match=r"no file wines\.csv.*wine, breast-cancer, digits"):
        load("wines.csv")


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([CLEAN, GERMAN, DT]),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 9), st.text(',;\t\n"#.-(e1 ²', max_size=4))),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(text, edits):
    for share, length, inserted in edits:
        at = int(share * len(text))
        text = text[:at] + inserted + text[at + length :]
    try:
        data = read(text)
    except InputError:
        return
    assert len(data.inputs) == len(data.targets) == sum(data.split)
    assert np.isfinite(data.targets).all()


def test_a_folder_to_bundle_gives_its_data_files_and_refuses_names_that_clash(tmp_path):
    with pytest.raises(InputError, match=r"not a folder with \.dt or \.csv"):
        folder_assets(tmp_path)
    for name in ("gene/gene1.dt", "mine.CSV", "notes.txt", "._mine.csv"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name)
    assert folder_assets(tmp_path) == {
        "data/gene1.dt": b"gene/gene1.dt",
        "data/mine.CSV": b"mine.CSV",
    }
    (tmp_path / "Gene1.csv").touch()
    with pytest.raises(InputError, match="would share a name"):
        folder_assets(tmp_path)
    (tmp_path / "Gene1.csv").rename(tmp_path / "wine.csv")
    with pytest.raises(InputError, match="built-in"):
        folder_assets(tmp_path)
