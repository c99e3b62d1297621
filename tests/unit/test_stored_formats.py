"""What users have stored must keep opening. The samples are never rewritten, only added to."""

import pytest

import optim_py
from optim_py.optimisers.rate import rate_key
from optim_py.roulette.game import open_game
from optim_py.roulette.scores import PLAYER, Form, Scores, Tally, read_scores
from tests.support.stored import VERSION_1, saved_code


def rounds_of(scene):
    """For two rounds: the start, then each runner's rate and the step at which its run ended."""
    game = open_game(scene)
    return [
        [
            *race.start,
            *(
                f"{run.runner.settings[rate_key(run.runner.rule)]} {run.outcome.step}"
                for run in race.runs
            ),
        ]
        for race in (game.play(number, {}, Scores()).race for number in (1, 7))
    ]


@pytest.mark.parametrize("game", VERSION_1["games"], ids=lambda game: game["scene"]["code"])
def test_a_round_code_deals_the_rounds_that_it_always_did(game):
    assert rounds_of(game["scene"]) == game["rounds"], (
        "Rates, surfaces or dealing have changed. That needs a new version of round codes, "
        "while codes of this version keep what they had."
    )


def test_stored_scores_open():
    assert read_scores(VERSION_1["storage"]["optim-py.roulette"]) == Scores(
        tallies={PLAYER: Tally(4, 3, 120, 1, 2), "Grün": Tally(2, 1, 40, 0, 1)},
        forms={"QuickProp": Form(6, 3, 1)},
        teams=("Grün", "Red"),
        word="PMTF",
        played=6,
    )


def test_a_saved_optimiser_takes_the_steps_that_it_always_did():
    [run] = optim_py.race("bowl", "saved:grow=2", start=(1, -1), steps=4, code=saved_code()).runs
    assert run.points == [(1, -1), (0.75, -0.75), (0.25, -0.25), (-0.75, 0.75), (-0.25, 0.25)]
