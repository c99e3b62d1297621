"""The score table: what a round adds to it, and how it is stored."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from optim_py.errors import InputError
from optim_py.roulette.codes import MAX_WORD

VERSION = 1
MAX_TEAMS = 6
MAX_NAME = 24
MAX_ROUND = 1_000_000
MAX_ROWS = 100
"""Past this many teams or optimisers, the one that played longest ago is forgotten."""
MAX_STORED = 200_000
PLAYER = ""
"""The name under which the lone player's tally is kept."""


class Tally(NamedTuple):
    """A player's or a team's guesses."""

    rounds: int = 0
    hits: int = 0
    points: int = 0
    streak: int = 0
    best_streak: int = 0

    def after(self, points: int) -> "Tally":
        """With one more guess, which won `points`: none for a miss."""
        streak = self.streak + 1 if points else 0
        hits, best = self.hits + bool(points), max(self.best_streak, streak)
        return Tally(self.rounds + 1, hits, self.points + points, streak, best)

    @property
    def is_possible(self) -> bool:
        """Whether play could have led to it."""
        return self.streak <= self.best_streak <= self.hits <= self.rounds


class Form(NamedTuple):
    """An optimiser's races. A tie is a win for each."""

    races: int = 0
    wins: int = 0
    disqualifications: int = 0

    def after(self, standing: Mapping[str, Any]) -> "Form":
        """With one more race."""
        won, diverged = standing["place"] == 1, standing["outcome"] == "diverged"
        return Form(self.races + 1, self.wins + won, self.disqualifications + diverged)

    @property
    def is_possible(self) -> bool:
        """Whether play could have led to it."""
        return self.wins + self.disqualifications <= self.races


Row = TypeVar("Row", Tally, Form)
_NONE: Mapping[str, Any] = {}


class Scores(NamedTuple):
    """`teams` are those playing now; one that sits out keeps its tally."""

    tallies: Mapping[str, Tally] = _NONE
    forms: Mapping[str, Form] = _NONE
    teams: tuple[str, ...] = ()
    word: str = ""
    """The round code's word, and the last of its rounds that was played."""
    played: int = 0

    @property
    def players(self) -> tuple[str, ...]:
        """Who guesses."""
        return self.teams or (PLAYER,)

    def after(self, gains: Mapping[str, int], standings: Mapping[str, Any]) -> "Scores":
        """With a round: the points of each who guessed, and the standing of each optimiser."""
        tallies = {name: self.tallies.get(name, Tally()).after(n) for name, n in gains.items()}
        forms = {name: self.forms.get(name, Form()).after(s) for name, s in standings.items()}
        return self._replace(
            tallies=_latest(self.tallies, tallies), forms=_latest(self.forms, forms)
        )

    def cleared(self) -> "Scores":
        """Every count at zero. The teams and the place in the sequence of rounds stay."""
        return self._replace(tallies={}, forms={})

    def write(self) -> str:
        """The text to store."""
        tallies = {name: tally._asdict() for name, tally in self.tallies.items()}
        forms = {name: form._asdict() for name, form in self.forms.items()}
        return json.dumps(
            {"version": VERSION, **self._asdict(), "tallies": tallies, "forms": forms}
        )


def _latest(old: Mapping[str, Row], new: dict[str, Row]) -> dict[str, Row]:
    rows = {name: row for name, row in old.items() if name not in new} | new
    return {name: rows[name] for name in list(rows)[-MAX_ROWS:]}


def read_teams(text: str) -> tuple[str, ...]:
    """Names separated by commas, semicolons or lines."""
    parts = text.replace(";", ",").replace("\n", ",").split(",")
    names = tuple(name for part in parts if (name := " ".join(part.split())))
    if len(names) > MAX_TEAMS:
        raise InputError(f"There are {len(names)} teams; the limit is {MAX_TEAMS}.")
    for index, name in enumerate(names):
        if len(name) > MAX_NAME:
            raise InputError(f"The team name “{name[:MAX_NAME]}…” is over {MAX_NAME} characters.")
        if name.casefold() in map(str.casefold, names[:index]):
            raise InputError(f"Two teams are called “{name}”.")
    return names


def _is_count(value: object, limit: int = 10**12) -> bool:
    return type(value) is int and 0 <= value <= limit


def _read_rows(stored: object, kind: type[Row]) -> dict[str, Row]:
    rows = {
        name: kind._make(row[field] for field in kind._fields)
        for name, row in (stored.items() if isinstance(stored, dict) else ())
        if isinstance(row, dict) and all(_is_count(row.get(field)) for field in kind._fields)
    }
    return _latest({}, {name: row for name, row in rows.items() if row.is_possible})


def read_scores(text: str | None) -> Scores:
    """Whatever is sound in stored text. Rubbish counts as no scores, so the game still plays."""
    try:
        stored = json.loads(text) if text and len(text) <= MAX_STORED else None
    except (ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or stored.get("version") != VERSION:
        return Scores()
    scores = Scores(_read_rows(stored.get("tallies"), Tally), _read_rows(stored.get("forms"), Form))
    word, played, teams = stored.get("word"), stored.get("played"), stored.get("teams")
    is_word = isinstance(word, str) and word.isalnum() and len(word) <= MAX_WORD
    if is_word and _is_count(played, MAX_ROUND - 1):
        scores = scores._replace(word=stored["word"], played=stored["played"])
    try:
        return scores._replace(teams=read_teams(",".join(teams if isinstance(teams, list) else ())))
    except (InputError, TypeError):
        return scores
