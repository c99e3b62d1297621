"""Linters, formatters and type checkers."""

from pathlib import Path

from web.pipeline import tools
from web.pipeline.cache import ROOT, WEB


def check(*, fix: bool = False) -> None:
    """Run every checker, so that one pass shows all there is to mend."""
    python, node = [str(tools.developer_python()), "-m"], tools.node()
    biome = (node, tools.NODE_MODULES / "@biomejs/biome/bin/biome", "check", "--error-on-warnings")
    checkers: dict[str, tuple[Path, list[str | Path]]] = {
        "ruff format": (ROOT, [*python, "ruff", "format", "-q", *([] if fix else ["--check"])]),
        "ruff check": (ROOT, [*python, "ruff", "check", "-q", *(["--fix"] if fix else [])]),
        "Biome": (WEB, [*map(str, biome), *(["--write"] if fix else [])]),
        "mypy": (ROOT, [*python, "mypy"]),
        "tsc": (WEB, [node, tools.NODE_MODULES / "typescript/bin/tsc"]),
    }
    failed = []
    for name, (folder, command) in checkers.items():
        try:
            tools.run(*command, cwd=folder, failure=name)
        except tools.BuildError:
            failed.append(name)
    if failed:
        raise tools.BuildError(f"Checks failed: {', '.join(failed)}.")
