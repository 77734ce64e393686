"""Questions on alternation."""

import numpy as np
from numpy.random import Generator

import lessonkit as lk
from demos import mistakes as m
from demos.colors import OBSERVATION
from demos.concepts import ALTERNATION
from demos.notation import LAM, UNIT_ATOMS
from lessonkit.questions import Choice, Multi, Number, Order, Point, prediction, question
from lessonkit.questions.posing import number, pick, plane, point, ticks
from lessonkit.questions.writing import listed, say, summed, table, tex
from sparse_coding import alternate, encode, least_squares_step, objective


@prediction
def predict_atom_lengths(rng: Generator) -> Choice:
    return Choice(
        "Leave out the rescaling, and just encode and refit, over and over. "
        "What happens to the lengths of the atoms?",
        right="They keep on growing",
        wrong=[
            (
                "They shrink towards zero",
                "The penalty is on the codes. It is they that shrink.",
                m.GROWING_ATOMS,
            ),
            (
                "They settle near length 1",
                "Nothing in the loss prefers the length 1, or any other.",
                m.GROWING_ATOMS,
            ),
        ],
        solution="Longer atoms rebuild the same data from smaller codes, which pay less penalty. "
        "Switch the rescaling off below and press Play.",
    )


@question(ALTERNATION, variants=20)
def refit_one_atom(rng: Generator) -> Point | None:
    codes = rng.permutation([0, pick(rng, -1, 1), pick(rng, 1, 2)])
    data = rng.integers(-3, 4, (3, 2))
    pulled, weight = codes @ data, codes @ codes
    used = data[codes != 0]
    if len(np.unique(data, axis=0)) < 3 or np.sign(used[0] @ used[1]) != np.sign(
        codes[codes != 0].prod()
    ):
        return None  # The codes should look like ones that an encoder gave.
    atom = least_squares_step(data, codes[:, None], [[1, 0]])[0]
    mistakes = [
        (
            pulled,
            "That is the weighted sum. Divide it by the sum of the squared codes.",
            m.LEAST_SQUARES,
        ),
        (
            data.mean(axis=0),
            "That is the plain mean. Weight each observation by its code.",
            m.LEAST_SQUARES,
        ),
        (
            atom / (np.linalg.norm(atom) or 1),
            "That is the atom after rescaling, a step too far.",
            m.ORDER_OF_A_ROUND,
        ),
    ]
    if abs(codes).sum() != weight:
        mistakes.append(
            (
                pulled / abs(codes).sum(),
                "Divide by the sum of the *squared* codes.",
                m.LEAST_SQUARES,
            )
        )
    return point(
        f"A dictionary has one atom. The observations {listed(data)} have the codes "
        f"{listed(codes)}. Place the atom after the least-squares refit, before any rescaling.",
        atom,
        mistakes,
        tolerance=0.3,
        figure=plane(
            "The observations and their codes",
            "x",
            4,
            lk.dots(data, OBSERVATION, radius=5, label="observations"),
            lk.text(data, [f"h = {say(code)}" for code in codes], OBSERVATION, shift=(0, 14)),
            description=f"Dots at {listed(data)}.",
        ),
        solution="Weight each observation by its code and add: "
        f"{' + '.join(map(say, codes[codes != 0, None] * used))} = {say(pulled)}. The one whose "
        "code is zero does not pull at all. Divide by the sum of the squared codes, "
        f"{say(weight)}, and the atom is {say(atom)}.",
        given={"data": data, "codes": codes},
    )


@question(ALTERNATION, variants=20)
def loss_after_encoding(rng: Generator) -> Number | None:
    atoms, lam = np.array([[1, 0]]), pick(rng, 1, 2)
    data = np.array([[pick(rng, 2, 3, -2, -3, 4), pick(rng, 0, 1)], [pick(rng, 0.2, -0.4), 2]])
    _, codes, loss = next(alternate(data, atoms, lam))
    costs, errors = objective(data, atoms, codes, lam), objective(data, atoms, codes, 0)
    return number(
        rf"A dictionary has the one atom (1, 0), with {tex(LAM, lam)} and $\bet = 1$. The data "
        f"are {listed(data)}. What is the loss after the encoding step?",
        loss,
        [
            (loss / 2, "That is the mean of the costs. The loss is their sum.", m.SUM_OR_MEAN),
            (
                errors.sum(),
                "That is the squared error alone. The loss includes the penalties.",
                m.NO_PENALTY,
            ),
            (
                objective(data, atoms, data[:, :1], lam).sum(),
                "Those codes are not the best ones. Shrink each by λ/2, stopping at zero.",
                m.NO_SHRINKING,
            ),
            (
                loss - data[:, 1] @ data[:, 1],
                "What lies across the atom counts as error too.",
                m.NO_ERROR,
            ),
        ],
        solution=f"Each code is the first coordinate, soft-thresholded by λ/2 = {say(lam / 2)}."
        + table(
            ["Observation", "Code", "Penalty", "Error"], data, codes[:, 0], costs - errors, errors
        )
        + f"The loss is the sum of the two costs: {summed(costs)} = {say(loss)}.",
        given={"data": data, "lam": lam},
    )


@question(ALTERNATION, variants=20)
def who_pulls_the_atom(rng: Generator) -> Multi | None:
    atom, lam = rng.choice(UNIT_ATOMS), pick(rng, 1, 2.2, 3)
    data = rng.integers(-3, 4, (5, 2))
    along, codes = data @ atom, encode(data, [atom], lam)[:, 0]
    if (
        not data.any(axis=1).all()
        or codes.min() >= 0
        or np.count_nonzero(codes) > rng.integers(1, 5)
    ):
        return None
    return ticks(
        rf"A dictionary has the one atom {say(atom)}, with {tex(LAM, lam)} and $\bet = 1$. You "
        "encode these five observations, then refit. Which of them pull on the atom?",
        [
            (
                say(x),
                x,
                f"{say(x)} has the dot product {say(c)} with the atom, so its code is {say(code)} "
                + ("and it pulls." if code else "and it does not pull."),
                m.WHO_PULLS,
            )
            for x, c, code in zip(data, along, codes, strict=True)
        ],
        codes != 0,
        solution="An observation pulls in proportion to its code, and a negative code pulls too. "
        "The code is zero when the dot product with the atom is no larger in size than "
        f"λ/2 = {say(lam / 2)}. So an atom learns only from the observations that use it.",
        given={"atom": atom, "lam": lam},
    )


@question(ALTERNATION)
def one_round(rng: Generator) -> Order:
    # Each step names what it works on, so that no other order is a way to learn a dictionary.
    start, solve = "Choose random atoms of length 1", "Solve a lasso for each observation"
    refit = "Refit the atoms to those codes, by least squares"
    rescale = "Divide each refitted atom by its length"
    again = "Go back to the lasso, unless the loss has settled"
    return Order(
        "Put the steps of learning a dictionary in order.",
        items=[start, solve, refit, rescale, again],
        mistakes=[
            (
                [start, refit, rescale, solve, again],
                "The least-squares fit holds the codes fixed, so the codes must come first.",
                m.ORDER_OF_A_ROUND,
            ),
            (
                [start, refit, solve, rescale, again],
                "There are no codes yet to fit the atoms to.",
                m.ORDER_OF_A_ROUND,
            ),
            (
                [start, rescale, solve, refit, again],
                "The starting atoms have length 1 already, and none has been refitted yet.",
                m.ORDER_OF_A_ROUND,
            ),
            (
                [start, solve, rescale, refit, again],
                "No atom has been refitted yet. It is the refit that changes the lengths.",
                m.ORDER_OF_A_ROUND,
            ),
        ],
        solution="Each half is easy when the other is held fixed. Atoms give codes, by the lasso. "
        "Codes give better atoms, by least squares. The rescaling then stops the atoms growing.",
    )


@question(ALTERNATION)
def why_alternate(rng: Generator) -> Choice:
    return Choice(
        "Why is the dictionary learned by alternation, and not by exact maximum likelihood?",
        right="The likelihood is an intractable integral over all the codes",
        wrong=[
            (
                "The likelihood does not depend on which atoms we choose",
                "It does: the atoms decide which observations each code can produce.",
                m.WHY_ALTERNATE,
            ),
            (
                "Alternation reaches the very same dictionary in fewer steps",
                "It keeps only the best code for each observation, so it solves another problem.",
                m.LOSS_IS_LIKELIHOOD,
            ),
            (
                "The best code for each observation is too hard to find exactly",
                "Finding one best code is a convex problem. Summing over all of them is the "
                "hard one.",
                m.FALSE_MINIMA,
            ),
        ],
        solution="The probability of an observation adds up every code that might have made it. "
        "With a sparse prior that integral has no closed form in general, and it has a dimension "
        "for each atom. Alternation makes do with the one best code.",
    )


@question(ALTERNATION, section="learning.md#what-became-of-the-probabilities")
def alternation_guarantees(rng: Generator) -> Multi:
    return Multi(
        "Alternation encodes, refits the atoms by least squares, and rescales them. "
        "Which of these can you rely on?",
        right=[
            (
                "The encoding step never raises the loss",
                "Encoding picks the best codes for the present atoms, so it cannot raise the loss.",
                m.WHAT_LOWERS_THE_LOSS,
            ),
            (
                "The refit never changes the total penalty",
                "The refit holds the codes fixed, and the penalty depends on nothing else.",
                m.WHAT_LOWERS_THE_LOSS,
            ),
        ],
        wrong=[
            (
                "A whole round never raises the loss",
                "A whole round can raise the loss: the rescaling can undo more than the "
                "refit gained.",
                m.WHAT_LOWERS_THE_LOSS,
            ),
            (
                "Every start leads to the same dictionary",
                "Each half is convex but the whole is not, so different starts can "
                "end differently.",
                m.LOCAL_OPTIMA,
            ),
            (
                "The likelihood of the data goes up each round",
                "The link to the likelihood is a bound that is infinitely loose. It is a "
                "motivation, and no guarantee.",
                m.LOSS_IS_LIKELIHOOD,
            ),
        ],
        solution="Encoding and refitting each solve their own half exactly, so neither raises the "
        "loss. Nothing more is promised: not for the rescaling, not for where the loop ends, and "
        "not for the likelihood.",
    )
