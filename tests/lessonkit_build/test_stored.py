"""Which of a demo's views are stored."""

import gzip
import json
from typing import Annotated

import numpy as np
import pytest

import lessonkit as lk
from lessonkit.demo import Demo
from lessonkit_build.evaluation.stored import BUDGET_BYTES, kept, stored_views

Fine = Annotated[float, lk.Slider("", 0.1, 3.3, 0.01)]


def stored(function, on_error=None):
    settings, *views = map(json.loads, stored_views(Demo(function), on_error).split("\n"))
    return list(zip(settings, views, strict=True))


def test_a_light_demo_has_every_combination():
    def demo(a: Fine = 0.75, on=False):
        return lk.View(description=f"{a} {on}")

    found = stored(demo)
    assert all(view["description"] == "{a} {on}".format(**setting) for setting, view in found)
    stops = {round(0.1 * n, 1) for n in range(1, 34)} | {0.75}
    assert {(each["a"], each["on"]) for each, _ in found} == {
        (a, on) for a in stops for on in (False, True)
    }


def test_a_heavy_demo_has_each_control_by_itself_within_the_budget():
    def demo(a: Fine = 1.0, b: Fine = 2.0):
        cloud = np.random.default_rng([round(100 * a), round(100 * b)]).random((300, 2))
        return lk.View(lk.plot("", lk.dots(cloud)))

    settings = [setting for setting, _ in stored(demo)]
    assert all(each["a"] == 1 or each["b"] == 2 for each in settings)
    assert {0.1, 3.3} < {each["a"] for each in settings}
    size = len(gzip.compress(stored_views(Demo(demo), None).encode()))
    assert BUDGET_BYTES / 3 < size <= BUDGET_BYTES


def test_a_setting_that_raises_is_left_to_python():
    def demo(n: int = 1):
        return lk.View(description=str(1 / n))

    failed = []
    found = stored(demo, lambda setting, _: failed.append(setting))
    assert [setting["n"] for setting, _ in found] == [1, 2, 3, 4]
    assert failed == [{"n": 0}]


@pytest.mark.parametrize("axis", [("", 0, 1), ("", 1000, 1000.1), ("", -1e-9, 1e-9)])
def test_a_kept_place_is_true_to_a_small_part_of_a_pixel(axis):
    xs = np.random.default_rng(0).uniform(*axis[1:], 50)
    view = lk.View(lk.plot("", lk.line(xs, xs), x=lk.Axis(*axis))).describe()
    [mark] = kept(view)["panels"][0]["marks"]
    assert mark["x"] == pytest.approx(xs, abs=(axis[2] - axis[1]) / 1000, rel=0)
