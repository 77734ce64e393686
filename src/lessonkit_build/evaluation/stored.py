"""Views that are stored in the site, so that a demo's controls answer before Python has arrived."""

import gzip
import itertools
import json
import math
from collections.abc import Callable, Sequence
from typing import Any

from lessonkit import described
from lessonkit.demo import Demo

Setting = dict[str, Any]

# Gzipped, for one demo. A chapter's then arrive in a second or two on a crowded link.
BUDGET_BYTES = 32_000
MOST_VIEWS = 140


def kept(view: described.View) -> Any:
    """With no more digits than show, and without timings, which are the reader's to measure."""
    copy = json.loads(json.dumps(view, allow_nan=False))
    for readout in copy["readouts"]:
        if readout["live"]:
            readout["text"] = "–"
    for panel in copy["panels"]:
        for mark in panel.get("marks", []):
            for column in mark.keys() & {"x", "x0", "y", "y0"}:
                mark[column] = [_rounded(value, panel[column[0]]) for value in mark[column]]
            if "values" in mark:
                mark["values"] = [value and float(f"{value:.5g}") for value in mark["values"]]
    return copy


def stored_views(demo: Demo, on_error: Callable[[Setting, Exception], object]) -> str:
    """A line of JSON that lists settings, and then a line for the view at each.

    They are the finest spread over the controls that fits the budget: every combination if that
    can be had, otherwise each control by itself, and at least the first.
    """
    drawn: dict[str, str] = {}

    def text_for(settings: list[Setting]) -> str:
        keys = [_json(setting) for setting in settings]
        for key in keys:
            if key not in drawn:
                try:
                    drawn[key] = _json(kept(next(demo.views(json.loads(key))).describe()))
                except Exception as error:
                    # The page asks Python for this setting instead, and shows what it raises.
                    drawn[key] = ""
                    on_error(json.loads(key), error)
        keys = [key for key in keys if drawn[key]]
        return "\n".join([f"[{','.join(keys)}]", *(drawn[key] for key in keys)])

    def lines(intervals: int, among: int | None = None) -> list[Setting]:
        return _lines(demo.inputs, demo.inputs[:among], intervals)

    sample = lines(4)
    bytes_each = len(gzip.compress(text_for(sample).encode())) / len(sample)
    room = min(MOST_VIEWS, BUDGET_BYTES / bytes_each)
    for intervals in (32, 16, 8):
        if math.prod(len(_stops(control, intervals)) for control in demo.inputs) <= room:
            return text_for(_grid(demo.inputs, intervals))
    choices = [*map(lines, (32, 16, 8)), *(lines(4, n) for n in range(len(demo.inputs), 0, -1))]
    last_resort = next((each for each in reversed(choices) if len(each) > 1), sample)
    return text_for(next((each for each in choices if 1 < len(each) <= room), last_resort))


def _grid(controls: Sequence[described.Control], intervals: int) -> list[Setting]:
    names = [control["name"] for control in controls]
    stops = [_stops(control, intervals) for control in controls]
    return [dict(zip(names, values, strict=True)) for values in itertools.product(*stops)]


def _lines(
    controls: Sequence[described.Control], moved: Sequence[described.Control], intervals: int
) -> list[Setting]:
    defaults = {control["name"]: control["default"] for control in controls}
    return [defaults] + [
        defaults | _moved(control, value)
        for control in moved
        for value in _stops(control, intervals)
        if value != control["default"]
    ]


def _moved(control: described.Control, value: Any) -> Setting:
    return (control["sets"] if control["kind"] == "slider" else {}) | {control["name"]: value}


def _stops(control: described.Control, intervals: int) -> list[Any]:
    """The default among them, each as `nearestAllowed` in the page's `control.ts` gives it."""
    stops: list[Any]
    match control["kind"]:
        case "slider":
            ends = control["low"], control["high"]
            stops = _spread(ends, control["step"], intervals, origin=control["low"])
        case "point":
            sides = [
                _spread(control[axis], control["step"], min(8, intervals // 2))
                for axis in ("x", "y")
            ]
            stops = [list(point) for point in itertools.product(*sides)]
        case "switch":
            stops = [False, True]
        case "choice":
            stops = control["options"][: 2 * intervals]
        case "textbox":
            stops = control["suggestions"][: 2 * intervals]
        case "drawing":
            stops = list(control["presets"])[: 2 * intervals]
        case "button":
            stops = [control["default"] + press for press in range(1, 1 + intervals // 4)]
        case _:
            stops = []
    return stops if control["default"] in stops else [*stops, control["default"]]


def _spread(ends: Sequence[float], step: float, intervals: int, origin: float = 0) -> list[float]:
    first = math.ceil((ends[0] - origin) / step - 1e-9)
    last = math.floor((ends[1] - origin) / step + 1e-9)
    steps = {round(first + (last - first) * index / intervals) for index in range(intervals + 1)}
    return [round(origin + count * step, 12) for count in sorted(steps)]


def _rounded(value: float | None, axis: described.Axis) -> float | None:
    """To a small part of a pixel. What is not zero stays so, for stems tell the two apart."""
    if not value:
        return value
    low, high = axis["low"], axis["high"]
    share = 1 / abs(math.log10(high / low)) if axis["log"] else abs(value / (high - low))
    return float(f"{value:.{min(17, max(1, math.ceil(4 + math.log10(share or 1e-9))))}g}")


def _json(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))
