"""A demo: a function whose parameters are controls and whose result is a view."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, get_args, get_origin

import numpy as np

from lessonkit.controls import Choice, Control, Point, Slider, Switch, check_setting
from lessonkit.tables import cells_of
from lessonkit.views import View

if TYPE_CHECKING:
    from lessonkit import described

MAX_CONTROLS = 24


class Demo:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.streams = inspect.isgeneratorfunction(function)
        self.controls: dict[str, Control] = {}
        self.inputs: list[described.Control] = []
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
            if parameter.default is parameter.empty:
                raise TypeError(f"parameter {name!r} of {function.__name__} needs a default value")
            if control := _control_of(parameter):
                self.controls[name] = control
                self.inputs.append(control.describe(name, parameter.default))
        if len(self.controls) > MAX_CONTROLS:
            raise ValueError(f"{len(self.controls)} controls; the limit is {MAX_CONTROLS}")
        for control in self.controls.values():
            control.check_among(self.controls)

    @classmethod
    def found_in(cls, namespace: Mapping[str, Any], name: str) -> Demo:
        if not callable(namespace.get(name)):
            raise NameError(f"the code must define a function named {name}")
        return cls(namespace[name])

    def views(self, values: Mapping[str, Any]) -> Iterator[View]:
        """Every view for these values from the page. Missing ones keep their defaults."""
        # A drawing's default is only the name of its pixels.
        presets = {
            each["name"]: each["default"] for each in self.inputs if each["kind"] == "drawing"
        }
        given = {name: self.controls[name].read(v) for name, v in {**presets, **values}.items()}
        result = self.function(**given)
        for view in result if self.streams else [result]:
            if not isinstance(view, View):
                raise TypeError(
                    f"{self.function.__name__} must give a lessonkit.View, to be drawn; it gave "
                    f"{type(view).__name__}. The page draws only lessonkit's own figures, such as "
                    "lk.View(lk.plot('Title', lk.line(x, y))): see the page Controls and figures"
                )
            self._check_handles(view)
            for panel in view.panels:
                for cell in cells_of(panel) if panel["kind"] == "table" else ():
                    check_setting(cell["sets"], self.controls)
            yield view

    def _check_handles(self, view: View) -> None:
        for mark in view.marks():
            if "name" in mark:
                name, needed = mark.get("name"), Point if mark["kind"] == "handle" else Slider
                if not isinstance(self.controls.get(str(name)), needed):
                    raise ValueError(
                        f"{mark['kind']}({name!r}) needs a {needed.__name__} of that name among "
                        f"the parameters of {self.function.__name__}"
                    )


def _control_of(parameter: inspect.Parameter) -> Control | None:
    """The annotated control, or a plain one that suits the default."""
    hint, default, label = parameter.annotation, parameter.default, parameter.name
    hint, *extras = get_args(hint) if get_origin(hint) is Annotated else [hint]
    for extra in extras:
        if isinstance(extra, Control):
            return extra.fitted(hint, default)
    for misplaced in (hint, default, *extras, *(hint if isinstance(hint, tuple | list) else ())):
        kind = misplaced if isinstance(misplaced, type) else type(misplaced)
        if issubclass(kind, Control):
            raise TypeError(
                f"write the control of {label!r} as "
                f"{label}: Annotated[its type, lk.{kind.__name__}(...)] = its default, "
                "after `from typing import Annotated`"
            )
    if isinstance(default, np.generic):
        default = default.item()
    if get_origin(hint) is Literal:
        return Choice(label, get_args(hint))
    if isinstance(default, bool):
        return Switch(label)
    if isinstance(default, int | float):
        number = float if hint is float else type(default)
        reach = number(4 * abs(default) or 10)
        return Slider(label, 0 if default > 0 else -reach, reach).fitted(number, default)
    return None
