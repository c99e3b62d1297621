"""`optim-py serve`."""

from argparse import ArgumentParser, Namespace

from optim_py.publish import additions
from optim_py.publish.kit import Kit
from optim_py.publish.server import serve
from optim_py.publish.site import site_files


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
    parser.add_argument("--port", type=int, default=8000, help="if it is busy, a free one is used")
    parser.add_argument("--no-open", action="store_true", help="do not open a browser")
    additions.add_arguments(parser)


def run(args: Namespace) -> None:
    files = site_files(Kit(extra=additions.extra_assets(args)))
    serve(files, args.host, args.port, open_browser=not args.no_open)
