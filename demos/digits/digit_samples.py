from typing import Annotated

import numpy as np

import lessonkit as lk
from demos.colors import CODE
from demos.digits.mnist import in_few_shades, sheet
from demos.digits.model import digit_codes, digit_model, likeness, real_likeness
from sparse_coding import decode

COUNT, SHOWN = 100, 36


def digit_samples(draw: Annotated[int, lk.Button("New draw")] = 0) -> lk.View:
    """The same atoms, with codes from real digits and with codes from the prior.

    Draw a few times. The samples have strokes of the right kind in the right places, but hardly
    any is a digit. Both pictures leave out the noise. The numbers are means over 100 images.
    """
    model = digit_model()
    rows = np.random.default_rng(draw).permutation(len(digit_codes()))[:COUNT]
    real = digit_codes()[rows]
    drawn, _ = model.sample(COUNT, seed=draw)
    real_on, drawn_on = np.count_nonzero(real) / COUNT, np.count_nonzero(drawn) / COUNT

    def decoded(title: str, codes: np.ndarray) -> lk.Panel:
        images = sheet(decode(codes[:SHOWN], model.atoms), 6)
        return lk.picture(title, in_few_shades(images, 4))

    return lk.View(
        decoded("Codes of real digits", real),
        decoded("Codes from the prior", drawn),
        description=f"Real codes use {real_on:.1f} atoms and decode to clear digits. Codes from "
        f"the prior use {drawn_on:.1f} and decode to tangles of strokes.",
        readouts={
            "real_on": lk.Readout("Atoms on, real", real_on, ".1f", color=CODE),
            "real_likeness": lk.Readout(
                "Likeness, real", real_likeness()["each"][rows].mean(), ".2f"
            ),
            "drawn_on": lk.Readout("Atoms on, prior", drawn_on, ".1f", color=CODE),
            "drawn_likeness": lk.Readout("Likeness, prior", likeness(drawn), ".2f"),
        },
    )
