"""How a reply travels from Python to the page; web/src/engine/wire.ts reads it.

A message is the header's length (four bytes), a JSON header, and the bytes of every array, each
starting at a multiple of eight so that the page can view them without a copy.
"""

import binascii
import json
import math
import struct
import zlib
from array import array
from collections.abc import Callable, Sequence
from typing import Any

PREVIEW_VERSION = 1
_TYPECODES = frozenset("dfhHBi")


def doubles(values: Sequence[float]) -> "array[float]":
    """An array for a reply. `array` itself reads a list several times more slowly."""
    return array("d", struct.pack(f"{len(values)}d", *values))


def encode(reply: object, *, planes: bool = False) -> bytes:
    """Pack plain data whose leaves may be arrays or bytes.

    With `planes`, an array holds the first byte of every number, then every second byte, and so
    on. Neighbouring numbers share their high bytes, so this order compresses far better.
    """
    body = bytearray()

    def store(leaf: Any) -> object:
        view = memoryview(leaf)
        if view.format not in _TYPECODES or not view.ndim:
            raise TypeError(f"A reply cannot carry {type(leaf).__name__} of type {view.format!r}.")
        raw, size, offset = view.tobytes(), view.itemsize, len(body)
        body.extend(b"".join(raw[byte::size] for byte in range(size)) if planes else raw)
        body.extend(bytes(-len(raw) % 8))
        return {"$array": [view.format, offset, len(raw) // size]}

    dump = json.JSONEncoder(default=store, allow_nan=False, separators=(",", ":")).encode
    try:
        text = dump(reply)
    except ValueError:  # JSON has no NaN or infinity. They are rare, so only then walk the reply.
        body.clear()
        text = dump(_map_leaves(reply, _spell_if_not_finite))
    header = text.encode() + b" " * (-(len(text) + 4) % 8)
    return b"".join((len(header).to_bytes(4, "little"), header, body))


def preview_bytes(reply: object) -> bytes:
    """A reply made small enough to show before Python has loaded, gzipped.

    Points stay exact. Other 64-bit floats keep about six digits, which is ample for drawing.
    """
    return zlib.compress(encode(_map_leaves(reply, _shorten), planes=True), 9, wbits=31)


def preview_text(reply: object) -> str:
    """A preview in a form that fits an HTML attribute."""
    text = binascii.b2a_base64(preview_bytes(reply), newline=False).decode()
    return f"{PREVIEW_VERSION}.{text}"


def _map_leaves(value: object, change: Callable[[object, str], object], key: str = "") -> object:
    if isinstance(value, dict):
        return {name: _map_leaves(item, change, name) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_map_leaves(item, change, key) for item in value]
    return change(value, key)


def _spell_if_not_finite(leaf: object, _key: str) -> object:
    if isinstance(leaf, float) and not math.isfinite(leaf):
        return {"$number": json.dumps(leaf)}
    return leaf


def _shorten(leaf: object, key: str) -> object:
    if key == "points" or not (isinstance(leaf, array) and leaf.typecode == "d"):
        return leaf
    halves = array("I", leaf.tobytes())
    halves[::2] = array("I", bytes(4 * len(leaf)))
    return array("d", halves.tobytes())
