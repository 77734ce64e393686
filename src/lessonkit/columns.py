"""Arrays from a demo, checked and turned into the columns of numbers that marks hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from lessonkit.described import Column

# Far more than a figure can show, and few enough that drawing never freezes the page.
MAX_POINTS = 20_000


def pairs(name: str, points: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The x and the y of one pair, or of each row."""
    array = np.asarray(points)
    if array.size and (array.ndim not in (1, 2) or array.shape[-1] != 2):
        raise ValueError(f"{name} must have shape (n, 2); got {array.shape}")
    array = array.reshape(-1, 2)
    return array[:, 0], array[:, 1]


def columns(**named: ArrayLike) -> list[Column]:
    """Lists of one length, with None where JSON has no number."""
    arrays = [np.array(values, copy=None, ndmin=1) for values in named.values()]
    for name, array in zip(named, arrays, strict=True):
        if array.ndim > 1 or array.dtype.kind not in "biuf":
            raise ValueError(
                f"{name} must be a row of real numbers; got {array.dtype}{array.shape}"
            )
        if len(array) > MAX_POINTS:
            raise ValueError(f"{name} has {len(array):,} values; a figure takes {MAX_POINTS:,}")
    common, *others = {len(array) for array in arrays} - {1} or {1}
    if others:
        lengths = ", ".join(f"{n} has {len(a)}" for n, a in zip(named, arrays, strict=True))
        raise ValueError(f"the lengths differ: {lengths}")
    table: np.ndarray = np.empty((len(arrays), common))
    for index, array in enumerate(arrays):
        table[index] = array
    finite = np.isfinite(table)
    if np.count_nonzero(finite) < table.size:
        table = np.where(finite, table, np.array(None))
    return list(table.tolist())
