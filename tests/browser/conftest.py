"""Real Chromium against a real `nimbus demo`."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import servers

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    """For one module only: while Playwright's event loop runs, Django refuses to query in this thread."""
    executable = servers.program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=executable)
        yield browser
        browser.close()


@pytest.fixture
def new_page(chromium):
    """Opens a page with cookies of its own. A script error or a CSP violation on any of them fails the test."""
    contexts, problems = [], []

    def open_page(width=1440, height=900, **options):
        contexts.append(chromium.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def demo(install):
    with install.serving():
        yield install
