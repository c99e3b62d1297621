"""Reads web/lessons, so that tests run the lessons' own scenes and check their own words."""

import re
from html.parser import HTMLParser

import optim_py
from optim_py.stepper.walk import walk
from web.pipeline.lessons import PAGES

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
FIGURES = ("optim-race", "optim-parabola", "optim-train", "optim-roulette")


class Node:
    def __init__(self, tag, attributes=()):
        self.tag, self.children = tag, []
        self.attributes = {name: value or "" for name, value in attributes}

    def all(self, *tags):
        nodes = (child for child in self.children if isinstance(child, Node))
        return [found for node in nodes for found in [node] * (node.tag in tags) + node.all(*tags)]

    def raw(self, without=()):
        return "".join(
            child if isinstance(child, str) else "" if child.tag in without else child.raw(without)
            for child in self.children
        )

    def text(self, without=()):
        return " ".join(self.raw(without).split())


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Node("")]

    def handle_starttag(self, tag, attrs):
        node = Node(tag, attrs)
        self.open[-1].children.append(node)
        self.open.append(node)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag, f"Unbalanced <{tag}> at {self.getpos()}"

    def handle_data(self, data):
        self.open[-1].children.append(data)


def read_page(path):
    reader = _Reader()
    reader.feed(path.read_text(encoding="utf-8"))
    return reader.open[0].all("article")[0]


ARTICLES = {path.stem: read_page(path) for path in PAGES}
SECTIONS = {
    f"{name}/{node.attributes['id']}": node
    for name, page in ARTICLES.items()
    for node in page.all("section")
}


def race(scene):
    keys = ["surface", "formula", "view", "start", "optimisers", "steps", "noise", "seed"]
    return optim_py.race(**{key: scene[key] for key in keys if key in scene})


def train(scene, **changes):
    keys = ["data", "optimisers", "protocol", "trials", "epochs", "batch"]
    named = {"hidden": scene["hidden-layers"], "early_stop": scene["early-stop"]}
    return optim_py.train(**{key: scene[key] for key in keys if key in scene} | named | changes)


COMPUTE = {"optim-race": race, "optim-parabola": walk, "optim-train": train}


class Section:
    """A scene is named by "before", by "run", or by the first words of its phrase."""

    def __init__(self, name):
        self.node = node = SECTIONS[name]
        self.figures, self.phrases = node.all(*FIGURES), node.all("lesson-phrase")
        choices = node.all("lesson-choice")
        self.choices = [choice.text() for choice in choices]
        (self.answer,) = (choice.text() for choice in choices if "right" in choice.attributes)
        self.unchecked = self.prose = node.text(without=["pre"])

    def scenes(self, name="run"):
        """The attributes of each figure."""
        changes = {} if name == "before" else self.node.all("lesson-run")[0].attributes
        if name not in {"before", "run"}:
            (phrase,) = (phrase for phrase in self.phrases if phrase.text().startswith(name))
            changes = changes | phrase.attributes
        return [figure.attributes | changes for figure in self.figures]

    def scene(self, name="run"):
        return self.scenes(name)[0]

    def result(self, name="run"):
        return COMPUTE[self.figures[0].tag](self.scene(name))

    def says(self, *claims):
        """Each claim, whose numbers the test has computed, must stand in the text."""
        for claim in claims:
            words = re.sub(r"(?<![\w{])-(?=\d)", "−", claim)
            pattern = rf"(?<![\d.−]){re.escape(words)}(?!\.?\d)"
            assert re.search(pattern, self.prose), f"The text does not say: {words}"
            self.unchecked = re.sub(pattern, "", self.unchecked)

    def unchecked_numbers(self):
        """Numbers that are in no claim, no formula and no wrong choice."""
        text = self.unchecked
        for choice in set(self.choices) - {self.answer}:
            text = text.replace(choice, "", 1)
        return NUMBER.findall(re.sub(r"(\$\$?)[^$]+\1", "", text))
