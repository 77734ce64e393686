from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import drivers
from tests.support.browsers import PATIENCE_MS, launch_chromium
from tests.support.hosting import hosted
from tests.support.reader import SAVE_DATA

expect.set_options(timeout=PATIENCE_MS)

# A test is too short for eager optimising of Python's WebAssembly to pay, or for inlining.
PLAIN_WASM = [
    *("--wasm-tiering-budget=60000000", "--wasm-lazy-validation"),
    *("--no-wasm-inlining", "--no-wasm-inlining-call-indirect"),
]


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright, f"--js-flags={' '.join(PLAIN_WASM)}")


@pytest.fixture(scope="module")
def firefox():
    with drivers.firefox() as driver:
        yield driver


@pytest.fixture(scope="module")
def webkit():
    with drivers.webkit() as driver:
        yield driver


@pytest.fixture(scope="session")
def disk(site):
    return site.as_uri() + "/"


@pytest.fixture(scope="session")
def web(site):
    """Under a sub-path, on a host that sends no helpful headers."""
    with hosted({"/courses/ml/": site}, helpful=False) as host:
        yield host.url + "/courses/ml/"


@pytest.fixture(params=["disk", "web"])
def base(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def new_page(chromium):
    """Opens a page in a new profile. An outside request or a console error fails the test.

    If it is `thrifty`, Python waits until a demo is touched. A test that expects errors clears
    `page.errors`.
    """
    pages = []

    def watch(page):
        page.errors, page.requests = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: page.requests.append(request.url))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        pages.append(page)

    with ExitStack() as stack:

        def open_page(thrifty=False, **options):
            # Drawing the frames of transitions would be much of the work.
            options.setdefault("reduced_motion", "reduce")
            context = stack.enter_context(chromium.new_context(**options))
            if thrifty:
                context.add_init_script(SAVE_DATA)
            context.on("page", watch)
            return context.new_page()

        yield open_page
    local = ("file:", "data:", "blob:", "http://127.0.0.1:")
    assert [url for page in pages for url in page.requests if not url.startswith(local)] == []
    assert [error for page in pages for error in page.errors] == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def thrifty(new_page):
    return new_page(thrifty=True)


@pytest.fixture
def report(thrifty, disk):
    thrifty.goto(f"{disk}progress.html")
    return thrifty
