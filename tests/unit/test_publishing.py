"""`optim-py site`, `offline` and the server."""

import re
from http.client import HTTPConnection

import pytest

from optim_py.cli import main
from optim_py.errors import InputError
from optim_py.publish.kit import Kit
from optim_py.publish.server import listen
from optim_py.publish.site import site_files
from tests.support.browsing import serving
from web.pipeline.cache import files_under

ENTRY_POINTS = {"index.html", "optim.js", "optim-offline.html"}
pytestmark = pytest.mark.usefixtures("kit")


@pytest.fixture(scope="module")
def files(kit):
    return site_files(Kit(kit))


@pytest.fixture
def other_release(tmp_path_factory):
    """Options that give a site with other contents."""
    folder = tmp_path_factory.mktemp("data")
    (folder / "sizes.csv").write_text("a,b\n" + "".join(f"{n},{'xy'[n % 2]}\n" for n in range(40)))
    return ["--data", str(folder)]


def contents(folder):
    return {name: path.read_bytes() for name, path in files_under(folder).items()}


def test_names_and_sizes_suit_any_host(files):
    assert files.keys() >= ENTRY_POINTS
    for name, data in files.items():
        assert name in ENTRY_POINTS or re.fullmatch(r"(assets/)?[a-z][\w-]*-[\da-f]{10}\.\w+", name)
        assert not name.endswith((".wasm", ".mjs", ".gz"))
        assert len(data) <= 25 * 2**20


def test_a_hashed_name_never_stands_for_two_contents(files):
    other = site_files(Kit(extra={"data/more": b"more"}))
    assert {name for name in files if other.get(name, files[name]) != files[name]} == ENTRY_POINTS


def test_the_front_page_links_to_the_notices_of_all_that_is_carried(files):
    name = re.search(r'href="(licences-.*?)"', files["index.html"].decode())[1]
    titles = "\n".join(re.findall(r"^={78}\n(.+)\n={78}$", files[name].decode(), re.MULTILINE))
    for software in ("Pyodide", "CPython", "Emscripten", "numpy", "micropip", "lit", "codemirror"):
        assert software in titles


def test_site_writes_beside_other_files_and_an_update_deletes_nothing(
    tmp_path, files, other_release
):
    mine = {"notes.txt": b"mine", "assets/logo.png": b"also mine"}
    (tmp_path / "assets").mkdir()
    for name, data in mine.items():
        (tmp_path / name).write_bytes(data)
    assert main(["site", str(tmp_path)]) == 0
    assert contents(tmp_path) == files | mine
    assert main(["site", str(tmp_path), *other_release]) == 0
    now = contents(tmp_path)
    assert {name for name, data in (files | mine).items() if now[name] != data} == ENTRY_POINTS


@pytest.mark.parametrize("name", [*sorted(ENTRY_POINTS), "assets"])
@pytest.mark.parametrize("text", ["", "My own work\n"])
def test_site_writes_nothing_when_a_file_is_in_the_way(tmp_path, capsys, name, text):
    (tmp_path / name).write_text(text)
    assert main(["site", str(tmp_path)]) == 2
    assert str(tmp_path / name) in capsys.readouterr().err
    assert contents(tmp_path) == {name: text.encode()}


def test_offline_replaces_its_own_file_until_someone_edits_it(tmp_path, files, other_release):
    path = tmp_path / "new folder/lesson.html"
    assert main(["offline", str(path), *other_release]) == 0
    assert main(["offline", str(path)]) == 0
    assert contents(tmp_path) == {"new folder/lesson.html": files["optim-offline.html"]}
    edited = path.read_bytes().replace(b"<h1>optim-py", b"<h1>Class 9b")
    path.write_bytes(edited)
    assert main(["offline", str(path)]) == 2
    assert path.read_bytes() == edited


def test_offline_given_a_folder_writes_into_it(tmp_path):
    assert main(["offline", str(tmp_path)]) == 0
    assert list(contents(tmp_path)) == ["optim-offline.html"]


@pytest.mark.parametrize("name", ["missing.whl", "notes.txt"])
def test_a_bad_addition_is_named_and_nothing_is_written(tmp_path, capsys, name):
    (tmp_path / "notes.txt").write_text("words")
    assert main(["site", str(tmp_path / "site"), "--wheel", str(tmp_path / name)]) == 2
    assert name in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def get(server, path):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request("GET", path)
    with connection.getresponse() as response:
        body = response.read()
    connection.close()
    return response, body


def test_the_server_answers_with_the_site_and_nothing_else(files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    private = tmp_path / "private.txt"
    private.write_text("private")
    with serving(files) as server:
        assert get(server, "/?frame")[1] == files["index.html"]
        for path in (
            "/private.txt",
            "/../private.txt",
            "/%2e%2e/private.txt",
            f"/{private}",
            "/assets/",
        ):
            assert get(server, path)[0].status == 404


def test_the_server_lets_only_hashed_files_be_cached(files):
    with serving(files) as server:
        for name in files:
            caching = get(server, f"/{name}")[0].getheader("Cache-Control")
            assert ("immutable" in caching) == (name not in ENTRY_POINTS)


def test_a_busy_port_is_swapped_for_a_free_one_and_an_impossible_one_is_named(capsys):
    with listen({}, "127.0.0.1", 0) as first, listen({}, "127.0.0.1", first.server_port) as second:
        assert second.server_port != first.server_port
    assert "is busy" in capsys.readouterr().out
    with pytest.raises(InputError, match="port 70000"):
        listen({}, "127.0.0.1", 70000)
