"""Chromium for tests. A test module asks for it with `pytest_plugins = ["browser"]`."""

import os
import shutil

import pytest

# Nothing but this machine resolves, so a page under test can reach only the test's own server.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@pytest.fixture(scope="module")
def chromium():
    """The Chromium on PATH. One per module, since Playwright holds the thread's event loop."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def page(chromium):
    """A fresh tab. A script error or a dialog, such as an injected alert, fails the test."""
    tab = chromium.new_page(viewport={"width": 1200, "height": 800})
    surprises = []
    tab.on("pageerror", surprises.append)
    tab.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
    yield tab
    tab.close()
    assert not surprises
