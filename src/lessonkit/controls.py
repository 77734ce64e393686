"""Controls: the annotations that turn a demo's parameters into inputs on the page."""

from __future__ import annotations

import binascii
import copy
import math
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from lessonkit.colors import Color, checked_color
from lessonkit.lettering import lettered

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from lessonkit import described

MAX_DRAWING_SIZE = 128


class Control(ABC):
    """A labelled input. `symbol` is the letter that the equations use for it."""

    def __init__(self, label: str, *, symbol: str = "", color: Color = "ink") -> None:
        self.sets: dict[str, Any] = {}
        self.label = lettered(label)
        self.symbol = lettered(symbol)
        self.color = checked_color(color)

    def fitted(self, hint: object, default: Any) -> Control:
        """This control, with what it leaves open settled by its parameter's type and default."""
        return self

    @abstractmethod
    def describe(self, name: str, default: Any) -> described.Control:
        """What the page needs to draw this control for the parameter `name`."""

    @abstractmethod
    def read(self, value: Any) -> Any:
        """The argument for a value that came from the page."""

    def check_among(self, controls: Mapping[str, Control]) -> None:
        """Refuse names and values that the demo's other controls do not have."""
        check_setting(self.sets, controls)

    def _labelled(self, name: str) -> described.Labelled:
        return {"name": name, "label": self.label, "symbol": self.symbol, "color": self.color}


class Slider(Control):
    """A number from `low` to `high`: an `int` if they and `step` are all `int`.

    With no `step`, a parameter of type `float` moves in fine steps, and an `int` in ones.
    `play` adds a button that walks through the values. `sets` holds values that other controls take
    when the reader moves it, such as the switch without which it would show nothing.
    """

    def __init__(
        self,
        label: str,
        low: float,
        high: float,
        step: float | None = None,
        *,
        play: bool = False,
        sets: Mapping[str, Any] | None = None,
        symbol: str = "",
        color: Color = "ink",
    ) -> None:
        super().__init__(label, symbol=symbol, color=color)
        if not -math.inf < low < high < math.inf:
            raise ValueError(f"slider {label!r} needs finite low < high; got {low} and {high}")
        if step is not None and not step > 0:
            raise ValueError(f"slider {label!r} needs a positive step; got {step}")
        self.low: float = plain(low)
        self.high: float = plain(high)
        self.step: float | None = plain(step)
        self.play, self.sets = bool(play), plain_setting(sets)

    def fitted(self, hint: object, default: Any) -> Slider:
        fitted = copy.copy(self)
        fitted.step = self._step(hint, plain(default))
        return fitted

    def describe(self, name: str, default: Any) -> described.Slider:
        default = plain(default)
        if not self.low <= default <= self.high:
            raise ValueError(f"{name}={default} is outside its slider, {self.low} to {self.high}")
        step = self._step(type(default), default)
        if not self._reaches(default, step):
            raise ValueError(f"{name}={default} is not {self.low} plus whole steps of {step}")
        return {
            "kind": "slider",
            **self._labelled(name),
            "default": default,
            "low": self.low,
            "high": self.high,
            "step": step,
            "play": self.play,
            "sets": self.sets,
        }

    def read(self, value: Any) -> float:
        whole = all(isinstance(bound, int) for bound in (self.low, self.high, self.step))
        return int(value) if whole else float(value)

    def _step(self, hint: object, default: float) -> float:
        if self.step is not None:
            return self.step
        if hint is not float and all(isinstance(v, int) for v in (self.low, self.high, default)):
            return 1
        power = math.floor(math.log10(self.high - self.low)) - 2
        while not self._reaches(default, 10.0**power):
            power -= 1
        return float(f"1e{power}")

    def _reaches(self, value: float, step: float) -> bool:
        # A browser moves a slider's value to the nearest step, without a word.
        steps = (value - self.low) / step
        return abs(steps - round(steps)) < 1e-6


class Switch(Control):
    """On or off: a `bool`."""

    def describe(self, name: str, default: Any) -> described.Switch:
        return {"kind": "switch", **self._labelled(name), "default": bool(default)}

    def read(self, value: Any) -> bool:
        return bool(value)


class Choice(Control):
    """One of `options`, which are strings or numbers."""

    def __init__(
        self,
        label: str,
        options: Sequence[str | float] | np.ndarray,
        *,
        symbol: str = "",
        color: Color = "ink",
    ) -> None:
        super().__init__(label, symbol=symbol, color=color)
        self.options: list[str | float] = [plain(option) for option in options]

    def describe(self, name: str, default: Any) -> described.Choice:
        default = plain(default)
        if default not in self.options:
            raise ValueError(f"{name}={default!r} is not one of its options, {self.options}")
        labelled = self._labelled(name)
        return {"kind": "choice", **labelled, "default": default, "options": self.options}

    def read(self, value: Any) -> str | float:
        return self.options[self.options.index(value)]


class TextBox(Control):
    """A line of text: a `str`, without the spaces around it. `suggestions` are buttons beside it.

    The figure stays as it is for an empty box, for more than `longest` characters and, with
    `letters`, for anything but letters, spaces, hyphens and apostrophes. Links obey the same rules.
    """

    def __init__(
        self,
        label: str,
        suggestions: Sequence[str] | np.ndarray = (),
        *,
        longest: int = 40,
        letters: bool = False,
        symbol: str = "",
        color: Color = "ink",
    ) -> None:
        super().__init__(label, symbol=symbol, color=color)
        if isinstance(suggestions, str):
            raise TypeError(f"the suggestions of {label!r} must be a list of strings")
        self.longest, self.letters = int(longest), bool(letters)
        self.suggestions = [self._allowed(each) for each in suggestions]

    def describe(self, name: str, default: Any) -> described.TextBox:
        return {
            "kind": "textbox",
            **self._labelled(name),
            "default": self._allowed(default),
            "suggestions": self.suggestions,
            "longest": self.longest,
            "letters": self.letters,
        }

    def read(self, value: Any) -> str:
        return str(value)

    def _allowed(self, text: Any) -> str:
        fits = isinstance(text, str) and 0 < len(text) <= self.longest and text == text.strip()
        if not fits or (self.letters and not all(c.isalpha() or c in " '’-" for c in text)):
            raise ValueError(f"the box {self.label!r} would not take {text!r} from a reader")
        return str(text)


class Point(Control):
    """A pair of numbers within the ranges `x` and `y`, dragged by its `handle` on a plot."""

    def __init__(
        self,
        label: str,
        x: tuple[float, float],
        y: tuple[float, float],
        step: float = 0.05,
        *,
        symbol: str = "",
        color: Color = "ink",
    ) -> None:
        super().__init__(label, symbol=symbol, color=color)
        self.x, self.y, self.step = self.read(x), self.read(y), plain(step)

    def describe(self, name: str, default: Any) -> described.Point:
        across, up = self.read(default)
        if not (self.x[0] <= across <= self.x[1] and self.y[0] <= up <= self.y[1]):
            raise ValueError(f"{name}={default} is outside its ranges, {self.x} and {self.y}")
        return {
            "kind": "point",
            **self._labelled(name),
            "default": [across, up],
            "x": list(self.x),
            "y": list(self.y),
            "step": self.step,
        }

    def read(self, value: Any) -> tuple[float, float]:
        across, up = value
        return float(plain(across)), float(plain(up))


class Button(Control):
    """An `int` that goes up by one at each press, which makes a good seed."""

    def describe(self, name: str, default: Any) -> described.Button:
        return {"kind": "button", **self._labelled(name), "default": int(default)}

    def read(self, value: Any) -> int:
        return int(value)


class Photo(Control):
    """The reader's own picture, or `None`: an array (height, width, 3) of numbers from 0 to 1.

    The browser decodes it, puts it on white, and scales it down to `longest` pixels a side.
    `instead_of` names the demo's `Choice` of ready-made pictures: choosing one of those drops the
    reader's. `sets` holds values that other controls take when a picture is loaded.
    """

    def __init__(
        self,
        label: str,
        longest: int = 512,
        *,
        instead_of: str | None = None,
        sets: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(label)
        self.longest, self.instead_of = int(longest), instead_of
        self.sets = plain_setting(sets)

    def describe(self, name: str, default: Any) -> described.Photo:
        if default is not None:
            raise ValueError(f"{name} is the reader's own picture, so its default must be None")
        return {
            "kind": "photo",
            **self._labelled(name),
            "default": None,
            "longest": self.longest,
            "instead_of": self.instead_of,
            "sets": self.sets,
        }

    def check_among(self, controls: Mapping[str, Control]) -> None:
        if self.instead_of is not None and not isinstance(controls.get(self.instead_of), Choice):
            raise ValueError(f"instead_of={self.instead_of!r} must name a Choice of this demo")
        super().check_among(controls)

    def read(self, value: Any) -> np.ndarray | None:
        if value is None:
            return None
        return _levels(value["rgba"]).reshape(value["height"], value["width"], 4)[..., :3]


class Drawing(Control):
    """A pad to draw on: an array (size, size), from 0 for no ink to 1 for full ink.

    `presets` holds ready-made drawings of that form by name, which a keyboard can choose too.
    The parameter's default is the name of one, and the function always receives an array.
    A copied link carries the reader's own drawing, up to a `size` of 38.
    """

    def __init__(
        self,
        label: str,
        size: int = 28,
        *,
        presets: Mapping[str, ArrayLike],
        symbol: str = "",
        color: Color = "ink",
    ) -> None:
        super().__init__(label, symbol=symbol, color=color)
        if not 2 <= size <= MAX_DRAWING_SIZE:
            raise ValueError(f"a drawing's size is from 2 to {MAX_DRAWING_SIZE}; got {size}")
        self.size = int(size)
        self.presets = {str(name): self._encoded(name, ink) for name, ink in presets.items()}

    def describe(self, name: str, default: Any) -> described.Drawing:
        if not isinstance(default, str) or default not in self.presets:
            raise ValueError(f"the default of {name} must name a preset: {list(self.presets)}")
        return {
            "kind": "drawing",
            **self._labelled(name),
            "default": default,
            "size": self.size,
            "presets": self.presets,
        }

    def read(self, value: Any) -> np.ndarray:
        encoded = self.presets[value] if isinstance(value, str) else value["pixels"]
        return _levels(encoded).reshape(self.size, self.size)

    def _encoded(self, name: str, ink: ArrayLike) -> str:
        pixels, shape = np.asarray(ink, dtype=float), (self.size, self.size)
        if pixels.shape != shape:
            raise ValueError(f"preset {name!r} must have shape {shape}; got {pixels.shape}")
        if not ((pixels >= 0) & (pixels <= 1)).all():
            raise ValueError(f"preset {name!r} must hold numbers from 0 to 1")
        levels = np.rint(255 * pixels).astype(np.uint8)
        return binascii.b2a_base64(levels.tobytes(), newline=False).decode()


def check_setting(sets: Mapping[str, Any], controls: Mapping[str, Control]) -> None:
    """Refuse names and values that these controls do not have."""
    for name, value in sets.items():
        if not isinstance(controls.get(name), Slider | Switch | Choice | Point | TextBox):
            raise ValueError(
                f"sets names {name!r}: not a slider, switch, choice, point or text box here"
            )
        controls[name].describe(name, value)


def _levels(encoded: str) -> np.ndarray:
    """Bytes in base64, as numbers from 0 to 1."""
    return np.frombuffer(binascii.a2b_base64(encoded), dtype=np.uint8) / 255.0


def plain_setting(sets: Mapping[str, Any] | None) -> dict[str, Any]:
    return {name: plain(value) for name, value in (sets or {}).items()}


def plain(value: Any) -> Any:
    """NumPy's values as Python's own, which JSON can hold."""
    if isinstance(value, np.floating):
        # By its digits, so that float32(0.1) is 0.1.
        return float(str(value))
    if isinstance(value, np.ndarray | tuple | list) and np.ndim(value):
        return [plain(each) for each in value]
    return value.item() if isinstance(value, np.generic | np.ndarray) else value
