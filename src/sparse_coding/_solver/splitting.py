"""Approximate codes from a few float32 steps, each a soft threshold and a ridge regression.

This is ADMM with a different stiffness for each of its two halves. Their ratio follows the
ridge's degrees of freedom, an idea from vector approximate message passing, and about halves the
steps needed. It can ring or diverge where atoms are much alike. For learning, such samples start
again with equal stiffness, which is plain ADMM and always converges.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .linalg import for_products, product, slices

if TYPE_CHECKING:
    from collections.abc import Iterator

    from .._types import Array, Indices, Mask, Signs, Single

RIDGES = np.exp2(np.arange(-12, 7, 0.5))
TYPICAL_PULL = 0.32  # The ridge is chosen so that its root-mean-square pull is this share of α.
CAUTION = 11  # A margin that keeps codes which are denser than expected from diverging.
DAMPING = 0.95  # Equal stiffness needs a factor below 1 to converge.
FAINT = 0.7  # Over the slowness squared: a direction fitted less than this is left out.
CALM = 0.15  # The share of its cost that a code may lose to ringing.
PATIENCE = 3  # The safe try takes this many times the steps.
SPARED = 6  # Steps taken off a guess at signs: rounds correct sparse codes more cheaply.
LEAD = 1.7  # Such a guess starts this far beyond the ridge's answer, which is too small.
BLOCK = 512  # Samples that share a ridge. With fewer, the products would be slow.


class Splitting:
    """The dictionary in the basis of its singular vectors, where every ridge is diagonal.

    Pulls are measured in units of the smallest αⱼ, which keeps any scale within float32.

    Attributes:
        crowding: 1 if the atoms fill their span evenly, and more as they favour a few directions.
    """

    def __init__(self, atoms: Single, bounds: Array, positive: bool) -> None:
        tall = len(atoms) > atoms.shape[1]
        energies, vectors = np.linalg.eigh(
            product(atoms.T, atoms) if tall else product(atoms, atoms.T)
        )
        kept = energies > 1e-6 * energies[-1]
        self.energies, vectors = energies[kept], vectors[:, kept]
        self.crowding = float(np.mean(self.energies**2) / np.mean(self.energies) ** 2)
        others = product(atoms if tall else atoms.T, vectors) / np.sqrt(self.energies)
        # atoms = left @ diag(√energies) @ right.T
        self.left: Single
        self.right: Single
        self.left, self.right = (others, vectors) if tall else (vectors, others)
        self.unit = float(bounds.min())
        limits = np.minimum(bounds / self.unit, 1e15).astype(np.float32)
        self.upper = np.float32(1) if limits.max() < 1.0001 else limits
        self.lower = np.float32(-np.inf) if positive else -self.upper
        self.typical_pull = TYPICAL_PULL * float(np.sort(limits)[len(limits) // 2])

    def signs(self, X: Array, effort: float) -> Signs:
        """Return a guess at the signs of each code, from one try. A few may have gone astray.

        `effort` is about the number of steps for a sparse code; denser ones get more.
        """
        coordinates, levels = self._measure(X)
        signs = np.empty((len(X), len(self.left)), np.int8)
        for rows, ridge in self._blocks(levels, np.arange(len(X))):
            state, _ = self._iterate(coordinates[rows], ridge, effort, False, SPARED, LEAD)
            signs[rows] = (state > self.upper).view(np.int8) - (state < self.lower).view(np.int8)
        return signs

    def codes(self, X: Single, effort: float) -> Single:
        """Return approximate codes, with a second, safe try for those that ring."""
        coordinates, levels = self._measure(X)
        codes, calm = np.empty((len(X), len(self.left)), np.float32), np.zeros(len(X), bool)
        for safe, steps in (False, effort), (True, PATIENCE * effort):
            for rows, ridge in self._blocks(levels, np.flatnonzero(~calm)):
                state, stiffness = self._iterate(coordinates[rows], ridge, steps, safe)
                pull = state.clip(self.lower, self.upper)
                state -= pull
                state /= stiffness
                codes[rows], calm[rows] = state, self._calm(coordinates[rows], state, pull)
        codes *= self.unit
        return codes

    def _blocks(self, levels: Indices, rows: Indices) -> Iterator[tuple[Indices, float]]:
        """Yield blocks of these rows that can share a ridge, with that ridge."""
        rows = rows[levels[rows].astype(np.uint8).argsort(kind="stable")]
        for part in slices(len(rows), BLOCK):
            yield rows[part], float(RIDGES[levels[rows[(part.start + part.stop) // 2]]])

    def _measure(self, X: Array | Single) -> tuple[Single, Indices]:
        """Return the samples in our basis, and for each the ridge that pulls as the lasso does."""
        energies = self.energies[:, None]
        table = energies * (RIDGES[1:] / (energies + RIDGES[1:])) ** 2 / len(self.left)
        table = for_products(table.astype(np.float32))
        coordinates, levels = np.empty((len(X), len(table)), np.float32), np.empty(len(X), np.intp)
        for part in slices(len(X), BLOCK):
            scaled = np.multiply(X[part], 1 / self.unit, out=np.empty(X[part].shape, np.float32))
            mean_square = product(product(scaled, self.right, coordinates[part]) ** 2, table)
            mean_square[:, -1] = np.inf
            levels[part] = (mean_square > self.typical_pull**2).argmax(axis=1)
        return coordinates, levels

    def _iterate(
        self,
        coordinates: Single,
        ridge: float,
        effort: float,
        safe: bool,
        spared: int = 0,
        lead: float = 1,
    ) -> tuple[Single, float]:
        """Return each atom's pull plus its code times a stiffness, and that stiffness."""
        freedom = float((self.energies / (self.energies + ridge)).sum())
        slowness = 1 / max(1 - freedom / len(self.energies), 0.15) + freedom / 80
        odds = freedom / (len(self.left) - freedom)
        # The threshold's stiffness over the ridge's.
        ratio = min((1 + CAUTION * odds) * odds, max(1, odds))
        if safe or ratio > 1:
            ridge, ratio = ridge * ratio**0.3, 1
        stiffness, fitted = ridge * ratio, self.energies / (self.energies + ridge)
        damping = DAMPING if ratio == 1 else 1
        gain = (damping * (1 + 1 / ratio) * fitted).astype(np.float32)
        weights = (gain * stiffness / np.sqrt(self.energies)).astype(np.float32)
        drive = product(coordinates * weights, self.left.T)
        faint = 0 if safe else int(fitted.searchsorted(FAINT / slowness**2 * fitted[-1]))
        forth = for_products(self.left[:, faint:])
        back = for_products((forth * gain[faint:]).T)

        state, pull = lead * drive, np.empty_like(drive)
        for _ in range(round(effort * slowness) - spared):
            state.clip(self.lower, self.upper, out=pull)
            pull *= 1 + ratio
            state -= pull
            change = product(product(state, forth), back)
            state += drive
            state -= change
            if damping < 1:
                pull *= 1 - damping
                state += pull
        return state, stiffness

    def _calm(self, coordinates: Single, codes: Single, pull: Single) -> Mask:
        """Return whether code and pull agree along the strongest directions, which ring first."""
        top, roots = self.left[:, -8:], np.sqrt(self.energies[-8:], dtype=np.float32)
        claimed = product(pull, top) / roots
        mismatch = coordinates[:, -8:] - product(codes, top) * roots - claimed
        cost = 2 * np.vecdot(codes, pull) + np.vecdot(claimed, claimed) + 1
        calm: Mask = np.vecdot(mismatch, mismatch) < CALM * cost
        return calm
