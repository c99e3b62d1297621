"""`optim-py race`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import AbstractContextManager, redirect_stdout
from pathlib import Path
from typing import Any

from optim_py.cli.table import format_table
from optim_py.optimisers import OPTIMISERS
from optim_py.own import with_code
from optim_py.racing.result import Race, finite, run_race
from optim_py.racing.setup import DEFAULT_FIELD, read_setup
from optim_py.surfaces.base import FORMULA
from optim_py.surfaces.catalogue import SURFACES
from optim_py.words import figure


def add_optimiser_argument(parser: ArgumentParser) -> None:
    """`--optimiser`, which may be repeated."""
    parser.add_argument(
        "--optimiser",
        "--optimizer",
        action="append",
        dest="optimisers",
        metavar="SPEC",
        help=f"id or id:key=value,key=value; may be repeated. Ids: {', '.join(OPTIMISERS)}",
    )


def add_code_argument(parser: ArgumentParser) -> None:
    """`--code`. Run it within `prints_aside`."""
    parser.add_argument(
        "--code", type=Path, metavar="FILE", help="a Python file whose optimisers take part"
    )


def prints_aside() -> AbstractContextManager[object]:
    """What a user's code prints goes to standard error, so that JSON and CSV stay valid."""
    return redirect_stdout(sys.stderr)


def add_scene_arguments(parser: ArgumentParser) -> None:
    """The options that describe a race. Each is named after its attribute of `<optim-race>`."""
    parser.add_argument("--surface", metavar="SPEC", help=f"one of {', '.join(SURFACES)}")
    parser.add_argument("--formula", metavar="TEXT", help="your own f(x, y), in place of --surface")
    add_optimiser_argument(parser)
    parser.add_argument("--start", metavar="X,Y", help="default: the surface's own")
    parser.add_argument("--steps", help="default: the surface's own")
    parser.add_argument("--noise", metavar="SIGMA", help="seeded noise added to each gradient")
    parser.add_argument("--seed", help="the seed of that noise")
    parser.add_argument("--view", metavar="LEFT,RIGHT,BOTTOM,TOP", help="where minima are sought")


def scene_of(args: Namespace) -> dict[str, Any]:
    """The options as a scene."""
    return vars(args) | {"optimisers": args.optimisers and " ".join(args.optimisers)}


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the options."""
    add_scene_arguments(parser)
    add_code_argument(parser)
    parser.add_argument("--json", action="store_true", help="print every point, in full precision")


def _table(race: Race) -> str:
    rows = [["place", "optimiser", "last loss", "outcome"]]
    ranked = sorted(
        zip(race.standings(), race.runs, strict=True),
        key=lambda pair: pair[0]["place"] or len(race.runs) + 1,
    )
    for standing, result in ranked:
        loss = finite(result.losses[-1])
        place, last = str(standing["place"] or ""), "" if loss is None else figure(loss)
        rows.append([place, standing["label"], last, standing["summary"]])
    x, y = race.start
    title = f"{race.course.surface.name} from ({x:g}, {y:g}), {race.course.steps:,} steps"
    if (surface := race.course.surface).id == FORMULA:
        title += f"\n{surface.about}"
    return f"{title}\n\n{format_table(rows)}"


def run(args: Namespace) -> None:
    """Race, and print the standings or the JSON."""
    with prints_aside():
        race = run_race(read_setup(with_code(scene_of(args), DEFAULT_FIELD)), record=())
    print(json.dumps(race.to_json(), allow_nan=False) if args.json else _table(race))
