"""Handles, labels and lit quantities, on a small lesson of their own."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.support.layout import centre, faults_of_labels, redrawn
from tests.support.project import build, write_files
from tests.support.reader import PHONE, SAVE_DATA, python_requests, readouts, set_control, settled

DEMOS = '''
from typing import Annotated

import numpy as np

import lessonkit as lk

PLANE = {"x": lk.Axis("", -2, 2), "y": lk.Axis("", -2, 2), "equal": True, "axes": "origin"}
CURVE = np.linspace(-1, 1, 41)


def several(
    across: Annotated[float, lk.Slider("Across", -2, 2, 0.1, symbol="a", color="purple")] = -1.0,
    up: Annotated[float, lk.Slider("Up", -2, 2, 0.1)] = 0.5,
    along: Annotated[float, lk.Slider("Along", 0, 10, 0.5)] = 5.0,
) -> lk.View:
    """Three handles."""
    on_curve = 1 - along / 5
    return lk.View(
        lk.plot(
            "Cost $C$",
            lk.dots([(across, -1.5), (1.8, up)], "purple"),
            lk.dots((on_curve, on_curve**2), "green", label="$h_1$"),
            lk.handle_x("across", -1.5),
            lk.handle_y("up", 1.8),
            lk.handle_along("along", np.c_[CURVE, CURVE**2], 5 - 5 * CURVE),
            **PLANE,
        )
    )


def turning(angle: Annotated[int, lk.Slider("Angle", 0, 270, 15)] = 0) -> lk.View:
    """Two handles for one control."""
    handles = [lk.handle_around("angle", centre=(0.5, 0), offset=turn) for turn in (0, 90)]
    return lk.View(lk.plot("", *handles, **PLANE))


def crowded() -> lk.View:
    """Every label wants the same corner."""
    return lk.View(
        lk.plot(
            "",
            *(lk.line([0, 1], [k / 4, 1], label=f"line {k}") for k in range(3)),
            lk.dots((1, 1), label="a dot in the corner"),
            lk.text([(1, 1), (1, 1)], ["free", "text"]),
            lk.dots(np.c_[CURVE, CURVE**2], "blue", label="a crowd"),
            lk.dots((5, 5), label="out of sight"),
            x=lk.Axis("", 0, 1),
            y=lk.Axis("", 0, 1),
        ),
        lk.row("", lk.picture("<b>x</b>", np.eye(2)), "≈", lk.picture("w", -np.eye(2))),
    )


def scattered(count: Annotated[int, lk.Slider("Count", 3, 60)] = 3) -> lk.View:
    """Few dots or a crowd, from both of NumPy's kinds of generator."""
    new = np.random.default_rng(count).uniform(-2, 2, (count, 2))
    old = np.random.RandomState(count).uniform(-2, 2, (count, 2))
    marks = lk.dots(new, "blue"), lk.dots(old, "red", hollow=True), lk.hline(np.arange(count % 3))
    readouts = {"sum": lk.Readout("Sum", np.sum(new + old))}
    steady = lk.dots(np.c_[CURVE, CURVE], "green"), *2 * [lk.stems([1], [1])]
    hills = lk.contours(CURVE, CURVE, np.outer(CURVE, CURVE), [0.5], "grey")
    return lk.View(lk.plot(f"{count} dots", *marks, *steady, hills, **PLANE), readouts=readouts)


def awkward() -> lk.View:
    """Every kind of mark, with nothing, one point, gaps and far-off points."""
    plots = []
    for x in ([], [1], [1, 2, np.nan, 0, -1, 3, 1e12]):
        xy = np.c_[x, x]
        marks = [
            *(kind(x, x, label=kind.__name__) for kind in (lk.line, lk.area, lk.bars, lk.stems)),
            *(kind(xy, label=kind.__name__) for kind in (lk.dots, lk.arrows, lk.polygon)),
            *(kind(x, label=kind.__name__) for kind in (lk.vline, lk.hline)),
            lk.segments(xy, xy),
            lk.text(xy, "text"),
            lk.contours([1, 2], [1, 2], np.eye(2), x[:3], label="contours"),
        ]
        axes = [lk.Axis("", 0.1, 4, log=log) for log in (False, True)]
        plots += [lk.plot("", *marks, x=axis, y=axis, legend=True) for axis in axes]
    return lk.View(*plots, lk.plot("", *marks[:4], x=axes[1], y=axes[1]))
'''
LESSON = {
    "mkdocs.yml": "site_name: Figures\ntheme: material\nplugins: [lessonkit]\n"
    "use_directory_urls: false\n",
    "docs/index.md": "# Figures\n\n$\\green{h}$ and $\\red{e}$\n\n"
    "@demo several\n\n@demo turning\n\n@demo crowded\n\n@demo awkward\n\n@demo scattered\n",
    "demos/figures.py": DEMOS,
}


@pytest.fixture(scope="module")
def gallery(tmp_path_factory):
    project = write_files(tmp_path_factory.mktemp("figures"), LESSON)
    return (build(project, project / "site") / "index.html").as_uri()


def opened(page, url, name):
    page.goto(f"{url}#demo-{name}")
    return settled(page.locator(f'lesson-demo[name="{name}"]'))


def without_python(page, url):
    """Opens a page, and waits until its plots are drawn at their true size."""
    page.add_init_script(SAVE_DATA)
    page.goto(url)
    redrawn(page)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def value(demo, name):
    return float(demo.locator(f'input[name="{name}"]').input_value())


def test_a_figure_answers_the_pointer(page, gallery):
    demo = opened(page, gallery, "several")
    check_handles_move_their_sliders_by_mouse_and_keys(page, demo)
    check_pointing_at_a_symbol_dims_the_other_quantities(page, demo)


def check_handles_move_their_sliders_by_mouse_and_keys(page, demo):
    across, up, along = demo.locator(".lk-handle").all()
    origin = centre(along)
    unit = origin[0] - centre(across)[0]

    def place(x, y):
        return origin[0] + unit * x, origin[1] - unit * y

    drag(page, centre(across), place(0.5, -1))
    drag(page, centre(up), place(1, -0.7))
    drag(page, centre(along), place(-0.8, 0.64))
    assert [value(demo, name) for name in ("across", "up", "along")] == [0.5, -0.7, 9]
    dots = settled(demo).locator(".lk-marks circle").all()
    for handle, dot in zip((across, up, along), dots, strict=True):
        assert centre(handle) == pytest.approx(centre(dot), abs=1.5)

    across.press("ArrowLeft")
    up.press("Shift+ArrowUp")
    along.press("Home")
    assert [value(demo, name) for name in ("across", "up", "along")] == [0.4, -0.2, 0]
    expect(across).to_have_attribute("aria-valuenow", "0.4")


def check_pointing_at_a_symbol_dims_the_other_quantities(page, demo):
    green, purple = (demo.locator(f'.lk-shapes [data-color="{c}"]') for c in ("green", "purple"))
    demo.locator("var").hover()
    expect(green).not_to_have_css("opacity", "1")
    page.locator(".katex-html .lk-green").hover()
    expect(green).to_have_css("opacity", "1")
    demo.locator("input").first.evaluate(
        "input => { input.value = 1; input.dispatchEvent(new Event('input', {bubbles: true})) }"
    )
    settled(demo)
    expect(purple).not_to_have_css("opacity", "1")
    page.locator(".katex-html .lk-red").hover()
    expect(purple).to_have_css("opacity", "1")


def test_handles_turn_an_angle_before_python_has_started(page, gallery):
    without_python(page, gallery)
    page.evaluate(
        "lessonkit.Worker = class { postMessage() {} addEventListener() {} terminate() {} }; 0"
    )
    demo = page.locator('lesson-demo[name="turning"]')
    demo.scroll_into_view_if_needed()
    first, second = demo.locator(".lk-handle").all()
    (right, y), (x, top) = centre(first), centre(second)
    drag(page, (x, top), (x - 70, y + 70))
    assert value(demo, "angle") == 135
    assert centre(first) == pytest.approx((x - 0.707 * (right - x), y - 0.707 * (y - top)), abs=1.5)
    drag(page, centre(first), (x - 50, y + 50))
    assert value(demo, "angle") == 225
    expect(demo).not_to_have_attribute("data-state", "live")


def test_a_finger_drags_a_handle_and_scrolls_elsewhere_on_the_plot(new_page, gallery):
    page = new_page(**PHONE)
    demo = opened(page, gallery, "turning")
    handle, touch = demo.locator(".lk-handle").first, page.context.new_cdp_session(page)

    def swipe(x, y, down):
        for kind, share in [("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)]:
            points = [{"x": x, "y": y + share * down}]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        # A finger that is still moving flings the page, and the next tap only stops that.
        page.wait_for_timeout(150)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    assert handle.bounding_box()["width"] >= 44
    (x, y), scrolled = centre(handle), page.evaluate("scrollY")
    swipe(x, y, -(y - centre(demo.locator(".lk-handle").last)[1]))
    expect(demo.locator("input")).to_have_value("45")
    assert page.evaluate("scrollY") == scrolled
    page.touchscreen.tap(x + 25, y)
    expect(demo.locator("input")).to_have_value("0")
    swipe(x - 180, y, 80)
    page.wait_for_function(f"scrollY < {scrolled}")
    assert value(demo, "angle") == 0


def test_the_still_figure_has_its_handles_and_its_maths(new_page, gallery):
    page = new_page(java_script_enabled=False)
    page.goto(gallery)
    expect(page.locator(".lk-ring")).to_have_count(5)
    expect(page.locator(".lk-title .lk-italic")).to_have_text("C")
    expect(page.locator(".lk-row .lk-canvas").first).to_contain_text("<b>x</b>")


def test_crowded_labels_all_find_a_place(new_page, gallery):
    page = new_page(**PHONE)
    without_python(page, gallery)
    words = page.locator('[name="crowded"] .lk-word').all_text_contents()
    lines = [f"line {k}" for k in range(3)]
    assert sorted(words) == ["a crowd", "a dot in the corner", "free", *lines, "text"]
    assert faults_of_labels(page) == []


def test_awkward_data_is_drawn_without_a_fault(page, gallery):
    without_python(page, gallery)
    figure = page.locator('[name="awkward"] .lk-figure')
    expect(figure.locator(".lk-key")).to_have_count(10)
    assert "NaN" not in figure.inner_html()


def test_a_tap_lights_a_quantity_until_the_next(new_page, gallery):
    page = new_page(**PHONE)
    without_python(page, gallery)
    purple = page.locator('.lk-shapes [data-color="purple"]')
    page.locator(".katex-html .lk-green").tap()
    expect(purple).not_to_have_css("opacity", "1")
    page.locator("h1").tap()
    expect(purple).to_have_css("opacity", "1")


# Whether a colour's ink covers each of these places, which are in the plot's own units.
COVERED = """(canvas, [color, places]) => {
  const [across, up] = [...canvas.querySelectorAll(".lk-axis line")].map(line => line.getBBox());
  const shapes = canvas.querySelector(".lk-shapes");
  const [x, y] = [up.x - shapes.x.baseVal.value, across.y - shapes.y.baseVal.value];
  const paths = [...shapes.querySelectorAll(`[data-color="${color}"] path`)];
  const unit = up.height / 4;
  return places.map(([a, b]) =>
    paths.some(path => path.isPointInStroke(new DOMPoint(x + unit * a, y - unit * b))));
}"""


def test_a_figure_that_is_reshaped_is_as_if_drawn_anew_and_a_crowd_loses_no_dot(page, gallery):
    demo = opened(page, gallery, "scattered")
    marks = demo.locator(".lk-marks")
    first = marks.element_handle().evaluate_handle("marks => marks.cloneNode(true)")
    set_control(demo, "count", 60)
    new = np.random.default_rng(60).uniform(-2, 2, (60, 2))
    old = np.random.RandomState(60).uniform(-2, 2, (60, 2))
    assert readouts(settled(demo)) == {"sum": f"{np.sum(new + old):.3f}"}
    for color, own, others in ("blue", new, old), ("red", old, new):
        canvas = demo.locator(".lk-canvas")
        assert all(canvas.evaluate(COVERED, [color, own.tolist()]))
        assert sum(canvas.evaluate(COVERED, [color, others.tolist()])) < 10
    expect(demo.get_by_role("img", name="Plot: 60 dots")).to_be_visible()
    for count in (5, 3):
        set_control(demo, "count", count)
        settled(demo)
    assert marks.evaluate("(marks, first) => marks.isEqualNode(first)", first)
    page.set_viewport_size(PHONE["viewport"])
    redrawn(page)
    assert all(canvas.evaluate(COVERED, ["green", [[-1, -1], [0, 0], [1, 1]]]))
    assert not [name for name in python_requests(page) if name.startswith("full")]
