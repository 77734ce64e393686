"""Questions on why the atoms are rescaled."""

import numpy as np
from numpy.random import Generator

import lessonkit as lk
from demos import mistakes as m
from demos.colors import ATOM
from demos.concepts import RESCALING
from demos.notation import LAM, H
from lessonkit.questions import Choice, Multi, Number, Point, question
from lessonkit.questions.posing import number, pick, plane, point, signed
from lessonkit.questions.writing import rounded, say, summed, tex
from sparse_coding import lam_max, objective, rescaled_step


@question(RESCALING, variants=20)
def cost_after_stretching(rng: Generator) -> Number | None:
    lam, s, miss = pick(rng, 0.5, 1, 2), pick(rng, 2, 3, 4, 5), pick(rng, 0.5, 1, 2)
    code = signed(rng, [1, 2, 3, 4, 5], 2)
    # Any atoms would do. These leave the squared error miss².
    atoms, x = np.eye(2, 3), np.r_[code, miss]
    penalty, error = lam * abs(code).sum(), miss**2
    cost = objective(x, s * atoms, code / s, lam)
    return number(
        rf"With {tex(LAM, lam)} and $\bet = 1$, the code {tex(H, code)} leaves the squared error "
        f"{say(error)}. You make every atom {say(s)} times longer and divide the code by {say(s)}. "
        "What does it cost now?",
        cost,
        [
            (
                penalty + error,
                "That was the cost before. The smaller code pays less penalty.",
                m.STRETCHING,
            ),
            (
                (penalty + error) / s,
                "The reconstruction is unchanged, so the error is too.",
                m.STRETCHING,
            ),
            (
                penalty / s**2 + error,
                "The L1 norm falls in proportion, not by the square.",
                m.WRONG_NORM,
            ),
            (
                penalty * s + error,
                "The penalty is on the code, which shrank, not on the atoms.",
                m.STRETCHING,
            ),
            (penalty / s, "That is the new penalty. Add the squared error.", m.NO_ERROR),
        ],
        solution=f"The reconstruction is the same, so the squared error stays at {say(error)}. The "
        f"penalty falls from {say(penalty)} to {say(penalty)}/{say(s)}, and the cost is "
        f"{say(penalty)}/{say(s)} + {say(error)} = {rounded(cost, 2)}. "
        "It fell, and nothing was learned.",
        given={"lam": lam, "s": s, "code": code, "error": error},
    )


@question(RESCALING, variants=20)
def rescale_an_atom(rng: Generator) -> Point | None:
    fitted = signed(rng, [0.6, 0.8], 2) * pick(rng, 0.4, 1.5, 2)
    length = np.linalg.norm(fitted)
    atom = rescaled_step([fitted], [[1]], [[1, 0]])[0]
    return point(
        f"The least-squares refit has left an atom at {say(fitted)}. Place it after the rescaling.",
        atom,
        [
            (
                fitted,
                "That is where it was. The rescaling gives every atom the length 1.",
                m.UNIT_LENGTH,
            ),
            (
                fitted / abs(fitted).sum(),
                "That divides by the L1 norm. Use the ordinary length.",
                m.WRONG_NORM,
            ),
        ],
        tolerance=0.13,
        figure=plane(
            "The atom after the refit",
            "x",
            1.7,
            lk.arrows(fitted, ATOM, label="refitted atom"),
            description=f"An arrow from the origin to {say(fitted)}.",
        ),
        solution=f"Its length is √({summed(fitted**2)}) = {say(length)}. Dividing by that gives "
        f"{say(atom)}. The direction, which is what the refit learned, is kept.",
        given={"fitted": fitted},
    )


@question(RESCALING, variants=20)
def weakened_penalty(rng: Generator) -> Number | None:
    lam, s = pick(rng, 0.6, 1.2, 1.8, 2.4, 3, 6), pick(rng, 1.5, 2, 3, 4, 6)
    # Penalties are equivalent when they are the same share of the one that empties the code.
    answer = lam / lam_max([1], [[s]]) * lam_max([1], [[1]])
    return number(
        f"Training with {tex(LAM, lam)} and no rescaling has let every atom grow to the length "
        f"{say(s)}. You cut them back to length 1. Which λ now gives the same reconstructions as "
        "the long atoms gave?",
        answer,
        [
            (
                lam * s,
                "Long atoms need smaller codes, so they felt a *weaker* penalty.",
                m.STRETCHING,
            ),
            (
                lam / s**2,
                "The L1 penalty falls in proportion to the length, not to its square.",
                m.WRONG_NORM,
            ),
            (
                lam,
                "With that λ the short atoms need larger codes, and pay more for them.",
                m.STRETCHING,
            ),
        ],
        solution=f"A long atom did the same work with an entry {say(s)} times smaller, so it paid "
        f"that much less. Atoms of length 1 match it at λ = {say(lam)}/{say(s)} = {say(answer)}. "
        "Letting the atoms grow is a way of turning λ down.",
        given={"lam": lam, "s": s},
    )


@question(RESCALING)
def without_rescaling(rng: Generator) -> Multi:
    return Multi(
        "Two atoms learn from data in two dimensions. You leave out the rescaling, and encode and "
        "refit for a great many rounds. What happens?",
        right=[
            (
                "The atoms get longer",
                "The refit lengthens the atoms, to make up for shrunken codes.",
                m.GROWING_ATOMS,
            ),
            (
                "The codes get smaller",
                "Longer atoms rebuild the same data from smaller codes.",
                m.STRETCHING,
            ),
            (
                "The squared error drifts towards zero",
                "The scaling itself improves no fit, but the penalty stops biting, so the error "
                "does drift towards zero.",
                m.STRETCHING,
            ),
            (
                "The loss ends lower than with rescaling",
                "The loss does end lower, since both of its terms fade. That is no victory.",
                m.STRETCHING,
            ),
        ],
        wrong=[
            (
                "The pressure to be sparse gets stronger",
                "Small is not sparse. Atoms of length *s* feel the penalty λ/*s*, which "
                "fades away.",
                m.STRETCHING,
            ),
            (
                "The atoms’ lengths settle near 1",
                "Nothing in the loss holds the lengths near 1: longer is always cheaper.",
                m.GROWING_ATOMS,
            ),
        ],
        solution="Growing atoms act like a falling λ. The loss looks better and better, while the "
        "model turns into plain least squares, in which nothing asks for a sparse code.",
    )


@question(RESCALING)
def rising_loss(rng: Generator) -> Choice:
    return Choice(
        "One round of encode, refit and rescale has raised the loss. Which change makes sure that "
        "no round does, and still keeps the atoms from growing?",
        right="Refit one atom at a time, within the length limit",
        wrong=[
            (
                "Solve each lasso to a much higher precision",
                "The loss can rise even with exact codes. It is the rescaling that raises it.",
                m.WHAT_LOWERS_THE_LOSS,
            ),
            (
                "Rescale only the atoms whose length is below 1",
                "The refit tends to make atoms longer, and those would be left to grow.",
                m.GROWING_ATOMS,
            ),
            (
                "Rescale the codes to length 1, and leave the atoms alone",
                "That spoils the best codes, so it can raise the loss too.",
                m.WHAT_LOWERS_THE_LOSS,
            ),
        ],
        solution="Least squares ignores the limit on length, and the rescaling that follows "
        "ignores the loss. Giving one atom its best value of length at most 1 respects both. Its "
        "old value is among the candidates, so the loss cannot go up.",
    )
