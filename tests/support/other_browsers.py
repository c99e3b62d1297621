"""Firefox and WebKit, through Selenium: Playwright drives only its own builds."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from web.pipeline.browser import find


def needed(*names):
    return find(*names) or pytest.skip(f"There is no {names[0]}; see docs/building.md.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(needed("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    program = needed("WebKitWebDriver")
    with subprocess.Popen([needed("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            service = WebKitService(program, env=os.environ | display)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()
