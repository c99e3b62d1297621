"""Build, serve, check, test and time optim-py.

python build.py [--wheel FILE]   write dist/site/ and dist/optim-offline.html
python build.py serve [OPTIONS]  build, then run `optim-py serve`
python build.py check [--fix]    ruff, Biome, mypy and tsc
python build.py test [ARGS]      the checks and every test; with ARGS, just pytest ARGS
python build.py bench [NAME …]   the table of timings
python build.py picture          the README's picture, docs/race.png
"""

import argparse
import subprocess
import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("Python 3.11 or later is needed, but this is " + sys.version.split()[0] + ".")

from optim_py.errors import InputError
from optim_py.publish import additions
from web.pipeline import browser, checks, dist, tools
from web.pipeline.cache import ROOT


def main(arguments: list[str]) -> int:
    command, *rest = arguments or [""]
    if command == "check":
        checks.check(fix="--fix" in rest)
        return 0
    if command == "serve":
        dist.build()
        return subprocess.call([sys.executable, "-m", "optim_py", "serve", *rest], cwd=ROOT)
    if command in {"test", "bench", "picture"}:
        if arguments == ["test"]:
            checks.check()
            dist.build()  # Before the test processes, which would each start on it.
            browser.provide_others()
            rest = ["--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"]
        browser.provide()
        module = "pytest" if command == "test" else f"tests.{command}"
        return subprocess.call([tools.developer_python(), "-m", module, *rest], cwd=ROOT)
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    additions.add_arguments(parser)
    dist.build(additions.extra_assets(parser.parse_args(arguments)))
    print("Wrote dist/site/ and dist/optim-offline.html")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except (tools.BuildError, InputError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
