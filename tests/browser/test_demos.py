"""Every demo runs in the browser and agrees with native Python."""

import pytest
from playwright.sync_api import expect

from tests.support.demos import demo_named
from tests.support.reader import (
    PAGE_OF_DEMO,
    PHONE,
    demo_on,
    hold,
    open_demo,
    press,
    python_requests,
    readouts,
    set_control,
    settled,
)
from tests.support.settings import defaults_of, ends_of, readouts_at
from tests.support.views import differences

# The sweep stops these after a tenth, and a slow test sees them to the end.
LONGEST_RUNS = [
    *("autoencoder_training", "digit_training", "encoder_training"),
    *("few_labels", "natural_images", "word_training"),
]
PAST = 'xpath=self::*[@data-state="live" or @data-state="running" and .//progress/@value >= {}]'
STORED_AND_LIVE = "demo => [demo.stored.at(demo.controls.values), demo.figure.view]"


def sweep(demo, native):
    """Each control goes to its ends and back, and each button is pressed."""
    values, compared = defaults_of(native), 0
    for control in native.inputs:
        stops = [*ends_of(control), control["default"]][: len(ends_of(control)) * 2]
        for value in [control["default"] + 1] if control["kind"] == "button" else stops:
            values |= control.get("sets", {}) | {control["name"]: value}
            if control["kind"] == "button":
                press(demo, control["label"])
            else:
                set_control(demo, control["name"], value)
            assert readouts_at(native, values).items() <= readouts(settled(demo)).items(), values
            assert "NaN" not in demo.locator(".lk-figure").inner_html().split("base64")[0]
            stored, live = demo.evaluate(STORED_AND_LIVE)
            assert not stored or differences(stored, live)[:3] == [], values
            compared += bool(stored)
    assert compared


def run(demo, to_the_end):
    expect(demo.locator(".lk-status")).to_contain_text("Press Run")
    expect(demo).to_have_attribute("data-state", "static")
    press(demo, "Run")
    for share in [0.1, 0.4, 0.7] if to_the_end else [0.1]:
        expect(demo.locator(PAST.format(share))).to_be_visible()
    if to_the_end:
        assert "–" not in readouts(settled(demo)).values()
    else:
        # It may have ended meanwhile.
        demo.get_by_role("button", name="Stop").click(force=True)
        settled(demo)


def assert_lean(page):
    assert not [name for name in python_requests(page) if name.startswith(("full", "sources"))]


@pytest.mark.usefixtures("precomputed")
@pytest.mark.parametrize("chapter", sorted(set(PAGE_OF_DEMO.values())))
def test_a_chapters_demos_go_live_without_a_jump_and_agree_with_native_python(
    new_page, web, chapter
):
    page = new_page(viewport=PHONE["viewport"])
    demos = {name: demo_on(page, name) for name, each in PAGE_OF_DEMO.items() if each == chapter}
    hold(page, "**/{plot.*,wasm-000*}")
    page.goto(web + chapter, wait_until="domcontentloaded")
    page.evaluate("document.fonts.load('1em ' + getComputedStyle(document.body).fontFamily)")
    heights = {name: demo.bounding_box()["height"] for name, demo in demos.items()}
    page.unroute_all(behavior="ignoreErrors")
    for name, demo in demos.items():
        demo.locator("figcaption").click()
        if (native := demo_named(name)).streams:
            run(demo, to_the_end=name not in LONGEST_RUNS)
        else:
            assert settled(demo).bounding_box()["height"] == pytest.approx(heights[name], abs=1), (
                name
            )
            sweep(demo, native)
    assert_lean(page)


@pytest.mark.slow
@pytest.mark.parametrize("name", LONGEST_RUNS)
def test_the_longest_runs_come_to_an_end(page, web, name):
    run(open_demo(page, web, name, live=False), to_the_end=True)
    assert_lean(page)


def test_the_atoms_and_their_run_button_fit_a_small_laptop_together(new_page, disk):
    page = new_page(thrifty=True, viewport={"width": 1366, "height": 650})
    demo = open_demo(page, disk, "natural_images", live=False)
    expect(demo.locator("img").first).to_be_in_viewport(ratio=1)
    expect(demo.get_by_role("button", name="Run")).to_be_in_viewport(ratio=1)


def test_a_long_run_pauses_resumes_stops_and_resets(page, disk):
    demo = open_demo(page, disk, "natural_images", live=False)
    picture = demo.locator("img").first
    still, progress = picture.get_attribute("src"), demo.locator("progress")
    press(demo, "Run")
    expect(picture).not_to_have_attribute("src", still)
    press(demo, "Pause")
    expect(demo.locator(".lk-status")).to_have_text("Paused.")
    paused = progress.get_attribute("value")
    press(demo, "Resume")
    expect(progress).not_to_have_attribute("value", paused)
    press(demo, "Stop")
    expect(demo.locator(".lk-status")).to_have_text("Stopped before the end.")
    press(demo, "Reset")
    expect(picture).to_have_attribute("src", still)
