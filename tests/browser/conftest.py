from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import host_page, launch, serving, watch
from web.pipeline import dist
from web.pipeline.cache import files_under

expect.set_options(timeout=30_000)
_PAGES = count()


@pytest.fixture(scope="session")
def site():
    """The built site, served at `site.url`."""
    files = {name: path.read_bytes() for name, path in files_under(dist.build()).items()}
    with serving(files) as server:
        yield server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser, site):
    """Makes pages, from options for the context. A console error or a foreign request fails.

    A test that provokes one looks at `page.problems` and clears it.
    """
    pages = []

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        page = context.new_page()
        page.origins = {site.url}
        page.problems = watch(page, page.origins)
        pages.append(page)
        return page

    yield make
    problems = [problem for page in pages for problem in page.problems]
    for page in pages:
        page.context.close()
    assert not problems


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def embed(site, page):
    """Opens a page of the given HTML with optim.js, and gives its first element."""

    def open_page(body, page=page):
        name = f"post-{next(_PAGES)}.html"
        site.files[name] = host_page(body)
        page.goto(site.url + name)
        return page.locator("main > *").first

    return open_page
