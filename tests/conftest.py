import os
from pathlib import Path

import pytest

from tests.support.lessons import Section
from web.pipeline.kit import build_kit


@pytest.fixture(scope="session")
def kit():
    """The built app, which holds the real data sets."""
    return build_kit()


@pytest.fixture(scope="session")
def proben1():
    """A folder with the user's copy of Proben1."""
    if "PROBEN1_DIR" not in os.environ:
        pytest.skip("Set PROBEN1_DIR to a folder with Proben1's .dt files.")
    return Path(os.environ["PROBEN1_DIR"])


@pytest.fixture
def section():
    """Opens a section of a lesson. The test must then account for every number in its text."""
    opened = []

    def open_section(name, answer):
        opened.append(Section(name))
        assert opened[-1].answer == answer
        return opened[-1]

    yield open_section
    for lesson in opened:
        assert not lesson.unchecked_numbers()
