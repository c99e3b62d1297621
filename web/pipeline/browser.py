"""Makes sure that the tests have a Chromium."""

import os
import shutil

from web.pipeline import tools

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def on_path() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


def provide() -> None:
    """One on PATH; else Playwright's download; else Debian's package, when we are root."""
    if on_path():
        return
    failure = "The tests need Chromium or Chrome on PATH, and none could be installed."
    try:
        playwright = (tools.developer_python(), "-m", "playwright")
        tools.run(*playwright, "install", "--only-shell", "chromium", failure=failure)
    except tools.BuildError:
        if not shutil.which("apt-get") or os.geteuid() != 0:
            raise
        tools.run("apt-get", "update", "-qq", failure=failure)
        tools.run("apt-get", "install", "-qq", "--yes", "chromium", failure=failure)
