"""A game: a table, a round code, and what playing a round does to the scores."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from optim_py.errors import InputError
from optim_py.optimisers.runner import label_runners
from optim_py.racing.result import Race, run_race
from optim_py.racing.setup import Setup
from optim_py.reading import read_integer
from optim_py.roulette.codes import Code, new_code, read_code
from optim_py.roulette.dealing import deal
from optim_py.roulette.odds import payouts
from optim_py.roulette.reasons import why
from optim_py.roulette.scores import MAX_ROUND, PLAYER, Scores
from optim_py.roulette.table import Table, read_table
from optim_py.words import listed


class Played(NamedTuple):
    """A round that is over. `gains` holds the points of each player who guessed."""

    race: Race
    winners: list[str]
    gains: dict[str, int]
    scores: Scores
    why: str

    @property
    def headline(self) -> str:
        """Who won."""
        return f"{listed(self.winners)} {'tie' if len(self.winners) > 1 else 'wins'}"

    @property
    def reward(self) -> str:
        """Who scored, if anyone guessed."""
        if PLAYER in self.gains:
            return f"Right: +{self.gains[PLAYER]}" if self.gains[PLAYER] else "Not this time"
        scorers = [f"{name} +{points}" for name, points in self.gains.items() if points]
        return ", ".join(scorers) or ("No team scored" if self.gains else "")


class Game(NamedTuple):
    """`code` is tagged for `table`."""

    table: Table
    code: Code

    @property
    def labels(self) -> list[str]:
        """The runners' names, whatever rates they are spun to."""
        return label_runners(self.table.runners)

    def deal(self, number: int) -> Setup:
        """The start and rates of a round, counted from 1."""
        return deal(self.table, self.code.seed(self.table), read_round(number))

    def play(self, number: int, guesses: Mapping[str, int], scores: Scores) -> Played:
        """Race a round. `guesses` gives the index of the runner that each player backs."""
        labels = self.labels
        for name, guess in guesses.items():
            if name not in scores.players or guess not in range(len(labels)):
                raise InputError(f"{name or 'The player'} cannot back runner {guess} in this game.")
        race = run_race(self.deal(number))
        standings = dict(zip(labels, race.standings(), strict=True))
        winners = [label for label in labels if standings[label]["place"] == 1]
        points = payouts(self.table)
        gains = {name: points[on] if labels[on] in winners else 0 for name, on in guesses.items()}
        scores = scores.after(gains, standings)._replace(word=self.code.word, played=number)
        return Played(race, winners, gains, scores, why(race, labels))


def read_round(number: object) -> int:
    """A round's number."""
    return read_integer(number, "The round", 1, MAX_ROUND)


def apply_round_code(scene: Mapping[str, Any]) -> tuple[dict[str, Any], Code | None]:
    """The scene as its `code` sets it, and that code."""
    code = read_code(scene["code"]) if (scene.get("code") or "").strip() else None
    return {**scene, **(code.scene if code else {})}, code


def open_game(scene: Mapping[str, Any], word: str = "") -> Game:
    """The game of a scene. Without a `code` in it, `word` seeds the rounds, or else a new one."""
    settled, given = apply_round_code(scene)
    table = read_table(settled)
    code = (given or (Code(word) if word else new_code())).on(table)
    if given and given.tag not in (None, code.tag):
        raise InputError(
            f"The code {given.text} was made for a table with its own surface or settings. "
            "Open that game’s link, or set the same table first."
        )
    return Game(table, code)
