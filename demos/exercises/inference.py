"""Coding exercises on inference, from the prior to the encoder.

They keep to the equations' layout, with atoms in columns, so the library's arrays are transposed.
"""

import math
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

import sparse_coding as sc
from demos import mistakes as m
from demos.concepts import COST, ISTA, PRIORS, ZEROS
from demos.exercises.thresholds import WRONG_THRESHOLDS, Threshold
from lessonkit.questions import Code, question
from lessonkit.questions.starters import draw, with_example

Array = np.ndarray


@question(PRIORS)
def write_log_density(rng: Generator) -> Code:
    def reference(h: Array, lam: float) -> Array:
        return sc.Laplace(lam).log_density(h)

    def in_another_base(h: Array, lam: float) -> Iterator[Array]:
        for log in (np.log10, np.log2):
            yield log(lam / 4) - lam * abs(h) / 2
            yield log(sc.Laplace(lam).density(h))

    return Code(
        "Write `log_density(h, lam)`. For each entry of the array `h`, it gives the natural log of "
        "the Laplace density of Equation 13.13. The result has the shape of `h`.",
        function="log_density",
        starter=with_example(
            """
            import numpy as np


            def log_density(h, lam):
                return np.zeros_like(h)  # Replace this.
            """,
            "log_density",
            reference,
            h=[0.0, 1.0, -2.0],
            lam=4.0,
        ),
        answer="""
            import numpy as np


            def log_density(h, lam):
                return np.log(lam / 4) - lam * np.abs(h) / 2
            """,
        hints=[
            r"The density is $\frac{\lam}{4} e^{-\lam|\hi i|/2}$. The log of a product is a sum.",
            "`np.log` and `np.abs` work on a whole array at once.",
        ],
        solution="The first term does not depend on the code, so the search can drop it. The "
        "second, times −2, is the L1 penalty.",
        reference=reference,
        cases=[{"h": draw(rng, n), "lam": lam} for n, lam in [(3, 1.0), (4, 3.0), (5, 0.5)]],
        mistakes=[
            (
                lambda h, lam: reference(h, 2 * lam),
                "That is the Laplace density of scale 1/λ. Equation 13.13 has the scale 2/λ.",
                m.LAPLACE_SCALE,
            ),
            (
                lambda h, lam: np.exp(reference(h, lam)),
                "That is the density. Take its log.",
                m.LOG_DENSITY,
            ),
            (
                lambda h, lam: np.log(lam / 4) - lam * h / 2,
                "Take the absolute value of h.",
                m.NO_ABSOLUTE_VALUE,
            ),
            (
                lambda h, lam: np.log(lam / 4) - lam * abs(h),
                "The exponent has a factor ½.",
                m.LAPLACE_SCALE,
            ),
            (
                lambda h, lam: -lam * abs(h) / 2,
                "The constant, log(λ/4), is missing.",
                m.LOG_DENSITY,
            ),
            (
                lambda h, lam: reference(h, lam).sum(),
                "Give one value per entry, not their sum.",
                m.SUM_OR_MEAN,
            ),
            (
                lambda h, lam: np.log(lam / 4) - lam * abs(h).sum() / 2,
                "Give one value per entry, not a norm of them all.",
                m.SUM_OR_MEAN,
            ),
            (
                in_another_base,
                "Use the natural log, np.log, and not np.log10 or np.log2.",
                m.LOG_DENSITY,
            ),
            (
                lambda h, lam: reference(h, lam) + np.log(2),
                "The peak of the density is λ/4, not λ/2.",
                m.LAPLACE_SCALE,
            ),
            (
                lambda h, lam: np.log(lam / 4) + lam * abs(h) / 2,
                "The exponent has a minus sign: the density falls away from zero.",
                m.LOST_SIGN,
            ),
            (
                lambda h, lam: np.log(lam / 4) - lam * h**2 / 2,
                "A square belongs to a Gaussian. Use the absolute value.",
                m.WRONG_NORM,
            ),
            (
                lambda h, lam: math.fabs(h),
                "The math module takes one number at a time. Use np.abs, np.exp and np.log.",
                m.NOT_ENTRY_BY_ENTRY,
            ),
        ],
    )


@question(ISTA)
def write_soft_threshold(rng: Generator) -> Code:
    return Code(
        "Write `soft(v, t)`. It moves each entry of the array `v` towards zero by `t`, and stops "
        "at zero. The number `t` is never negative.",
        function="soft",
        starter=with_example(
            """
            import numpy as np


            def soft(v, t):
                return v  # Replace this.
            """,
            "soft",
            sc.soft_threshold,
            v=[-3.0, 0.5, 2.0],
            t=1.0,
        ),
        answer="""
            import numpy as np


            def soft(v, t):
                return np.sign(v) * np.maximum(np.abs(v) - t, 0)
            """,
        hints=[
            "Work out the new size of each entry first, then give it back its sign.",
            "`np.maximum(a, 0)` replaces each negative entry by 0. `np.max` does something else.",
        ],
        solution="Take `t` off the size, let no size fall below zero, and restore the sign.",
        reference=sc.soft_threshold,
        cases=[
            {"v": rng.permutation([-t - 1.5, -t / 2, t / 4, t + 0.7]), "t": t} for t in (1.0, 0.4)
        ]
        + [{"v": np.array([-2.0, 0.0, 2.0, 2.5]), "t": 2.0}, {"v": draw(rng, 3), "t": 0.0}],
        mistakes=WRONG_THRESHOLDS,
    )


def _problems(rng: Generator) -> list[dict[str, Any]]:
    """No dictionary is square, so that a transposed one cannot go unnoticed."""
    return [
        {"x": draw(rng, d), "W": draw(rng, d, k), "h": draw(rng, k), "lam": lam, "beta": beta}
        for d, k, lam, beta in [(2, 3, 0.5, 1.0), (3, 2, 2.0, 3.0), (3, 4, 9.0, 0.5)]
    ]


EXAMPLE: dict[str, Any] = {"x": [2.0, 1.0], "W": [[1.0, 0.0, 0.6], [0.0, 1.0, 0.8]]}


@question(COST)
def write_cost(rng: Generator) -> Code:
    def reference(x: Array, W: Array, h: Array, lam: float, beta: float) -> Array:
        return sc.objective(x, W.T, h, lam, beta)

    def cost_with(
        size: Callable[[Array], Any] = lambda h: abs(h).sum(),
        error: Callable[[Array], Any] = lambda r: r @ r,
    ) -> Callable[..., Any]:
        return lambda x, W, h, lam, beta: lam * size(h) + beta * error(x - W @ h)

    return Code(
        "Write `cost(x, W, h, lam, beta)`. It gives one number: the cost of Equation 13.18 for the "
        "observation `x` and the code `h`. The atoms are the columns of `W`.",
        function="cost",
        starter=with_example(
            """
            import numpy as np


            def cost(x, W, h, lam, beta):
                return 0.0  # Replace this.
            """,
            "cost",
            reference,
            **EXAMPLE,
            h=[-1.0, 0.0, 2.0],
            lam=0.5,
            beta=1.0,
        ),
        answer="""
            import numpy as np


            def cost(x, W, h, lam, beta):
                residual = x - W @ h
                return lam * np.abs(h).sum() + beta * (residual**2).sum()
            """,
        hints=[
            r"The cost is $\lam\|\h\|_1 + \bet\|\x - \W\h\|_2^2$. The reconstruction is `W @ h`.",
            "The first norm is a sum of absolute values. The second, squared, is a sum of squares.",
        ],
        solution="One term comes from the prior and one from the noise. Neither has a factor ½.",
        reference=reference,
        cases=_problems(rng),
        mistakes=[
            (
                cost_with(error=lambda r: r @ r / 2),
                "Equation 13.18 has no ½ on the squared error.",
                m.HALVED_ERROR,
            ),
            (
                cost_with(error=np.linalg.norm),
                "The length of the residual must be squared.",
                m.UNSQUARED_NORM,
            ),
            (
                cost_with(error=lambda r: (r**2).mean()),
                "Sum the squared errors. Do not average.",
                m.SUM_OR_MEAN,
            ),
            (cost_with(size=np.sum), "The L1 norm adds up absolute values.", m.NO_ABSOLUTE_VALUE),
            (
                cost_with(size=np.linalg.norm),
                "That is the ordinary length of h, not its L1 norm.",
                m.WRONG_NORM,
            ),
            (
                lambda x, W, h, lam, beta: reference(x, W, h, lam, 1),
                "Multiply the squared error by beta.",
                m.NO_BETA,
            ),
            (
                lambda x, W, h, lam, beta: reference(x, W, h, 1, beta),
                "Multiply the L1 norm by lam.",
                m.NO_PENALTY,
            ),
            (
                cost_with(size=lambda h: 0),
                "That is the error term alone. Add the penalty.",
                m.NO_PENALTY,
            ),
            (
                cost_with(size=lambda h: h @ h),
                "That adds up squares. The L1 norm adds up sizes.",
                m.WRONG_NORM,
            ),
            (
                cost_with(size=lambda h: abs(h.sum())),
                "Take the absolute values first, and add them afterwards.",
                m.NO_ABSOLUTE_VALUE,
            ),
            *[
                (
                    cost_with(error=error),
                    "Square each entry of the residual before you add them.",
                    m.WRONG_NORM,
                )
                for error in (lambda r: r.sum() ** 2, lambda r: abs(r).sum())
            ],
        ],
    )


@question(ISTA)
def write_ista_step(rng: Generator) -> Code:
    def reference(x: Array, W: Array, h: Array, lam: float, beta: float) -> Array:
        return sc.ista_step(x, W.T, h, lam, beta)

    def step_with(
        size: Callable[[Array, float], Any] = lambda W, beta: sc.step_size(W.T, beta),
        gain: Callable[[float], float] = lambda beta: 2 * beta,
        threshold: Callable[[float, float], float] = lambda eta, lam: eta * lam,
        soft: Threshold = sc.soft_threshold,
        matched: Callable[[Array, Array], Array] = np.subtract,
    ) -> Callable[..., Any]:
        def step(x: Array, W: Array, h: Array, lam: float, beta: float) -> Any:
            eta = size(W, beta)
            return soft(h + gain(beta) * eta * W.T @ matched(x, W @ h), threshold(eta, lam))

        return step

    def without_beta(x: Array, W: Array, h: Array, lam: float, beta: float) -> Iterator[Array]:
        yield reference(x, W, h, lam, 1)
        yield step_with(gain=lambda beta: 2)(x, W, h, lam, beta)
        yield step_with(size=lambda W, beta: sc.step_size(W.T))(x, W, h, lam, beta)

    return Code(
        "Write `ista_step(x, W, h, lam, beta)`. It gives the code after one step of ISTA from `h`, "
        r"with the step size $\eta = 1/(2\bet\|\W\|_2^2)$.",
        function="ista_step",
        starter=with_example(
            """
            import numpy as np
            from sparse_coding import soft_threshold as soft


            def ista_step(x, W, h, lam, beta):
                return h  # Replace this.
            """,
            "ista_step",
            reference,
            **EXAMPLE,
            h=[1.0, 0.0, 0.0],
            lam=0.4,
            beta=1.0,
        ),
        answer="""
            import numpy as np
            from sparse_coding import soft_threshold as soft


            def ista_step(x, W, h, lam, beta):
                eta = 1 / (2 * beta * np.linalg.norm(W, 2) ** 2)
                stepped = h + 2 * beta * eta * W.T @ (x - W @ h)
                return soft(stepped, eta * lam)
            """,
        hints=[
            "`np.linalg.norm(W, 2)` is the largest stretch. Without the 2 it is another norm.",
            r"Step: add $2\bet\eta\,\W^{\!\top}(\x - \W\h)$ to the code.",
            r"Shrink: soft-threshold the result by $\eta\lam$.",
        ],
        solution="The step lowers the squared error, and the threshold pays the penalty. Both are "
        "scaled by the same step size.",
        reference=reference,
        cases=_problems(rng),
        mistakes=[
            (
                step_with(gain=lambda beta: beta),
                "The gradient of a square has a factor 2: step by 2βη.",
                m.FACTOR_TWO,
            ),
            (
                step_with(gain=lambda beta: -2 * beta),
                "That step goes uphill. Add Wᵀ(x − W h) times 2βη.",
                m.UPHILL,
            ),
            (
                step_with(size=lambda W, beta: 1 / (2 * beta * np.sum(W**2))),
                "np.linalg.norm(W) is another norm. Use np.linalg.norm(W, 2).",
                m.LARGEST_STRETCH,
            ),
            (
                step_with(threshold=lambda eta, lam: lam),
                "The threshold is ηλ, not λ.",
                m.THRESHOLD_IS_ETA_LAM,
            ),
            (
                step_with(threshold=lambda eta, lam: 0),
                "That is the gradient step. Now shrink it.",
                m.NO_SHRINKING,
            ),
            (
                without_beta,
                "β belongs in both places: in the step size η, and in the step 2βη.",
                m.NO_BETA,
            ),
            (
                step_with(size=lambda W, beta: 1 / (2 * beta * np.linalg.norm(W, 2))),
                "The norm in the step size must be squared.",
                m.UNSQUARED_NORM,
            ),
            (
                step_with(size=lambda W, beta: 2 * sc.step_size(W.T, beta)),
                "The step size has a factor 2 under the line.",
                m.FACTOR_TWO,
            ),
            (
                step_with(matched=lambda x, rebuilt: x),
                "Match the atoms with the residual, x − W h, and not with x.",
                m.NOT_THE_RESIDUAL,
            ),
            *[(step_with(soft=soft), advice, kind) for soft, advice, kind in WRONG_THRESHOLDS],
        ],
    )


@question(ZEROS, section=ISTA.section)
def write_encoder(rng: Generator) -> Code:
    def reference(x: Array, W: Array, lam: float) -> Array:
        return sc.encode(x, W.T, lam)

    def search(
        x: Array, W: Array, lam: float, eta: float, h: Array, soft: Threshold
    ) -> Iterator[Array]:
        for _ in range(1000):
            h = soft(h + 2 * eta * W.T @ (x - W @ h), eta * lam)
            yield h

    def unfinished(x: Array, W: Array, lam: float) -> Iterator[Array]:
        """Every code on the way to the best, from the usual starts with the usual step sizes."""
        sizes = [sc.step_size(W.T), 1 / (2 * np.sum(W**2)), 0.1, 0.05, 0.01, 0.001]
        best = reference(x, W, lam)
        for eta, start in product(sizes, [np.zeros(W.shape[1]), W.T @ x]):
            for h in search(x, W, lam, eta, start, sc.soft_threshold):
                yield h
                if abs(h - best).max() < 1e-3:
                    break

    def search_with(soft: Threshold) -> Callable[..., Array]:
        def last_code(x: Array, W: Array, lam: float) -> Array:
            *_, code = search(x, W, lam, sc.step_size(W.T), np.zeros(W.shape[1]), soft)
            return code

        return last_code

    # Atoms that are far from parallel, so that the optimum is unique and any solver finds it fast.
    dictionaries = [
        np.array([[1, 0, -0.6], [0, 1, 0.8]]),
        np.array([[1, 0.5], [0, 1], [-0.5, 0.5]]),
        np.array([[1, 0, 0, 0.5], [0, 1, 0, -0.5], [0, 0, 1, 0.5]]),
    ]
    return Code(
        r"Write `encode(x, W, lam)`. It gives the best code for `x`, with $\bet = 1$ and "
        "each entry right to within 0.001. Any solver will do. For ISTA, 1,000 steps are plenty "
        "here.",
        function="encode",
        starter=with_example(
            """
            import numpy as np
            from sparse_coding import soft_threshold as soft


            def encode(x, W, lam):
                h = np.zeros(W.shape[1])
                # Improve h here.
                return h
            """,
            "encode",
            reference,
            **EXAMPLE,
            lam=1.0,
        ),
        answer="""
            import numpy as np
            from sparse_coding import soft_threshold as soft


            def encode(x, W, lam):
                eta = 1 / (2 * np.linalg.norm(W, 2) ** 2)
                h = np.zeros(W.shape[1])
                for _ in range(1000):
                    h = soft(h + 2 * eta * W.T @ (x - W @ h), eta * lam)
                return h
            """,
        hints=[
            "Put your ISTA step in a loop, and feed each result into the next step.",
            "The step size stays the same throughout, but the residual must be worked out afresh.",
        ],
        solution="The cost is convex, so the loop approaches the best code from any start. Print "
        "the result: its zeros are exact.",
        reference=reference,
        cases=[
            {"x": draw(rng, len(W)), "W": W, "lam": lam}
            for W, lam in zip(dictionaries, [0.6, 1.0, 0.8], strict=True)
        ],
        mistakes=[
            (
                lambda x, W, lam: reference(x, W, 2 * lam),
                "That is the best code for twice this λ. Is the gradient’s factor 2 missing?",
                m.FACTOR_TWO,
            ),
            (
                lambda x, W, lam: reference(x, W, 2 * np.linalg.norm(W, 2) ** 2 * lam),
                "The penalty is too strong. The threshold is ηλ, not λ.",
                m.THRESHOLD_IS_ETA_LAM,
            ),
            (
                lambda x, W, lam: sc.ista_step(x, W.T, np.zeros(W.shape[1]), lam),
                "That is one step from zero. Repeat it, each time from the last result.",
                m.STOPPING_EARLY,
            ),
            (
                lambda x, W, lam: np.linalg.pinv(W) @ x,
                "That is plain least squares. Shrink after every step, to pay the penalty.",
                m.NO_SHRINKING,
            ),
            (
                unfinished,
                "The search is on its way, but has not arrived. Take more steps, of the safe size.",
                m.STOPPING_EARLY,
            ),
            *[(search_with(soft), advice, kind) for soft, advice, kind in WRONG_THRESHOLDS],
        ],
        tolerance=1e-3,
    )
