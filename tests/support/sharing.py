"""Driving a figure's Share panel, and `optim-py embed`."""

import io
from contextlib import redirect_stdout

from playwright.sync_api import expect

from optim_py.cli import main
from tests.support.figures import button

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
KINDS = ["race", "parabola", "roulette", "train"]


def embed_code(*arguments):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(["embed", *arguments]) == 0
    return printed.getvalue()


def offer(element, name):
    """Presses one of the things behind Share."""
    if button(element, "Share").get_attribute("aria-expanded") == "false":
        button(element, "Share").click()
    button(element, name).click()


def news(element):
    return element.get_by_role("group", name="Sharing").get_by_role("status")


def copied(element, what):
    offer(element, f"Copy {what}")
    expect(news(element)).to_contain_text("Copied")
    return element.evaluate("navigator.clipboard.readText()")


def saved(element, what):
    with element.page.expect_download() as download:
        offer(element, f"Save {what}")
    return download.value.suggested_filename, download.value.path().read_bytes()
