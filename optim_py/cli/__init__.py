"""The `optim-py` command. Each subcommand is a module with `add_arguments` and `run`."""

import argparse
import io
import re
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from optim_py.errors import InputError

COMMANDS = {
    "race": "race optimisers on a surface",
    "serve": "serve the app on this computer and open it",
    "site": "write the app as a static site",
    "offline": "write the app as one file that needs no network",
    "embed": "print the HTML that puts a figure in a post",
    "train": "train networks on a data set",
}


def _join_negative_values(arguments: Sequence[str]) -> list[str]:
    """argparse takes the value in `--start -1,2` for an option; `--start=-1,2` it accepts."""
    joined: list[str] = []
    for argument in arguments:
        if joined and re.fullmatch(r"--[\w-]+", joined[-1]) and re.match(r"-(?!-|h$)", argument):
            joined[-1] += f"={argument}"
        else:
            joined.append(argument)
    return joined


def _caret(details: Mapping[str, Any]) -> str:
    """The text round a formula's mistake, with a caret beneath it."""
    position = details["position"]
    first = max(0, position - 36)
    excerpt = re.sub(r"\s", " ", details["formula"][first : position + 36])
    return f"  {excerpt}\n  {' ' * (position - first)}^"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a subcommand. Bad input gives a message and exit status 2."""
    arguments = _join_negative_values(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="optim-py", description="See why an optimiser does what it does."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that `race` does not wait for NumPy.
        if arguments[:1] == [name]:
            module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    args = parser.parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # On Windows a pipe would refuse η and −.
            stream.reconfigure(encoding="utf-8")
    try:
        args.run(args)
    except InputError as error:
        print(f"optim-py {args.command}: {error}", file=sys.stderr)
        if "formula" in error.details:
            print(_caret(error.details), file=sys.stderr)
        return 2
    except (KeyboardInterrupt, BrokenPipeError):
        return 1
    return 0
