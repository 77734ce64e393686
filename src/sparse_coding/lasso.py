"""Inference as a lasso problem, Equation 13.18: minimise λ‖h‖₁ + β‖x − W h‖² over the code h."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from ._checks.arrays import alphas, codes_for, dictionary, floats, penalties, problem, thresholds
from ._checks.generators import checked_at_call
from ._checks.settings import above_zero, non_negative, switch

if TYPE_CHECKING:
    from collections.abc import Iterator

    from numpy.typing import ArrayLike

    from ._types import Array


def objective(
    X: ArrayLike, atoms: ArrayLike, codes: ArrayLike, lam: ArrayLike, beta: float = 1.0
) -> Array:
    """Return the cost λ‖h‖₁ + β‖x − W h‖² of Equation 13.18, one value per sample.

    `lam` is one number, or one for each atom.

    Examples:
        >>> float(objective([1, 1], [[1, 0], [0, 1]], [0.5, 0], lam=2))
        2.25
    """
    X, atoms = problem(X, atoms)
    codes = codes_for(codes, atoms, X)
    residual = X - codes @ atoms
    penalty = (penalties(lam, atoms) * np.abs(codes)).sum(axis=-1)
    error = (residual**2).sum(axis=-1)
    cost: Array = penalty + above_zero("beta", beta) * error
    return cost


def soft_threshold(values: ArrayLike, threshold: ArrayLike) -> Array:
    """Move each value towards zero by `threshold`, stopping at exactly zero.

    Examples:
        >>> soft_threshold([-3, -0.5, 0.2, 2], 1)
        array([-2.,  0.,  0.,  1.])
    """
    values, threshold = floats("values", values), thresholds(threshold)
    # What lies within ±threshold is taken away: all of a small value, and part of a large one.
    return values - np.minimum(np.maximum(values, -threshold), threshold)


def step_size(atoms: ArrayLike, beta: float = 1.0) -> float:
    """Return η = 1/(2β‖W‖₂²), with which a step of ISTA never raises the cost."""
    stretch = float(np.linalg.norm(dictionary(atoms), 2)) or 1.0  # The most that W lengthens.
    return 1 / (2 * above_zero("beta", beta) * stretch * stretch)


@checked_at_call
def ista(
    X: ArrayLike, atoms: ArrayLike, lam: float, beta: float = 1.0, start: ArrayLike | None = None
) -> Iterator[Array]:
    """Yield the codes after 0, 1, 2, ... steps of h ← soft(h + 2βη Wᵀ(x − W h), ηλ), without end.

    From zero, or from `start`, they approach the optimum of Equation 13.18, which `encode` gives.
    """
    (X, atoms), lam = problem(X, atoms), non_negative("lam", lam)
    codes = np.zeros((*X.shape[:-1], len(atoms))) if start is None else codes_for(start, atoms, X)
    eta = step_size(atoms, beta)
    while True:
        yield codes
        residual = X - codes @ atoms  # What the code has not explained yet.
        codes = codes + 2 * beta * eta * (residual @ atoms.T)  # Step downhill on the error.
        codes = soft_threshold(codes, eta * lam)  # Shrink, for the penalty.


def ista_step(
    X: ArrayLike, atoms: ArrayLike, codes: ArrayLike, lam: float, beta: float = 1.0
) -> Array:
    """Return the codes after one step of `ista`: a gradient step, then a soft threshold.

    Examples:
        >>> ista_step([1, 0.1], [[1, 0], [0, 1]], codes=[0, 0], lam=0.5)
        array([0.75, 0.  ])
    """
    return next(islice(ista(X, atoms, lam, beta, start=codes), 1, None))


def lam_max(X: ArrayLike, atoms: ArrayLike, beta: float = 1.0) -> Array:
    """Return 2β‖Wᵀx‖∞, the smallest λ at which the code is all zero, one value per sample."""
    X, atoms = problem(X, atoms)
    limit: Array = 2 * above_zero("beta", beta) * np.abs(X @ atoms.T).max(axis=-1)
    return limit


def duality_gap(
    X: ArrayLike,
    atoms: ArrayLike,
    codes: ArrayLike,
    lam: ArrayLike,
    beta: float = 1.0,
    positive: bool = False,
) -> Array:
    """Return an upper bound on how far each code's cost lies above the optimum.

    The bound needs no knowledge of the optimum and is zero there, so it can judge any solver.
    Divide by `objective` for a relative gap. Where λ is 0, even for one atom, the bound is true but
    says nothing: it is the cost itself.

    Args:
        X: One sample, or one per row.
        atoms: Shape (n_atoms, n_features).
        codes: The codes to judge, one per sample.
        lam: λ of Equation 13.18, one number or one for each atom.
        beta: β of Equation 13.18.
        positive: Compare with the best non-negative code. A negative entry gives infinity.
    """
    X, atoms = problem(X, atoms)
    codes = codes_for(codes, atoms, X)
    alpha, positive = alphas(lam, beta, atoms), switch("positive", positive)
    residual = X - codes @ atoms
    pull = residual @ atoms.T
    strength = pull if positive else np.abs(pull)
    # The dual point is the residual, shrunk until no atom pulls harder than α.
    shares = np.divide(alpha, strength, out=np.ones_like(strength), where=strength > alpha)
    shrink = shares.min(axis=-1, keepdims=True)
    slack = (alpha * np.abs(codes) - shrink * pull * codes).sum(axis=-1)
    gap = beta * ((((1 - shrink) * residual) ** 2).sum(axis=-1) + 2 * np.maximum(slack, 0))
    return np.where(positive & (codes < 0).any(axis=-1), np.inf, gap)[()]
