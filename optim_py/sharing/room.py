"""How tall a figure is, as CSS that holds before any script has run.

The heights follow the figures' style sheets, rounded up. tests/browser/test_snippets.py fails when
they no longer do.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from optim_py.sharing.pins import Scene, Subject
from optim_py.surfaces.base import FORMULA

WIDEST = 896
"""A wider figure would move its controls into a column at the side."""
_SLACK = 20
"""For a line that wraps in another font."""
_SECTION = (34, 34)

Reply = Mapping[str, Any]
Height = tuple[float, float]
"""On a phone, and in a wider column."""


class Layout(NamedTuple):
    """`plot` is in hundredths of the width. All else is in pixels, `parts` by `controls` name."""

    plot: Height
    always: list[Height]
    parts: dict[str, list[Height]]
    phone_below: int = 560


def _if(condition: object, *heights: Height) -> list[Height]:
    return list(heights) if condition else []


def _named(scene: Scene) -> set[str]:
    return set(scene.get("controls", "all").lower().replace(",", " ").split())


def _race(scene: Scene, reply: Reply) -> Layout:
    settings = len(reply["ground"]["parameters"])
    runners = len(reply["race"]["looks"])
    own_surface = _if(settings, (87, 67), *[(32, 32)] * settings)
    typed = _if(reply["ground"]["id"] == FORMULA, (152, 87))
    editor = _if("code" in scene or "editor" in scene, (480, 440))
    open_standings = [(9, 9), *[(36, 32)] * runners]
    return Layout(
        (90.91, 60.98),
        [(72, 52), *_if("map" in scene, (76, 54)), *editor],
        {
            "surface": [(70, 70), *own_surface, *typed],
            "transport": [(72, 36)],
            "strip": [(154, 154)],
            "loss": [(154, 154)],
            "sweep": [_SECTION, *_if("sweep" in scene, (111, 59), *[(133, 133)] * runners)],
            "why": [_SECTION] * 2,
            "standings": [_SECTION, *_if("standings" in _named(scene), *open_standings)],
            **{name: [_SECTION] for name in ("optimisers", "settings")},
        },
    )


def _parabola(_scene: Scene, reply: Reply) -> Layout:
    return Layout(
        (105.27, 60.98),
        [(11, 11)],
        {
            "curve": [(36, 36), *_if(reply["curve"]["id"] == FORMULA, (124, 87))],
            "transport": [(72, 36)],
            "why": [(370, 289)],
            "settings": [(108, 107)],
            "table": [_SECTION],
            "scenes": [(232, 108)],
        },
    )


def _roulette(_scene: Scene, reply: Reply) -> Layout:
    card = (110, 142) if reply["mode"] == "spin" else (107, 107)
    teams = _if(reply["teams"], (-20, -36), *[(30, 30)] * len(reply["teams"]))
    return Layout(
        (90.91, 60.98),
        [(190, 208), *[card] * -(-len(reply["runners"]) // 2), *teams],
        {
            "surface": [(68, 38), *_if(reply["ground"]["id"] == FORMULA, (50, 90))],
            **{name: [_SECTION] for name in ("standings", "optimisers", "settings")},
        },
    )


def _train(_scene: Scene, reply: Reply) -> Layout:
    return Layout(
        (0, 0),
        [(357, 365)],
        {
            "data": [(190, 100)],
            "transport": [(42, 37)],
            "strip": [(154, 154)],
            "boxes": [(101, 52), *[(38, 19)] * len(reply["plan"]["runs"])],
            **{name: [_SECTION] for name in ("results", "network", "optimisers", "settings")},
        },
        phone_below=640,
    )


_LAYOUTS = {"race": _race, "parabola": _parabola, "roulette": _roulette, "train": _train}


def height(subject: Subject, reply: Reply) -> str:
    """In terms of the width of the snippet's column, for the reply of the subject's view."""
    plot, always, parts, phone_below = _LAYOUTS[subject.kind](subject.scene, reply)
    names = _named(subject.scene)
    shown = [each for name, heights in parts.items() if names & {name, "all"} for each in heights]
    shown += _if(names & {"share", "present", "all"}, (28, 28))
    phone, column = (_SLACK + sum(heights) for heights in zip(*always, *shown, strict=True))
    extra = f"{plot[0] - plot[1]:.2f}cqw + {phone - column:g}px"
    # A style attribute has no queries, but this clamp gives all of `extra` or none of it.
    on_phone = f"clamp(0px, ({phone_below - 0.5}px - 100cqw) * 9999, {extra})"
    return f"calc({plot[1]:g}cqw + {column:g}px + {on_phone})"
