"""Every example of README.md and docs/, run as a reader would run it."""

import os
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from optim_py.own.starters import TEMPLATE
from tests.support.docs import PAGES, blocks
from tests.support.figures import settled
from tests.support.sharing import KINDS
from web.pipeline.cache import ROOT

# These fetch, build or serve for ever. test_install.py and test_publishing.py take those routes.
NOT_RUN_HERE = re.compile(r"^(pip |git |cd |python build\.py|optim-py serve).*", re.MULTILINE)
OPTIM_PY = f'optim-py() {{ "{sys.executable}" -m optim_py "$@"; }}\n'


def pages_with(*languages):
    found = [page for page in PAGES if any(name in languages for name, _ in blocks(page))]
    return pytest.mark.parametrize("document", found, ids=lambda page: page.name)


@pytest.fixture
def folder(tmp_path):
    """With made-up stand-ins for the reader's files that the docs name."""
    (tmp_path / "mine.py").write_text(TEMPLATE, encoding="utf-8")
    counts = {"bool_in": 0, "real_in": 2, "bool_out": 2, "real_out": 0}
    counts |= {f"{part}_examples": 8 for part in ("training", "validation", "test")}
    lines = [f"{key}={count}" for key, count in counts.items()]
    lines += [f"{row % 2} {row / 24:.2f} {row % 2} {1 - row % 2}" for row in range(24)]
    (tmp_path / "proben1").mkdir()
    for name in ("cancer1.dt", "proben1/cancer1.dt"):
        (tmp_path / name).write_text("\n".join(lines))
    with zipfile.ZipFile(tmp_path / "mpmath-1.3.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("mpmath/__init__.py", "")
    return tmp_path


@pytest.mark.usefixtures("site")
@pages_with("python", "sh")
def test_the_python_and_shell_examples_run(document, folder):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    for language, text in blocks(document):
        command = {
            "python": [sys.executable, "-c", text],
            "sh": ["bash", "-ec", OPTIM_PY + NOT_RUN_HERE.sub("", text)],
        }.get(language)
        if command:
            ran = subprocess.run(
                command, cwd=folder, env=environment, capture_output=True, text=True, check=False
            )
            assert ran.returncode == 0, f"{text}\n{ran.stderr}"


@pages_with("html")
def test_the_html_examples_come_to_life(document, page, embed):
    html = "".join(text for language, text in blocks(document) if language == "html")
    embed(re.sub(r'src="[^"]*optim\.js"', 'src="optim.js"', html))
    figures = page.locator(", ".join(f"optim-{kind}" for kind in KINDS)).all()
    assert figures
    for figure in figures:
        assert settled(figure)
        expect(figure.get_by_role("alert")).to_have_count(0)


def test_the_embedding_page_lists_every_attribute_and_property(page, embed):
    text = (ROOT / "docs/embedding.md").read_text(encoding="utf-8")
    embed("".join(f"<optim-{kind} hidden></optim-{kind}>" for kind in KINDS))
    for kind in KINDS:
        figure = f"document.querySelector('optim-{kind}').figure"
        keys = page.wait_for_function(f"{figure}?.keys.concat({figure}.lookKeys)").json_value()
        table = text.partition(f"| `<optim-{kind}>`")[2].partition("\n\n")[0]
        listed = re.findall(r"`([\w-]+)`", "".join(re.findall(r"\n\|[^|]*", table)))
        assert sorted(listed) == sorted([*keys, "controls"])
    styles = (ROOT / "web/src/kit/styles.ts").read_text(encoding="utf-8")
    assert set(re.findall(r"--optim-\w+", styles)) == set(re.findall(r"--optim-\w+", text))
