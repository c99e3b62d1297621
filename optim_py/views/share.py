"""What Share asks for. A request has a figure's `kind` and `scene`, and some need its `result`.

For a training figure the rest of the request is its data set, as `views.train` takes it.
"""

from array import array
from itertools import islice, zip_longest
from math import nan
from typing import Any

from optim_py.sharing import embed, pins, records, salvage, script
from optim_py.sharing.pins import Request, Scene, Subject
from optim_py.words import figure

PAGE = 50
_SOURCE_KEYS = ("key", "file", "size", "content")


def _subject(request: Request) -> Subject:
    source = {key: request[key] for key in _SOURCE_KEYS if key in request}
    return Subject(request["kind"], request["scene"], source)


def pin(request: Request) -> Scene:
    """The scene for a link."""
    return pins.pin(_subject(request))


def unpin(request: Request) -> dict[str, Any]:
    """The scene that a link or snippet opens on, and what was wrong with it."""
    subject = _subject(request)
    scene, faults = salvage.salvage(subject)
    return {"scene": pins.unpin(subject.on(scene)), "faults": faults}


def snippet(request: Request) -> str:
    """HTML that loads the `script`. A training's `frame` comes as JSON, which has no NaN."""
    if frame := request.get("frame"):
        steps = [array("d", (nan if s is None else s for s in sizes)) for sizes in frame["steps"]]
        frame |= {"steps": steps}
    return embed.snippet(_subject(request), request["script"], frame=frame)


def iframe(request: Request) -> str:
    """HTML that frames the `address`."""
    return embed.iframe(_subject(request), request["address"])


def python(request: Request) -> str:
    """A program that repeats the run."""
    return script.script(_subject(request), request["result"])


def own_columns(request: Request) -> object:
    """What `csv` and `table` need of a reader's own runners, as `result["own_columns"]`."""
    return records.own_columns(request)


def csv(request: Request) -> bytes:
    """The whole record. The mark at its start tells spreadsheets that it is UTF-8."""
    return f"\ufeff{records.to_csv(records.records(_subject(request), request['result']))}".encode()


def _shown(cell: object) -> str:
    return figure(cell) if isinstance(cell, float) else "" if cell is None else str(cell)


def table(request: Request) -> dict[str, Any]:
    """One `page` of the record of the optimiser at `index`, both counted from 0."""
    found = records.records(_subject(request), request["result"])
    columns = found[request["index"]].columns()
    first, length = request["page"] * PAGE, len(next(iter(columns.values())))
    rows = islice(zip_longest(*map(records.cells, columns.values())), first, length)
    return {
        "labels": [record.label for record in found],
        "header": [name.replace("_", " ") for name in columns],
        "rows": [list(map(_shown, row)) for row in islice(rows, PAGE)],
        "pages": -(-length // PAGE),
    }
