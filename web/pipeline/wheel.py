"""Hatchling's hook: puts the built app into the wheel, so that running it needs no Node."""

import sys
from importlib import import_module
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class KitHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)  # Hatchling loads this file by its path alone.
        try:
            kit = import_module("web.pipeline.kit").build_kit()
        except import_module("web.pipeline.tools").BuildError as error:
            sys.exit(str(error))
        if version != "editable":  # A checkout finds its kit where the build left it.
            build_data["force_include"][str(kit)] = "optim_py/publish/kit.zip"
