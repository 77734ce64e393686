"""Which method gets which samples: the quickest first, and the careful one for what is left."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from .._checks.arrays import all_finite
from .._types import EPSILON
from .careful import solve_carefully
from .homotopy import descend
from .linalg import HAS_BLAS, row_max
from .lockstep import Lockstep
from .problem import UNLIMITED, Problem, uncertified
from .rounds import Batch
from .splitting import Splitting
from .threads import in_parts
from .tiny import is_tiny, try_every_pattern

if TYPE_CHECKING:
    from collections.abc import Iterable

    from numpy.typing import NDArray

    from .._types import Array, Mask

CHUNK = 2**21  # Numbers in the largest working array, which bounds memory for any batch.
THREAD = 2**16  # The fewest that repay a thread.
FEW = 8  # Fewer samples than this are quicker one at a time.
LARGE = 2**17  # So are hard samples, with this many numbers in the dictionary.
SPARSE = 0.7  # Up to this first excess, relative to α, rounds need no more than the first atom.
DEEP = 1e4  # From this one on, the penalty is lost in float32.
ALIKE = 0.75  # The cosine between an atom and its nearest, from which splitting guesses badly.
EFFORT = 8.8  # Where one more step of splitting costs as much as it saves in rounds.
ROUNDS, LAST_ROUNDS = 12, 3  # After splitting, and after a homotopy.


class Solver:
    """Finds certified codes for one dictionary and penalty, a chunk of samples at a time."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._rescales = np.abs(problem.lengths - 1).max() > EPSILON

    def solve(self, X: NDArray[Any], known: Mask | None = None) -> Array:
        """Return the optimal codes of a batch. With a mask, the unknown entries must be zero."""
        atoms = self.problem.atoms
        codes, size = np.zeros((len(X), len(atoms))), max(atoms.shape)
        work = partial(self._solve_part, X, known, codes)
        in_parts(work, len(X), CHUNK // size, max(THREAD // size, 8 * FEW))
        return codes

    # A fast method may overflow on extreme input. The certificate then rejects its answer.
    @np.errstate(all="ignore")
    def _solve_part(self, X: NDArray[Any], known: Mask | None, codes: Array, part: slice) -> None:
        rows, found = np.ascontiguousarray(X[part], np.float64), codes[part]
        seen = None if known is None else known[part]
        for row in self._solve_together(rows, seen, found):
            found[row] = self._solve_alone(rows[row], None if seen is None else seen[row])
        if self._rescales:
            found /= self.problem.lengths
        if not all_finite(found):
            sample = part.start + np.isfinite(found).all(axis=1).argmin()
            raise uncertified(f"the code of sample {sample}")

    def _solve_alone(self, x: Array, known: Mask | None) -> Array:
        """Return one certified code, or NaN."""
        problem = self.problem
        if known is not None:
            masked = Problem(problem.atoms * known, problem.bounds, problem.positive, problem.gap)
            return Solver(masked)._solve_alone(x, None) / masked.lengths
        code = descend(problem, x)
        if problem.certified(x, code):
            return code
        for start in (code, np.zeros_like(code)):
            code = solve_carefully(problem.atoms, problem.bounds, problem.positive, x, start)
            if problem.certified(x, code, UNLIMITED):
                return code
        return code * np.nan

    def _solve_together(self, X: Array, known: Mask | None, codes: Array) -> Iterable[int]:
        """Write the codes that a method for batches can certify. Return the other rows."""
        problem = self.problem
        if known is None and not problem.unit and not problem.positive:
            codes[:] = X @ self._pseudo_inverse
            return np.flatnonzero(~problem.certified(X, codes))
        if known is None and len(X) > 1 and is_tiny(*codes.shape):
            codes[:] = try_every_pattern(problem, X)
            return np.flatnonzero(~problem.certified(X, codes))
        if len(X) < FEW:
            return range(len(X))
        if known is None:
            problem.expect(16 * len(X))
        batch = Batch(problem, X, known, codes)
        shallow = batch.first_excess < DEEP * problem.unit * problem.weights.min()
        if known is None:
            self._split(batch, X, shallow)
        self._follow(batch, shallow, rough=True)
        if problem.atoms.size < LARGE:
            self._follow(batch, ~batch.solved, rough=False)
        return np.flatnonzero(~batch.solved)

    def _split(self, batch: Batch, X: Array, shallow: Mask) -> None:
        """Run rounds on the very sparse codes, and on all that splitting can guess well."""
        problem = self.problem
        tried = batch.first_excess <= SPARSE * problem.unit
        dense = np.flatnonzero(shallow & ~tried)
        # Splitting is made of matrix products, after an eigendecomposition that must be repaid.
        repaid = len(dense) >= max(min(problem.atoms.shape) / 2, 32)
        if HAS_BLAS and repaid and problem.bounds.all() and self._likeness < ALIKE:
            samples = X if len(dense) == len(X) else X[dense]
            batch.signs[dense] = self._splitting.signs(samples, EFFORT)
            tried[dense] = True
        batch.settle(np.flatnonzero(tried & ~batch.solved), ROUNDS)

    def _follow(self, batch: Batch, chosen: Mask, rough: bool) -> None:
        """Guess the chosen samples that are not yet solved by the homotopy, and settle them."""
        rows = np.flatnonzero(chosen & ~batch.solved)
        if len(rows) >= FEW:
            known = None if batch.known is None else batch.known[rows]
            batch.signs[rows] = Lockstep(self.problem, rough).signs(batch.correlations[rows], known)
            batch.settle(rows, LAST_ROUNDS)

    @cached_property
    def _likeness(self) -> float:
        """The typical cosine between an atom and the one most like it."""
        atoms = self.problem.atoms
        some = np.arange(0, len(atoms), -(-len(atoms) // 64))
        cosines = np.abs(atoms[some] @ atoms.T)
        cosines[np.arange(len(some)), some] = 0
        return float(row_max(cosines).mean())

    @cached_property
    def _splitting(self) -> Splitting:
        problem = self.problem
        return Splitting(problem.tables(rough=True)[0], problem.bounds, problem.positive)

    @cached_property
    def _pseudo_inverse(self) -> Array:
        inverse: Array = np.linalg.pinv(self.problem.atoms) * self.problem.atoms.any(axis=1)
        return inverse
