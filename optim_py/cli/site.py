"""`optim-py site`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from optim_py.publish import additions
from optim_py.publish.kit import Kit
from optim_py.publish.site import site_files
from optim_py.publish.writing import write_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="other files in it are left alone")
    additions.add_arguments(parser)


def run(args: Namespace) -> None:
    files = site_files(Kit(extra=additions.extra_assets(args)))
    write_files({args.folder / name: data for name, data in files.items()})
    print(f"Wrote the site to {args.folder}. Copy that folder to any web host.")
