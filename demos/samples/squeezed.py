"""Draws codes of two entries on axes that hold any number, however large."""

import numpy as np

import lessonkit as lk
from demos.colors import CODE

TICKS = np.array([-10, -2, 0, 2, 10])


def squeezed(values: np.ndarray) -> np.ndarray:
    return np.asarray(values / (2 + abs(values)))


def scatter(title: str, codes: np.ndarray) -> lk.Panel:
    zeros, places = (codes == 0).sum(axis=1), squeezed(codes)
    piled = np.sum(zeros == 2)
    names = [f"{tick}".replace("-", "−") for tick in TICKS]
    x = lk.Axis("$h_1$", -1, 1, ticks=squeezed(TICKS), names=names)
    y = lk.Axis("$h_2$", -1.2, 1, ticks=squeezed(TICKS), names=names)  # With room for the count
    origin = lk.dots((0, 0), CODE, radius=3 + piled**0.5 / 2)
    count = lk.text((1, -1.1), f"{piled} at (0, 0)", CODE, anchor="end")
    return lk.plot(
        title,
        lk.dots(places[zeros == 0], "grey", radius=2.2, hollow=True),
        lk.dots(places[zeros == 1], CODE, radius=3.2, opacity=0.6),
        *([origin, count] if piled else []),
        x=x,
        y=y,
        equal=True,
        axes="origin",
    )
