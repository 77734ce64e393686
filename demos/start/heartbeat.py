from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import ATOM, CODE, OBSERVATION
from sparse_coding import omp

TIME = np.arange(120)


def bump(centre: float, width: float) -> np.ndarray:
    return np.exp(-0.5 * np.square((TIME - centre) / width))


ATOMS = np.array([bump(centre, width) for centre in TIME[::2] for width in (4, 1.5, 8)])
BEAT = 0.2 * bump(22, 4) - 0.2 * bump(46, 1.5) + bump(52, 1.5) - 0.35 * bump(58, 1.5)
SIGNAL = BEAT + 0.35 * bump(92, 8) + 0.02 * np.sin(TIME**2 * 2.3)  # The last term is the jitter.


def heartbeat(
    allowed: Annotated[int, lk.Slider("Bumps allowed", 0, 10, play=True, color=CODE)] = 2,
) -> lk.View:
    """A heartbeat, built from bumps.

    Add them one by one. Five are enough: more only copy the jitter.
    """
    code = omp(SIGNAL, ATOMS, allowed)  # Picks the bump that helps most, then the next, ...
    rebuilt = code @ ATOMS
    explained = 100 * (1 - np.sum((SIGNAL - rebuilt) ** 2) / np.sum(SIGNAL**2))

    used = np.flatnonzero(code)
    # The code runs along the foot of the plot, with each entry under its bump.
    feet = np.c_[(np.arange(len(code)) - 1) * len(TIME) / len(code), np.full(len(code), -0.68)]
    tops = feet[used] + np.outer(code[used], [0, 0.3])
    return lk.View(
        lk.plot(
            "",
            *(lk.polygon(_outline(code[i] * ATOMS[i]), ATOM, fill=0.25, width=0) for i in used),
            lk.line(TIME, rebuilt, CODE, width=2.5),
            lk.dots(np.c_[TIME, SIGNAL], OBSERVATION, radius=2.2),
            lk.dots(feet[code == 0], "grey", radius=1),
            lk.segments(feet[used], tops, CODE, width=2.5),
            lk.dots(tops, CODE, radius=3.5),
            lk.text((22, 0.22), "the signal", OBSERVATION, shift=(0, 13)),
            lk.text(
                (54, 0.75), "a sum of bumps" if allowed else "", CODE, anchor="start", shift=(6, 0)
            ),
            lk.text((92, 0.12), "a bump" if rebuilt[92] > 0.3 else "", ATOM),
            lk.text(feet[0], "the code", CODE, anchor="start", shift=(0, 13)),
            lk.text(feet[-1], f"{np.sum(code == 0)} zeros", "grey", anchor="end", shift=(0, 13)),
            x=lk.Axis("", -1, 120),
            y=lk.Axis("", -0.8, 1.04),
            axes="none",
        ),
        description=f"A heartbeat and a copy made of {len(used)} bumps, which explains "
        f"{explained:.0f}% of it.",
        readouts={
            "numbers": lk.Readout("Numbers in the signal", len(SIGNAL), color=OBSERVATION),
            "nonzeros": lk.Readout(f"Bumps used, of {len(ATOMS)}", len(used), color=CODE),
            "explained": lk.Readout("Signal explained", explained, ".1f", unit="%"),
        },
    )


def _outline(curve: np.ndarray) -> np.ndarray:
    seen = TIME[abs(curve) > 1e-3 * abs(curve).max()]
    return np.column_stack([[seen[0], *seen, seen[-1]], [0, *curve[seen], 0]])
