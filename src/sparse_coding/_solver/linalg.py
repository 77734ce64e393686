"""Linear algebra on many small problems at once, tuned for NumPy with and without BLAS."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._types import Array, Indices

HAS_BLAS = sys.platform != "emscripten"
DEPENDENT = 1e-13  # The Gram matrix cannot tell a smaller squared distance from zero.
SMALL, LEAST_ROWS = 10**6, 32  # Multiplications in one strip of a product, and its fewest rows.


def slices(total: int, size: int) -> list[slice]:
    """Cut range(total) into equal parts of at most `size`, or of 1 if `size` is 0."""
    parts = -(-total // max(size, 1))
    return [slice(total * i // parts, total * (i + 1) // parts) for i in range(parts)]


def product(
    left: NDArray[Any], right: NDArray[Any], out: NDArray[Any] | None = None
) -> NDArray[Any]:
    """Return left @ right. In WebAssembly, einsum on rows is three times faster than matmul."""
    result: NDArray[Any]
    if not HAS_BLAS:
        left, columns = np.ascontiguousarray(left), for_products(right).T
        result = np.einsum("...k,jk->...j", left, columns, out=out)
    elif left.ndim == 2 and LEAST_ROWS * right.size <= SMALL < len(left) * right.size:
        result = _product_by_strips(left, for_products(right), out)
    else:
        result = np.matmul(left, right, out=out)
    return result


def _product_by_strips(
    left: NDArray[Any], right: NDArray[Any], out: NDArray[Any] | None
) -> NDArray[Any]:
    """OpenBLAS multiplies small matrices without copying them first, and so a quarter faster."""
    shape, rows = (len(left), right.shape[1]), SMALL // right.size // 8 * 8
    result = np.empty(shape, np.result_type(left, right)) if out is None else out
    strips, end = (len(left) // rows, rows, -1), len(left) // rows * rows
    np.matmul(left[:end].reshape(strips), right, out=result[:end].reshape(strips))
    np.matmul(left[end:], right, out=result[end:])
    return result


def for_products(right: NDArray[Any]) -> NDArray[Any]:
    """Return a right factor in the order in which `product` need not copy it."""
    return np.asarray(right, order="C" if HAS_BLAS else "F")


def gram_pays(n_atoms: int, rows_needed: int) -> bool:
    """Return whether to compute the whole Gram matrix, which is kept to 32 MB.

    BLAS makes its rows several times faster together than apart.
    """
    return n_atoms <= min(2048, rows_needed * (8 if HAS_BLAS else 1))


def weighted_sum(weights: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """Return Σₖ weights[i, k] · rows[i, k] for each i."""
    total: NDArray[Any] = (
        (weights[:, None] @ rows)[:, 0] if HAS_BLAS else np.einsum("ik,ikj->ij", weights, rows)
    )
    return total


def combine(table: NDArray[Any], indices: Indices, weights: NDArray[Any]) -> NDArray[Any]:
    """Return Σₖ weights[i, k] · table[indices[i, k]] for each i: a sparse matrix times a table."""
    result = np.empty((len(indices), table.shape[1]), table.dtype)
    for part in slices(len(indices), 2**16 // max(indices.shape[1] * table.shape[1], 1)):
        result[part] = weighted_sum(weights[part], table.take(indices[part], axis=0))
    return result


def row_max(rows: NDArray[Any]) -> NDArray[Any]:
    """Return rows.max(axis=1) by way of argmax, which is three times faster on short rows."""
    largest: NDArray[Any] = rows[np.arange(len(rows)), rows.argmax(axis=1)]
    return largest


def row_sum(rows: NDArray[Any], dtype: type | None = None) -> NDArray[Any]:
    """Return rows.sum(axis=1) by way of einsum, for the same reason."""
    total: NDArray[Any] = np.einsum("ij->i", rows, dtype=dtype)
    return total


def unit_rows(rows: Array) -> tuple[Array, Array]:
    """Return the rows at length 1, and their lengths. A zero row stays zero, with length 1."""
    # Dividing by the largest entry first keeps the squares within range at any scale.
    peaks = row_max(np.abs(rows))
    peaks[peaks == 0] = 1
    scaled = rows / peaks[:, None]
    lengths = np.sqrt(np.maximum(np.vecdot(scaled, scaled), 1))
    return scaled / lengths[:, None], peaks * lengths
