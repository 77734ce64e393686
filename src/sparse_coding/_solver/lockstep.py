"""The homotopy for many samples at once: each takes one bend at every step.

The arithmetic is that of `homotopy`, which explains it. Only the signs at the end are kept, so
float32 is enough unless the penalty is tiny. Each sample may have its own mask.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from . import homotopy
from .linalg import DEPENDENT, product, row_max, slices, weighted_sum

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from .._types import Array, Indices, Mask, Signs
    from .problem import Problem

ROUGH_SLACK, ROUGH_DEPENDENT = 1e-4, 1e-5  # For float32.
WIDE, DEEP = 2**19, 2**23  # Bytes in one array of a group, and in all of its factors.
STRETCH = 8  # The fewest steps that a group has room for.
BUSY = 0.6  # A group is cut down once no more than this share of it is still on its way.
BARRED = 2  # In place of a sign: those in use span this atom.


class Group(NamedTuple):
    """Samples in step. In every array they lie along the axis before the atoms'."""

    rows: Indices
    lines: NDArray[Any]  # The level, the slope and the two limits.
    signs: Signs
    factors: NDArray[Any]
    scales: NDArray[Any]


class Lockstep:
    """A dictionary's tables in one precision."""

    def __init__(self, problem: Problem, rough: bool) -> None:
        self.problem, self.dtype = problem, np.dtype(np.float32 if rough else np.float64)
        self.dependent = ROUGH_DEPENDENT if rough else DEPENDENT
        table = problem.limits * (1 + ROUGH_SLACK if rough else 1)
        self.table = np.insert(table, BARRED, [[-np.inf], [np.inf]], axis=1).astype(self.dtype)
        self.weights = problem.weights.astype(self.dtype)
        self.atoms, self.gram = problem.tables(rough)

    def signs(self, pull: Array, known: Mask | None) -> Signs:
        """Return the signs of the codes whose samples pull like this at the zero code."""
        n, n_atoms = pull.shape
        found, row_bytes = np.zeros(pull.shape, np.int8), n_atoms * self.dtype.itemsize
        for part in slices(n, WIDE // row_bytes):
            rows = np.arange(part.start, part.stop)
            lines = np.zeros((4, len(rows), n_atoms), self.dtype)
            units = np.maximum(self.problem.unit, homotopy.LOWEST * row_max(np.abs(pull[part])))
            lines[0], lines[2:] = pull[part] / units[:, None], self.table[:, :1]
            waiting = [
                (Group(rows, lines, found[part], lines[:0], lines[:0, :, 0]), rows - rows[0])
            ]
            while waiting:
                group, going = self._advance(*waiting.pop(), known)
                found[group.rows], steps = group.signs, len(group.factors)
                if steps < homotopy.most_bends(self.problem):
                    size = DEEP // (row_bytes * _room(steps))
                    waiting += [(group, going[some]) for some in slices(len(going), size)]
        return found

    def _advance(self, before: Group, kept: Indices, known: Mask | None) -> tuple[Group, Indices]:
        """Step these samples until many have arrived or there is no room. Return who goes on."""
        rows, lines, signs = before.rows[kept], before.lines.take(kept, 1), before.signs[kept]
        (n, n_atoms), step = signs.shape, len(before.factors)
        factors = np.empty((_room(step), n, n_atoms), self.dtype)
        scales = np.empty((_room(step), n), self.dtype)
        before.factors.take(kept, axis=1, out=factors[:step], mode="clip")
        scales[:step] = before.scales.take(kept, axis=1)
        seen = None if known is None else known[rows].astype(self.dtype)
        level, slope, lower, upper = lines
        levels, slopes, lowers, uppers = lines.reshape(4, -1)
        flat, starts = factors.reshape(len(factors), -1), np.arange(0, signs.size, n_atoms)
        work, tables = np.empty_like(level), self.table.reshape(2, -1)
        enough = BUSY * n if signs.size > 2**11 else 0
        while True:
            np.divide(np.inf, level, out=work)  # Then the clip picks a limit by the level's sign.
            np.minimum(np.maximum(work, lower, out=work), upper, out=work)
            work += slope
            work /= level
            atoms = work.argmin(axis=1)
            places = atoms + starts
            going = work.take(places) < 1
            if step == len(factors) or np.count_nonzero(going) <= enough:
                return Group(rows, lines, signs, factors[:step], scales[:step]), going.nonzero()[0]

            row = factors[step]
            self._overlaps(atoms, seen, row)
            if step:
                shares = flat[:step].take(places, axis=1) * scales[:step]
                row -= weighted_sum(shares.T, factors[:step].swapaxes(0, 1))
            old, diagonal, reached = signs.take(places), flat[step].take(places), levels[places]
            leaving = old != 0
            pivots = np.where(leaving, diagonal - 2, diagonal)
            turning = going & (np.where(leaving, -pivots, pivots) > self.dependent)
            flat[step][places] = diagonal - 1
            scales[step] = scale = turning / (pivots + ~turning)
            new = np.where(turning, np.sign(reached).astype(np.int8) * ~leaving, old)
            weights = self.weights[atoms]
            steepness = slopes[places] + new * weights
            slopes[places] = steepness - old * weights
            slope -= np.multiply(row, (steepness * scale)[:, None], out=work)
            level -= np.multiply(row, (reached * scale)[:, None], out=work)
            signs.put(places, new)
            kinds = np.where(going ^ turning, BARRED, new).astype(np.intp)
            lowers[places], uppers[places] = tables.take(kinds * n_atoms + atoms, axis=1)
            step += 1

    def _overlaps(self, atoms: Indices, seen: NDArray[Any] | None, out: NDArray[Any]) -> None:
        if seen is None and self.gram is not None:
            self.gram.take(atoms, axis=0, out=out, mode="clip")
        else:
            chosen = self.atoms.take(atoms, axis=0)
            out[:] = product(chosen if seen is None else chosen * seen, self.atoms.T)


def _room(steps: int) -> int:
    return steps + max(STRETCH, steps // 2)
