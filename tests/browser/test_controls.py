import re

import pytest
from playwright.sync_api import expect

from tests.support.demos import demo_named
from tests.support.layout import centre
from tests.support.reader import (
    answer,
    demo_on,
    expect_answered,
    open_demo,
    press,
    readouts,
    set_control,
    settled,
)


def observation(demo):
    return [float(box.input_value()) for box in demo.locator('input[name="x"]').all()]


def test_a_live_demo_follows_its_controls_and_the_text(page, disk):
    demo = open_demo(page, disk, "lasso")
    for check in (
        check_a_point_follows_the_mouse_the_keys_and_its_boxes,
        check_the_description_follows_the_figure_and_is_announced,
        check_a_link_in_the_text_sets_the_demo_and_back_returns_to_the_sentence,
    ):
        check(page, settled(demo))
        press(demo, "Reset")


def check_a_point_follows_the_mouse_the_keys_and_its_boxes(page, demo):
    handle, box = demo.locator(".lk-handle").first, demo.locator('input[name="x"]').last
    x, y = centre(handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y + 40, steps=4)
    page.mouse.up()
    assert centre(handle) == pytest.approx((x - 60, y + 40), abs=6)
    across, up = observation(demo)
    handle.press("ArrowLeft")
    handle.press("ArrowUp")
    assert observation(demo) == pytest.approx([across - 0.05, up + 0.05])
    box.click()
    page.keyboard.type("3/4")
    page.keyboard.press("Tab")
    expect(handle).to_have_attribute("aria-label", re.compile(r", 0\.75\b"))
    box.click()
    page.keyboard.type("half")
    page.keyboard.press("Tab")
    expect(demo.locator(".lk-point-control")).to_contain_text("“half” is not a number")
    expect(handle).to_have_attribute("aria-label", re.compile(r", 0\.75\b"))


def check_the_description_follows_the_figure_and_is_announced(page, demo):
    expect(demo.locator(".lk-description")).to_contain_text("uses 2 of the 3")
    set_control(demo, "lam", 3)
    expect(settled(demo).locator(".lk-description")).to_contain_text("uses 0 of the 3")
    expect(page.locator('body > [role="status"]')).to_contain_text("uses 0 of the 3")


def check_a_link_in_the_text_sets_the_demo_and_back_returns_to_the_sentence(page, demo):
    before, link = readouts(demo), page.locator('article > p a[href*="lasso.lam="]').last
    page.evaluate("window.stayed = true")
    link.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    link.click()
    expect(demo.locator(".lk-figure")).to_be_in_viewport()
    assert readouts(settled(demo)) != before
    page.go_back()
    page.wait_for_function(f"Math.abs(scrollY - {scrolled}) < 2")
    assert page.evaluate("window.stayed")


def test_a_slider_turns_on_the_switch_that_it_needs_even_before_python(page, disk):
    page.add_init_script("delete window.WebAssembly")
    demo = open_demo(page, disk, "prior", live=False)
    demo.evaluate("demo => demo.stored.load()")
    set_control(demo, "nu", 1)
    expect(demo.locator('[name="student"]')).to_be_checked()
    expect(demo.locator(".lk-marks")).to_contain_text("Student-t")


def test_a_negative_readout_has_a_true_minus_sign(thrifty, disk):
    thrifty.goto(f"{disk}map-inference.html")
    shown = demo_on(thrifty, "likelihood").locator(".lk-readouts output").first
    expect(shown).to_have_text(re.compile(r"^−\d"))


def test_play_pause_and_reset(page, disk):
    page.clock.install()
    demo = open_demo(page, disk, "alternation")
    start, steps = readouts(demo), demo.locator('[name="steps"]')
    press(demo, "Play")
    expect(steps).not_to_have_value("0")
    press(demo, "Pause")
    paused = steps.input_value()
    page.clock.run_for(2000)
    assert steps.input_value() == paused
    set_control(demo, "steps", 18)
    press(demo, "Play")
    expect(demo.get_by_role("button", name="Play")).to_be_visible()
    expect(steps).to_have_value("20")
    assert readouts(settled(demo)) != start
    press(demo, "Reset")
    assert readouts(settled(demo)) == start


def test_a_copied_link_carries_the_setting_until_reset(new_page, web):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    demo = open_demo(page, web, "lasso")
    usual = readouts(demo)
    set_control(demo, "lam", 1.25)
    set_control(demo, "x", [-0.2, 0.9])
    shown = readouts(settled(demo))
    press(demo, "Copy link to this setting")
    expect(demo.get_by_text("Copied")).to_be_visible()
    other = new_page()
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    assert readouts(settled(demo_on(other, "lasso"))) == shown
    press(demo, "Reset")
    page.reload()
    assert readouts(settled(demo)) == usual


def test_a_link_is_clamped_and_carries_no_code(page, disk):
    query = "lasso.lam=1e9&lasso.x=-50,Infinity&lasso.steps=alert(1)&lasso.source=print(1)"
    page.goto(f"{disk}inference.html?{query}#demo-lasso")
    demo = settled(demo_on(page, "lasso"))
    controls = {control["name"]: control for control in demo_named("lasso").inputs}
    expect(demo.locator('[name="lam"]')).to_have_value(f"{controls['lam']['high']:g}")
    expect(demo.locator('[name="steps"]')).to_have_value(str(controls["steps"]["default"]))
    assert observation(demo) == [controls["x"]["x"][0], controls["x"]["y"][1]]
    expect(demo.locator(".lk-console")).to_be_empty()


@pytest.mark.parametrize("way", ["answer", "skip"])
def test_a_prediction_covers_its_demo_and_never_counts(thrifty, disk, way):
    page = thrifty
    page.goto(f"{disk}samples.html")
    prediction, demo = page.locator("#question-predict_prior_zeros"), demo_on(page, "samples")
    expect(demo).to_have_attribute("data-veiled", "")
    if way == "skip":
        press(prediction, "Skip")
    else:
        answer(prediction, right=False)
    for _ in range(2):
        expect(demo).not_to_have_attribute("data-veiled", "")
        expect(prediction.locator(".lk-solution")).to_have_count(int(way == "answer"))
        page.reload()
    expect_answered(page, 0)
