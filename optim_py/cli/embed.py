"""`optim-py embed`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from pathlib import Path
from typing import Any

from optim_py.cli.race import add_scene_arguments, scene_of
from optim_py.errors import InputError
from optim_py.own.source import read_source
from optim_py.sharing.embed import snippet
from optim_py.sharing.pins import KINDS, Subject

_COURSE = "surface formula view optimisers steps noise seed"
_ATTRIBUTES = {
    "race": f"{_COURSE} start zoom chosen step map sweep code",
    "parabola": "curve formula view start optimisers step",
    "roulette": f"{_COURSE} mode code teams",
    "train": "data target hidden-layers optimisers protocol trials epochs batch early-stop seed "
    "chosen",
}
_OTHER_OPTIONS = {
    "zoom": "race: the part of the plane on show, as left,right,bottom,top",
    "chosen": "race, train: the number of the optimiser whose steps are shown",
    "map": "race: the map to lay under the trails, such as winner",
    "sweep": "race: the setting to sweep, such as rate",
    "curve": "parabola: quadratic, quartic or noisy",
    "step": "race, parabola: the step to open on",
    "mode": "roulette: classic or spin",
    "code": "roulette: the round code; race: a Python file, shown to the reader and not run",
    "teams": "roulette: their names, separated by commas",
    "data": "train: a built-in set, or a file that your site bundles with --data",
    "target": "train: a CSV's column",
    "protocol": "train: proben1 or report",
    "trials": "train: networks for each optimiser",
    "epochs": "train: the most that a trial may take",
    "batch": "train: patterns for each update, or full",
    "controls": "the parts to show, separated by spaces; default: all",
}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the options. Each sets the element's attribute of the same name."""
    parser.add_argument("figure", nargs="?", default="race", choices=KINDS, help="default: race")
    parser.add_argument("--script", default="optim.js", metavar="URL", help="where optim.js is")
    parser.add_argument("--alt", default="", help="your own words for the still picture")
    parser.add_argument("--theme", choices=("light", "dark", "auto"), help="default: the page's")
    add_scene_arguments(parser)
    for name, meaning in _OTHER_OPTIONS.items():
        parser.add_argument(f"--{name}", help=meaning)
    parser.add_argument("--hidden", dest="hidden-layers", metavar="4,2", help="train: layer sizes")
    parser.add_argument(
        "--early-stop", dest="early-stop", action=BooleanOptionalAction, help="train: PQ stopping"
    )


def _source(data: str | None) -> dict[str, Any]:
    """The data set as the page would hand it to Python."""
    from optim_py.training.data import classics, loading, shelf  # They import NumPy.

    path = Path(data or shelf.DEFAULT_DATA).expanduser()
    if path.is_file():
        shelf.check_file_size(path.name, path.stat().st_size)
        return {"key": path.stem, "file": path.name, "content": path.read_bytes()}
    key = loading.find_key(data or shelf.DEFAULT_DATA)
    is_stored = key not in classics.CLASSICS
    return {
        "key": key,
        "content": loading.installed_asset(shelf.asset_name(key)) if is_stored else b"",
    }


def run(args: Namespace) -> None:
    """Print the snippet."""
    given = {key: value for key, value in scene_of(args).items() if value is not None}
    own = [*_ATTRIBUTES[args.figure].split(), "controls", "theme"]
    for key in " ".join(_ATTRIBUTES.values()).split():
        if key in given and key not in own:
            raise InputError(f"A {args.figure} figure has no {key}.")
    scene = {key: str(given[key]) for key in own if key in given}
    if args.figure == "parabola" and "optimisers" in scene:
        scene["optimiser"] = scene.pop("optimisers")
    if args.figure == "race" and "code" in scene:
        scene["code"] = read_source(Path(scene["code"])).text
    subject, frame = Subject(args.figure, scene), None
    if args.figure == "train":
        from optim_py.views import train

        subject = subject._replace(source=_source(args.data))
        frame = train.show(subject.request)["frame"]
    print(snippet(subject, args.script, args.alt, frame))
