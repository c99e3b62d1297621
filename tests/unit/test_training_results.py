"""What training must show, on the bundled sets and on a user's copy of Proben1."""

from pathlib import Path

import pytest

import optim_py
from optim_py import OPTIMISERS
from optim_py.training.data.loading import load

# Mean test error after epochs 2, 10 and 30, from an independent implementation.
GENE = {
    "quickprop:variant=report": (28.3, 30.2, 31.4),
    "quickprop": (25.6, 19.3, 14.3),
    "momentum": (24.4, 19.5, 18.1),
    "adagrad:variant=report": (23.6, 20.5, 19.1),
    "irprop+:variant=report": (30.7, 19.9, 19.8),
}
AS_IN_THE_REPORT = {"hidden": "4,2", "protocol": "report", "early_stop": False}


@pytest.fixture(scope="module")
def gene(proben1):
    return optim_py.train(proben1 / "gene1.dt", GENE, epochs=30, **AS_IN_THE_REPORT)


def test_on_gene_report_quickprop_falls_and_climbs_back_while_published_quickprop_learns(gene):
    report, published = (run.test_error for run in gene.runs[:2])
    guessing = gene.guess.shown.mean()
    assert guessing == pytest.approx(32.1, abs=0.5)
    assert report[:10].min() < min(guessing, report[-1]) - 2
    assert report[-1] >= 29
    assert published[-1] < 17


def test_on_gene_epochs_10_and_30_lie_within_two_points_of_the_table(gene):
    for run, expected in zip(gene.runs, GENE.values(), strict=True):
        assert run.test_error[[9, 29]] == pytest.approx(expected[1:], abs=2), run.label


def test_on_gene_epoch_2_lies_within_two_points_of_the_table(proben1):
    # So early, the mean of 30 iRPROP+ trials has a standard error of a whole point.
    early = optim_py.train(proben1 / "gene1.dt", GENE, epochs=2, trials=300, **AS_IN_THE_REPORT)
    for run, expected in zip(early.runs, GENE.values(), strict=True):
        assert run.test_error[1] == pytest.approx(expected[0], abs=2), run.label


def test_irprop_misclassifies_at_most_three_per_cent_of_cancer(proben1):
    (run,) = optim_py.train(proben1 / "cancer1.dt", "irprop+", hidden="4,2").runs
    assert run.classification_errors.mean() <= 3


def test_the_docs_table_of_proben1_is_what_training_gives(proben1):
    page = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in page.splitlines()]
    rows = [row for row in rows if len(row) == 6 and (proben1 / f"{row[0]}1.dt").exists()]
    assert len(rows) == 6
    for name, hidden, _, irprop, *_ in rows:
        (run,) = optim_py.train(proben1 / f"{name}1.dt", "irprop+", hidden=hidden).runs
        assert run.final_errors.mean() == pytest.approx(float(irprop.split()[0]), rel=0.02)


@pytest.mark.usefixtures("kit")
@pytest.mark.parametrize(
    ("name", "shape", "classes"),
    [("wine", (178, 13), 3), ("breast-cancer", (569, 30), 2), ("digits", (1797, 64), 10)],
)
def test_every_optimiser_beats_guessing_on_each_bundled_real_set(name, shape, classes):
    data = load(name)
    assert (data.inputs.shape, len(data.classes)) == (shape, classes)
    assert "UCI" in data.credit
    training = optim_py.train(name, OPTIMISERS, trials=3)
    for run in training.runs:
        assert run.classification_errors.mean() < training.guess.misclassified.mean() / 3, run.label
