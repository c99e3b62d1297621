"""A reader of optim_py/wire.py's messages, written from the description of the format."""

import json
from array import array

import numpy as np
import pytest


def decode(message, *, planes=False):
    body = 4 + int.from_bytes(message[:4], "little")

    def revive(node):
        if "$number" in node:
            return float(node["$number"])
        if "$array" not in node:
            return node
        code, offset, length = node["$array"]
        assert (body + offset) % 8 == 0
        raw = np.frombuffer(message, np.uint8, length * array(code).itemsize, body + offset)
        return array(code, (raw.reshape(-1, length).T if planes and length else raw).tobytes())

    return json.loads(message[4:body], object_hook=revive, parse_constant=pytest.fail)
