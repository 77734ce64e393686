"""Each page is loaded once, and checked for weight, access, small screens and paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.axe import violations_in_light_and_dark
from tests.support.demos import file_of
from tests.support.hosting import hosted
from tests.support.layout import faults_of_labels, redrawn
from tests.support.reader import PAGE_OF_DEMO, PAGES, PHONE

LAPTOP = {"width": 1366, "height": 650}

SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("article *")]
  .filter(each => each.scrollWidth > each.clientWidth + 1 && !each.matches(".katex-display"))
  .filter(each => !each.parentElement || /auto|scroll/.test(getComputedStyle(each).overflowX))
  .map(each => each.outerHTML.slice(0, 120))"""

BROKEN_NAMES = r"""() => [...document.querySelectorAll("article table code")]
  .filter(each => /^\w+$/.test(each.textContent) && each.getClientRects().length > 1)
  .map(each => each.textContent)"""

PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("pre, code, script").forEach(each => each.remove());
  return article.textContent;
}"""

CLIPPED_OR_TINY_LABELS = """demo => [...demo.querySelectorAll("svg text")].filter(text => {
  const [box, frame] = [text, text.closest(".lk-axes")].map(each => each.getBoundingClientRect());
  const inside = box.left > frame.left - 2 && box.right < frame.right + 2;
  const { a, b } = text.getScreenCTM();
  return !inside || parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) < 11;
}).map(text => text.textContent)"""


@pytest.mark.parametrize("name", PAGES)
def test_a_page(new_page, site, name):
    page = new_page(thrifty=True, viewport=LAPTOP, reduced_motion="reduce")
    with hosted({"/": site}) as host:
        is_chapter = name in PAGE_OF_DEMO.values()
        # At an address with a query, a page would be fetched again to be kept.
        page.goto(f"{host.url}/{name}{'' if is_chapter else '?seed=5'}")
        redrawn(page)
        if is_chapter:
            # It is the last thing that a page asks for.
            page.wait_for_function("() => navigator.serviceWorker.controller")
            assert sum(size for _, size in host.sent) <= 500_000, host.sent
        assert not [path for path, _ in host.sent if "/python/" in path]
        check_paper(page)
        for skip in page.locator('//button[@data-action="skip"]').all():
            skip.click()
        for screen in (LAPTOP, PHONE["viewport"]):
            check_figures_fit(page, screen)
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert not re.search(r"\\[a-z]{2,}|\$", page.evaluate(PROSE))
        redrawn(page)
        assert page.evaluate(SIDEWAYS) == []
        page.set_viewport_size(LAPTOP)
        redrawn(page)
        assert page.evaluate(BROKEN_NAMES) == []
        page.locator("h1").click()
        assert violations_in_light_and_dark(page) == []


def check_paper(page):
    page.emulate_media(media="print")
    for demo in page.locator("lesson-demo").all():
        expect(demo.locator(".lk-canvas :is(svg, img, table)").first).to_be_visible()
        cover = "figure => getComputedStyle(figure, '::after').content"
        assert demo.locator(".lk-figure").evaluate(cover) == "none"
        expect(demo.locator(".lk-toolbar")).to_be_hidden()
    expect(page.locator(".lk-credit:visible")).to_contain_text("Goodfellow")
    page.emulate_media(media="screen")


def check_figures_fit(page, screen):
    page.set_viewport_size(screen)
    redrawn(page)
    assert faults_of_labels(page) == []
    room = screen["height"] - page.locator(".md-header").bounding_box()["height"]
    for demo in page.locator("lesson-demo").all():
        assert demo.evaluate(CLIPPED_OR_TINY_LABELS) == []
        figure, tools = (
            demo.locator(part).bounding_box() for part in (".lk-figure", ".lk-toolbar")
        )
        assert tools["y"] + tools["height"] - figure["y"] <= room, demo.get_attribute("name")
        # One line, and on a phone a second for the status.
        assert tools["height"] <= (60 if screen["width"] < 480 else 30), demo.get_attribute("name")


def test_every_figure_is_there_without_javascript(new_page, disk):
    page = new_page(java_script_enabled=False)
    for name, address in PAGE_OF_DEMO.items():
        if page.url != disk + address:
            page.goto(disk + address)
        demo = page.locator(f'lesson-demo[name="{name}"]')
        expect(demo.locator(".lk-canvas :is(svg, img, table)").first).to_be_visible()
        assert demo.locator(".lk-source code").text_content() == file_of(name).read_text("utf-8")


def test_no_line_begins_with_the_punctuation_of_a_formula(thrifty, disk):
    thrifty.goto(f"{disk}inference.html")
    thrifty.add_style_tag(content="article > p { width: 0; overflow-wrap: normal }")
    indents = thrifty.locator("article > p > lesson-math").evaluate_all("""formulas => formulas
      .filter(each => /^[.,?:]/.test(each.nextSibling?.data ?? "")).map(each => {
        const mark = document.createRange();
        mark.setStart(each.nextSibling, 0);
        mark.setEnd(each.nextSibling, 1);
        return mark.getBoundingClientRect().left - each.parentNode.getBoundingClientRect().left;
      })""")
    assert min(indents) > 3
