"""The HTML that puts a figure in a post."""

import binascii
from importlib import import_module

from optim_py import wire
from optim_py.sharing.markup import tag
from optim_py.sharing.pins import Request, Subject, pin, unpin
from optim_py.sharing.room import WIDEST, height
from optim_py.sharing.still import HEIGHT, WIDTH, still

VERSION = "1"
_COLUMN = tag("div", {"style": f"container-type:inline-size;max-width:{WIDEST}px;margin:1em auto"})


def _reply(subject: Subject, frame: Request | None = None) -> Request:
    """What the figure shows before a reader touches it. A training is not run again."""
    view, request = import_module(f"optim_py.views.{subject.kind}"), subject.request
    if subject.kind == "train":
        planned = {"catalogue": view.catalogue(request), "plan": view.plan(request)}
        return planned | ({"frame": frame} if frame else {})
    reply: Request = view.show(request)
    return reply


def snippet(subject: Subject, script: str, alt: str = "", frame: Request | None = None) -> str:
    """The script tag, and the element with its preview, its room and a still picture.

    `frame` is the last one of a finished training. No line is blank or indented, and Markdown
    leaves a `div` as it is.
    """
    element, plain = f"optim-{subject.kind}", subject.on(unpin(subject))
    reply = _reply(plain, frame)
    picture = still(plain, reply)
    room = f"display:block;min-height:{height(plain, reply)}"
    attributes = pin(subject) | {"pinned": VERSION, "style": room}
    encoded = binascii.b2a_base64(picture.svg.encode(), newline=False).decode()
    image = {
        "alt": alt or picture.alt,
        "width": str(WIDTH),
        "height": str(HEIGHT),
        "style": "display:block;width:100%;height:auto;margin:0",
        "src": f"data:image/svg+xml;base64,{encoded}",
    }
    lines = [
        tag("script", {"type": "module", "src": script}) + "</script>",
        _COLUMN,
        tag(element, attributes | {"preview": wire.preview_text(reply)}),
        tag("img", image),
        f"</{element}>",
        f"<noscript><style>{element}{{min-height:0!important}}</style></noscript>",
        "</div>",
    ]
    return "\n".join(lines)


def iframe(subject: Subject, address: str) -> str:
    """For sites that allow no script. `address` opens the figure alone."""
    plain = subject.on(unpin(subject))
    room = height(plain, _reply(plain))
    attributes = {
        "src": address,
        "title": f"An interactive figure: optim-{subject.kind}",
        "loading": "lazy",
        "allow": "fullscreen; clipboard-write",
        "style": f"display:block;width:100%;border:0;height:{room}",
    }
    return f"{_COLUMN}\n{tag('iframe', attributes)}</iframe>\n</div>"
