import base64
import json
from typing import Annotated, Literal

import numpy as np
import pytest

import lessonkit as lk
from lessonkit.demo import Demo


def test_values_from_the_page_arrive_with_the_types_of_their_controls():
    def demo(
        count: Annotated[int, lk.Slider("", 0, 9)] = 1,
        size: Annotated[float, lk.Slider("", 0, 9, 0.5)] = 1,
        at: Annotated[tuple, lk.Point("", (0, 1), (0, 1))] = (0, 0),
        rate: Literal[0.5, 2.0] = 0.5,
        on=False,
        untouched=("not", "a control"),
    ):
        return lk.View(description=repr((count, size, at, rate, on)))

    [view] = Demo(demo).views({"count": 2.0, "size": 2, "at": [1, 0], "rate": 2, "on": True})
    assert view.description == "(2, 2.0, (1.0, 0.0), 2.0, True)"
    kinds = [control["kind"] for control in Demo(demo).inputs]
    assert kinds == ["slider", "slider", "point", "choice", "switch"]


@pytest.mark.parametrize("default", [0, 3, -2, 0.0, 0.3, -0.007, 1 / 3, 12345.6])
def test_a_plain_number_gets_a_slider_that_reaches_it(default):
    [slider] = Demo(lambda value=default: None).inputs
    steps = (default - slider["low"]) / slider["step"]
    assert steps == pytest.approx(round(steps), abs=1e-5)
    assert slider["low"] < default < slider["high"]


def test_a_parameter_annotated_float_gets_fine_steps_whatever_its_default():
    def demo(offset: float = 0, count: int = 0): ...

    assert [slider["step"] for slider in Demo(demo).inputs] == [0.1, 1]


@pytest.mark.parametrize(
    ("control", "default", "cause"),
    [
        (lk.Slider("", 0, 1), 2, "outside its slider"),
        (lk.Slider("", 0, 1, 0.25), 0.3, "whole steps"),
        (lk.Choice("", ["a"]), "b", "not one of"),
        (lk.Point("", (0, 1), (0, 1)), (2, 0), "outside its ranges"),
    ],
)
def test_a_default_that_the_control_cannot_show_is_refused(control, default, cause):
    with pytest.raises(ValueError, match=cause):
        control.describe("x", default)


def received(annotation, default, values=None):
    """The described control of a one-parameter demo, and the argument that the demo gets."""
    got = []

    def demo(k: annotation = default):
        got.append(k)
        return lk.View()

    list(Demo(demo).views(values or {}))
    return json.loads(json.dumps(Demo(demo).inputs))[0], got[0]


def test_one_slider_serves_a_float_and_an_int():
    slider = lk.Slider("K", 0, 1)
    before = dict(vars(slider))
    fine, half = received(Annotated[float, slider], 1, {"k": 0.5})
    whole, one = received(Annotated[int, slider], 0, {"k": 1.0})
    assert (fine["step"], half, whole["step"], repr(one)) == (0.01, 0.5, 1, "1")
    slider.describe("k", 0.5)
    assert vars(slider) == before


@pytest.mark.parametrize(
    ("control", "default", "expected"),
    [
        (lk.Slider("", np.int64(0), np.int32(9)), np.int64(3), {"step": 1, "high": 9}),
        (lk.Slider("", 0, np.array(1), np.float32(0.1)), np.float32(0.3), {"default": 0.3}),
        (lk.Choice("", np.arange(2)), np.int64(1), {"options": [0, 1], "default": 1}),
        (lk.Choice("", np.array(["a", "b"])), "b", {"options": ["a", "b"]}),
        (lk.Point("", np.arange(2), np.arange(2), np.float32(0.1)), np.ones(2), {"step": 0.1}),
        (lk.Switch(""), np.True_, {"default": True}),
        (lk.Button(""), np.int64(2), {"default": 2}),
        (lk.Photo("", np.int64(64)), None, {"longest": 64}),
        (None, np.int64(2), {"kind": "slider", "step": 1}),
    ],
)
def test_controls_take_numpy_values(control, default, expected):
    described, _ = received(Annotated[object, control], default)
    assert expected.items() <= described.items()


@pytest.mark.parametrize(
    ("annotation", "default"),
    [
        (lk.Slider("K", 0, 100), 1),
        (lk.Slider, 1),
        ((float, lk.Slider("K", 0, 100)), 1),
        (Annotated[float, lk.Slider], 1),
        (float, lk.Slider("K", 0, 100)),
    ],
)
def test_a_misplaced_control_is_shown_its_right_form(annotation, default):
    with pytest.raises(TypeError, match=r"k: Annotated\[its type, lk.Slider\(...\)\] = "):
        received(annotation, default)


def test_another_library_s_figure_is_told_where_to_look():
    with pytest.raises(TypeError, match=r"gave dict.*lk\.plot.*Controls and figures"):
        list(Demo(lambda: {}).views({}))


def test_a_drawing_arrives_as_an_array_whether_preset_or_drawn():
    pad = Annotated[np.ndarray, lk.Drawing("", 2, presets={"top": [[1, 0.2], [0, 0]]})]
    described, by_default = received(pad, "top")
    assert base64.b64decode(described["presets"]["top"]) == bytes([255, 51, 0, 0])
    np.testing.assert_array_equal(by_default, [[1, 0.2], [0, 0]])
    drawn = {"pixels": base64.b64encode(bytes([0, 0, 255, 0])).decode()}
    np.testing.assert_array_equal(received(pad, "top", {"k": drawn})[1], [[0, 0], [1, 0]])
    with pytest.raises(ValueError, match="must name a preset"):
        received(pad, "bottom")


@pytest.mark.parametrize(("ink", "cause"), [([1, 0], "shape"), (-np.eye(2), "from 0 to 1")])
def test_a_preset_that_the_pad_cannot_show_is_refused(ink, cause):
    with pytest.raises(ValueError, match=cause):
        lk.Drawing("", 2, presets={"a": ink})


def test_a_slider_sets_only_what_the_other_controls_can_take():
    def with_sets(**sets):
        def demo(on=False, size: Annotated[float, lk.Slider("", 0, 1, sets=sets)] = 0.5): ...

        return Demo(demo).inputs[1]

    assert json.dumps(with_sets(on=np.True_)["sets"]) == '{"on": true}'
    with pytest.raises(ValueError, match="names 'off'"):
        with_sets(off=True)


def with_photo(**options):
    def demo(
        own: Annotated[object, lk.Photo("", **options)] = None,
        ready: Literal["cat", "dog"] = "cat",
        noise: Annotated[int, lk.Slider("", 0, 50, 5)] = 25,
    ): ...

    return Demo(demo).inputs[0]


def test_a_photo_tells_the_page_of_its_rivals():
    photo = with_photo(instead_of="ready", sets={"noise": np.int64(0)})
    assert json.dumps([photo["instead_of"], photo["sets"]]) == '["ready", {"noise": 0}]'


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"instead_of": "noise"}, "must name a Choice"),
        ({"sets": {"sigma": 0}}, "names 'sigma'"),
        ({"sets": {"noise": 60}}, "outside its slider"),
    ],
)
def test_a_photo_is_checked_against_the_other_controls(options, cause):
    with pytest.raises(ValueError, match=cause):
        with_photo(**options)


@pytest.mark.parametrize(
    ("handle", "needed"), [(lk.handle("t"), "Point"), (lk.handle_x("u"), "Slider")]
)
def test_a_handle_needs_its_control(handle, needed):
    with pytest.raises(ValueError, match=f"needs a {needed} of that name"):
        list(Demo(lambda t=1.0: lk.View(lk.plot("", handle))).views({}))


def test_a_controls_label_and_symbol_take_maths():
    switch = lk.Switch("Use $x_1$", symbol=r"$\lambda$").describe("on", True)
    assert (switch["label"], switch["symbol"]) == ("Use 𝑥₁", "𝜆")


def test_a_label_given_for_an_axis_is_shown_its_right_form():
    with pytest.raises(TypeError, match=r"x=Axis\("):
        lk.plot("", x="seconds")
