"""The JSON that the page receives: a type for each kind of control, mark and panel.

Each has a twin in the page's TypeScript, and a test holds the two together.
"""

from typing import Any, Literal, TypedDict

from lessonkit.colors import Color


class Labelled(TypedDict):
    name: str
    label: str
    symbol: str
    color: Color


class Slider(Labelled):
    kind: Literal["slider"]
    default: float
    low: float
    high: float
    step: float
    play: bool
    sets: dict[str, Any]


class Switch(Labelled):
    kind: Literal["switch"]
    default: bool


class Choice(Labelled):
    kind: Literal["choice"]
    default: str | float
    options: list[str | float]


class TextBox(Labelled):
    kind: Literal["textbox"]
    default: str
    suggestions: list[str]
    longest: int
    letters: bool


class Point(Labelled):
    kind: Literal["point"]
    default: list[float]
    x: list[float]
    y: list[float]
    step: float


class Button(Labelled):
    kind: Literal["button"]
    default: int


class Photo(Labelled):
    kind: Literal["photo"]
    default: None
    longest: int
    instead_of: str | None
    sets: dict[str, Any]


class Drawing(Labelled):
    kind: Literal["drawing"]
    default: str
    size: int
    presets: dict[str, str]


Control = Slider | Switch | Choice | TextBox | Point | Button | Photo | Drawing

# JSON has no NaN, so a gap is None.
Column = list[float | None]
Dash = Literal["solid", "dashed", "dotted"]
Anchor = Literal["start", "middle", "end"]


class Drawn(TypedDict):
    color: Color
    label: str
    opacity: float


class Placed(Drawn):
    x: Column
    y: Column


class Stroked(TypedDict):
    dash: Dash
    width: float


class Line(Placed, Stroked):
    kind: Literal["line"]
    markers: float


class Area(Placed):
    kind: Literal["area"]
    y0: Column


class Polygon(Placed, Stroked):
    kind: Literal["polygon"]
    fill: float


class Dots(Placed):
    kind: Literal["dots"]
    radius: float
    hollow: bool
    names: list[str]


class Links(Placed, Stroked):
    kind: Literal["arrows", "segments"]
    x0: Column
    y0: Column
    names: list[str]


class Bars(Placed):
    kind: Literal["bars"]
    y0: Column
    width: float
    hollow: bool


class Stems(Placed):
    kind: Literal["stems"]
    y0: Column
    radius: float


class Text(Placed):
    kind: Literal["text"]
    words: list[str]
    anchor: Anchor
    dx: float
    dy: float


class VLine(Drawn, Stroked):
    kind: Literal["vline"]
    x: Column


class HLine(Drawn, Stroked):
    kind: Literal["hline"]
    y: Column


class Contours(Placed):
    kind: Literal["contours"]
    values: Column
    levels: Column
    fill: float


class PointHandle(TypedDict):
    kind: Literal["handle"]
    name: str


class AxisHandle(TypedDict):
    kind: Literal["handle_x", "handle_y"]
    name: str
    at: float


class PathHandle(TypedDict):
    kind: Literal["handle_along"]
    name: str
    x: Column
    y: Column
    values: Column


class AngleHandle(TypedDict):
    kind: Literal["handle_around"]
    name: str
    centre: list[float]
    radius: float
    offset: float


Shape = Line | Area | Polygon | Dots | Links | Bars | Stems | Text | VLine | HLine | Contours
Handle = PointHandle | AxisHandle | PathHandle | AngleHandle
Mark = Shape | Handle


class Axis(TypedDict):
    label: str
    low: float
    high: float
    log: bool
    ticks: list[float] | None
    names: list[str]
    unit: str


Axes = Literal["frame", "edges", "origin", "none"]


class Plot(TypedDict):
    kind: Literal["plot"]
    title: str
    marks: list[Mark]
    x: Axis
    y: Axis
    equal: bool
    axes: Axes
    legend: bool


class Picture(TypedDict):
    kind: Literal["picture"]
    title: str
    color: Color
    url: str
    width: int
    height: int
    saveAs: str


class Row(TypedDict):
    kind: Literal["row"]
    title: str
    items: list[Picture | str]


class Cell(TypedDict):
    text: str
    color: Color
    bar: float | None
    sets: dict[str, Any]


class Table(TypedDict):
    kind: Literal["table"]
    title: str
    rows: list[list[list[Cell]]]
    headings: list[str]
    widths: list[float]
    lines: int


Panel = Plot | Picture | Row | Table


class Readout(TypedDict):
    name: str
    label: str
    text: str
    color: Color
    live: bool


class View(TypedDict):
    panels: list[Panel]
    readouts: list[Readout]
    description: str
    lead: bool
    columns: int | None
    progress: float | None
