"""A Python program that repeats a figure's run."""

from typing import Any

from optim_py.sharing.pins import Request, Scene, Subject, pin
from optim_py.sharing.records import round_as_race

_RACE = """import optim_py

result = optim_py.race(
{arguments})
for standing in result.standings():
    print(standing["label"], standing["summary"], sep=": ")
"""
_WALK = """from optim_py.stepper.walk import walk

scene = dict(
{arguments})
result = walk(scene)
for move in result.moves[:10]:
    print(move.current.w, "->", move.landing, *move.branches)
"""
_TRAIN = """import optim_py

result = optim_py.train(
{arguments})
for row in result.table():
    print(*row, sep=" | ")
"""
_PROGRAMS = {
    "race": (_RACE, "surface formula view start steps noise seed optimisers code"),
    "parabola": (_WALK, "curve formula view start optimiser"),
    "train": (
        _TRAIN,
        "data target hidden-layers protocol batch trials epochs early-stop seed optimisers",
    ),
}
_NUMBERS = ("view", "start", "steps", "noise", "seed", "batch", "trials", "epochs")


def _argument(key: str, text: str) -> str:
    """Pinning has written the numbers afresh. All else goes through `repr`, and so stays text."""
    if key in _NUMBERS:
        return f"{key}=({text.replace(',', ', ')})" if "," in text else f"{key}={text}"
    if key == "optimisers":
        return "optimisers=[\n" + "".join(f"        {spec!r},\n" for spec in text.split()) + "    ]"
    if key == "code":
        lines = "".join(f"        {line!r}\n" for line in text.splitlines(keepends=True))
        return f"code=(  # This will run, so read it first.\n{lines}    )"
    value: Any = text == "on" if key == "early-stop" else text
    return f"{key.removesuffix('-layers').replace('-', '_')}={value!r}"


def script(subject: Subject, result: Request) -> str:
    """It leaves the run in `result`, and prints how it went."""
    if subject.kind == "roulette":
        subject = round_as_race(subject, result)
    scene: Scene = pin(subject)
    if not subject.has_own_code:
        scene.pop("code", None)
    if subject.kind == "train":
        from optim_py.training.data.shelf import CATALOGUE

        if scene["data"] not in CATALOGUE:
            scene["data"] = subject.source["file"]
    program, keys = _PROGRAMS[subject.kind]
    arguments = (f"    {_argument(key, scene[key])},\n" for key in keys.split() if key in scene)
    return program.format(arguments="".join(arguments))
