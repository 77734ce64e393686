"""The site on a host, kept by its service worker."""

import json
import re
import threading
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PATIENCE_MS
from tests.support.hosting import hosted
from tests.support.project import build, write_files
from tests.support.reader import (
    answer,
    expect_answered,
    key_of,
    press,
    readout,
    scored_questions,
    settled,
    write_code,
)

DEMO = """
import lessonkit as lk
def word(n: int = 1):
    return lk.View(readouts={"word": lk.Readout("Word", "VERSION")})
"""


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """A small lesson, built before and after an edit of its pages and its demo."""
    project, sites = tmp_path_factory.mktemp("lesson"), {}
    for version in ("old", "new"):
        files = {
            "mkdocs.yml": "site_name: Small\ntheme: material\nplugins: [lessonkit]",
            "docs/index.md": f"# Start {version}\n\n@offline",
            "docs/second.md": f"# Second {version}\n\n@demo word",
            "demos/word.py": DEMO.replace("VERSION", version),
        }
        sites[version] = build(write_files(project, files), tmp_path_factory.mktemp(version))
    return sites


def go_down(host, page):
    host.is_down = lambda _: True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def save(page, base):
    page.goto(base)
    press(page, "Save for offline")
    expect(page.locator("lesson-offline")).to_contain_text("Saved for offline")


def expect_version(page, base, version):
    page.goto(f"{base}second.html")
    expect(page.locator("h1")).to_have_text(f"Second {version}")
    expect(readout(settled(page.locator("lesson-demo")), "word")).to_have_text(version)


def kept(page):
    script = """async () => {
      const keys = async name => (await (await caches.open(name)).keys()).map(each => each.url);
      return (await Promise.all((await caches.keys()).map(keys))).flat();
    }"""
    return page.evaluate(script)


def wait_until(page, condition):
    for _ in range(PATIENCE_MS // 100):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("It never came about.")


def wait_until_replaced(page, before):
    wait_until(page, lambda: len(now := set(kept(page))) == len(before) and now != before)


def test_once_saved_a_chapter_never_opened_can_be_finished_without_the_host(page, site):
    with hosted({"/courses/ml/": site}) as host:
        base = f"{host.url}/courses/ml/"
        page.goto(base)
        expect(page.locator("lesson-offline")).to_contain_text(re.compile(r"takes \d+\.\d MB"))
        manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["scope"]) == ([], base)
        save(page, base)
        go_down(host, page)

        page.goto(f"{base}samples.html?samples.lam=1")
        for demo in page.locator("lesson-demo").all():
            demo.locator("figcaption").click()
            settled(demo)
        questions = scored_questions(page).all()
        for question in questions:
            answer(question)
        page.get_by_role("textbox", name="Search").press_sequentially("soft threshold")
        expect(page.locator(".md-search-result__link").first).to_be_visible()

        page.goto(f"{base}exercises.html")
        exercise = page.locator("lesson-question").first
        solution = "html => new DOMParser().parseFromString(html, 'text/html').body.textContent"
        write_code(exercise, page.evaluate(solution, key_of(exercise)["answer"]))
        exercise.locator('[data-action="check"]').click()
        expect(exercise).to_have_attribute("data-result", "correct")
        page.goto(f"{base}progress.html")
        expect_answered(page, len(questions) + 1)


def test_a_visited_page_works_offline_unasked_and_another_says_why_not(page, versions):
    with hosted({"/a/": versions["old"]}) as host:
        base = f"{host.url}/a/"
        expect_version(page, base, "old")
        loaded = {url for url in page.requests if url.startswith(base) and "sw.js" not in url}
        wait_until(page, lambda: loaded <= {url.partition("?")[0] for url in kept(page)})
        go_down(host, page)
        expect_version(page, base, "old")
        page.goto(f"{base}index.html")
        expect(page.locator("h1")).to_have_text("This page is not saved")


def test_a_save_that_is_cut_goes_on_from_where_it_stopped(page, versions):
    with hosted({"/a/": versions["old"]}) as host:
        base = f"{host.url}/a/"
        host.is_down = lambda path: "wasm-002" in path
        page.goto(base)
        press(page, "Save for offline")
        expect(page.locator("lesson-offline")).to_contain_text(re.compile(r"Stopped at [1-9]"))
        had = {url.partition("?")[0].removeprefix(host.url) for url in kept(page)}
        host.is_down, host.sent = lambda _: False, []
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        save(page, base)
        assert {path for path, _ in host.sent if "/python/" in path}.isdisjoint(had)
        go_down(host, page)
        expect_version(page, base, "old")


def test_a_redeploy_replaces_a_saved_lesson_whole_and_leaves_all_else_alone(page, versions):
    with hosted({"/a/b/": versions["old"], "/a/": versions["old"]}) as host:
        ours, other = f"{host.url}/a/", f"{host.url}/a/b/"
        for base in (ours, other):
            save(page, base)
        page.evaluate("localStorage.work = 'kept'")
        host.folders["/a/"], before = versions["new"], set(kept(page))

        # An update that cannot be completed leaves the old version, unmixed.
        host.is_down = lambda path: "second" in path
        page.goto(ours)
        expect(page.locator("h1")).to_have_text("Start new")
        wait_until(page, lambda: set(kept(page)) > before)
        go_down(host, page)
        expect_version(page, ours, "old")

        host.is_down = lambda _: False
        page.goto(ours)
        wait_until_replaced(page, before)
        go_down(host, page)
        expect_version(page, ours, "new")
        expect_version(page, other, "old")
        assert page.evaluate("localStorage.work") == "kept"


def test_one_visit_brings_a_redeploy_past_a_failing_attempt_and_a_busy_old_worker(page, versions):
    speak_at_the_handover = """async () => {
      const known = await navigator.serviceWorker.ready;
      const speak = () => known.waiting && known.active.postMessage({ urls: [] });
      known.onupdatefound = () => (known.installing.onstatechange = () => setTimeout(speak, 5));
    }"""
    asked, page_has_asked = [], threading.Event()

    def fails_the_first_attempt(path):
        asked.append(path)
        return "second" in path and page_has_asked.wait() and asked.count("/a/sw.js") < 2

    with hosted({"/a/": versions["old"]}) as host:
        save(page, f"{host.url}/a/")
        host.folders["/a/"], before = versions["new"], set(kept(page))
        host.is_down = fails_the_first_attempt
        page.reload()
        expect(page.locator("lesson-offline")).to_contain_text("Saved for offline")
        page.evaluate(speak_at_the_handover)
        page_has_asked.set()
        wait_until_replaced(page, before)


def test_a_page_left_open_through_a_redeploy_offers_to_reload(thrifty, versions):
    with hosted({"/a/": versions["old"]}, helpful=False) as host:
        thrifty.goto(f"{host.url}/a/second.html")
        host.folders["/a/"] = versions["new"]
        demo = thrifty.locator("lesson-demo")
        demo.locator("figcaption").click()
        with thrifty.expect_event("load"):
            press(thrifty.get_by_role("alert"), "Reload")
        demo.locator("figcaption").click()
        expect(readout(settled(demo), "word")).to_have_text("new")
    thrifty.errors.clear()


@pytest.mark.parametrize("where", ["disk", "web"])
def test_where_there_can_be_no_service_worker_nothing_is_offered(thrifty, request, where):
    thrifty.goto(f"{request.getfixturevalue(where)}index.html", wait_until="networkidle")
    expect(thrifty.locator("lesson-offline")).to_be_empty()


def test_the_unpacked_archive_can_be_hosted_and_saved(page, versions, tmp_path):
    zipfile.ZipFile(versions["old"] / "small.zip").extractall(tmp_path)
    assert json.loads((tmp_path / "small/manifest.webmanifest").read_bytes())["name"] == "Small"
    with hosted({"/": tmp_path / "small"}) as host:
        save(page, f"{host.url}/")
