"""Questions on the sparse priors."""

import numpy as np
from numpy.random import Generator

import lessonkit as lk
from demos import mistakes as m
from demos.colors import ATOM, OBSERVATION
from demos.concepts import PRIORS
from demos.notation import LAM, UNIT_ATOMS, H, X, perpendicular_pair, tex_atoms
from lessonkit.questions import Choice, Multi, Number, Order, Point, prediction, question
from lessonkit.questions.posing import number, pick, plane, point, ranking, signed
from lessonkit.questions.writing import rounded, say, summed, table, tex
from sparse_coding import Gaussian, Laplace


@prediction
def predict_peak_ratio(rng: Generator) -> Choice:
    return Choice(
        r"A Laplace density and a Gaussian have the same variance. As $\lam$ grows, both get "
        "narrower and taller. What happens to the Laplace peak divided by the Gaussian peak?",
        right="It stays the same",
        wrong=[
            (
                "It grows steadily",
                r"The Laplace peak does grow with $\lam$, but so does the other.",
                m.LAM_CHANGES_SHAPE,
            ),
            (
                "It falls towards 1",
                "The two get narrower together, and no more alike.",
                m.LAM_CHANGES_SHAPE,
            ),
        ],
        solution=r"Both peaks are proportional to $\lam$, so their ratio never changes. "
        "Move the slider below and watch it.",
    )


@question(PRIORS, variants=20)
def laplace_variance(rng: Generator) -> Number | None:
    lam = pick(rng, 0.1, 0.2, 0.25, 0.4, 0.5, 0.8, 1.6, 2.5, 3, 4, 5, 6, 8, 10)
    prior, by_peak = Laplace(lam), bool(rng.integers(2))
    clue = {"peak": prior.density(0)} if by_peak else {"lam": lam}
    stated = "the peak " + tex("p(0)", lam / 4) if by_peak else tex(LAM, lam)
    return number(
        f"The Laplace prior of Equation 13.13 has {stated}. What is the variance of one entry?",
        prior.variance,
        [
            (
                2 / lam**2,
                "That takes the scale to be 1/λ. In this prior it is 2/λ.",
                m.LAPLACE_SCALE,
            ),
            (
                4 / lam**2,
                "That is the square of the scale. A Laplace variance is twice that.",
                m.LAPLACE_SCALE,
            ),
            (
                prior.variance**0.5,
                "That is the standard deviation. Square it.",
                m.VARIANCE_OR_SPREAD,
            ),
            (2 / lam, "That is the scale, 2/λ. The variance is twice its square.", m.LAPLACE_SCALE),
        ],
        solution=(f"The peak is λ/4, so λ = {say(lam)}. " if by_peak else "")
        + rf"The variance is $8/\lam^2$ = 8/{say(lam**2)} = {rounded(prior.variance, 2)}. "
        "Doubling λ would make the density half as wide, and leave a quarter of this variance.",
        given=clue,
    )


@question(PRIORS, variants=20)
def matching_gaussian_peak(rng: Generator) -> Number | None:
    lam = int(rng.integers(3, 30)) * 0.4
    laplace = Laplace(lam)
    peak, rival = laplace.density(0), Gaussian(laplace.variance).density(0)
    return number(
        f"The Laplace prior of Equation 13.13 has {tex(LAM, lam)}. How high is the peak of the "
        r"Gaussian density that has the same variance? Take $\sqrt{\pi} = 1.772$.",
        rival,
        [
            (
                peak,
                "That is the Laplace peak. For the same variance the Gaussian’s is lower.",
                m.LAPLACE_SHAPE,
            ),
            (
                peak * np.pi**0.5,
                "The Laplace peak is the higher one, so divide by √π.",
                m.LAPLACE_SHAPE,
            ),
            (2 * rival, "That takes the Laplace peak to be λ/2. It is λ/4.", m.LAPLACE_SCALE),
        ],
        solution=f"The Laplace peak is λ/4 = {say(peak)}. For every λ it is √π times as high as "
        f"the matching Gaussian’s, which is therefore {say(peak)}/1.772 = {rounded(rival, 2)}.",
        given={"lam": lam},
    )


@question(PRIORS, variants=20)
def prior_log_ratio(rng: Generator) -> Number | None:
    lam, code = pick(rng, 0.4, 0.6, 1, 3, 4, 5), signed(rng, [0.5, 1, 1.5, 2, 3], 3)
    prior, size = Laplace(lam), abs(code).sum()
    drop = (prior.log_density(0) - prior.log_density(code)).sum()
    return number(
        f"Each entry has the Laplace prior of Equation 13.13, with {tex(LAM, lam)}. By how much is "
        rf"the natural log of the prior density lower at {tex(H, code)} than at the all-zero code?",
        drop,
        [
            (
                2 * drop,
                "The exponent of the density has a factor ½, which you have left out.",
                m.LAPLACE_SCALE,
            ),
            (
                lam / 2 * abs(code.sum()),
                "Entries do not cancel: add up their absolute values.",
                m.NO_ABSOLUTE_VALUE,
            ),
            (
                lam / 2 * code @ code,
                "Squares belong to a Gaussian. Here it is absolute values.",
                m.WRONG_NORM,
            ),
            (
                -drop,
                "The size is right. The question asks how much *lower*, which is positive.",
                m.LOST_SIGN,
            ),
        ],
        solution="The prior is factorial, so the entries’ log densities add. Each falls from its "
        f"peak by λ/2 times the entry’s absolute value. In all that is {say(lam / 2)} × "
        f"({summed(abs(code))}) = {say(lam / 2)} × {say(size)} = {say(drop)}.",
        given={"lam": lam, "code": code},
    )


@question(PRIORS, variants=20)
def rank_codes_by_prior(rng: Generator) -> Order | None:
    amounts = [(1, range(4, 8)), (2, range(1, 6)), (2, range(1, 6)), (3, range(1, 5))]
    codes = np.array([rng.permutation([*signed(rng, pool, n), 0, 0][:3]) for n, pool in amounts])
    sizes = abs(codes).sum(axis=1)
    best = np.argsort(sizes)
    if best[0] == 0:
        return None  # Counting zeros must not be enough.
    return ranking(
        "Every entry has the same Laplace prior. Order these codes by their prior density, the "
        "highest first.",
        codes,
        Laplace(1).log_density(codes).sum(axis=1),
        [
            (
                -(codes**2).sum(axis=1),
                "That is a Gaussian prior’s order: by the sum of squares.",
                m.WRONG_NORM,
            )
        ],
        solution="Multiplying the entries’ densities adds their exponents, so the density falls as "
        "the sum of the absolute values grows. The number of zeros does not come into it."
        + table(["Code", "Sum of absolute values"], codes[best], sizes[best]),
        given={},
    )


@question(PRIORS, variants=20, section="prior.md#what-the-data-look-like")
def tip_of_the_arm(rng: Generator) -> Point | None:
    first = rng.choice(UNIT_ATOMS) * pick(rng, -1, 1)
    atoms, code = perpendicular_pair(first), signed(rng, [1, 1.5, 2, 2.5, 3], 2)
    x, size = code @ atoms, abs(code).sum()
    return point(
        f"The atoms {tex_atoms(atoms)} are perpendicular and have length 1. The prior is Laplace, "
        f"and there is no noise or offset. The code {tex(H, code)} gives {tex(X, x)}. Going out "
        r"from the origin the way that $\w1$ points, place the observation that has the same "
        "density.",
        size * first,
        [
            (
                np.hypot(*code) * first,
                "That is on the Gaussian’s circle. The Laplace’s diamond reaches further along "
                "an atom.",
                m.WRONG_NORM,
            ),
            (
                abs(code[0]) * first,
                "That drops the second entry, whose size counts too.",
                m.WRONG_NORM,
            ),
        ],
        tolerance=0.3,
        figure=plane(
            "The plane of observations",
            "x",
            5,
            lk.arrows(atoms, ATOM, names=["w₁", "w₂"]),
            lk.dots(x, OBSERVATION, radius=4, label="x"),
            description="Two perpendicular atoms, and one observation.",
        ),
        solution=f"The density depends only on the sum of the sizes, {summed(abs(code))} = "
        f"{say(size)}. Spent on the first atom alone, that reaches {say(size * first)}: a corner "
        "of the diamond through the observation.",
        given={"atoms": atoms, "x": x},
    )


@question(PRIORS)
def laplace_against_gaussian(rng: Generator) -> Multi:
    return Multi(
        "Set a Laplace prior beside the Gaussian of the same variance. What does the Laplace have?",
        right=[
            (
                "More mass very close to zero",
                "The Laplace peak is √π times as high, so there is more mass very close to zero.",
                m.LAPLACE_SHAPE,
            ),
            (
                "More mass far out in the tails",
                "The Laplace tails fall as the exponential of a distance, not of its square, so "
                "far out they hold more mass.",
                m.LAPLACE_SHAPE,
            ),
        ],
        wrong=[
            (
                "More mass at middling values",
                "Both have area 1. The Laplace pays for its peak and tails with middling values.",
                m.LAPLACE_SHAPE,
            ),
            (
                "A smaller standard deviation",
                "Equal variances mean equal standard deviations. Only the shapes differ.",
                m.VARIANCE_OR_SPREAD,
            ),
            (
                "A peak that pulls further ahead as λ grows",
                "Both peaks are proportional to λ, so their ratio stays at √π.",
                m.LAM_CHANGES_SHAPE,
            ),
        ],
        solution="It is the shape, not the width, that makes a prior sparse. Laplace entries tend "
        "to be tiny or large, and Gaussian ones middling. λ stretches both curves alike.",
    )


@question(PRIORS, section="prior.md#other-heavy-tailed-priors")
def student_t_limit(rng: Generator) -> Choice:
    return Choice(
        r"You start with a Student-t prior at $\nu = 1$, and raise $\nu$ a long way. "
        "How does the prior change?",
        right="From a Cauchy to nearly a Gaussian",
        wrong=[
            (
                "From a Gaussian to nearly a Cauchy",
                "The other way round: a larger ν makes the tails *lighter*.",
                m.STUDENT_T,
            ),
            (
                "From a Cauchy to nearly a Laplace",
                "The Laplace has a corner at zero. A Student-t is rounded there for every ν.",
                m.STUDENT_T,
            ),
            (
                "From a Laplace to nearly a Gaussian",
                "No Student-t has the Laplace’s corner. At ν = 1 its tails are far heavier, too.",
                m.STUDENT_T,
            ),
        ],
        solution="With ν = 1, Equation 13.14 is the Cauchy density, whose tails are too heavy for "
        "it to have a variance. They get lighter as ν grows, and the limit is a Gaussian. So "
        "a prior that is meant to be sparse needs a small ν.",
    )
