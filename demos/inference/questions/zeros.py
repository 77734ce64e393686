"""Questions on where the exact zeros come from."""

import numpy as np
from numpy.random import Generator

import lessonkit as lk
from demos import mistakes as m
from demos.colors import OBSERVATION, PENALTY
from demos.concepts import ZEROS
from demos.notation import LAM, UNIT_ATOMS, X, perpendicular_pair, tex_atoms
from lessonkit.questions import Choice, Multi, Number, Point, question
from lessonkit.questions.posing import number, pick, plane, point, signed, ticks
from lessonkit.questions.writing import listed, rounded, say, tex
from sparse_coding import encode, lam_max, soft_threshold


@question(ZEROS, variants=20)
def place_the_best_code(rng: Generator) -> Point | None:
    atoms = perpendicular_pair(rng.choice(UNIT_ATOMS))
    x, lam = signed(rng, [0, 1, 2, 3], 2), pick(rng, 1.2, 1.6, 2)
    along, best = atoms @ x, encode(x, atoms, lam)
    mistakes = [
        (
            along,
            "That code rebuilds the observation exactly. The penalty shrinks it.",
            m.NO_SHRINKING,
        ),
        (
            encode(x, atoms, 2 * lam),
            "That shrinks by λ. The two rates balance at λ/2.",
            m.THRESHOLD_IS_HALF_LAM,
        ),
        (
            encode(x, np.eye(2), lam),
            "Shrink the amounts along the *atoms*, not along the axes.",
            m.ALONG_THE_ATOMS,
        ),
    ]
    return point(
        f"The atoms {tex_atoms(atoms)} are perpendicular and have length 1. Place the best code "
        rf"for {tex(X, x)}, with {tex(LAM, lam)} and $\bet = 1$.",
        best,
        mistakes,
        tolerance=0.25,
        figure=plane("The plane of codes", "h", 3, description="Axes for the code’s two entries."),
        solution=f"The dot products of the observation with the atoms are {listed(along)}. For "
        "such atoms each entry is its dot product, soft-thresholded by "
        f"λ/2 = {say(lam / 2)}. So the best code is {say(best)}.",
        given={"atoms": atoms, "x": x, "lam": lam},
    )


@question(ZEROS, variants=20)
def lam_that_empties_the_code(rng: Generator) -> Number | None:
    atoms = np.array([[1, 0], rng.choice(UNIT_ATOMS), [0, 1]])
    x = signed(rng, np.arange(1, 10) / 2, 2)
    along, limit = atoms @ x, lam_max(x, atoms)
    mistakes = [
        (
            limit / 2,
            "A factor 2 is missing: an atom saves error at *twice* its dot product.",
            m.FACTOR_TWO,
        ),
        (
            2 * abs(along).sum(),
            "Each atom is judged alone: take the largest, not the sum.",
            m.STRONGEST_ATOM,
        ),
        (
            2 * abs(along).min(),
            "That silences the weakest atom. The strongest must go too.",
            m.STRONGEST_ATOM,
        ),
    ]
    if along.max() < abs(along).max():
        mistakes.append(
            (
                2 * along.max(),
                "A negative entry is allowed: compare absolute values.",
                m.NO_ABSOLUTE_VALUE,
            )
        )
    return number(
        rf"The atoms are {tex_atoms(atoms)}, and $\bet = 1$. What is the smallest $\lam$ at which "
        f"the best code for {tex(X, x)} is all zero?",
        limit,
        mistakes,
        decimals=1,
        solution=f"The dot products of the observation with the atoms are {listed(along)}. From "
        "the zero code, an atom saves error at twice the size of its dot product and pays penalty "
        f"at the rate λ. None is worth using once λ reaches 2 × {say(limit / 2)} = {say(limit)}.",
        given={"atoms": atoms, "x": x},
    )


@question(ZEROS, variants=20)
def which_entries_vanish(rng: Generator) -> Multi | None:
    along, lam = signed(rng, np.arange(1, 20, 2) / 10, 5), pick(rng, 0.8, 1.2, 1.6, 2, 2.4)
    best = encode(along, np.eye(5), lam)
    if (best == 0).sum() == (abs(along) <= lam).sum():
        return None  # A threshold of λ must not give the right answer.
    return ticks(
        "Five atoms are perpendicular and have length 1. Their dot products with an observation "
        rf"are listed below. With {tex(LAM, lam)} and $\bet = 1$, which of them lead to an "
        rf"entry of "
        "exactly zero in the best code?",
        [
            (
                say(c),
                c,
                f"The size of {say(c)} is {'more' if entry else 'less'} than "
                f"λ/2 = {say(lam / 2)}, so its entry is {say(entry)}.",
                m.THRESHOLD_IS_HALF_LAM,
            )
            for c, entry in zip(along, best, strict=True)
        ],
        best == 0,
        solution="Using an atom saves error at twice the size of its dot product, and costs "
        f"penalty at the rate λ. So the entry is zero if that size is at most {say(lam / 2)}, "
        "whatever its sign. The other entries survive, each shrunk by that amount.",
        given={"lam": lam},
    )


@question(ZEROS, variants=20)
def touch_the_diamond(rng: Generator) -> Point | None:
    fit, budget = signed(rng, np.arange(2, 8) / 2, 2), pick(rng, 1.5, 2, 2.5)
    if abs(fit).sum() <= budget:
        return None
    # Both entries shrink alike, unless the smaller reaches zero first.
    shrink = max((abs(fit).sum() - budget) / 2, abs(fit).max() - budget)
    best = soft_threshold(fit, shrink)
    corners = budget * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    return point(
        "Two atoms are perpendicular and have length 1, so the error’s contours are circles. The "
        f"code {say(fit)} fits exactly. Place the code of least error among those whose L1 norm "
        f"is at most {say(budget)}.",
        best,
        [
            (
                fit * budget / abs(fit).sum(),
                "That scales both entries by one factor. The diamond takes the same *amount* off "
                "each, so the smaller can reach zero.",
                m.SCALING_FOR_SHRINKING,
            ),
            (fit, "That fits exactly, but it is over the budget.", m.EXACT_FIT),
        ],
        tolerance=0.2,
        figure=plane(
            "The plane of codes",
            "h",
            4,
            lk.polygon(corners, PENALTY, label="budget"),
            lk.dots(fit, OBSERVATION, radius=4, label="exact fit"),
            description="A diamond around the origin, and the exact fit outside it.",
        ),
        solution="A growing circle first touches the diamond at its nearest point. To reach it, "
        "move both entries towards zero by the same amount, stopping at zero, until the budget is "
        f"met. Here that amount is {say(shrink)}, which leaves {say(best)}.",
        given={"fit": fit, "budget": budget},
    )


@question(ZEROS, variants=20)
def smooth_minimum(rng: Generator) -> Number | None:
    (c,), lam = signed(rng, np.arange(3, 16) / 10, 1), pick(rng, 1, 2, 3, 4)
    if abs(c) > lam / 2:
        return None  # The corner would hold this entry at zero, and the smooth penalty does not.
    best = c / (1 + lam)
    return number(
        r"Swap the L1 penalty for a smooth one, so that one entry costs "
        rf"$\lam\hi{{}}^2 + (c - \hi{{}})^2$. With {tex('c', c)} and {tex(LAM, lam)}, what is the "
        "best entry?",
        best,
        [
            (
                0,
                "A corner would hold it at zero. A smooth penalty is flat there.",
                m.CAUSE_OF_ZEROS,
            ),
            (c, "That is where the error alone is lowest.", m.NO_PENALTY),
            (c - np.sign(c) * lam / 2, "Only the L1 penalty takes off λ/2.", m.WRONG_NORM),
        ],
        solution="The slope, 2λh − 2(c − h), is zero at h = c/(1 + λ) = "
        f"{say(c)}/{say(1 + lam)} = {rounded(best, 2)}. This is ridge: it makes the entry "
        "smaller, but never zero.",
        given={"c": c, "lam": lam},
    )


@question(ZEROS)
def what_makes_the_zeros(rng: Generator) -> Choice:
    return Choice(
        "The best code under a Laplace prior has entries that are exactly zero. What causes them?",
        right="The corner that the penalty has at zero",
        wrong=[
            (
                "The heavy tails that the prior has",
                "Cauchy and Student-t have heavier tails still, and give no exact zeros: they are "
                "smooth at zero.",
                m.CAUSE_OF_ZEROS,
            ),
            (
                "The soft threshold inside the solver",
                "The optimum has its zeros whichever solver finds it. The threshold only lets "
                "ISTA land on them exactly.",
                m.CAUSE_OF_ZEROS,
            ),
            (
                "The narrowness of the prior at a large λ",
                "A Gaussian can be as narrow as you like. It makes entries small, but not zero.",
                m.CAUSE_OF_ZEROS,
            ),
        ],
        solution="At a corner, even the tiniest move from zero pays penalty at the full rate λ, so "
        "an atom that saves error more slowly than that stays off. Under a smooth prior, such as "
        "the Gaussian, Cauchy or Student-t, the first tiny move is almost free.",
    )


@question(ZEROS)
def along_the_path(rng: Generator) -> Multi:
    return Multi(
        "Fix an observation and a dictionary, and raise λ from near zero without limit. "
        "Which of these can happen to the best code?",
        right=[
            (
                "The number of atoms in use goes up for a while",
                "A larger λ usually means fewer atoms, but one can join: the chapter’s example "
                "uses 2, then 3, then 1.",
                m.PATH_OF_THE_CODE,
            ),
            (
                "Two entries reach zero at the same λ",
                "Entries can vanish together. With the axes as atoms and x = (1, 1), both go at "
                "λ = 2.",
                m.PATH_OF_THE_CODE,
            ),
            (
                "It becomes all zero at a finite λ",
                "The code always becomes all zero, once λ is 2β times the largest dot product in "
                "size.",
                m.NEVER_QUITE_ZERO,
            ),
        ],
        wrong=[
            (
                "One last atom stays in use however large λ gets",
                "The last atom goes too. The code ends at zero, not on one atom.",
                m.NEVER_QUITE_ZERO,
            ),
            (
                "The reconstruction gets closer to the observation",
                "A larger λ gives up fit to save penalty, so the squared error never falls.",
                m.PATH_OF_THE_CODE,
            ),
        ],
        solution="The end is certain: past a finite λ no atom is worth its price. So is the "
        "trade of fit for a smaller penalty. The route is not: atoms can leave together, and "
        "one can join as others shrink.",
    )


@question(ZEROS)
def unfinished_search(rng: Generator) -> Choice:
    return Choice(
        "An observation in two dimensions has one best code, and no other is as good. After 200 "
        "steps with a small λ, ISTA’s code uses three atoms. What can you conclude?",
        right="The search has not yet reached the best code",
        wrong=[
            (
                "With so small a λ, the best code uses all three",
                "However small λ is, a unique optimum uses no more atoms than there "
                "are dimensions.",
                m.STOPPING_EARLY,
            ),
            (
                "The search is stuck in a false local minimum",
                "The cost is convex, so it has no false minima. The search is slow, not stuck.",
                m.FALSE_MINIMA,
            ),
            (
                "ISTA can approach a zero but never land on it",
                "The soft threshold does land on zero exactly. It can take many steps to "
                "get there.",
                m.NEVER_QUITE_ZERO,
            ),
        ],
        solution="A unique optimum in two dimensions uses two atoms at most, so this code is not "
        "it. With a small λ many codes cost nearly the same, and ISTA moves among them slowly.",
    )
