"""Questions on the cost of a code."""

import numpy as np
from numpy.random import Generator

from demos import mistakes as m
from demos.concepts import COST
from demos.notation import BETA, LAM, UNIT_ATOMS, H, X, tex_atoms
from lessonkit.questions import Choice, Multi, Number, Order, prediction, question
from lessonkit.questions.posing import number, pick, ranking, signed, ticks
from lessonkit.questions.writing import rounded, say, summed, table, tex
from sparse_coding import encode, lam_max, objective


@prediction
def predict_small_entries(rng: Generator) -> Choice:
    return Choice(
        "In the next figure, the best code has two nonzero entries. "
        r"What happens to the smaller one as $\lam$ grows?",
        right="It shrinks steadily until it is exactly zero",
        wrong=[
            (
                "It fades towards zero, but never gets there",
                "A penalty on the *square* of each entry would do that. The L1 penalty does not.",
                m.NEVER_QUITE_ZERO,
            ),
            (
                "It keeps its size, then jumps straight to zero",
                r"Nothing jumps: each entry moves in straight lines as $\lam$ changes.",
                m.NO_SHRINKING,
            ),
        ],
        solution=r"It arrives at exactly zero at a finite $\lam$. Raise $\lam$ below to see where.",
    )


@question(COST, variants=20)
def cost_of_a_code(rng: Generator) -> Number | None:
    atoms = np.array([[1, 0], [0, 1], [1, pick(rng, -1, 1)]])
    code = rng.permutation([0, pick(rng, 1, 2), pick(rng, -0.5, -1, -2)])
    lam, beta = pick(rng, 0.2, 0.4, 0.6, 1.5), pick(rng, 1, 1, 2)
    residual = signed(rng, [0.5, 1, 2], 2)
    x = code @ atoms + residual
    size, error = abs(code).sum(), residual @ residual
    cost = objective(x, atoms, code, lam, beta)
    mistakes = [
        (
            lam * size + beta * error / 2,
            "Equation 13.18 has no factor ½ on the squared error.",
            m.HALVED_ERROR,
        ),
        (
            lam * size + beta * error**0.5,
            "The length of the residual is squared in the cost.",
            m.UNSQUARED_NORM,
        ),
        (
            lam * code.sum() + beta * error,
            "The L1 norm adds absolute values: nothing cancels.",
            m.NO_ABSOLUTE_VALUE,
        ),
        (
            lam * code @ code + beta * error,
            "The penalty is on absolute values, not on squares.",
            m.WRONG_NORM,
        ),
        (beta * error, "That is the error term alone. Add the penalty.", m.NO_PENALTY),
    ]
    if beta != 1:
        mistakes.append((lam * size + error, "The squared error is multiplied by β.", m.NO_BETA))
    return number(
        f"The atoms are {tex_atoms(atoms)}, and the observation is {tex(X, x)}. With "
        f"{tex(LAM, lam)} and {tex(BETA, beta)}, what is the cost of the code {tex(H, code)}?",
        cost,
        mistakes,
        solution=f"The reconstruction is {say(code @ atoms)}, which leaves the residual "
        f"{say(residual)} and the squared error {summed(residual**2)} = {say(error)}. The L1 norm "
        f"of the code is {say(size)}. By Equation 13.18 the cost is {say(lam)} × {say(size)} + "
        f"{say(beta)} × {say(error)} = {say(cost)}.",
        given={"atoms": atoms, "x": x, "code": code, "lam": lam, "beta": beta},
    )


@question(COST, variants=20, section="inference.md#inference-as-a-lasso-problem")
def cheapest_exact_fit(rng: Generator) -> Number | None:
    slanted, axis = rng.choice(UNIT_ATOMS), rng.integers(2)
    atoms = np.array([[1, 0], slanted, [0, 1]])
    # The observation lies between the slanted atom and an axis, so those two reach it soonest.
    code = np.array([0, pick(rng, 2.5, 5, 7.5, 10), 0])
    code[2 * axis] = pick(rng, 1, 2, 3, 4) * np.sign(slanted[axis])
    x, size = code @ atoms, abs(code).sum()
    by_axes, other = abs(x).sum(), x[axis] / slanted[axis]
    by_other = other + abs(x - other * slanted).sum()
    return number(
        f"The atoms are {tex_atoms(atoms)}. Many codes rebuild {tex(X, x)} exactly. What is the "
        "smallest L1 norm among them?",
        size,
        [
            (
                by_axes,
                "That route keeps to the axes. The slanted atom is a short cut.",
                m.EQUAL_COSTS,
            ),
            (by_other, "That route overshoots and comes back. Try the other pair.", m.EQUAL_COSTS),
            (
                np.hypot(*x),
                "That is the straight distance, and no atom points that way.",
                m.WRONG_NORM,
            ),
        ],
        decimals=1,
        solution="The L1 norm is lowest at a corner, where one entry is zero, so try each pair of "
        f"atoms. The best code is {say(code)}, whose sizes add up to {say(size)}. The other pairs "
        f"need {say(by_axes)} and {rounded(by_other, 1)}.",
        given={"atoms": atoms, "x": x},
    )


@question(COST, variants=20)
def same_best_code(rng: Generator) -> Number | None:
    lam, beta = pick(rng, 0.3, 0.6, 0.9, 1.2, 1.5, 3), pick(rng, 0.5, 2, 3, 4)
    spread = pick(rng, 0.1, 0.2, 0.5, 2)
    new_beta = 1 / spread**2
    # Penalties are equivalent when they are the same share of the one that empties the code.
    share = lam / lam_max([1], [[1]], beta)
    answer = share * lam_max([1], [[1]], new_beta)
    return number(
        f"A model has {tex(LAM, lam)} and {tex(BETA, beta)}. You change β so that the noise has "
        f"the standard deviation {say(spread)}. Which λ keeps every best code as it was?",
        answer,
        [
            (
                lam,
                "With the same λ and a new β, the two terms of the cost strike a new balance.",
                m.LAM_OVER_BETA,
            ),
            (
                lam * beta / new_beta,
                "That holds λ × β fixed. It is the ratio λ/β that matters.",
                m.LAM_OVER_BETA,
            ),
            (
                lam / beta / spread,
                "β is one over the *variance*: square the standard deviation.",
                m.VARIANCE_OR_SPREAD,
            ),
            (lam / beta, "That is the ratio λ/β. Multiply it by the new β.", m.NO_BETA),
        ],
        solution=f"The new β is 1/{say(spread)}² = {say(new_beta)}. Scaling both terms of the cost "
        f"alike does not move its lowest point, so keep the ratio λ/β at {say(lam)}/{say(beta)}. "
        f"The new λ is {say(new_beta)} × {say(lam)}/{say(beta)} = {rounded(answer, 2)}.",
        given={"lam": lam, "beta": beta, "spread": spread},
    )


@question(COST, variants=20)
def most_probable_code(rng: Generator) -> Order | None:
    atoms = np.array([[1, 0], [0, 1], [1, 1]])
    x, lam = rng.integers(1, 4, 2), pick(rng, 1.5, 2, 3)
    every = np.array(list(np.ndindex(4, 4, 4)))
    codes = rng.choice(every[abs(every @ atoms - x).sum(axis=1) <= 2], 4, replace=False)
    costs, errors = (objective([x] * 4, atoms, codes, each) for each in (lam, 0))
    best = np.argsort(costs)
    return ranking(
        f"The atoms are {tex_atoms(atoms)}. We observe {tex(X, x)}, with {tex(LAM, lam)} and "
        r"$\bet = 1$. Order these codes by the posterior $p(\h \mid \x)$, the highest first.",
        codes,
        -costs,
        [
            (-errors, "That order goes by the fit alone. The prior counts too.", m.NO_PENALTY),
            (errors - costs, "That order goes by the prior alone. The fit counts too.", m.NO_ERROR),
        ],
        solution="The higher the posterior, the lower the cost of Equation 13.18: the penalty plus "
        "the squared error."
        + table(
            ["Code", "Penalty", "Error", "Cost"],
            *(column[best] for column in (codes, costs - errors, errors, costs)),
        ),
        given={"atoms": atoms, "x": x, "lam": lam},
    )


@question(COST, variants=20, section="inference.md#why-the-zeros-are-exact")
def twin_atoms(rng: Generator) -> Multi | None:
    atoms, x, lam = np.ones((2, 1)), pick(rng, 2, 3, 4, 5), pick(rng, 0.4, 0.8, 1.2, 2)
    best = encode([x], atoms, lam)
    total, least = best.sum(), objective([x], atoms, best, lam)
    pool = [(0, total), (total / 2, total / 2), (0.5, total - 0.5), (total - 0.2, 0.2)]
    pool += [(total + 1, -1), (total, total), (x, 0), (x / 2, x / 2), (-0.5, total + 0.5)]
    codes = rng.choice(pool, 5, replace=False)
    costs = objective([[x]] * 5, atoms, codes, lam)
    return ticks(
        "In one dimension, a dictionary holds the same atom twice: both are the number 1. With "
        rf"{tex(LAM, lam)} and $\bet = 1$, one best code for the observation {say(x)} is "
        f"{say([total, 0])}. Which of these codes are just as good?",
        [
            (
                say(code),
                code,
                f"{say(code)} rebuilds {say(code.sum())} with the L1 norm {say(abs(code).sum())}, "
                f"so it costs {say(cost)}. The best cost is {say(least)}.",
                m.EQUAL_COSTS,
            )
            for code, cost in zip(codes, costs, strict=True)
        ],
        np.isclose(costs, least),
        solution=f"Any split of {say(total)} between the twins gives the same reconstruction, and "
        "the same penalty as long as neither part is negative. So the best code is not unique, "
        "though its cost and its reconstruction are.",
        given={"x": x, "lam": lam},
    )


@question(COST)
def derive_the_cost(rng: Generator) -> Order:
    posterior = r"Maximise $p(\h \mid \x)$"
    bayes = r"Maximise $p(\x \mid \h)\,p(\h)$"
    logs = r"Maximise $\log p(\x \mid \h) + \log p(\h)$"
    densities = r"Maximise $-\frac{\bet}{2}\|\x - \W\h\|_2^2 - \frac{\lam}{2}\|\h\|_1$"
    cost = r"Minimise $\bet\|\x - \W\h\|_2^2 + \lam\|\h\|_1$"
    return Order(
        "These five problems have the same best code. Start from the definition of the encoder, "
        "and order them so that each follows from the one before in a single move.",
        items=[posterior, bayes, logs, densities, cost],
        mistakes=[
            (
                [bayes, posterior, logs, densities, cost],
                "The encoder is defined by the posterior. Bayes’ rule turns that into a product.",
                m.DERIVATION,
            ),
            (
                [posterior, bayes, logs, cost, densities],
                "The halves come from the two densities. Multiplying by −2 clears them, last.",
                m.DERIVATION,
            ),
        ],
        solution="Use Bayes’ rule and drop its denominator, which does not depend on the code. "
        "Take the logarithm. Put in the Gaussian noise, which gives the squared error, and the "
        "Laplace prior, which gives the L1 norm. Multiply by −2, so that highest becomes lowest.",
    )


@question(COST)
def what_the_encoder_returns(rng: Generator) -> Choice:
    return Choice(
        "Which code does the encoder of sparse coding return for an observation?",
        right="The code at the peak of the posterior",
        wrong=[
            (
                "The mean of the codes under the posterior",
                "The mean averages over all the codes, and in general has no exact zeros.",
                m.PEAK_OR_DRAW,
            ),
            (
                "The code with the least squared error",
                "That ignores the prior. The encoder gives up some fit to pay less penalty.",
                m.NO_PENALTY,
            ),
            (
                "The exact fit with the fewest atoms",
                "The model expects noise, so it does not ask for an exact fit. Nor does the L1 "
                "norm count atoms: it adds up their amounts.",
                m.EXACT_FIT,
            ),
        ],
        solution="Equation 13.15 asks for the most probable code, given the observation. With "
        "Gaussian noise and a Laplace prior, that is the code of least cost in Equation 13.18.",
    )
