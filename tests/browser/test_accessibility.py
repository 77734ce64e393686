import pytest
from playwright.sync_api import expect

from tests.support.axe import violations_in_light_and_dark
from tests.support.layout import redrawn
from tests.support.reader import (
    PHONE,
    answer,
    expect_answered,
    key_of,
    open_demo,
    open_paper,
    press,
    write_code,
)

VIEWS_HAVE_COME = "demos => Promise.all(demos.map(demo => demo.stored.load()))"


def test_work_in_hand_on_a_phone_breaks_no_rule(new_page, disk):
    page = new_page(thrifty=True, color_scheme="dark", **PHONE)
    for index, question in enumerate(open_paper(page, disk, "?seed=3")[:4]):
        answer(question, right=index % 2 == 0)
    page.get_by_role("button", name="Practise this").first.click()
    expect(page.locator(".lk-practice lesson-question")).to_have_count(5)
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert violations_in_light_and_dark(page) == []
    demo = open_demo(page, disk, "heartbeat", live=False)
    press(demo, "Edit")
    write_code(demo, "# a comment\ndef f(): print('text', 1); return None + 1\nf()")
    press(demo, "Run")
    expect(demo.locator(".lk-error")).to_be_visible()
    assert violations_in_light_and_dark(page) == []


def tab_to(page, target):
    element = target.element_handle()
    for _ in range(250):
        if element.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def answer_by_keyboard(page, question):
    """Any answer that can be marked."""
    kind, first = key_of(question)["kind"], question.locator("input, fieldset button").first
    tab_to(page, question.locator(".lk-handle") if kind == "point" else first)
    if kind == "order":
        page.keyboard.press("Tab")
    page.keyboard.press({"number": "5", "point": "ArrowUp"}.get(kind, "Space"))
    if kind == "point":
        page.keyboard.press("ArrowLeft")
    tab_to(page, question.locator('[data-action="check"]'))
    page.keyboard.press("Enter")
    assert question.get_attribute("data-result") in ("correct", "wrong")


def test_the_lesson_can_be_finished_by_keyboard_alone_even_without_python(page, disk):
    page.add_init_script("delete window.WebAssembly")
    page.goto(f"{disk}index.html")
    scored = 0
    while "progress" not in page.url and "natural" not in page.url:
        redrawn(page)
        page.locator("lesson-demo").evaluate_all(VIEWS_HAVE_COME)
        if "check-yourself" in page.url:
            expect(page.locator("lesson-question")).to_have_count(12)
        for part in page.locator("lesson-demo, lesson-question").all():
            if part.get_attribute("data-kind"):
                answer_by_keyboard(page, part)
                scored += part.get_attribute("data-prediction") is None
            else:
                before = part.locator(".lk-figure").inner_html()
                first = part.locator('.lk-handle, [type="range"], [type="checkbox"], select').first
                tab_to(page, first)
                switch = first.get_attribute("type") == "checkbox"
                for key in ["Space"] if switch else ["ArrowUp", "End", "ArrowLeft"]:
                    page.keyboard.press(key)
                expect(part).not_to_have_attribute("data-stale", "")
                assert part.locator(".lk-figure").inner_html() != before
        tab_to(page, link := page.locator(".md-footer__link--next"))
        following = link.evaluate("link => link.href")
        page.keyboard.press("Enter")
        page.wait_for_url(following)
    assert scored >= 20
    expect_answered(page, scored)


def test_the_menu_opens_by_keyboard_on_a_narrow_screen(new_page, disk):
    page = new_page(**PHONE)
    page.goto(f"{disk}summary.html")
    tab_to(page, page.get_by_role("button", name="Menu"))
    page.keyboard.press("Enter")
    expect(page.locator("#__drawer")).to_be_checked()


def test_reduced_motion_is_respected(new_page, disk):
    page = new_page(thrifty=True, reduced_motion="reduce")
    demo = open_demo(page, disk, "alternation", live=False)
    dimmed = """demo => {
      demo.toggleAttribute("data-overdue", true);
      const { opacity, transitionDuration } = getComputedStyle(demo.querySelector(".lk-axes"));
      return [opacity, transitionDuration];
    }"""
    assert demo.evaluate(dimmed) == ["0.4", "0s"]
    expect(demo.locator('[name="steps"]')).to_have_value("0")
