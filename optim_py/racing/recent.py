"""The runs of the last race, kept so that a slider runs only the runner that it has changed."""

from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.runner import Runner
from optim_py.racing.result import Race
from optim_py.racing.run import Run, run
from optim_py.racing.setup import Setup


def _key(runner: Runner) -> str | None:
    """A user's rule has none: it may print, or draw random numbers, so it always runs."""
    is_built_in = OPTIMISERS.get(runner.rule.id) is runner.rule
    return f"{runner.spec} {runner.settings}" if is_built_in else None


class RecentRuns:
    """Gives what `run_race` would, and holds one race at most."""

    def __init__(self) -> None:
        self._conditions: object = None
        self._runs: dict[str | None, Run] = {}

    def race(self, setup: Setup, recorded: int | None) -> Race:
        """The race, in which the runner at `recorded` has its full record."""
        course, runners, start = setup
        # As text, a start of −0.0 is not one of 0.0.
        conditions = (course, repr(start))
        wanted = {*map(_key, runners)} - {None} if conditions == self._conditions else set()
        self._runs = {key: kept for key, kept in self._runs.items() if key in wanted}
        self._conditions = conditions
        runs = []
        for index, runner in enumerate(runners):
            key = _key(runner)
            found = self._runs.get(key)
            if not found or index == recorded:
                found = run(course, runner, start, record=index == recorded)
            if key:
                self._runs[key] = found._replace(channels={})
            runs.append(found)
        return Race(course, start, runs)
