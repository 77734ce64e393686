from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import CODE, PENALTY
from sparse_coding import Cauchy, Gaussian, Laplace, StudentT

LAMS = np.linspace(0.5, 4, 15)
Freedom = lk.Slider("Student-t’s", 1.0, 20, 1, symbol="ν", sets={"student": True})


def prior(
    lam: Annotated[float, lk.Slider("Narrowness", 0.5, 4, 0.05, symbol="λ", color=PENALTY)] = 2,
    log_axis: Annotated[bool, lk.Switch("Log axis")] = False,
    cauchy: Annotated[bool, lk.Switch("Cauchy")] = False,
    student: Annotated[bool, lk.Switch("Student-t")] = False,
    nu: Annotated[float, Freedom] = 3,
) -> lk.View:
    """The Laplace prior, and the Gaussian with the same variance.

    Drag the peak, and watch the ratio. Then switch to the log axis for the tails: the Laplace
    falls in a straight line, and the Gaussian dives under it.
    """
    laplace = Laplace(lam)
    wide = np.linspace(-80, 80, 4001) / lam
    variance = float(np.trapezoid(wide**2 * laplace.density(wide), wide))
    gaussian = Gaussian(variance)
    peak, gaussian_peak = float(laplace.density(0)), float(gaussian.density(0))

    # The log axis looks further out: at the widest setting, the tails cross at 13.
    reach, floor, top = (24, 1e-6, 2) if log_axis else (6, 0, 1.05)
    h = np.linspace(-reach, reach, 241)
    left, right = (-11 / lam, 11 / lam) if log_axis else (-2.2 / lam, 0.7 / lam)
    curves = [
        lk.area(h, np.maximum(laplace.density(h), floor), CODE, base=floor),
        lk.line(h, np.maximum(gaussian.density(h), 1e-9), "grey", dash="dashed"),
        lk.line(h, laplace.density(h), CODE, width=2.5),
        lk.dots(np.r_[right, laplace.density(right)], CODE, radius=0, label="Laplace"),
        lk.dots(np.r_[left, gaussian.density(left)], "grey", radius=0, label="Gaussian"),
    ]
    if cauchy:
        curves.append(lk.line(h, Cauchy().density(h), "ink", label="Cauchy, dotted", dash="dotted"))
    if student:
        curves.append(lk.line(h, StudentT(nu).density(h), "ink", label="Student-t", width=1))
    return lk.View(
        lk.plot(
            "",
            *curves,
            lk.handle_along("lam", np.c_[0 * LAMS, LAMS / 4], LAMS),
            x=lk.Axis("one entry of the code, $h_i$", -reach, reach),
            y=lk.Axis("density $p(h_i)$", floor, top, log=log_axis),
        ),
        description=f"The Laplace density has a sharp peak of {peak:.2f} at zero. The Gaussian "
        f"with the same variance, {variance:.2f}, has a round peak of {gaussian_peak:.2f}.",
        readouts={
            "variance": lk.Readout("Variance of both", variance),
            "laplace_peak": lk.Readout("Laplace peak", peak, color=CODE),
            "gaussian_peak": lk.Readout("Gaussian peak", gaussian_peak, color="grey"),
            "peak_ratio": lk.Readout("Ratio of peaks", peak / gaussian_peak),
        },
    )
