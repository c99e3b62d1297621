"""The single file, opened from disk with no network."""

import base64
import shutil

import pytest
from playwright.sync_api import expect

from optim_py.publish.kit import Kit
from optim_py.publish.site import OFFLINE_FILE
from tests.support.routes import assert_every_view_works, assert_python_races
from web.pipeline.dist import DIST


@pytest.fixture
def alone(new_page):
    """A page with no network, on which any request to a host fails the test."""
    page = new_page(offline=True)
    page.origins.clear()
    return page


def test_every_view_works_from_a_stick_and_asks_for_nothing(alone, tmp_path):
    copy = shutil.copy(DIST / OFFLINE_FILE, tmp_path / "leçon 3 #1.html")
    asked = []
    alone.context.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    alone.goto(copy.as_uri())
    assert_every_view_works(alone)
    assert {url for url in asked if not url.startswith(("data:", "blob:"))} == {copy.as_uri()}
    with alone.expect_download() as download:
        alone.get_by_role("link", name="Licences").click()
    assert download.value.path().read_text(encoding="utf-8") == Kit().text("licences.txt")


def test_it_holds_every_asset_of_the_site_within_18_megabytes(site):
    page = site.files[OFFLINE_FILE]
    assets = [data for name, data in site.files.items() if name.startswith("assets/")]
    assert assets
    assert all(base64.b64encode(data) in page for data in assets)
    assert len(page) <= 18e6


def test_the_preview_needs_only_the_top_and_a_cut_file_says_so(alone, site, tmp_path):
    cut = tmp_path / "cut.html"
    cut.write_bytes(site.files[OFFLINE_FILE][:1_500_000])
    alone.goto(cut.as_uri())
    expect(alone.get_by_role("alert")).to_contain_text("This file is incomplete")
    assert alone.locator("optim-race").evaluate("(figure) => figure.result.runs.length")


def test_the_site_offers_it_as_a_download(page, alone, site, tmp_path):
    page.goto(site.url)
    with page.expect_download() as download:
        page.get_by_role("link", name="offline use").click()
    saved = tmp_path / download.value.suggested_filename
    download.value.save_as(saved)
    alone.goto(saved.as_uri())
    assert_python_races(alone.locator("optim-race"))
    expect(alone.get_by_role("link", name="offline use")).to_have_count(0)
