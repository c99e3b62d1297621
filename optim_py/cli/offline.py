"""`optim-py offline`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from optim_py.publish import additions
from optim_py.publish.kit import Kit
from optim_py.publish.offline import offline_page
from optim_py.publish.site import OFFLINE_FILE
from optim_py.publish.writing import write_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help=f"such as {OFFLINE_FILE}")
    additions.add_arguments(parser)


def run(args: Namespace) -> None:
    path = args.file / OFFLINE_FILE if args.file.is_dir() else args.file
    page = offline_page(Kit(extra=additions.extra_assets(args)))
    write_files({path: page})
    print(f"Wrote {path} ({len(page) / 1e6:.1f} MB). It opens in a browser with no network.")
