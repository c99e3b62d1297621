"""Python runs this first, and it keeps Pyodide from importing what the page never uses.

Pyodide starts by importing asyncio, ssl, zipfile, logging and much else, which is half of the
library that a reader would download. Until `finish`, those imports get stand-ins.
"""

import gc
import site
import sys
from importlib import import_module
from typing import Any


class _Folder:
    """Pyodide calls `__str__` from JavaScript, where a plain string would have none."""

    def __init__(self, path: str) -> None:
        self.path = path

    def __str__(self) -> str:
        return self.path


# What Pyodide needs of each module at once. Anything else is a function that it keeps for later.
_NEEDED: dict[str, dict[str, object]] = {
    "asyncio": {},
    "traceback": {},
    "_pyodide.docstring": {"get_cmeth_docstring": lambda _: ""},
    "pyodide.code": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": _Folder(site.getsitepackages()[0]),
        "DSO_DIR": _Folder("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
}


def _stand_in(name: str) -> Any:
    def forward(attribute: str) -> object:
        if attribute.startswith("__"):
            raise AttributeError(attribute)

        def call(*args: object, **keys: object) -> object:
            return getattr(import_module(name), attribute)(*args, **keys)

        return call

    module = type(sys)(name)
    vars(module).update(_NEEDED[name], __getattr__=forward)
    return module


def finish() -> None:
    """From now on, an import gets the real module."""
    for name in _NEEDED:
        del sys.modules[name]
        parent, _, child = name.rpartition(".")
        if parent:
            vars(sys.modules[parent]).pop(child, None)
    gc.freeze()  # All that exists by now stays for good, so no collection need look at it.
    gc.enable()


def start_event_loop() -> None:
    """Lets Python await, as micropip does. It needs the whole standard library."""
    import_module("pyodide.webloop")._initialize_event_loop()


gc.disable()
sys.modules.update((name, _stand_in(name)) for name in _NEEDED)
