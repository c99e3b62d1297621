"""Prints one table from the modules of this folder. Each has `rows(lab)`, which yields `Row`s."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from optim_py.cli.table import format_table
from tests.support.bench import CPU_SLOWDOWN, Lab

HEADER = ["feature", "interface", "size", "measured", "baseline", "ratio", "target", "met?"]


def main(wanted):
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    names = [module.name for module in modules if module.name != "__main__"]
    if unknown := [name for name in wanted if name not in names]:
        sys.exit(f"There is no benchmark {unknown[0]!r}. Choose from: {', '.join(names)}.")
    table = [HEADER]
    try:
        with Lab() as lab:
            for name in wanted or names:
                print(f"Timing {name}", file=sys.stderr, flush=True)
                table.extend(row.cells() for row in import_module(f"tests.bench.{name}").rows(lab))
    finally:
        print(format_table(table))
    print(
        f"\nlaptop: a 10 Mbit/s link with 40 ms latency, and the page's main thread {CPU_SLOWDOWN} "
        "times slower.\nChromium cannot slow workers, so Python keeps its full speed."
    )


if __name__ == "__main__":
    main(sys.argv[1:])
