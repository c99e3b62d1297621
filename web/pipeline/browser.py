"""Makes sure that the tests have their browsers."""

import os
import shutil

from web.pipeline import tools
from web.pipeline.cache import BUILD

CHROMIUM = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
DRIVERS = BUILD / "drivers"
# Debian's package for each program of the smoke tests, by the names that the program may have.
SMOKE_PACKAGES = {
    ("firefox-esr", "firefox"): "firefox-esr",
    ("WebKitWebDriver",): "webkit2gtk-driver",
    ("Xvfb",): "xvfb",
}


def find(*names: str) -> str | None:
    """The first of these programs that is on PATH, or that we have installed."""
    path = os.pathsep.join([*os.get_exec_path(), str(DRIVERS / "bin")])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def on_path() -> str | None:
    return find(*CHROMIUM)


def provide() -> None:
    """A Chromium on PATH; else Playwright's download; else Debian's package, when we are root."""
    if on_path():
        return
    failure = "The tests need Chromium or Chrome on PATH, and none could be installed."
    try:
        playwright = (tools.developer_python(), "-m", "playwright")
        tools.run(*playwright, "install", "--only-shell", "chromium", failure=failure)
    except tools.BuildError:
        _install_from_debian("chromium", failure=failure)


def provide_others() -> None:
    """Firefox and WebKit with their drivers, where we can. Their tests skip without them."""
    try:
        if packages := [package for names, package in SMOKE_PACKAGES.items() if not find(*names)]:
            _install_from_debian(*packages, failure=f"Could not install {', '.join(packages)}.")
    except tools.BuildError as error:
        print(error, "Some smoke tests will be skipped.", flush=True)
    try:
        if not find("geckodriver") and (conda := find("micromamba", "mamba", "conda")):
            create = (conda, "create", "--quiet", "--yes", "--prefix", DRIVERS)
            package = ("--override-channels", "--channel", "conda-forge", "geckodriver")
            tools.run(*create, *package, failure="Could not install geckodriver.")
    except tools.BuildError as error:
        print(error, "Firefox's smoke tests will be skipped.", flush=True)


def _install_from_debian(*packages: str, failure: str) -> None:
    if not find("apt-get") or os.geteuid() != 0:
        raise tools.BuildError(failure)
    tools.run("apt-get", "update", "-qq", failure=failure)
    install = ("apt-get", "install", "-qq", "--yes", "--no-install-recommends")
    tools.run("env", "DEBIAN_FRONTEND=noninteractive", *install, *packages, failure=failure)
