import re

import pytest
from playwright.sync_api import expect

from tests.support.demos import file_of
from tests.support.reader import (
    PAGE_OF_DEMO,
    code_in,
    demo_on,
    open_demo,
    press,
    python_requests,
    readout,
    set_control,
    settled,
    write_code,
)

EDIT = """import lessonkit as lk
def prior(gain: float = 2.0, flip: bool = False):
    print("<b>gain</b>", gain)
    while gain == 8: pass
    line = lk.line([0, 1], [0, gain / (gain - 1)])
    return lk.View(lk.plot("<i>Mine</i>", line), readouts={"twice": lk.Readout("Twice", 2 * gain)})
"""


def edit(demo, source):
    if demo.get_attribute("data-editing") is None:
        press(demo, "Edit")
    write_code(demo, source)
    demo.page.keyboard.press("Control+Enter")


def assert_decoder_works(page, beta, noise):
    other = demo_on(page, "decoder")
    set_control(other, "beta", beta)
    expect(readout(other, "noise")).to_have_text(noise)


@pytest.fixture
def demo(page, disk):
    return open_demo(page, disk, "prior")


def check_edit_opens_the_real_source_where_tab_indents_and_escape_lets_it_leave(page, demo):
    press(demo, "Edit")
    editor = demo.locator(".cm-content")
    expect(editor).to_be_focused()
    assert code_in(demo).startswith(file_of("prior").read_text("utf-8")[:600])
    page.keyboard.press("Control+a")
    page.keyboard.type("x")
    page.keyboard.press("Tab")
    page.keyboard.type(" = 1")
    assert code_in(demo) == "    x = 1"
    expect(demo.locator(".lk-editor")).to_contain_text("Escape and then Tab leaves")
    for key in ("Control+a", "Escape", "Tab"):
        page.keyboard.press(key)
    expect(editor).not_to_be_focused()
    assert not [name for name in python_requests(page) if name.startswith("full")]


def test_controls_and_figure_follow_an_edit_which_is_kept_but_never_runs_by_itself(page, demo):
    check_edit_opens_the_real_source_where_tab_indents_and_escape_lets_it_leave(page, demo)
    edit(demo, EDIT)
    expect(readout(demo, "twice")).to_have_text("4.000")
    expect(demo.locator(".lk-title")).to_have_text("<i>Mine</i>")
    expect(demo.locator(".lk-badge")).to_have_text("Edited")
    expect(demo.locator('[name="flip"]')).to_be_visible()
    set_control(demo, "gain", 3)
    expect(readout(demo, "twice")).to_have_text("6.000")
    expect(demo.locator(".lk-console")).to_have_text("<b>gain</b> 3.0")
    press(demo, "Copy link to this setting")
    expect(demo.get_by_text("without your edits")).to_be_visible()

    page.reload()
    page.requests.clear()
    expect(settled(demo).locator(".lk-status")).to_have_text("Live: the lesson’s code, not yours.")
    expect(demo.locator(".lk-badge")).to_have_text("Edited, not running")
    assert not [name for name in python_requests(page) if name.startswith("full")]
    press(demo, "Run")
    expect(readout(demo, "twice")).to_be_visible()
    press(demo, "Reset")
    expect(readout(demo, "peak_ratio")).to_have_text("1.772")
    expect(demo.locator(".lk-badge")).to_be_hidden()
    press(demo, "Bring it back")
    press(demo, "Edit")
    expect(demo.locator(".cm-content")).to_be_focused()
    assert code_in(demo) == EDIT


def test_an_edit_can_be_retried_an_error_stays_in_view_and_the_page_says_which_code_runs(page, web):
    demo = open_demo(page, web, "prior")
    page.route("**/full-001*", lambda route: route.abort())
    edit(demo, EDIT)
    expect(demo.locator(".lk-status")).to_contain_text("Python could not load")
    page.unroute_all()
    press(demo, "Retry")
    expect(readout(demo, "twice")).to_have_text("4.000")
    page.errors.clear()

    set_control(demo, "gain", 1)
    error = demo.locator(".lk-error")
    expect(error).to_contain_text(re.compile(r'"your code", line 5, in prior.*ZeroDiv', re.S))
    assert error.inner_text().count("File ") == 1
    set_control(demo, "gain", 3)
    expect(error).to_have_count(0)
    edit(demo, EDIT + 80 * "\n" + "def typo(:")
    expect(error).to_contain_text("SyntaxError")
    expect(error).to_be_in_viewport()
    set_control(demo, "gain", 4)
    expect(readout(demo, "twice")).to_have_text("8.000")
    expect(demo.locator(".lk-status")).to_have_text("Live: an earlier edit of yours.")
    expect(error).to_contain_text("SyntaxError")


def test_a_faulty_or_endless_edit_harms_no_other_demo(page, demo):
    broken = "lk.View({'kind': 'plot', 'title': 'broken', 'marks': []})"
    for source, message in [
        ("import numpy\nnumpy.array = None\ndef prior(): return 3", "must give a lessonkit.View"),
        (f"import lessonkit as lk\ndef prior(): return {broken}", "cannot be drawn"),
    ]:
        edit(demo, source)
        expect(demo.locator(".lk-error")).to_contain_text(message)
        expect(demo).to_have_attribute("data-state", "error")
        assert code_in(demo) == source
    set_control(demo, "lam", 4)
    expect(readout(settled(demo), "variance")).to_have_text("0.500")
    assert_decoder_works(page, beta=4, noise="0.500")

    edit(demo, EDIT)
    expect(readout(demo, "twice")).to_be_visible()
    set_control(demo, "gain", 8)
    expect(demo).to_have_attribute("data-state", "running")
    assert_decoder_works(page, beta=16, noise="0.250")
    press(demo, "Stop")
    set_control(demo, "lam", 1)
    expect(readout(settled(demo), "variance")).to_have_text("8.000")
    assert code_in(demo) == EDIT


COUNT_WORKERS = """lessonkit.Worker = class extends lessonkit.Worker {
  static alive = new Set();
  constructor(...given) {
    super(...given);
    window.most = Math.max(window.most ?? 0, lessonkit.Worker.alive.add(this).size);
  }
  terminate() { lessonkit.Worker.alive.delete(this); super.terminate() }
}; 0"""


def test_three_edited_demos_share_two_interpreters(thrifty, disk):
    page = thrifty
    page.goto(f"{disk}digits.html")
    page.evaluate(COUNT_WORKERS)
    names = [name for name, each in PAGE_OF_DEMO.items() if each == "digits.html"][:3]
    for name in names:
        edit(demo_on(page, name), EDIT.replace("prior", name))
        expect(readout(demo_on(page, name), "twice")).to_have_text("4.000")
    set_control(demo_on(page, names[0]), "gain", 3)
    expect(readout(demo_on(page, names[0]), "twice")).to_have_text("6.000")
    press(demo_on(page, names[1]), "Reset")
    expect(demo_on(page, names[1]).locator(".lk-status")).to_have_text("Live Python.")
    assert page.evaluate("most") == 2
