from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import ATOM, CODE, NOISE, OBSERVATION
from demos.prior.draws import typical_draws
from demos.prior.route import route
from sparse_coding import Gaussian

ATOMS = np.array([[10.0, 0], [3, 7], [-8, 4]])
BIAS = np.array([-5.0, -4])
JITTER = typical_draws(Gaussian(variance=1), 80, 2)
ENDS = (-0.5, 1.2)


def decoder(
    h1: Annotated[float, lk.Slider("Code", *ENDS, 0.1, symbol="h₁", color=CODE)] = 1.0,
    h2: Annotated[float, lk.Slider("Code", *ENDS, 0.1, symbol="h₂", color=CODE)] = 1.1,
    h3: Annotated[float, lk.Slider("Code", *ENDS, 0.1, symbol="h₃", color=CODE)] = 0.8,
    beta: Annotated[float, lk.Slider("Precision", 1.0, 50, 1, symbol="β", color=NOISE)] = 1,
) -> lk.View:
    """From a code to an observation.

    Each orange arrow is an atom, as each bump was. Drag the rings: an entry of the code stretches
    its atom, and a zero leaves it out. Noise scatters the observations around the last tip. Raise
    β, and they close in.
    """
    code = np.array([h1, h2, h3])
    mean = code @ ATOMS + BIAS
    spread = 1 / np.sqrt(beta)
    observations = mean + spread * JITTER  # Equation 13.2

    corners = np.cumsum([BIAS, *(code[:, None] * ATOMS)], axis=0)
    tracks = corners[:-1, None] + np.multiply.outer(ENDS, ATOMS).swapaxes(0, 1)
    names = [rf"${entry:.1f}\,\boldsymbol{{w}}_{i}$" for i, entry in enumerate(code, 1)]
    return lk.View(
        lk.plot(
            "",
            lk.segments(tracks[:, 0], tracks[:, 1], ATOM, dash="dotted", opacity=0.5),
            lk.dots(observations, OBSERVATION, radius=2.2, opacity=0.55, label="observations"),
            *route(np.array([(0, 0), BIAS]), [r"$\boldsymbol{b}$"], "grey"),
            *route(corners, names, ATOM),
            # Where two rings coincide, the later entry's is on top, so that it can be pulled off.
            *(lk.handle_along(f"h{i}", tracks[i - 1], ENDS) for i in (3, 2, 1)),
            x=lk.Axis("$x_1$", -23.8, 17.4, ticks=[]),
            y=lk.Axis("$x_2$", -12.2, 12, ticks=[]),
            equal=True,
            axes="origin",
        ),
        description=f"{np.count_nonzero(code)} weighted atoms lead to ({mean[0]:.1f}, "
        f"{mean[1]:.1f}). Observations scatter around it with standard deviation {spread:.2f}.",
        readouts={
            "nonzeros": lk.Readout("Atoms in use", np.count_nonzero(code), color=CODE),
            "noise": lk.Readout("Spread of the noise", spread, color=NOISE),
        },
    )
