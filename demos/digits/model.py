"""The spike-and-slab model of the digits, as the build keeps it, and measures of its codes."""

from functools import cache
from itertools import islice

import numpy as np

import lessonkit as lk
from demos.digits.digit_training import BETA, LAM, training
from demos.digits.mnist import HELD_OUT, TRAINING, pixels
from sparse_coding import encode
from sparse_coding.spike_slab import EMState, SpikeSlab, infer

SWEEPS = 20


@lk.precomputed
def trained() -> dict[str, np.ndarray]:
    *_, last = training()
    assert isinstance(last, EMState)
    model, X = last.model, pixels()[HELD_OUT]
    guesses = encode(X, model.atoms, LAM, positive=True)
    codes = next(islice(infer(X, model, guesses), SWEEPS, None)).codes
    prior = np.array([model.chances, model.means, model.variances])
    arrays = {"atoms": model.atoms, "prior": prior, "codes": codes}
    return {name: array.astype(np.float16) for name, array in arrays.items()}


@cache
def digit_model() -> SpikeSlab:
    chances, means, variances = trained()["prior"]
    return SpikeSlab(trained()["atoms"], chances, means, variances, BETA)


@cache
def digit_codes() -> np.ndarray:
    """The codes of the held-out digits."""
    return trained()["codes"].astype(float)


@cache
def columns_by_class() -> np.ndarray:
    """The atoms, in order of the class of digit that uses each most."""
    uses = (digit_codes() != 0).reshape(100, 10, -1).sum(axis=0)
    return np.asarray(np.argsort(uses.argmax(axis=0), kind="stable"))


def likeness(codes: np.ndarray) -> float:
    """The mean cosine between each decoded image and the training digit that is most like it."""
    return float(_cosines(codes).mean())


@lk.precomputed
def real_likeness() -> dict[str, np.ndarray]:
    """The likeness of each held-out digit, which never changes."""
    return {"each": _cosines(digit_codes())}


def _cosines(codes: np.ndarray) -> np.ndarray:
    matches, overlaps = _comparisons()
    lengths = np.sqrt(np.vecdot(codes @ overlaps, codes))
    closest = [
        np.einsum("k,kj->j", code[code != 0], matches[code != 0]).max()
        for code in codes.astype(np.float32)
    ]
    return np.asarray(closest / np.maximum(lengths, 1e-9))


@cache
def _comparisons() -> tuple[np.ndarray, np.ndarray]:
    """With these, images can be compared by their 100 entries in place of their 784 pixels."""
    X, atoms = pixels()[TRAINING], digit_model().atoms
    matches = np.einsum("ik,jk->ij", atoms, X) / np.sqrt(np.vecdot(X, X))
    return matches.astype(np.float32), atoms @ atoms.T
