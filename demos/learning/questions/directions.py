"""Questions on which directions PCA finds, and which a dictionary can."""

import numpy as np
from numpy.random import Generator

from demos import mistakes as m
from demos.concepts import ALTERNATION
from demos.notation import UNIT_ATOMS
from lessonkit.questions import Multi, Number, question
from lessonkit.questions.posing import number, pick
from lessonkit.questions.writing import say, summed

PCA = "learning.md#what-pca-misses"


@question(ALTERNATION, variants=20, section=PCA)
def where_pca_points(rng: Generator) -> Number | None:
    first = 10 * int(rng.integers(0, 9))
    second = first + 10 * int(rng.integers(3, 9))
    middle = (first + second) // 2
    on_an_arm = "PCA follows the variance, and there is more of it between the arms than along one."
    return number(
        f"Data lie along two lines through the origin, at {first}° and {second}°, with the same "
        "variance along each. At what angle, from 0° to 180°, is PCA’s first axis?",
        middle,
        [
            (first, on_an_arm, m.WHAT_PCA_SEES),
            (second, on_an_arm, m.WHAT_PCA_SEES),
            ((middle + 90) % 180, "That is the axis of *least* variance.", m.WHAT_PCA_SEES),
        ],
        decimals=0,
        solution="The arms are alike, so the ellipse of variance is symmetric between them. Its "
        f"long axis halves the smaller angle, at {middle}°, where there are no data at all.",
        given={"first": first, "second": second},
    )


@question(ALTERNATION, section=PCA)
def when_pca_finds_the_atoms(rng: Generator) -> Multi:
    return Multi(
        "Sparse data have an arm along each atom. In which cases do PCA’s axes find all the atoms?",
        right=[
            (
                "Two perpendicular arms in a plane, one of them longer",
                "The ellipse of variance is then longest along the longer arm, and PCA finds both.",
                m.WHAT_PCA_SEES,
            ),
            (
                "Three perpendicular arms in space, all of different lengths",
                "Perpendicular atoms of unequal variance are found in any number of dimensions.",
                m.WHAT_PCA_SEES,
            ),
        ],
        wrong=[
            (
                "Two perpendicular arms in a plane, both of the same length",
                "The variance is then the same in every direction, so PCA cannot choose.",
                m.WHAT_PCA_SEES,
            ),
            (
                "Two arms 60° apart in a plane, one of them longer",
                "PCA’s axes are perpendicular, so they cannot lie along slanted arms.",
                m.WHAT_PCA_SEES,
            ),
            (
                "Three evenly spaced arms in a plane, all of different lengths",
                "PCA has only as many axes as there are dimensions.",
                m.WHAT_PCA_SEES,
            ),
        ],
        solution="PCA returns the axes of the ellipse of variance. They are the atoms only if the "
        "atoms are perpendicular and their variances differ.",
    )


@question(ALTERNATION, variants=20, section="learning.md#more-atoms-than-dimensions")
def saved_by_a_spare_atom(rng: Generator) -> Number | None:
    atom, length = rng.choice(UNIT_ATOMS), pick(rng, 1.5, 2, 2.5, 3, 4, 5, 10)
    x = length * atom
    before = np.abs(x).sum()
    mistakes = [
        (0, "The fit was exact already, but the new atom gives a shorter route.", m.EQUAL_COSTS),
        (length, "That is the new L1 norm. Take it from the old one.", m.COMPLEMENT),
    ]
    if x.prod() < 0:
        mistakes.append((abs(x.sum()) - length, "Add up the entries’ sizes.", m.NO_ABSOLUTE_VALUE))
    return number(
        f"The atoms (1, 0) and (0, 1) rebuild the observation {say(x)} exactly. You add the atom "
        f"{say(atom)}. By how much does the least L1 norm of an exact code fall?",
        before - length,
        mistakes,
        solution=f"The two axes need {summed(abs(x))} = {say(before)}. The new atom points "
        f"at the observation, and needs only its length, {say(length)}. That saves "
        f"{say(before - length)}, which is why the loss wants an atom on every arm.",
        given={"x": x, "atom": atom},
    )
