from itertools import pairwise
from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import ATOM, CODE, NOISE, OBSERVATION, PENALTY
from demos.inference.entries import listed, written
from sparse_coding import encode, ista, objective

ATOMS = np.array([[1, 0], [0.5**0.5, 0.5**0.5], [0, 1]])
LEFT, RIGHT, BOTTOM, TOP = -0.3, 1.4, -0.3, 1.1
Observation = lk.Point("Observation", (LEFT, RIGHT), (BOTTOM, TOP), symbol="x", color=OBSERVATION)


def lasso(
    lam: Annotated[float, lk.Slider("Penalty", 0, 3, 0.01, symbol="λ", color=PENALTY)] = 0.3,
    steps: Annotated[int, lk.Slider("Search steps", 0, 300, play=True)] = 200,
    x: Annotated[tuple[float, float], Observation] = (1.0, 0.5),
) -> lk.View:
    """The cheapest code for one observation.

    The Laplace prior makes a code cost its squared miss, plus λ times the sum of its sizes. Raise
    λ slowly: two atoms, then one, then none, as the green arrow falls short. Then drag the
    observation, and see other atoms take over.
    """
    for step, (code, following) in enumerate(pairwise(ista(x, ATOMS, lam))):  # The search
        if step == steps or code.tolist() == following.tolist():  # Cut short, or at rest
            break
    best = encode(x, ATOMS, lam)
    code, best = code.round(12), best.round(12)  # Anything smaller is only rounding error.
    cost, best_cost = objective([x, x], ATOMS, [code, best], lam)  # Equation 13.18
    rebuilt, nonzeros = code @ ATOMS, np.count_nonzero(code)

    entries = np.arange(3)
    searching = lam > 0 and (abs(code - best).max() > 0.005 or nonzeros != np.count_nonzero(best))
    title = "Still searching: ○ is the optimum" if searching else "The code"
    # Each number keeps to the side of its bar where the optimum's ring is not.
    below, numbers = searching & (best > code.clip(0)), np.array([*map(written, code)])
    tops, feet = np.c_[entries, code.clip(0)], np.c_[entries, code.clip(None, 0)]
    box = [(LEFT, BOTTOM), (RIGHT, BOTTOM), (RIGHT, TOP), (LEFT, TOP)]
    return lk.View(
        lk.plot(
            "The fit",
            lk.polygon(box, "grey", fill=0.06, width=0),
            lk.arrows(
                ATOMS, ATOM, names=[rf"$\boldsymbol{{w}}_{i}$" for i in (1, 2, 3)], width=1.5
            ),
            lk.segments(rebuilt, x, NOISE, dash="dashed", width=2),
            lk.arrows(rebuilt, CODE, width=3, label=r"$\boldsymbol{Wh}$"),
            lk.dots(x, OBSERVATION, radius=4, label=r"$\boldsymbol{x}$"),
            lk.handle("x"),
            x=lk.Axis("", LEFT, RIGHT),
            y=lk.Axis("", BOTTOM, TOP),
            equal=True,
            axes="none",
        ),
        lk.plot(
            title if lam else "At λ = 0, all exact fits tie",
            lk.bars(entries, code, CODE, width=0.55),
            lk.text(tops[~below], numbers[~below], CODE, shift=(0, 12)),
            lk.text(feet[below], numbers[below], CODE, shift=(0, -12)),
            lk.dots(np.c_[entries, best] if searching else [], hollow=True, radius=4),
            x=lk.Axis(names=["$h_1$", "$h_2$", "$h_3$"]),
            y=lk.Axis("", -0.6, 1.7, ticks=[0, 1]),
        ),
        description=f"After {steps} steps the code is {listed(code)}. "
        f"It uses {nonzeros} of the 3 atoms and costs {cost:.3f}.",
        readouts={
            "nonzeros": lk.Readout("Nonzero entries", nonzeros, color=CODE),
            "cost": lk.Readout("Cost", cost, ".4f"),
            "excess": lk.Readout("Above optimum", cost - best_cost, ".5f"),
        },
    )
