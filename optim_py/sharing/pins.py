"""A pinned scene spells out every default, so that it means the same in every later release.

Opening one takes out again what equals today's defaults. A reader who then picks another surface
gets the rates that suit it, as the sender would have.
"""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from optim_py.errors import InputError
from optim_py.optimisers import OPTIMISERS
from optim_py.optimisers.runner import Runner, names_one_of
from optim_py.parameters import Settings, defaults
from optim_py.racing.course import Course
from optim_py.racing.setup import given_value, read_setup
from optim_py.reading import split_spec, split_specs, write_number, write_spec
from optim_py.roulette.game import open_game
from optim_py.roulette.scores import read_teams
from optim_py.stepper.walk import walk
from optim_py.surfaces.base import FORMULA, read_view
from optim_py.views.race import read_chosen

Scene: TypeAlias = dict[str, str]
Request: TypeAlias = Mapping[str, Any]

_SPEC_KEYS = ("surface", "optimisers", "optimiser")
# These say what a figure is about, so they stay even where they are the default.
_SUBJECT_KEYS = (*_SPEC_KEYS, "curve", "data")


class Subject(NamedTuple):
    """A figure of some `kind`. `source` holds the data set of a training figure."""

    kind: str
    scene: Scene
    source: Request = MappingProxyType({})

    @property
    def request(self) -> dict[str, Any]:
        """What its view is asked."""
        return {**self.scene, **self.source}

    @property
    def has_own_code(self) -> bool:
        """Whether it carries a reader's optimiser, which nothing here ever runs."""
        return self.kind == "race" and bool(given_value(self.scene, "code"))

    def on(self, scene: Scene) -> "Subject":
        """The same figure with another scene."""
        return self._replace(scene=scene)


def _numbers(values: Iterable[float]) -> str:
    return ",".join(write_number(float(value)) for value in values)


def _full_spec(spec: str, settings: Settings) -> str:
    """The settings that were given come first, so that unpinning gives the same text back."""
    name, given = split_spec(spec)
    return write_spec(name, dict(given) | settings)


def _field(runners: Iterable[Runner]) -> str:
    return " ".join(_full_spec(runner.spec, runner.settings) for runner in runners)


def _course(course: Course) -> Scene:
    surface = course.surface
    spec = _full_spec(surface.spec, defaults(surface.parameters) | surface.given)
    return {
        **({} if surface.id == FORMULA else {"surface": spec}),
        "view": _numbers(surface.view),
        "steps": str(course.steps),
        "noise": _numbers([course.noise]),
        "seed": str(course.seed),
    }


def _race(subject: Subject) -> Scene:
    scene = subject.scene
    course, runners, start = read_setup(scene)
    read_chosen(scene, runners)
    if zoom := given_value(scene, "zoom"):
        read_view(zoom, "zoom")
    field = _field(runners).split()
    for at, spec in enumerate(split_specs(scene.get("optimisers", ""))):
        if not names_one_of(spec, OPTIMISERS):  # It is one of the reader's own.
            field.insert(at, spec)
    return _course(course) | {"start": _numbers(start), "optimisers": " ".join(field)}


def _parabola(subject: Subject) -> Scene:
    course, run, _ = walk(subject.scene)
    curve = course.surface
    place = {"view": _numbers(curve.view[:2])} if curve.id == FORMULA else {"curve": curve.id}
    return place | {"start": _numbers(run.xs[:1]), "optimiser": _field([run.runner])}


def _roulette(subject: Subject) -> Scene:
    (course, runners, mode), code = open_game(subject.scene)
    read_teams(subject.scene.get("teams", ""))
    # A code's tag would set the table by today's defaults, so only its word is kept.
    word = {"code": code.word} if given_value(subject.scene, "code") else {}
    return _course(course) | {"optimisers": _field(runners), "mode": mode} | word


def _train(subject: Subject) -> Scene:
    from optim_py.views.train import plan  # It imports NumPy, which the others do without.

    planned = plan(subject.request)
    job, runs = planned["job"], planned["runs"]
    # Unless it is given, the report's batch differs from one optimiser to another.
    has_one_batch = job["protocol"] != "report" or given_value(subject.scene, "batch")
    return {
        "data": planned["key"],
        **({"target": job["data"]["target"]} if job["data"].get("columns") else {}),
        "hidden-layers": _numbers(job["hidden"]) or "none",
        **{key: str(job[key]) for key in ("protocol", "trials", "epochs", "seed")},
        **({"batch": str(job["batch"])} if has_one_batch else {}),
        "early-stop": "on" if job["early_stop"] else "off",
        "optimisers": " ".join(_full_spec(run["optimiser"], run["settings"]) for run in runs),
    }


KINDS: dict[str, Callable[[Subject], Scene]] = {
    "race": _race,
    "parabola": _parabola,
    "roulette": _roulette,
    "train": _train,
}


def pin(subject: Subject) -> Scene:
    """The scene with every default spelt out. What only sets the look passes through."""
    pinned = KINDS[subject.kind](subject)
    return pinned | {key: text for key, text in subject.scene.items() if key not in pinned}


def _without_defaults(subject: Subject, key: str) -> str:
    """The specs under `key`, less each setting that its optimiser or surface would have anyway."""
    specs = [split_spec(spec) for spec in split_specs(subject.scene[key])]
    bare = subject.scene | {key: " ".join(name for name, _ in specs), "chosen": ""}
    usual = (split_spec(spec)[1] for spec in split_specs(pin(subject.on(bare))[key]))
    return " ".join(
        write_spec(name, dict(pair for pair in pairs if pair not in plain))
        for (name, pairs), plain in zip(specs, usual, strict=True)
    )


def unpin(subject: Subject) -> Scene:
    """The plainest scene that gives the same runs today."""
    pinned = pin(subject)
    scene = dict(pinned)
    for key in pinned:
        rest = {other: text for other, text in scene.items() if other != key}
        # Finding a formula's minima and rates in another view would cost more than all the rest.
        if key not in _SUBJECT_KEYS and not (key == "view" and "formula" in scene):
            with suppress(InputError):
                scene = rest if pin(subject.on(rest)) == pinned else scene
    for key in _SPEC_KEYS:
        if scene.get(key) and not (key == "surface" and "formula" in scene):
            scene[key] = _without_defaults(subject.on(scene), key)
    return scene
