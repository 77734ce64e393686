"""Questions on ISTA and the soft threshold."""

import numpy as np
from numpy.random import Generator

import lessonkit as lk
from demos import mistakes as m
from demos.colors import CODE
from demos.concepts import ISTA
from demos.notation import BETA, ETA, LAM, UNIT_ATOMS, H, X, tex_atoms
from lessonkit.questions import Choice, Number, Point, question
from lessonkit.questions.posing import number, pick, plane, point, signed
from lessonkit.questions.writing import listed, rounded, say, tex
from sparse_coding import ista_step, soft_threshold, step_size


@question(ISTA, variants=20)
def shrink_a_code(rng: Generator) -> Point | None:
    t = pick(rng, 1, 1.5, 2)
    values = signed(rng, [0.5, 1, 2.5, 3, 3.5], 2)
    shrunk = soft_threshold(values, t)
    mistakes = [
        (
            values * (shrunk != 0),
            "Entries that survive also move towards zero, by t.",
            m.NO_SHRINKING,
        )
    ]
    if values.min() < 0:
        mistakes.append(
            (values - t, "Move each entry *towards zero*: a negative one goes up.", m.LOST_SIGN)
        )
    if not shrunk.all():
        mistakes.append(
            (
                values - t * np.sign(values),
                "An entry that reaches zero stops there.",
                m.CROSSING_ZERO,
            )
        )
    moves = (
        f"{say(before)} becomes {say(after)}" if after else f"{say(before)} stops at 0"
        for before, after in zip(values, shrunk, strict=True)
    )
    return point(
        f"The gradient step of ISTA has left the code at {say(values)}. Place the code after the "
        f"soft threshold, with {tex('t', t)}.",
        shrunk,
        mistakes,
        tolerance=0.35,
        figure=plane(
            "The plane of codes",
            "h",
            4,
            lk.dots(values, CODE, radius=5, label="before the threshold"),
            description=f"A dot at {say(values)}.",
        ),
        solution=f"Each entry, on its own, moves {say(t)} towards zero and never past it. So "
        f"{' and '.join(moves)}, which gives {say(shrunk)}.",
        given={"values": values, "t": t},
    )


@question(ISTA, variants=20)
def one_ista_step(rng: Generator) -> Number | None:
    # Two axes and a third unit atom have ‖W‖₂² = 2, which makes the library's step size 1/4.
    atoms, eta = np.array([[1, 0], [0, 1], rng.choice(UNIT_ATOMS)]), 0.25
    x, lam = signed(rng, [1, 2, 3, 4], 2), pick(rng, 0.4, 0.8, 1.2)
    code = np.array([pick(rng, 0, 1), 0, pick(rng, -1, 1)])
    residual = x - code @ atoms
    pull = atoms[2] @ residual
    stepped, answer = ista_step(x, atoms, code, 0)[2], ista_step(x, atoms, code, lam)[2]
    return number(
        f"The atoms are {tex_atoms(atoms)}, and {tex(X, x)}. Take one step of ISTA from "
        rf"{tex(H, code)}, with {tex(LAM, lam)}, $\bet = 1$ and {tex(ETA, eta)}. "
        r"What is the new $\hi3$?",
        answer,
        [
            (stepped, "That is the entry after the gradient step. Now shrink it.", m.NO_SHRINKING),
            (soft_threshold(stepped, lam), "The threshold is ηλ, not λ.", m.THRESHOLD_IS_ETA_LAM),
            (
                soft_threshold(code[2] + eta * pull, eta * lam),
                "The gradient of a square has a factor 2: the step is 2βη times the match.",
                m.FACTOR_TWO,
            ),
            (
                soft_threshold(code[2] + 2 * eta * atoms[2] @ x, eta * lam),
                "Match the atom with the residual, not with the observation itself.",
                m.NOT_THE_RESIDUAL,
            ),
            (
                soft_threshold(code[2] - 2 * eta * pull, eta * lam),
                "That step goes uphill. *Add* the atom’s match with the residual.",
                m.UPHILL,
            ),
        ],
        solution=f"The reconstruction is {say(code @ atoms)}, so the residual is {say(residual)}. "
        f"Its dot product with the third atom is {say(pull)}. **Step:** add 2βη = 0.5 times that "
        f"to {say(code[2])}, which gives {say(stepped)}. **Shrink:** move towards zero by "
        f"ηλ = {say(eta * lam)}, which gives {say(answer)}.",
        given={"atoms": atoms, "x": x, "code": code, "lam": lam, "eta": eta},
    )


@question(ISTA, variants=20)
def safe_step_size(rng: Generator) -> Number | None:
    lengths, beta = rng.choice([0.5, 1, 2, 2.5, 3], 2, replace=False), pick(rng, 0.5, 1, 2)
    atoms, norm = np.diag(lengths), lengths.max()
    eta = step_size(atoms, beta)
    return number(
        f"The atoms are {tex_atoms(atoms)}, and {tex(BETA, beta)}. What is ISTA’s safe step size "
        r"$\eta = 1/(2\bet\|\W\|_2^2)$?",
        eta,
        [
            (eta * norm, "You have the right norm, but it must be squared.", m.UNSQUARED_NORM),
            (2 * eta, "The factor 2, from the gradient of a square, is missing.", m.FACTOR_TWO),
            (
                1 / (2 * beta * lengths @ lengths),
                "That adds the squares of all the entries. This norm is the largest stretch.",
                m.LARGEST_STRETCH,
            ),
            (
                1 / (2 * beta * lengths.min() ** 2),
                "The *longer* atom sets the limit: it is along that one that a step overshoots.",
                m.LARGEST_STRETCH,
            ),
        ],
        decimals=3,
        solution=f"This dictionary stretches one axis by {say(lengths[0])} and the other by "
        f"{say(lengths[1])}, so its norm, the largest stretch, is {say(norm)}. The step size is "
        f"1/(2 × {say(beta)} × {say(norm**2)}) = {rounded(eta, 3)}. "
        "Longer atoms call for shorter steps.",
        given={"atoms": atoms, "beta": beta},
    )


@question(ISTA, variants=20)
def faulty_threshold(rng: Generator) -> Choice:
    t = pick(rng, 1, 2)
    small, large = signed(rng, [0.3, 0.4, 0.6, 0.8], 1), rng.choice([3, 4, 5], 2, replace=False)
    values = rng.permutation([*small, large[0], -large[1]])
    shrunk = soft_threshold(values, t)
    faults = {
        "It fails to shrink the entries that survive": values * (shrunk != 0),
        "It lets small entries cross to the other side": values - t * np.sign(values),
        "It sets every negative entry to zero": np.maximum(shrunk, 0),
        "It loses the signs of the entries": abs(shrunk),
    }
    fault = str(rng.choice(list(faults)))
    kinds = [m.NO_SHRINKING, m.CROSSING_ZERO, m.LOST_SIGN, m.LOST_SIGN]
    overlooked = kinds[list(faults).index(fault)]
    output = faults.pop(fault)
    return Choice(
        f"A friend’s soft threshold, with {tex('t', t)}, turns {say(values)} into {say(output)}. "
        "What is wrong with it?",
        right=fault,
        wrong=[
            (text, f"With that fault it would give {say(out)}.", overlooked)
            for text, out in faults.items()
        ],
        solution=f"Each entry should move {say(t)} towards zero, keep its sign, and stop if it "
        f"gets there. That gives {say(shrunk)}. Your friend’s {say(output)} goes wrong at "
        f"{listed(values[output != shrunk])}, because {fault.lower()}.",
        given={"values": values, "t": t, "output": output},
    )
