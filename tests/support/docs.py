"""The examples in the docs, for tests to run."""

import re

from web.pipeline.cache import ROOT

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(path):
    """The language and the text of each example, in order."""
    text = path.read_text(encoding="utf-8")
    return re.findall(r"^```(\w+)\n(.*?)^```", text, flags=re.DOTALL | re.MULTILINE)


def examples(page, language):
    return [text for name, text in blocks(ROOT / "docs" / page) if name == language]
