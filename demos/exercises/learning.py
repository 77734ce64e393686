"""Coding exercises on learning. As in the equations, atoms and observations are columns."""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.random import Generator

import sparse_coding as sc
from demos import mistakes as m
from demos.concepts import ALTERNATION, RESCALING
from lessonkit.questions import Code, Mistake, question
from lessonkit.questions.starters import draw, with_example

Array = np.ndarray


def _unit_columns(W: Array) -> Array:
    unit: Array = W / np.linalg.norm(W, axis=0)
    return unit


WRONG_RESCALINGS: list[tuple[Callable[[Array], Array], str, Mistake]] = [
    (
        lambda W: _unit_columns(W.T).T,
        "That rescales the rows. The atoms are the columns: use axis=0.",
        m.ROWS_OR_COLUMNS,
    ),
    (
        lambda W: W / np.linalg.norm(W),
        "That divides the whole matrix by one number. Each column needs its own length.",
        m.UNIT_LENGTH,
    ),
    (
        lambda W: W / np.sum(W**2, axis=0),
        "That divides by the squared length. Take its square root.",
        m.WRONG_NORM,
    ),
    (
        lambda W: W / abs(W).sum(axis=0),
        "That divides by the L1 norm. Use the ordinary length.",
        m.WRONG_NORM,
    ),
]


@question(RESCALING, section=ALTERNATION.section)
def write_dictionary_update(rng: Generator) -> Code:
    def fitted(X: Array, H: Array) -> Array:
        return sc.least_squares_step(X.T, H.T, np.ones((len(H), len(X)))).T

    def reference(X: Array, H: Array) -> Array:
        return sc.rescaled_step(X.T, H.T, np.ones((len(H), len(X)))).T

    def update_with(rescale: Callable[[Array], Array]) -> Callable[..., Array]:
        return lambda X, H: rescale(fitted(X, H))

    return Code(
        "Write `update(X, H)`. Each column of `X` is an observation, and the same column of `H` is "
        "its code. Find the `W` for which `W @ H` is closest to `X` in squared error, and return "
        "it with each column rescaled to length 1. The checks have just one such `W`.",
        function="update",
        starter=with_example(
            """
            import numpy as np


            def update(X, H):
                return np.ones((len(X), len(H)))  # Replace this.
            """,
            "update",
            reference,
            X=[[3.0, 0.0, 3.0], [4.0, 2.0, 6.0]],
            H=[[1.0, 0.0, 1.0], [0.0, 1.0, 1.0]],
        ),
        answer="""
            import numpy as np


            def update(X, H):
                W = np.linalg.lstsq(H.T, X.T)[0].T
                return W / np.linalg.norm(W, axis=0)
            """,
        hints=[
            "`np.linalg.lstsq(A, B)[0]` is the `Z` for which `A @ Z` is closest to `B`.",
            "Transpose, to put the unknown on the right: `H.T @ W.T` should be close to `X.T`.",
            "`np.linalg.norm(W, axis=0)` gives the length of each column.",
        ],
        solution="The penalty does not contain the atoms, so the refit is plain least squares.",
        reference=reference,
        cases=[
            {"X": draw(rng, d, n), "H": draw(rng, k, n) * (1 - np.eye(k, n)) + 0}
            for d, k, n in [(3, 2, 4), (2, 3, 5), (2, 2, 4)]
        ],
        mistakes=[
            (fitted, "The fit is right. Now divide each column by its length.", m.UNIT_LENGTH),
            *[(update_with(wrong), advice, kind) for wrong, advice, kind in WRONG_RESCALINGS],
            (
                lambda X, H: _unit_columns(X @ H.T),
                "That fits each atom as if it were alone. Least squares fits them together.",
                m.LEAST_SQUARES,
            ),
            (
                lambda X, H: reference(X, H).T,
                "That is the transpose. Put the atoms in columns.",
                m.ROWS_OR_COLUMNS,
            ),
        ],
    )


@question(ALTERNATION)
def write_alternation(rng: Generator) -> Code:
    def learn_with(step: Callable[..., Array]) -> Callable[..., Array]:
        def learn(X: Array, W: Array, lam: float, rounds: int) -> Array:
            return next(islice(sc.alternate(X.T, W.T, lam, step), rounds, None)).atoms.T

        return learn

    def rescaling_by(rescale: Callable[[Array], Array]) -> Callable[..., Array]:
        return learn_with(lambda *given: rescale(sc.least_squares_step(*given).T).T)

    def too_few(X: Array, W: Array, lam: float, rounds: int) -> Iterator[Array]:
        for fewer in reversed(range(rounds)):
            yield reference(X, W, lam, fewer)

    reference = learn_with(sc.rescaled_step)
    starts = [np.eye(2), np.eye(3, 2), np.array([[0.8, -0.6], [0.6, 0.8]])]
    return Code(
        "Write `learn(X, W, lam, rounds)`. Starting from the atoms `W`, do `rounds` rounds of "
        "encode, refit and rescale on the columns of `X`, and return the last `W`. The starter "
        "supplies the encoder. In the checks every atom is in use in every round.",
        function="learn",
        starter=with_example(
            '''
            import numpy as np
            import sparse_coding


            def encode(X, W, lam):
                """The best code for each column of X, as the columns of H."""
                return sparse_coding.encode(X.T, W.T, lam).T


            def learn(X, W, lam, rounds):
                # Improve W here.
                return W
            ''',
            "learn",
            reference,
            X=[[2.0, -4.0, -1.0, 1.0], [1.0, -2.0, 3.0, -3.0]],
            W=[[1.0, 0.0], [0.0, 1.0]],
            lam=1.0,
            rounds=10,
        ),
        answer="""
            import numpy as np
            import sparse_coding


            def encode(X, W, lam):
                return sparse_coding.encode(X.T, W.T, lam).T


            def learn(X, W, lam, rounds):
                for _ in range(rounds):
                    H = encode(X, W, lam)
                    W = np.linalg.lstsq(H.T, X.T)[0].T
                    W = W / np.linalg.norm(W, axis=0)
                return W
            """,
        hints=[
            "Each round starts with `H = encode(X, W, lam)`, for the newest `W`.",
            "The rest of the round is your `update` from the last exercise. Paste it in.",
        ],
        solution="That is all of sparse coding: a lasso, a least-squares fit and a rescaling.",
        reference=reference,
        cases=[
            {"X": draw(rng, len(W), 5), "W": W, "lam": lam, "rounds": rounds}
            for W, lam, rounds in zip(starts, [0.5, 0.8, 1.0], [1, 3, 4], strict=True)
        ],
        mistakes=[
            (
                learn_with(sc.least_squares_step),
                "The atoms have grown. Rescale them every round.",
                m.GROWING_ATOMS,
            ),
            (
                lambda *given: _unit_columns(learn_with(sc.least_squares_step)(*given)),
                "Rescale inside the loop, in every round, and not only at the end.",
                m.GROWING_ATOMS,
            ),
            (
                lambda X, W, lam, rounds: reference(X, W, lam, 1),
                "That is one round. Encode again with the new atoms, in every round.",
                m.STOPPING_EARLY,
            ),
            (
                too_few,
                "That is too few rounds. Do as many as are asked for.",
                m.STOPPING_EARLY,
            ),
            (
                lambda X, W, lam, rounds: reference(X, W, lam, rounds + 1),
                "That is one round too many.",
                m.ORDER_OF_A_ROUND,
            ),
            *[(rescaling_by(wrong), advice, kind) for wrong, advice, kind in WRONG_RESCALINGS],
        ],
        tolerance=1e-3,
    )
