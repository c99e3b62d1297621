"""The routes of a newcomer: a fresh clone, a wheel, and a git address. They need a network."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

import optim_py
from tests.support.figures import settled
from tests.support.hosts import Host
from tests.support.routes import assert_python_races, assert_same_points
from web.pipeline.cache import ROOT, files_under

pytestmark = pytest.mark.skipif(os.name == "nt", reason="They use POSIX paths and signals.")


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """This checkout as it stands, committed."""
    folder = tmp_path_factory.mktemp("repository")
    ignored = [line.strip("/") for line in (ROOT / ".gitignore").read_text().split()]
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".git", *ignored), dirs_exist_ok=True
    )
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.org")
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=All"]):
        run(*git, *command, cwd=folder)
    return folder


@contextmanager
def served(page, *command, **options):
    """Runs a `serve` command and opens the address that it prints."""
    arguments = [*command, "serve", "--no-open", "--port=0"]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, start_new_session=True, **options
    ) as process:
        try:
            line = next(line for line in process.stdout if line.startswith("Serving"))
            address = re.search(r"http://127\.0\.0\.1:\d+/", line)[0]
            page.origins.add(address)
            page.goto(address)
            yield
        finally:
            page.goto("about:blank")
            os.killpg(process.pid, signal.SIGTERM)


def assert_installed_commands_work(page, requirement, folder):
    run(sys.executable, "-m", "venv", folder / "env")
    programs = folder / "env/bin"
    run(programs / "pip", "install", "--quiet", requirement, cwd=folder)
    # No Node, and no checkout.
    command, alone = programs / "optim-py", {"cwd": folder, "env": {"PATH": str(programs)}}

    scene = ("--surface=beale", "--start=1,1.5", "--steps=50", "--optimiser=irprop+")
    expected = optim_py.race("beale", "irprop+", start=(1, 1.5), steps=50)
    assert_same_points(json.loads(run(command, "race", *scene, "--json", **alone)), expected)

    with served(page, command, **alone):
        assert_python_races(page.locator("optim-race"))

    run(command, "site", "blog/optim", **alone)
    snippet = run(command, "embed", *scene, "--script=optim/optim.js", **alone)
    files = {name: path.read_bytes() for name, path in files_under(folder / "blog").items()}
    post = f'<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">{snippet}'
    with Host(files | {"index.html": post.encode()}) as blog:
        page.origins.add(blog.url)
        page.goto(blog.url)
        assert_same_points(settled(page.locator("optim-race")), expected)

    run(command, "offline", "lesson.html", **alone)
    page.goto((folder / "lesson.html").as_uri())
    assert_python_races(page.locator("optim-race"))


def test_a_fresh_clone_serves_rebuilds_with_no_network_and_gives_a_wheel(
    page, repository, tmp_path
):
    clone = tmp_path / "my clone"
    run("git", "clone", "--quiet", repository, clone)
    python = (sys._base_executable, "-S")  # Without any package.
    with served(page, *python, "build.py", cwd=clone):
        assert_python_races(page.locator("optim-race"))

    # Neither installer may go to its index, and npm has no cache to fall back on.
    no_network = {
        "PIP_NO_INDEX": "1",
        "npm_config_offline": "true",
        "npm_config_cache": tmp_path / "npm",
    }
    rebuild = {"cwd": clone, "env": os.environ | no_network}
    assert "Built" not in run(*python, "build.py", **rebuild)
    for name, line in (
        ("optim_py/errors.py", "EDITED = 1"),
        ("web/src/app.ts", "name = 'edited';"),
    ):
        with (clone / name).open("a") as source:
            source.write(f"{line}\n")
    steps = re.findall(r"Built (\S+)", run(*python, "build.py", **rebuild))
    assert {"app", "package"} <= set(steps)
    assert not {"wheels", "libraries"} & set(steps)
    assert not run("git", "ls-files", "--others", "--exclude-standard", cwd=clone)

    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ".", cwd=clone)
    shutil.rmtree(clone)
    assert_installed_commands_work(page, next(tmp_path.glob("optim_py-*.whl")), tmp_path)


def test_a_git_address_installs_every_command(page, repository, tmp_path):
    assert_installed_commands_work(page, f"git+{repository.as_uri()}", tmp_path)


def test_a_missing_node_gets_one_line(repository, tmp_path):
    command = [sys.executable, "-B", "build.py", "serve"]
    ended = subprocess.run(
        command, cwd=repository, env={"PATH": tmp_path}, capture_output=True, text=True, check=False
    )
    assert ended.returncode == 1
    assert ended.stderr == "Node 20 or later, with npm, is needed, and none is on PATH.\n"
