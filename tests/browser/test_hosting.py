"""The site on hosts as they are found, with the examples of docs/hosting.md."""

import gzip
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from optim_py.cli import main
from optim_py.publish.kit import Kit
from optim_py.publish.site import site_files
from tests.support.browsing import host_page
from tests.support.docs import examples
from tests.support.figures import put
from tests.support.hosts import Host
from tests.support.routes import RACE, assert_every_view_works, assert_python_races
from web.pipeline.cache import files_under

CORS, POLICY = (dict([line.strip().split(": ", 1)]) for line in examples("hosting.md", "http"))


@pytest.fixture
def host(page):
    """Starts a host that the page may contact."""
    with ExitStack() as stack:

        def start(files, **options):
            started = stack.enter_context(Host({"favicon.ico": b""} | files, **options))
            page.origins.add(started.url)
            return started

        yield start


def inside(folder, files):
    return {f"{folder}/{name}": data for name, data in files.items()}


def read_folder(folder):
    return {name: path.read_bytes() for name, path in files_under(folder).items()}


def test_the_two_lines_work_on_a_host_that_gets_every_rare_type_wrong(page, site, host):
    post = f"<!doctype html>{examples('hosting.md', 'html')[0]}".encode()
    blog = host(
        inside("optim", site.files) | {"2027/post/index.html": post},
        types=dict.fromkeys(("wasm", "mjs", "bin", "json", "zip"), "text/plain; charset=utf-8"),
        headers={"X-Content-Type-Options": "nosniff"},
    )
    page.goto(f"{blog.url}2027/post/")
    assert_python_races(page.locator("optim-race"))


def test_every_view_works_in_a_sub_folder_under_the_documented_policy(page, site, host):
    blog = host(inside("~ada/my site", site.files), headers=POLICY)
    page.goto(f"{blog.url}~ada/my site/")
    assert_every_view_works(page)
    assert all(name.startswith("~ada/my site/") and size for name, size in blog.sent)


def test_figures_need_no_inline_styles(page, site, host):
    policy = {name: text.partition("; style-src")[0] for name, text in POLICY.items()}
    page.goto(host(site.files, headers=policy).url)
    assert_python_races(page.locator("optim-race"))


def test_figures_work_from_another_origin_that_allows_it(page, site, host):
    library = host(site.files, headers=CORS)
    policy = {
        name: text.replace("'self'", f"'self' {library.url}") for name, text in POLICY.items()
    }
    post = host_page(f"{RACE}<optim-parabola></optim-parabola>")
    blog = host(
        {"index.html": post.replace(b"optim.js", f"{library.url}optim.js".encode())}, headers=policy
    )
    page.goto(blog.url)
    assert_python_races(page.locator("optim-race"))
    assert (
        page.locator("optim-parabola").evaluate("e => e.ready.then(() => e.dataset.state)")
        == "live"
    )


@pytest.mark.parametrize("left_out", ["'wasm-unsafe-eval'", "blob:"])
def test_a_policy_that_forbids_python_is_named_and_the_preview_stays(page, site, host, left_out):
    policy = {name: text.replace(left_out, "") for name, text in POLICY.items()}
    page.goto(host(site.files, headers=policy).url)
    expect(page.get_by_role("alert")).to_contain_text("content security policy", ignore_case=True)
    assert page.locator("optim-race").evaluate("(figure) => figure.result.runs.length")
    page.problems.clear()


def test_figures_fetch_only_the_packs_that_they_need_and_the_race_keeps_its_budget(
    page, site, host
):
    blog = host(site.files)

    def fetched_just(*packs):
        names = [f"assets/{Kit().file_name(f'python/{pack}')}" for pack in packs]
        return [name for name, _ in blog.sent if name.startswith("assets/python")] == names

    def show(view, **attributes):
        page.goto(f"{blog.url}#{view}")
        return put(page.locator(f"optim-{view}"), attributes)

    show("race")
    assert blog.bytes_sent <= 4.8e6
    show("race", formula="x^2 + sin(y)")
    show("parabola", curve="noisy")
    assert fetched_just("core")
    show("race", map="winner", sweep="")
    expect(page.get_by_role("group", name="Map legend")).to_have_attribute("aria-busy", "false")
    expect(page.locator(".sweep-row").first).to_be_visible()
    show("roulette")
    show("train", data="wine", trials=2, epochs=5)
    assert fetched_just("core", "arrays")


@pytest.mark.usefixtures("site")
def test_a_real_mkdocs_build_shows_a_live_figure(page, host, tmp_path):
    assert main(["site", str(tmp_path / "docs/optim")]) == 0
    # The theme would fetch its highlighter from another host.
    settings = "site_name: Notes\ntheme: {name: mkdocs, highlightjs: false}\n"
    (tmp_path / "mkdocs.yml").write_text(settings + examples("hosting.md", "yaml")[0])
    (tmp_path / "docs/race.md").write_text(f"# A race\n\n{RACE}\n\nAnd more words.\n")
    subprocess.run([sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=tmp_path, check=True)
    page.goto(host(inside("notes", read_folder(tmp_path / "site"))).url + "notes/race/")
    assert_python_races(page.locator("optim-race"))


@pytest.mark.usefixtures("site")
def test_a_real_sphinx_build_shows_a_live_figure(page, host, tmp_path):
    assert main(["site", str(tmp_path / "_static/optim")]) == 0
    (tmp_path / "conf.py").write_text(examples("hosting.md", "python")[0])
    (tmp_path / "index.rst").write_text(f"A race\n======\n\n{examples('hosting.md', 'rst')[0]}")
    subprocess.run([sys.executable, "-m", "sphinx", "-W", ".", "_build"], cwd=tmp_path, check=True)
    page.goto(host(inside("en/latest", read_folder(tmp_path / "_build"))).url + "en/latest/")
    assert_python_races(page.locator("optim-race"))


def next_release():
    """A site in which the scripts and the Python have other names."""
    kit = Kit()
    return site_files(
        Kit(extra={"python/core": gzip.decompress(kit.assets["python/core"]) + bytes(8)})
    )


@pytest.mark.parametrize("figure", ["race", "parabola"])
def test_a_cached_script_whose_files_have_gone_is_renewed_by_one_reload(page, site, host, figure):
    posts = {
        "words.html": host_page("Words"),
        "figure.html": host_page(f"<optim-{figure}></optim-{figure}>"),
    }
    blog = host(site.files | posts, headers={"Cache-Control": "max-age=600"})
    page.goto(f"{blog.url}words.html")
    blog.files = next_release() | posts
    page.goto(f"{blog.url}figure.html")
    expect(page.get_by_role("alert")).to_contain_text("reload the page")
    page.problems.clear()
    page.reload()
    expect(page.locator("main > *")).to_have_attribute("data-state", "live")


def test_a_cached_script_still_works_where_the_update_kept_the_old_files(page, site, host):
    posts = {"words.html": host_page("Words"), "figure.html": host_page(RACE)}
    blog = host(site.files | posts, headers={"Cache-Control": "max-age=600"})
    page.goto(f"{blog.url}words.html")
    blog.files |= next_release()
    page.goto(f"{blog.url}figure.html")
    assert_python_races(page.locator("optim-race"))
    assert [name for name, _ in blog.sent].count("optim.js") == 1


def test_a_figure_gives_up_most_of_its_pixels_off_screen_but_not_in_print(page, embed):
    figure = embed(f'{RACE}<div style="height:5000px"></div>')
    assert_python_races(figure)
    canvas = figure.locator("canvas").first
    sharp = canvas.evaluate("(canvas) => canvas.width")
    page.evaluate("scrollTo(0, 4000)")
    expect(canvas).not_to_have_js_property("width", sharp)
    assert canvas.evaluate("(canvas) => canvas.width") == pytest.approx(sharp / 2, abs=1)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(canvas).to_have_js_property("width", sharp)
    page.evaluate("scrollTo(0, 0)")
    assert_python_races(figure)
    expect(canvas).to_have_js_property("width", sharp)
