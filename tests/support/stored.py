"""Samples of what users store, as version 1 of each format wrote them."""

import json

from web.pipeline.cache import ROOT

VERSION_1 = json.loads((ROOT / "tests/data/stored-version-1.json").read_bytes())


def saved_code():
    return json.loads(VERSION_1["storage"]["optim-py.code/Saved"])["text"]
