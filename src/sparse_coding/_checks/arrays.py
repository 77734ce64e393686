"""Samples, atoms, codes and masks: real, finite, and of shapes that fit each other."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from .settings import above_zero, non_negative

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from .._types import Array, Mask

MISSING = "fill or remove what is missing, or mark it as unknown for restoration.masked_encode"


def real_array(name: str, value: ArrayLike) -> NDArray[Any]:
    """Return finite real numbers in their own type, so that large input is not copied."""
    array = _numbers(name, value)
    refuse_masked(name, value)
    if not all_finite(array):
        where = np.argwhere(~np.isfinite(array))[0].tolist()
        cause = "NaN" if np.isnan(array[tuple(where)]) else "infinity"
        place = f", first at {where}" if where else ""
        advice = f"; {MISSING}" if cause == "NaN" and name == "X" else ""
        raise ValueError(f"{name} contains {cause}{place}{advice}")
    return array


def refuse_masked(name: str, value: object) -> None:
    """Refuse masked entries, whose hidden values NumPy would take for real ones."""
    mask = _mask(value)
    if mask is not False and np.any(mask):
        raise ValueError(f"{name} has masked entries; {MISSING}")


def floats(name: str, value: ArrayLike) -> Array:
    """Return finite numbers as C-ordered float64."""
    plain = type(value) is np.ndarray and value.dtype == np.float64 and all_finite(value)
    return np.asarray(value if plain else real_array(name, value), dtype=np.float64, order="C")


def dictionary(atoms: ArrayLike) -> Array:
    """Return the atoms, one per row."""
    array = floats("atoms", atoms)
    if array.ndim != 2 or array.size == 0:
        raise ValueError(
            f"atoms must be a non-empty 2-D array with one atom per row, not shape {array.shape}"
        )
    return array


def table(name: str, value: ArrayLike) -> NDArray[Any]:
    """Return at least one sample, one per row, in its own type."""
    array = real_array(name, value)
    if array.ndim != 2 or array.size == 0:
        raise ValueError(
            f"{name} must be a non-empty 2-D array with one sample per row, not shape {array.shape}"
        )
    return array


def samples(X: ArrayLike, atoms: Array, name: str = "X") -> NDArray[Any]:
    """Return one sample or a batch that fits the atoms, in its own type."""
    array = real_array(name, X)
    n_atoms, n_features = atoms.shape
    if array.shape == (0,):
        return array.reshape(0, n_features)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"{name} must be one sample (1-D) or one sample per row (2-D), not shape {array.shape}"
        )
    if array.shape[-1] != n_features:
        fixes = [f"{name}.T"] * (len(array) == n_features) + ["atoms.T"] * (
            array.shape[-1] == n_atoms
        )
        if not fixes and len(array) == n_atoms:
            fixes = [f"{name}.T and atoms.T"]
        raise ValueError(
            f"{name} has {array.shape[-1]} features but atoms has {n_features} "
            f"(shapes {array.shape} and {atoms.shape}); rows are samples and rows are atoms"
            + (f". Did you mean the transpose, {' or '.join(fixes)}?" if fixes else "")
        )
    return array


def problem(X: ArrayLike, atoms: ArrayLike, name: str = "X") -> tuple[Array, Array]:
    """Return samples and atoms that fit each other, both as float64."""
    atoms = dictionary(atoms)
    return np.asarray(samples(X, atoms, name), dtype=np.float64, order="C"), atoms


def starting_atoms(init: ArrayLike, n_atoms: int, X: NDArray[Any]) -> Array:
    """Return as many atoms as are to be learned, of the samples' size."""
    array, expected = floats("init", init), (n_atoms, X.shape[1])
    if array.shape != expected:
        hint = ". Did you mean the transpose, init.T?" if array.shape == expected[::-1] else ""
        raise ValueError(f"init must have shape {expected}, not {array.shape}{hint}")
    return array


def codes_for(codes: ArrayLike, atoms: Array, X: Array | None = None) -> Array:
    """Return codes with one entry per atom and, if X is given, one code per sample."""
    array = floats("codes", codes)
    if array.shape == (0,):
        array = array.reshape(0, len(atoms))
    expected = (*(array.shape[:-1][:1] if X is None else X.shape[:-1]), len(atoms))
    if array.shape != expected:
        transposed = array.ndim == 2 and len(array) == len(atoms)
        raise ValueError(
            f"codes must have shape {expected}, a row per sample and an entry per atom, "
            f"not {array.shape}" + (". Did you mean the transpose, codes.T?" if transposed else "")
        )
    return array


def coded_batch(X: ArrayLike, codes: ArrayLike, atoms: ArrayLike) -> tuple[Array, Array, Array]:
    """Return samples and codes as 2-D arrays, and a copy of the atoms that is ours to change."""
    X, atoms = problem(X, atoms)
    return np.atleast_2d(X), np.atleast_2d(codes_for(codes, atoms, X)), atoms.copy()


def one_or_each(name: str, value: ArrayLike, n: int, things: str = "atoms") -> Array:
    """Return one number, or one for each of n things."""
    array = floats(name, value)
    if array.shape not in ((), (n,)):
        raise ValueError(
            f"{name} must be one number or one for each of the {n} {things}, "
            f"not shape {array.shape}"
        )
    return array


def penalties(lam: ArrayLike, atoms: Array) -> Array | float:
    """Return λ: one number, or one for each atom."""
    if isinstance(lam, float | int):
        return non_negative("lam", lam)
    array = one_or_each("lam", lam, len(atoms))
    non_negative("lam", array.min())
    return array


def alphas(lam: ArrayLike, beta: float, atoms: Array) -> Array | float:
    """Return α = λ/(2β): one number, or one for each atom."""
    return penalties(lam, atoms) / above_zero("beta", beta) / 2


def thresholds(value: ArrayLike) -> Array | float:
    """Return one or more numbers, none of them negative."""
    if isinstance(value, float) and 0 <= value < math.inf:
        return value
    array = floats("threshold", value)
    if array.min(initial=0) < 0:
        raise ValueError(f"threshold must not be negative, got {array.min()}")
    return array


def partly_known(
    name: str, value: ArrayLike, known: ArrayLike | None, axes: int | None = None
) -> tuple[Array, Mask]:
    """Return the numbers with zero for each unknown one, and which of them are known.

    An entry is unknown if `known` says so or it is masked; without `known`, also if it is NaN.
    The mask covers the first `axes` axes, and holds where all that lies beyond them is known.
    """
    array = _numbers(name, value)
    missing = _mask(value) | (np.isnan(array) & (known is None))
    shape = array.shape[:axes]
    seen = ~missing.any(axis=tuple(range(len(shape), array.ndim)))
    if known is not None:
        given = np.asarray(known)
        if given.dtype != bool or given.shape != shape:
            raise ValueError(
                f"known must hold booleans of shape {shape}, "
                f"not {given.dtype} of shape {given.shape}"
            )
        seen &= given
    return floats(name, np.where(seen.T, array.T, 0).T), seen


def all_finite(array: NDArray[Any]) -> bool:
    """Return whether the array is free of NaN and infinity."""
    if array.size <= 4096:  # The quickest test for small input, as inside a loop of steps.
        return 0 not in np.isfinite(array).tobytes()
    # The extremes reveal NaN and infinity without a temporary as large as the input.
    return math.isfinite(array.min()) and math.isfinite(array.max())


def _mask(value: Any) -> Any:
    """Return the mask of a masked array or of a list of them, or False."""
    if isinstance(value, list | tuple) and any(hasattr(row, "_mask") for row in value):
        return np.array([np.broadcast_to(_mask(row), np.shape(row)) for row in value])
    return getattr(value, "_mask", False)


def _numbers(name: str, value: Any) -> NDArray[Any]:
    if value is None:
        raise TypeError(f"{name} must hold real numbers, not None")
    if hasattr(value, "nnz"):
        raise TypeError(f"{name} is a sparse matrix; pass a dense one, such as {name}.toarray()")
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            if hasattr(value, "isna"):  # A data frame's own mark of what is missing is no number.
                array = np.where(value.isna(), np.nan, array)
            array = array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers: {error}") from None
    if array.dtype.kind == "c":
        raise TypeError(f"{name} holds complex numbers; only real numbers are supported")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype.name}")
    return array
