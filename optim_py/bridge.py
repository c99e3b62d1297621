"""What the page's worker calls.

A call named "race.show" runs `show(request)` of `optim_py.views.race`. Every answer is a wire
message with one key: `value`, `done` (a stream has ended), `refused` (bad input), `missing` (a
pack of modules to install before asking again) or `error` (a fault of ours).
"""

import importlib
import json
import sys
from collections.abc import Callable, Generator
from itertools import islice
from typing import Any

from optim_py import wire
from optim_py.errors import InputError

Request = dict[str, Any]


class MissingPack(BaseException):
    """An import needs a pack that the page has yet to fetch.

    It is no `Exception`, so that it passes the handlers of the code that was importing.
    """


class PackFinder:
    """The last importer to be asked. It knows which pack holds each module that is not here."""

    def __init__(self, packs: dict[str, list[str]]) -> None:
        self.packs = packs

    def find_spec(self, name: str, *_: object) -> None:
        for pack, modules in self.packs.items():
            if name in modules:
                raise MissingPack(pack)


class _Stream:
    def __init__(self, start: Callable[[], Generator[object, None, None]]) -> None:
        self.start = start
        self.items: Generator[object, None, None] | None = None
        self.sent = 0

    def advance(self) -> Request:
        # A missing pack kills the generator, so a new one is run up to the same place.
        items, skip = (self.items, 0) if self.items else (self.start(), self.sent)
        self.items = None
        for item in islice(items, skip, None):
            self.items = items
            self.sent += 1
            return {"value": item}
        return {"done": True}


_finder = PackFinder({})
_streams: dict[int, _Stream] = {}


def expect_packs(index: str) -> None:
    """Learn, as JSON, the modules in each pack that can be fetched on demand."""
    _finder.packs = json.loads(index)
    sys.meta_path.append(_finder)


def note_pack(name: str) -> None:
    """Take note that the files of a pack have been written."""
    _finder.packs.pop(name, None)
    sys.path_importer_cache.clear()  # `invalidate_caches` would import much that is not here.


def call(name: str, text: str, files: Any = None) -> bytes:
    """Answer one request, given as JSON text and, apart from it, its byte values."""
    request = _request(text, files)
    return _answer(lambda: {"value": view_function(name)(request)})


def open_stream(key: int, name: str, text: str, files: Any = None) -> None:
    """Prepare a generator, which runs only as `advance_stream` asks for its items."""
    request = _request(text, files)
    _streams[key] = _Stream(lambda: view_function(name)(dict(request)))


def advance_stream(key: int) -> bytes:
    return _answer(_streams[key].advance if key in _streams else lambda: {"done": True})


def close_stream(key: int) -> None:
    stream = _streams.pop(key, None)
    if stream and stream.items:
        stream.items.close()


def _request(text: str, files: Any) -> Request:
    request: Request = json.loads(text)
    if files is not None:
        request.update((key, bytes(data)) for key, data in files.to_py().items())
    return request


def view_function(name: str) -> Callable[[Request], Any]:
    """The function that a call names."""
    view, _, attribute = name.partition(".")
    if all(part.isidentifier() and not part.startswith("_") for part in (view, attribute)):
        module = importlib.import_module(f"optim_py.views.{view}")
        function: Any = getattr(module, attribute, None)
        if callable(function) and function.__module__ == module.__name__:
            return function  # type: ignore[no-any-return]
    raise LookupError(f"There is no call named {name!r}.")


def _answer(work: Callable[[], Request]) -> bytes:
    try:
        return wire.encode(work())
    except InputError as error:
        return wire.encode({"refused": {"message": str(error), "details": error.details}})
    except MissingPack as missing:
        return wire.encode({"missing": missing.args[0]})
    except Exception as error:
        return wire.encode({"error": _describe(error)})


def _describe(error: Exception) -> str:
    """The error and where it arose. The `traceback` module would add much to the download."""
    lines = [f"{type(error).__name__}: {error}"]
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        lines.insert(1, f"  at {code.co_name} ({code.co_filename}:{entry.tb_lineno})")
        entry = entry.tb_next
    return "\n".join(lines[:20])
