"""What `<optim-roulette>` shows. The page holds the stored scores as text and never reads them."""

from collections.abc import Mapping
from typing import Any

from optim_py.optimisers.rate import rate_key
from optim_py.optimisers.runner import Runner
from optim_py.reading import write_number
from optim_py.roulette import codes
from optim_py.roulette.game import Game, apply_round_code, open_game, read_round
from optim_py.roulette.odds import payouts
from optim_py.roulette.scores import Form, Scores, Tally, read_scores, read_teams
from optim_py.roulette.table import MODES, MULTIPLES, wheel
from optim_py.views.race import catalogue, ground, looks, trails
from optim_py.words import figure

PREVIEWS: list[dict[str, str]] = [{}, {"mode": "spin"}]

_COURSE_KEYS = ("surface", "formula", "view", "steps", "noise", "seed")
_NOTES = {
    "classic": "Default rates and true odds: an upset pays more than a favourite.",
    "spin": (
        "The rates are drawn too. To give every runner its share of wins, the game chooses "
        "which rounds to deal; it never alters a race."
    ),
}


def _open(request: Mapping[str, Any]) -> tuple[Game, Scores]:
    scores = read_scores(request.get("stored"))
    if "teams" in request:
        scores = scores._replace(teams=read_teams(request["teams"]))
    return open_game(request, request.get("word") or scores.word), scores


def _rate(runner: Runner) -> str:
    key = rate_key(runner.rule)
    if key is None:
        return ""
    symbol = getattr(runner.rule.parameters[key], "symbol", "") or key
    return f"{symbol} = {figure(runner.settings[key])}"


def _board(game: Game, scores: Scores) -> dict[str, Any]:
    names = dict.fromkeys([*game.labels, *scores.forms])
    return {
        "players": [
            {"name": name, **scores.tallies.get(name, Tally())._asdict()} for name in scores.players
        ],
        "optimisers": [
            {"name": name, **scores.forms.get(name, Form())._asdict()} for name in names
        ],
    }


def show(request: Mapping[str, Any]) -> dict[str, Any]:
    """The table before a spin. A preview, which has no `stored`, has no code yet."""
    game, scores = _open(request)
    (course, runners, mode), settled = game.table, apply_round_code(request)[0]
    entries = zip(runners, game.labels, looks(runners), payouts(game.table), strict=True)
    is_live, word = "stored" in request, game.code.word
    teams_changed = scores.teams != read_scores(request.get("stored")).teams
    return {
        "catalogue": catalogue(),
        "ground": ground(course.surface, course.surface.view),
        "course": {key: settled[key] for key in _COURSE_KEYS if settled.get(key)},
        "modes": MODES,
        "mode": mode,
        "note": _NOTES[mode],
        "pockets": [f"×{write_number(float(multiple))}" for multiple in MULTIPLES],
        "runners": [
            {"spec": runner.spec, "label": label, "look": look, "pays": pays, "rate": _rate(runner)}
            for runner, label, look, pays in entries
        ],
        "code": game.code.text if is_live else "",
        "word": word if is_live else "",
        "next": scores.played + 1 if scores.word == word else 1,
        "teams": scores.teams,
        "board": _board(game, scores),
        "stored": scores.write() if teams_changed else None,
    }


def spin(request: Mapping[str, Any]) -> dict[str, Any]:
    """The start and the rates of round `round`, and nothing of how it ends."""
    game, _ = _open(request)
    number = read_round(request["round"])
    _, drawn, start = game.deal(number)
    spun = game.table.mode == "spin"
    return {
        "round": number,
        "start": list(start),
        "runners": [
            {
                "spec": runner.spec,
                "rate": _rate(runner),
                "pocket": wheel(own).index(runner) if spun else 0,
            }
            for runner, own in zip(drawn, game.table.runners, strict=True)
        ],
    }


def reveal(request: Mapping[str, Any]) -> dict[str, Any]:
    """The race of round `round`, and the scores once `guesses` are settled."""
    game, scores = _open(request)
    played = game.play(read_round(request["round"]), request["guesses"], scores)
    race = trails(played.race)
    for run, label in zip(race["result"]["runs"], game.labels, strict=True):
        run["label"] = label
    endings = [run.outcome.step for run in played.race.runs]
    budget = played.race.course.steps
    return {
        "race": race,
        "length": max(budget if step is None else step for step in endings),
        "winners": played.winners,
        "gains": played.gains,
        "headline": played.headline,
        "reward": played.reward,
        "why": played.why,
        "board": _board(game, played.scores),
        "stored": played.scores.write(),
    }


def reset(request: Mapping[str, Any]) -> dict[str, Any]:
    """The scores at zero."""
    game, scores = _open(request)
    return {"board": _board(game, scores.cleared()), "stored": scores.cleared().write()}


def new_code(_request: Mapping[str, Any]) -> str:
    """A word for a new sequence of rounds."""
    return codes.new_code().word


def check_round(request: Mapping[str, Any]) -> int:
    """A round's number, as typed."""
    return read_round(request["round"])
