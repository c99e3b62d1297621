"""The rules of the game: dealing, odds, codes, scores and the reason for a win."""

import json
import re
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import optim_py
from optim_py import OPTIMISERS, SURFACES, InputError
from optim_py.racing.result import run_race
from optim_py.roulette.codes import Code, new_code, read_code
from optim_py.roulette.dealing import Referee
from optim_py.roulette.game import open_game
from optim_py.roulette.odds import chances, payouts
from optim_py.roulette.reasons import why
from optim_py.roulette.scores import PLAYER, Form, Scores, Tally, read_scores, read_teams
from optim_py.roulette.table import wheel
from optim_py.views import roulette

MAIN_SURFACES = ["rosenbrock", "beale", "double-well", "noisy-quadratic"]


def game_of(**scene):
    return open_game({"code": "TEST"} | scene)


def winners_of(setup):
    standings = run_race(setup, record=()).standings()
    return [index for index, standing in enumerate(standings) if standing["place"] == 1]


def dealt(game, number):
    _, runners, start = game.deal(number)
    return start, sorted(runner.spec for runner in runners)


@pytest.mark.parametrize("surface", MAIN_SURFACES)
def test_over_500_spun_rounds_every_runner_wins_between_a_tenth_and_a_half(surface):
    game = game_of(surface=surface, mode="spin")
    rounds = [winners_of(game.deal(number)) for number in range(1, 501)]
    wins = Counter(index for winners in rounds for index in winners)
    assert all(rounds)
    assert all(50 <= wins[index] <= 250 for index in range(4)), wins


def test_a_spun_round_is_the_plain_race_at_rates_from_the_wheels():
    game = game_of(mode="Spin the rates", optimisers="gd irprop+ adam:beta1=0.5")
    for number in range(1, 20):
        race = game.play(number, {}, Scores()).race
        specs = [run.runner.spec for run in race.runs]
        assert optim_py.race("beale", specs, start=race.start).to_json() == race.to_json()
        assert all(
            r.runner in wheel(own) for r, own in zip(race.runs, game.table.runners, strict=True)
        )


def test_classic_rounds_keep_the_default_rates_and_the_true_odds():
    game = game_of(surface="noisy-quadratic")
    rounds = [game.deal(number) for number in range(1, 401)]
    assert all(setup.runners == game.table.runners for setup in rounds)
    wins = Counter(index for setup in rounds for index in winners_of(setup))
    assert chances(game.table) == pytest.approx([wins[n] / 400 for n in range(4)], abs=0.09)


def test_an_upset_pays_more_than_a_favourite():
    table = game_of().table
    by_chance = [points for _, points in sorted(zip(chances(table), payouts(table), strict=True))]
    assert by_chance == sorted(by_chance, reverse=True)
    assert by_chance[0] > 2 * by_chance[-1] >= 20


@pytest.mark.parametrize("surface", ["beale", "double-well"])
def test_the_referees_short_cuts_name_the_winners_of_the_full_race(surface):
    field = "gd adagrad:schedule=cosine quickprop:variant=report rprop+ irprop+"
    game = game_of(surface=surface, optimisers=field)
    for number in range(1, 60):
        setup = game.deal(number)
        order = Random(number).sample(range(5), 5)
        found = Referee(setup.course).winners(setup.runners, setup.start, order)
        assert sorted(found) == winners_of(setup) != []


@pytest.mark.parametrize("mode", ["classic", "spin"])
def test_a_table_on_which_nobody_finishes_gives_a_message(mode):
    with pytest.raises(InputError, match=r"Nobody would have finished any of \d+ rounds"):
        game_of(mode=mode, steps="5").deal(1)


def test_a_tie_pays_whoever_backed_any_of_the_winners():
    game = game_of(surface="double-well", optimisers="gd gd gd:lr=50")
    played = game.play(1, {"A": 0, "B": 1, "C": 2}, Scores(teams=("A", "B", "C", "D")))
    assert played.gains == {"A": 10, "B": 10, "C": 0}
    assert played.headline.endswith(" tie")
    assert "tied at step" in played.why
    assert played.why.endswith("(η = 50) diverged.")
    assert list(played.scores.forms.values()) == [Form(1, 1, 0), Form(1, 1, 0), Form(1, 0, 1)]
    assert "D" not in played.scores.tallies


def test_hits_points_and_streaks_add_up_through_storage():
    game, text, earned = game_of(mode="spin"), None, 0
    for number, is_right in enumerate([True, True, False, True], 1):
        winners = winners_of(game.deal(number))
        guess = winners[0] if is_right else min({0, 1, 2, 3} - {*winners})
        played = game.play(number, {PLAYER: guess}, read_scores(text))
        text, earned = played.scores.write(), earned + played.gains[PLAYER]
    scores = read_scores(text)
    assert scores.tallies == {PLAYER: Tally(rounds=4, hits=3, points=120, streak=1, best_streak=2)}
    assert (earned, scores.word, scores.played) == (120, "TEST", 4)
    assert roulette.show({"stored": text})["next"] == 5
    assert roulette.show({"stored": text, "code": "OTHER"})["next"] == 1
    assert read_scores(roulette.reset({"stored": text})["stored"]) == scores.cleared()


def test_a_guess_from_outside_the_game_is_refused():
    for guesses in [{PLAYER: 4}, {PLAYER: -1}, {"Nobody": 0}]:
        with pytest.raises(InputError, match="cannot back"):
            game_of().play(1, guesses, Scores())


def test_a_spin_tells_nothing_of_the_result():
    reply = roulette.spin({"code": "TEST", "mode": "spin", "round": 1})
    assert set(reply) == {"round", "start", "runners"}
    assert {key for runner in reply["runners"] for key in runner} == {"spec", "rate", "pocket"}


@pytest.mark.parametrize("surface", SURFACES)
def test_a_code_alone_sets_the_table_and_deals_the_same_rounds(surface):
    random = Random(surface)
    field = " ".join(random.sample(list(OPTIMISERS), 5))
    teacher = open_game(
        {"surface": surface, "optimisers": field, "mode": random.choice(["classic", "spin"])}
    )
    typed = teacher.code.text.lower().replace("-", " ").replace("0", "o")
    pupil = open_game({"code": typed, "surface": "plateau", "steps": "20", "optimisers": "gd adam"})
    assert pupil.code == teacher.code
    assert [dealt(pupil, n) for n in range(1, 6)] == [dealt(teacher, n) for n in range(1, 6)]
    assert sorted(payouts(pupil.table)) == sorted(payouts(teacher.table))


def test_a_code_of_the_first_version_keeps_its_meaning():
    game = open_game({"code": "PMTF-1H02B8"})
    assert (game.table.course.surface.id, game.table.mode) == ("rosenbrock", "spin")
    assert game.labels == ["Gradient descent", "Momentum", "ADAGRAD", "QuickProp"]


def test_other_words_and_other_rounds_have_other_starts():
    starts = {
        game_of(code=word).deal(n).start for word in ("7B", "7c", "Ökologie") for n in (1, 2, 3)
    }
    assert len(starts) == 9


def test_a_round_on_one_surface_does_not_give_away_the_same_round_on_another():
    games = [game_of(surface=name, mode="spin") for name in ("double-well", "himmelblau")]
    first, second = ([winners_of(game.deal(n)) for n in range(1, 13)] for game in games)
    assert first != second


def test_a_table_that_a_code_cannot_spell_must_be_matched():
    scene = {"surface": "bowl:rotation=30", "optimisers": "gd:lr=0.3 adam"}
    code = open_game(scene).code.text
    assert open_game(scene | {"code": code}).code.text == code
    with pytest.raises(InputError, match="set the same table"):
        open_game({"code": code})


@pytest.mark.parametrize(
    "text", ["PMTF-1H02C8", "PMTG-1H02B8", "PMTF1H20B8", "PMTF-1H02B", "!!", "A" * 40]
)
def test_a_mistyped_code_is_refused(text):
    with pytest.raises(InputError, match="code"):
        read_code(text)


@pytest.mark.parametrize(
    "text", ["room-12", "math-class", "Year 11 maths", "room 10101", "2027-01-02", "1"]
)
def test_any_plain_word_is_a_code(text):
    assert read_code(text) == Code(re.sub(r"\W", "", text.upper()))


def test_a_code_with_a_long_word_reads_back_without_its_dash():
    code = game_of(code="Year 11 maths").code
    assert read_code(code.text) == read_code(code.text.replace("-", "")) == code


def test_new_codes_differ():
    assert len({new_code().word for _ in range(20)}) > 15


def test_team_names_are_read_as_typed():
    assert read_teams(" Red  Fox ;<b>Blue</b>,,\nGrün ") == ("Red Fox", "<b>Blue</b>", "Grün")


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        ({"teams": "a,b,c,d,e,f,g"}, "limit is 6"),
        ({"teams": "Red, red"}, "Two teams"),
        ({"teams": "x" * 25}, "over 24"),
        ({"optimisers": "gd"}, "2 to 12 runners"),
        ({"optimisers": "gd adam adma", "code": "7B"}, "Unknown optimiser “adma”"),
        ({"steps": "5000"}, "at most 2,000"),
        ({"mode": "poker"}, "classic, spin"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_by_name(scene, cause):
    with pytest.raises(InputError, match=cause):
        roulette.show(scene)


@pytest.mark.parametrize(
    "text", [None, "", "{", "[]", "null", "[" * 50_000, '{"version": 99}', "9" * 5000]
)
def test_rubbish_in_storage_counts_as_no_scores(text):
    assert read_scores(text) == Scores()


def test_the_sound_rows_of_damaged_scores_are_kept():
    stored = json.loads(Scores({"A": Tally(3, 2, 50, 1, 1), "B": Tally(1, 5, 0, 0, 0)}).write())
    stored |= {"forms": {"gd": {"races": "many"}}, "teams": [1], "played": -4}
    assert read_scores(json.dumps(stored)) == Scores({"A": Tally(3, 2, 50, 1, 1)})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(st.sampled_from(Scores._fields), JSON))
def test_whatever_is_stored_a_round_still_plays(fields):
    scores = read_scores(json.dumps({"version": 1} | fields))
    game = open_game({"surface": "double-well", "mode": "spin"}, scores.word)
    after = game.play(scores.played + 1, dict.fromkeys(scores.players, 0), scores).scores
    assert read_scores(after.write()) == after


def test_the_reason_quotes_the_record():
    race = optim_py.race("bowl", "rprop- gd:lr=0.01", start=(-2.6, 0.0))
    winner = race.runs[0]
    growth = max(step.state["delta"][0] for step in winner.record[: winner.outcome.step]) / 0.0125
    assert why(race, ["A", "B"]) == (
        f"A won in {winner.outcome.step} steps: its gradients kept agreeing, "
        f"so its step size Δ grew {growth:.3g}-fold. Nobody else arrived."
    )


@pytest.mark.parametrize("surface", SURFACES)
def test_every_round_has_a_reason_that_names_its_winner(surface):
    game = game_of(surface=surface, mode="spin", optimisers=" ".join(OPTIMISERS), steps="100")
    for number in range(1, 9):
        played = game.play(number, {}, Scores())
        assert played.why.startswith(played.winners[0])
        assert not re.search(r"\b(nan|inf|None)\b", played.why)


@pytest.mark.parametrize("mode", ["classic", "spin"])
def test_a_typed_formula_can_be_played_unless_it_has_no_minimum(mode):
    played = game_of(formula="sin(2x) + cos(2y)", mode=mode).play(1, {PLAYER: 0}, Scores())
    assert len(played.race.course.surface.minima) > 1
    assert played.winners
    assert roulette.show({"formula": "x + y", "mode": mode})["runners"]
    with pytest.raises(InputError, match="no minimum in view"):
        game_of(formula="x + y", mode=mode).deal(1)
