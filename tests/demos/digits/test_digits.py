"""The claims of docs/digits.md."""

from pathlib import Path

import numpy as np
import pytest
from scipy import spatial
from sklearn.linear_model import Lasso

from demos.digits import model as trained
from demos.digits.digit_drawing import digit_drawing
from demos.digits.digit_samples import digit_samples
from demos.digits.digit_shuffle import digit_shuffle, shuffle
from demos.digits.digit_strokes import USUAL, digit_strokes
from demos.digits.digit_training import BATCHES, ROUNDS, digit_training, training
from demos.digits.drawings import PRESETS, SIZE, framed
from demos.digits.mnist import HELD_OUT, TRAINING, labels, pixels, sheet
from sparse_coding import tile_atoms
from tests.demos.figures import outside
from tests.demos.pages import says

pytestmark = pytest.mark.usefixtures("precomputed")


def readouts(view):
    return {name: float(each.text.rstrip("%")) for name, each in view.readouts.items()}


def test_the_data():
    assert (Path(trained.__file__).parent / "data/digits.npz").stat().st_size < 1e6
    assert np.array_equal(labels(), np.arange(5000) % 10)
    assert (len(pixels()[TRAINING]), len(pixels()[HELD_OUT])) == (4000, 1000)
    assert len(np.unique(pixels(), axis=0)) == 5000
    assert (pixels().min(), pixels().max()) == (0, 1)
    np.testing.assert_allclose(
        pixels(14), pixels().reshape(-1, 14, 2, 14, 2).mean(axis=(2, 4)).reshape(-1, 196)
    )


def test_a_sheet_is_in_reading_order():
    images = np.arange(24).reshape(6, 2, 2)
    expected = np.block([list(images[:3]), list(images[3:])])
    assert np.array_equal(sheet(images.reshape(6, 4), 3), expected)


def test_most_atoms_are_much_smaller_than_a_digit():
    def area(rows):
        return (abs(rows) > 0.5 * abs(rows).max(axis=1, keepdims=True)).sum(axis=1)

    atoms, digits = area(trained.digit_model().atoms), area(pixels())
    assert len(atoms) == 100
    assert np.median(atoms) < 0.4 * np.median(digits)
    assert atoms.max() < np.median(digits)


def test_a_digit_takes_about_15_atoms_and_the_prior_about_18():
    used = np.count_nonzero(trained.digit_codes(), axis=1)
    assert used.mean() == pytest.approx(15, abs=0.6)
    assert trained.digit_model().chances.sum() == pytest.approx(18, abs=0.6)


@pytest.mark.parametrize("digit", [3, 4, 5, 1006])
def test_a_digit_is_assembled_from_its_atoms(digit):
    steps = [readouts(digit_strokes(count, digit)) for count in range(USUAL + 1)]
    assert [each["added"] for each in steps] == list(range(USUAL + 1))
    assert steps[0]["explained"] == 0 < steps[6]["explained"] < steps[-1]["explained"]
    assert steps[-1]["explained"] > 70


@pytest.mark.parametrize("preset", PRESETS)
def test_a_drawing_is_rebuilt_by_the_lasso_and_a_large_penalty_uses_fewer_atoms(preset):
    x, atoms = framed(PRESETS[preset]).ravel(), trained.digit_model().atoms
    oracle = Lasso(0.5 / (2 * 784), fit_intercept=False, positive=True, tol=1e-10, max_iter=10**5)
    code = oracle.fit(atoms.T, x).coef_
    left_over = 100 * np.sum((x - code @ atoms) ** 2) / np.sum(x**2)
    assert readouts(digit_drawing(PRESETS[preset], 0.5)) == pytest.approx(
        {"used": np.count_nonzero(code), "left_over": left_over}, abs=0.5
    )
    used = [readouts(digit_drawing(PRESETS[preset], lam))["used"] for lam in (0.2, 2, 4)]
    assert used[0] > used[1] > used[2]


@pytest.mark.parametrize("lam", [0.2, 0.5, 1, 2, 4])
def test_less_is_left_over_of_a_digit_than_of_a_letter_or_a_face(lam):
    left = {name: readouts(digit_drawing(ink, lam))["left_over"] for name, ink in PRESETS.items()}
    assert max(left.pop("three"), left.pop("seven")) < min(left.values())


def test_an_empty_pad_and_a_full_one():
    assert readouts(digit_drawing(np.zeros((SIZE, SIZE)))) == {"used": 0, "left_over": 0}
    assert 0 < readouts(digit_drawing(np.ones((SIZE, SIZE))))["left_over"] < 100


def test_likeness_is_the_cosine_with_the_closest_training_digit():
    codes = trained.digit_codes()[:20]
    images = codes @ trained.digit_model().atoms
    cosines = 1 - spatial.distance.cdist(images, pixels()[TRAINING], "cosine")
    assert trained.likeness(codes) == pytest.approx(cosines.max(axis=1).mean(), abs=1e-5)
    kept = trained.real_likeness()["each"]
    assert kept[:9].mean() == pytest.approx(trained.likeness(trained.digit_codes()[:9]))


def test_shuffled_digits_are_as_poor_as_samples_and_the_class_helps():
    settings = [(0, False), (100, False), (100, True)]
    real, shuffled, by_class = (readouts(digit_shuffle(*each)) for each in settings)
    likenesses = [each["likeness"] for each in (real, shuffled, by_class)]
    assert says("digits", "drops from {:.2f} to {:.2f}".format(*likenesses))
    assert says("digits", f"recovers to {likenesses[2]:.2f}")
    assert real["on"] == shuffled["on"] == by_class["on"]
    for draw in range(3):
        samples = readouts(digit_samples(draw))
        assert samples["drawn_likeness"] == pytest.approx(shuffled["likeness"], abs=0.025)
        assert samples["real_likeness"] == pytest.approx(real["likeness"], abs=0.025)


def test_the_shuffle_keeps_the_marginals_and_nothing_else():
    real, atoms = trained.digit_codes(), trained.digit_model().atoms
    mixed, by_class = shuffle(real, range(100), False), shuffle(real, range(100), True)
    assert np.array_equal(shuffle(real, [3], False)[:, 4:], real[:, 4:])

    def correlations(codes):
        return np.corrcoef(codes.T)[np.triu_indices(100, 1)]

    def blocks(codes):
        """How much the use of an atom differs from class to class."""
        return (codes != 0).reshape(100, 10, 100).mean(axis=0).std(axis=0).mean()

    assert blocks(by_class) == blocks(real) > 3 * blocks(mixed)
    assert np.array_equal(np.sort(mixed, axis=0), np.sort(real, axis=0))
    assert np.array_equal(np.sort(by_class[7::10], axis=0), np.sort(real[7::10], axis=0))
    assert correlations(mixed).std() == pytest.approx(len(real) ** -0.5, rel=0.2)  # Chance alone.
    assert correlations(real).std() > 2 * correlations(mixed).std()
    np.testing.assert_allclose((mixed @ atoms).mean(0), (real @ atoms).mean(0), atol=1e-12)
    assert not np.allclose((mixed @ atoms).var(0), (real @ atoms).var(0), rtol=0.1)
    assert not np.array_equal(*(np.sort(np.count_nonzero(c, axis=1)) for c in (mixed, real)))


def test_retraining_gives_the_shipped_model_and_the_bound_never_falls():
    states = list(training())
    bounds = [state.bound for state in states[-ROUNDS - 1 :]]
    assert (np.diff(bounds) > 0).all()
    assert states[BATCHES].atoms.min() >= 0 > states[-1].model.atoms.min()
    shipped = tile_atoms(trained.digit_model().atoms)
    assert np.mean(abs(tile_atoms(states[-1].model.atoms) - shipped)) < 0.005


def test_a_smaller_beta_switches_fewer_atoms_on():
    *_, last = digit_training(beta=5, seed=2)
    assert last.progress == 1
    assert not outside(last.describe()["panels"][1])
    assert readouts(last)["on"] < trained.digit_model().chances.sum() / 2
