"""What a right guess pays: the rarer the winner, the more."""

from optim_py.roulette.dealing import Referee, start_at
from optim_py.roulette.table import Table

STAKE = 10
"""The points for backing a runner that always wins."""
MAX_POINTS = 200
EFFORT = 60_000
MIN_STARTS, MAX_STARTS = 12, 200
_STRIDES = (0.7548776662466927, 0.5698402909980532)
"""Multiples of these, modulo 1, fill a square evenly however many are taken."""

_latest: dict[tuple[str, ...], list[int]] = {}
"""The payouts of the table in play, which every round asks for again."""


def chances(table: Table) -> list[float]:
    """How often each runner wins, alone or in a tie, over an even spread of starts.

    It depends on the table and never on the round, so it gives no result away.
    """
    referee, order = Referee(table.course), table.dealing_order
    wins, finished = [0] * len(order), 0
    for count in range(MAX_STARTS):
        if count >= MIN_STARTS and referee.steps_taken >= EFFORT:
            break
        across, up = ((0.5 + count * stride) % 1 for stride in _STRIDES)
        start = start_at(table.course.surface.view, across, up)
        winners = referee.winners(table.runners, start, order)
        finished += bool(winners)
        for index in winners:
            wins[index] += 1
        order.sort(key=lambda index: -wins[index])
    return [count / max(finished, 1) for count in wins]


def payouts(table: Table) -> list[int]:
    """The points for a right guess on each runner. Spin mode deals evenly, so it pays evenly."""
    if table.mode == "spin":
        return [STAKE * len(table.runners)] * len(table.runners)
    key = (table.key, *(runner.spec for runner in table.runners))
    if key not in _latest:
        _latest.clear()
        _latest[key] = [round(STAKE / max(chance, STAKE / MAX_POINTS)) for chance in chances(table)]
    return _latest[key]
