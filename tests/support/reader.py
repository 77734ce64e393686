"""What a reader does on a page, through Playwright: always by real clicks and keys."""

import json
import re

from playwright.sync_api import expect

from tests.support.answering import KEY_OF, enter
from tests.support.project import ROOT

DOCS = ROOT / "docs"
PAGES = sorted(
    file.relative_to(DOCS).with_suffix(".html").as_posix()
    for file in [*DOCS.rglob("*.md"), *DOCS.glob("notebooks/*.py")]
)
PAGE_OF_DEMO = {
    name: f"{file.stem}.html"
    for file in sorted(DOCS.glob("*.md"))
    for name in re.findall(
        r"(?m)^ *@demo +(\w+)", re.sub(r"(?s)```.*?```", "", file.read_text("utf-8"))
    )
}

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SAVE_DATA = "Object.defineProperty(navigator, 'connection', {value: {saveData: true}})"
BLOCK_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })"
)
# In XPath, since for each CSS selector Playwright visits every element of the page.
SETTLED = 'xpath=self::*[@data-state="live" and not(@data-stale)]'


def press(element, name):
    element.get_by_role("button", name=name, exact=True).click()


def demo_on(page, name):
    return page.locator(f'//lesson-demo[@name="{name}"]')


def open_demo(page, base, name, live=True):
    page.goto(f"{base}{PAGE_OF_DEMO[name]}#demo-{name}")
    return settled(demo_on(page, name)) if live else demo_on(page, name)


def settled(demo):
    expect(demo.locator(SETTLED)).to_be_visible()
    return demo


def readouts(demo):
    """By name, with a hyphen for a minus sign."""
    pairs = demo.locator("output").evaluate_all("all => all.map(o => [o.name, o.textContent])")
    return {name: text.replace("−", "-") for name, text in pairs}


def readout(demo, name):
    return demo.locator(f'output[name="{name}"]')


def set_control(demo, name, value):
    control = demo.locator(f'.lk-controls [name="{name}"]')
    if isinstance(value, bool):
        control.set_checked(value)
    elif isinstance(value, list):
        for index, part in enumerate(value):
            control.nth(index).click()
            demo.page.keyboard.type(f"{part:g}")
    elif control.evaluate("control => control.localName") == "select":
        control.select_option(label=str(value))
    elif isinstance(value, str):
        control.fill(value)
    else:
        slide(control, value)


def slide(slider, value):
    low, high, step = slider.evaluate("each => [+each.min, +each.max, +each.step]")
    if value in (low, high):
        slider.press("Home" if value == low else "End")
        return
    box, thumb = slider.bounding_box(), 16
    across = thumb / 2 + (box["width"] - thumb) * (value - low) / (high - low)
    slider.click(position={"x": across, "y": box["height"] / 2})
    steps = round((value - float(slider.input_value())) / step)
    for _ in range(abs(steps)):
        slider.page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")


def write_code(element, source):
    """Pastes it over what is there."""
    element.scroll_into_view_if_needed()
    element.locator(".cm-content").click()
    element.page.keyboard.press("ControlOrMeta+a")
    element.page.keyboard.insert_text(source)


def code_in(element):
    return "\n".join(element.locator(".cm-line").all_text_contents())


class Hand:
    """Mouse or finger, and keyboard, on one question."""

    def __init__(self, question, touch=False):
        self.question, self.touch = question, touch

    def tap(self, selector):
        target = self.question.locator(selector)
        target.tap() if self.touch else target.click()

    def type(self, text):
        self.question.page.keyboard.type(text)


def key_of(question):
    return question.evaluate(KEY_OF)


def answer(question, right=True):
    key, hand = key_of(question), Hand(question)
    enter(hand, key, right)
    hand.tap('[data-action="check"]')
    expect(question).to_have_attribute("data-result", "correct" if right else "wrong")
    return key


def expect_answered(page, count):
    expect(page.locator("lesson-mastery").first).to_have_attribute("data-answered", str(count))


def scored_questions(page):
    return page.locator('lesson-question:not([data-prediction], [data-kind="code"])')


def listing(holder):
    """Each question on show, with its variant and its result."""
    script = """all => all.map(each =>
      [each.getAttribute('name'), each.firstChild.dataset.seed, each.dataset.result ?? ''])"""
    return [tuple(each) for each in scored_questions(holder).evaluate_all(script)]


def open_paper(page, base, query=""):
    page.goto(f"{base}check-yourself.html{query}")
    expect(scored_questions(page).first).to_be_visible()
    return scored_questions(page).all()


def question_of_kind(page, base, kind):
    for seed in range(40):
        open_paper(page, base, f"?seed={seed}")
        if (found := page.locator(f'lesson-question[data-kind="{kind}"]')).count():
            return found.first
    raise AssertionError(f"no paper has a question of the kind {kind}")


def export(page, button="Export"):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text("utf-8")


def upload(page, content, name="progress.json"):
    """Imports it on the progress page, and gives the notice that says how that went."""
    buffer = content if isinstance(content, bytes) else content.encode()
    with page.expect_file_chooser() as asking:
        press(page, "Import")
    asking.value.set_files({"name": name, "mimeType": "application/json", "buffer": buffer})
    return page.locator("lesson-progress > .lk-notice")


def on_dialog(page, accept):
    page.once("dialog", lambda dialog: dialog.accept() if accept else dialog.dismiss())


def python_requests(page):
    names = [url.rpartition("/")[2] for url in page.requests if "/assets/python/" in url]
    return [name for name in names if not name.startswith("views")]


def hold(page, pattern):
    """Leaves such requests waiting, until each is continued."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def level_of(page, concept):
    return page.locator(f'[data-concept="{concept}"] td').first


def progress_file(concepts, time="2027-01-04T09:30:00Z"):
    """An export with a right answer on each of `concepts`."""
    usual = {"time": time, "question": "since_removed", "correct": True, "paper": False}
    answers = [{**usual, "concept": each, "variant": n} for n, each in enumerate(concepts)]
    head = {"format": "lessonkit-progress", "version": 2, "lesson": "Sparse Coding"}
    return json.dumps({**head, "answers": answers})
