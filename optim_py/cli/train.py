"""`optim-py train`."""

import json
import sys
from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from optim_py.cli.race import add_code_argument, add_optimiser_argument, prints_aside, scene_of
from optim_py.cli.table import format_table
from optim_py.own import with_code
from optim_py.training.data.loading import load
from optim_py.training.data.shelf import CATALOGUE
from optim_py.training.job import run_job
from optim_py.training.setup import DEFAULT_FIELD, read_setup

BAR_WIDTH = 30


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the options."""
    parser.add_argument("data", help=f"a .dt or CSV file, or one of {', '.join(CATALOGUE)}")
    parser.add_argument("--target", metavar="COLUMN", help="a CSV's column, by name or number")
    parser.add_argument("--hidden", metavar="4,2", help="the sizes of the hidden layers, or none")
    add_optimiser_argument(parser)
    add_code_argument(parser)
    parser.add_argument("--trials", help="how many networks each optimiser trains")
    parser.add_argument("--epochs", help="the most that a trial may take")
    parser.add_argument("--protocol", help="proben1 (the default) or report")
    parser.add_argument("--batch", metavar="SIZE", help="patterns for each update, or full")
    parser.add_argument("--seed", help="the seed of the initial weights and the reshuffling")
    parser.add_argument("--early-stop", action=BooleanOptionalAction, help="PQ stopping")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print curves and every trial")
    formats.add_argument("--csv", action="store_true", help="print the table for a spreadsheet")


@contextmanager
def _progress_bar() -> Iterator[Callable[[float], None] | None]:
    """Drawn on standard error if that is a terminal, and wiped at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    shown = ""

    def draw(share: float) -> None:
        nonlocal shown
        bar = f"Training [{'#' * int(share * BAR_WIDTH):-<{BAR_WIDTH}}] {share:4.0%}"
        if bar != shown:
            print(f"\r{bar}", end="", file=sys.stderr, flush=True)
        shown = bar

    try:
        draw(0.0)
        yield draw
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def run(args: Namespace) -> None:
    """Train, and print what was read and the table, or the JSON."""
    data = load(args.data, args.target)
    with prints_aside():
        setup = read_setup(data, with_code(scene_of(args), DEFAULT_FIELD))
    as_text = not (args.json or args.csv)
    if as_text:  # Before training, so that a misread file can be seen at once.
        lines = filter(None, [*data.describe(), data.credit, setup.describe()])
        print(f"{data.name}:", "\n".join(lines), end="\n\n", flush=True)
    with _progress_bar() as progress, prints_aside():
        training = run_job(setup, progress)
    if as_text:
        print(format_table(training.table()), training.verdict(), sep="\n\n")
    elif args.json:
        print(json.dumps(training.to_json(), allow_nan=False))
    else:
        print(*training.to_csv().splitlines(), sep="\n")
