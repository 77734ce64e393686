"""Controls answer from stored views until Python has arrived."""

import pytest
from playwright.sync_api import expect

from tests.support.demos import demo_named
from tests.support.hosting import hosted
from tests.support.layout import centre
from tests.support.reader import demo_on, hold, press, python_requests, readouts, settled
from tests.support.settings import defaults_of, readouts_at


def values_of(demo):
    return demo.evaluate("demo => demo.controls.values")


def expect_true_figure(demo):
    expect(demo).not_to_have_attribute("data-stale", "")
    expect(demo.locator(".lk-status")).to_contain_text("Drawn in advance")
    expect(demo).to_have_attribute("data-state", "loading")
    native = demo_named(demo.get_attribute("name"))
    assert readouts_at(native, values_of(demo)) == readouts(demo)


@pytest.fixture
def waiting(page, web):
    """The lasso demo with Python held back, and what lets it through."""
    held = hold(page, "**/wasm-002*")
    with page.expect_request("**/wasm-002*"):
        page.goto(f"{web}inference.html#demo-lasso", wait_until="domcontentloaded")
    demo = demo_on(page, "lasso")
    demo.locator("figcaption").click()
    return demo, lambda: held[0].continue_()


@pytest.mark.parametrize("needed", ["views-*", "plot.*"])
def test_on_a_narrow_link_what_answers_a_control_comes_before_the_runtime(page, site, needed):
    held = hold(page, f"**/{needed}")
    with hosted({"/": site}, helpful=False, bits_per_second=8e6) as host:
        with page.expect_request(f"**/{needed}"):
            page.goto(f"{host.url}/index.html", wait_until="domcontentloaded")
        expect(page.locator("lesson-demo").first).to_have_attribute("data-state", "loading")
        page.evaluate("document.fonts.ready.then(() => {})")
        assert python_requests(page) == []
        with page.expect_request("**/wasm-000*"):
            held[0].continue_()
        page.close()


def test_a_stalled_script_does_not_hold_the_runtime_back_for_good(page, site):
    page.clock.install()
    hold(page, "**/plot.*")
    with hosted({"/": site}, helpful=False, bits_per_second=8e6) as host:
        page.goto(f"{host.url}/index.html", wait_until="domcontentloaded")
        expect(page.locator("lesson-demo").first).to_have_attribute("data-state", "loading")
        with page.expect_request("**/wasm-000*"):
            page.clock.fast_forward("00:20")
        page.close()


def test_mouse_and_keys_move_between_stored_settings_and_python_takes_over(page, waiting):
    demo, let_through = waiting
    slider, seen = demo.locator('[name="lam"]'), {defaults_of(demo_named("lasso"))["lam"]}
    moves = [
        lambda: slider.press("ArrowRight"),
        lambda: slider.press("ArrowRight"),
        lambda: slider.click(position={"x": 0.83 * slider.bounding_box()["width"], "y": 8}),
    ]
    for move in moves:
        move()
        expect_true_figure(demo)
        seen.add(float(slider.input_value()))
    assert len(seen) == 1 + len(moves)
    press(demo, "Reset")
    x, y = centre(demo.locator(".lk-handle").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 130, y - 70, steps=5)
    page.mouse.up()
    expect_true_figure(demo)
    values, before = values_of(demo), demo.locator(".lk-figure").inner_text()
    assert values["x"] != defaults_of(demo_named("lasso"))["x"]
    let_through()
    assert (values_of(settled(demo)), demo.locator(".lk-figure").inner_text()) == (values, before)
    slider.press("ArrowRight")
    assert float(slider.input_value()) == pytest.approx(
        values["lam"] + float(slider.get_attribute("step"))
    )


def test_a_setting_that_is_not_stored_is_marked_and_then_drawn(page, waiting):
    demo, let_through = waiting
    before = readouts(demo)
    demo.locator('input[name="x"]').first.click()
    page.keyboard.type("0.35")
    page.keyboard.press("Tab")
    demo.locator('[name="lam"]').press("End")
    expect(demo.locator(".lk-status")).to_contain_text("out of date")
    expect(demo).to_have_attribute("data-stale", "")
    expect(demo.locator(".lk-axes").first).to_have_css("opacity", "0.4")
    expect(demo.locator("output").first).to_have_css("text-decoration-line", "line-through")
    assert readouts(demo) == before
    let_through()
    assert readouts(settled(demo)) == readouts_at(demo_named("lasso"), values_of(demo)) != before
    expect(demo.locator(".lk-axes").first).to_have_css("opacity", "1")
