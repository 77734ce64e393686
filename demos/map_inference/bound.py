from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import CODE
from sparse_coding import Gaussian, Laplace

X, LAM = 1.3, 3
H, Z = np.arange(-400, 501) / 50, np.linspace(-5, 5, 101)
CENTRES, WIDTHS = np.arange(81) / 100, np.arange(1, 71) / 50


def log_joint(h: np.ndarray) -> np.ndarray:
    """log p(h, x), for one atom of length 1."""
    return Laplace(LAM).log_density(h) + Gaussian(1).log_density(X - h)


def best_q(width: float) -> tuple[float, float]:
    """Of the Gaussians with this width, the centre of the best, and its bound."""
    average = np.trapezoid(log_joint(CENTRES[:, None] + width * Z) * Gaussian(1).density(Z), Z)
    entropy = np.log(width * np.sqrt(2 * np.pi)) + 1 / 2
    return CENTRES[average.argmax()], average.max() + entropy  # Equation 19.10


EVIDENCE = np.log(np.trapezoid(np.exp(log_joint(H)), H))
BOUNDS = [best_q(width)[1] for width in WIDTHS]


def bound(width: Annotated[float, lk.Slider("Width of q", 0.02, 1.4, 0.02)] = 0.2) -> lk.View:
    """A bell curve stands in for the posterior.

    Widen *q* until it fits, and the bound almost touches log *p*(*x*). Then narrow it to a point:
    it slides onto the peak, and the bound plunges.
    """
    centre, lower = best_q(width)
    divergence = EVIDENCE - lower  # Equation 19.1

    h = np.arange(-40, 61) / 20
    posterior = np.exp(log_joint(h) - log_joint(h).max())
    return lk.View(
        lk.plot(
            "Both drawn to one height",
            lk.area(h, posterior, CODE),
            lk.line(h, posterior, CODE, width=2.5),
            lk.line(centre + width * Z, np.exp(-(Z**2) / 2), dash="dashed"),
            lk.text((0, 1), "posterior", CODE, anchor="end", shift=(-10, 8)),
            lk.text((centre + 0.6 * width, 0.85), "$q$", anchor="start", shift=(7, 5)),
            x=lk.Axis("the entry $h$", -2, 3, ticks=[-2, 0, 2]),
            y=lk.Axis("", 0, 1.12, ticks=[]),
        ),
        lk.plot(
            "The bound, by width",
            lk.line([0, WIDTHS[-1]], EVIDENCE, CODE, width=2),
            lk.line(WIDTHS, BOUNDS),
            lk.segments((width, lower), (width, EVIDENCE), "grey", width=4, opacity=0.6),
            lk.text((WIDTHS[-1], EVIDENCE), "log $p(x)$", CODE, anchor="start", shift=(14, 0)),
            lk.text((WIDTHS[-1], BOUNDS[-1]), "bound", anchor="start", shift=(14, 0)),
            lk.text((width, EVIDENCE), "gap", "grey", shift=(0, 14)),
            lk.handle_along("width", np.c_[WIDTHS, BOUNDS], WIDTHS),
            x=lk.Axis("width of $q$", -0.06, 1.85, ticks=[0, 0.5, 1]),
            y=lk.Axis("", -4.9, -1.1, ticks=[-4, -3, -2]),
        ),
        description=f"The best q of width {width:g} is centred on {centre:g}. Its bound falls "
        f"{divergence:.2f} short of the log-likelihood.",
        readouts={"divergence": lk.Readout("The gap: KL divergence", divergence, ".2f")},
    )
