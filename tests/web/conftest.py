import pytest

for module in ("starlette", "uvicorn", "httpx"):
    pytest.importorskip(module, reason=f"the web tests need {module}")

import httpx  # noqa: E402
from support.web import browsing, serving  # noqa: E402


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """One server for a module, since its workers take a moment to start."""
    with serving(tmp_path_factory.mktemp("web") / "history.db") as address:
        yield address


@pytest.fixture
def api(url):
    with httpx.Client(base_url=f"{url}api/", trust_env=False, timeout=120) as client:
        yield client


# Playwright keeps an event loop running in this thread, which must end before other tests' loops.
@pytest.fixture(scope="module")
def browser(chromium):
    pytest.importorskip("playwright", reason="the browser tests need playwright")
    with browsing(chromium) as browser:
        yield browser


@pytest.fixture
def open_page(browser, url):
    """Opens the page, and fails the test on a script error or a request to another address."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    contexts, faults = [], []

    def open_page(fragment="", **options):
        contexts.append(browser.new_context(base_url=url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("request", lambda sent: sent.url.startswith(url) or faults.append(sent.url))
        page.on("console", lambda said: "Policy" in said.text and faults.append(said.text))
        page.goto(url + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
