from functools import cache
from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import ATOM, CODE, NOISE, OBSERVATION, PENALTY
from demos.inference.entries import listed, written
from demos.plane import pointing
from sparse_coding import encode, soft_threshold, step_size

LAM, MOST = 1, 40
FIT = np.array([2, 0.2])  # The code that would rebuild the observation exactly


@cache
def search(angle: int) -> tuple[np.ndarray, ...]:
    """The atoms, the code after each step and after each shrink, and the best code."""
    atoms = pointing([0, angle])
    x = FIT @ atoms
    eta = step_size(atoms)
    codes, stepped = np.zeros((MOST + 1, 2)), np.zeros((MOST, 2))
    for n in range(MOST):
        stepped[n] = codes[n] + 2 * eta * (x - codes[n] @ atoms) @ atoms.T  # Step
        codes[n + 1] = soft_threshold(stepped[n], eta * LAM)  # Shrink
    return atoms, stepped, codes, encode(x, atoms, LAM)


def step_and_shrink(
    rounds: Annotated[int, lk.Slider("Rounds", 0, MOST, play=True, color=CODE)] = 3,
    angle: Annotated[int, lk.Slider("Angle between atoms", 30, 90, 5, color=ATOM)] = 45,
) -> lk.View:
    """The search, move by move.

    Press Play. Each step lowers the error, and each shrink pulls towards zero, until *h*₂ lands
    there. Narrow the angle: with atoms alike, the two moves nearly cancel.
    """
    atoms, stepped, codes, best = search(angle)
    code = codes[rounds]
    needed = np.argmax(abs(codes - best).max(axis=1) < 0.01)
    starts, turns, ends = codes[:rounds], stepped[:rounds], codes[1 : rounds + 1]
    return lk.View(
        lk.plot(
            "",
            lk.ellipses(FIT, np.arange(1, 6) / 3, "grey", matrix=atoms.T, width=1, opacity=0.3),
            lk.text((2.05, 1.05), "equal error", "grey"),
            lk.segments(starts[:-1], turns[:-1], NOISE, opacity=0.55),
            lk.segments(turns[:-1], ends[:-1], PENALTY, opacity=0.55),
            lk.arrows(turns[-1:], NOISE, tails=starts[-1:], width=2.5),
            lk.arrows(ends[-1:], PENALTY, tails=turns[-1:], width=2.5),
            lk.text(turns[-1:], "step", NOISE, anchor="start", shift=(4, 9)),
            lk.text((turns + ends)[-1:] / 2, "shrink", PENALTY, anchor="start", shift=(8, -8)),
            lk.dots(FIT, OBSERVATION, label="exact fit"),
            lk.dots(best, CODE, hollow=True, radius=5),
            lk.text(best, "best", CODE, shift=(0, -20)),
            lk.dots(codes[rounds:], CODE, radius=2.5, opacity=0.3),
            lk.dots(codes[: rounds + 1], CODE),
            lk.text((0, 0), "start", CODE, shift=(0, -20)),
            lk.handle_along("rounds", codes, range(MOST + 1)),
            x=lk.Axis("$h_1$", -0.1, 2.4, ticks=[]),
            y=lk.Axis("$h_2$", -0.22, 1.2, ticks=[]),
            equal=True,
            axes="origin",
        ),
        description=f"After {rounds} rounds the code is {listed(code)}. It settles in {needed}.",
        readouts={
            "h2": lk.Readout("Second entry", written(code[1]), color=CODE),
            "needed": lk.Readout("Rounds to settle", needed),
        },
    )
