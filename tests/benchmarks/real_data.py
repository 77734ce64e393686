"""The pages on photographs: their speed from disk, and denoising beside scikit-learn."""

import io
import statistics
import warnings
from urllib.request import urlopen

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from skimage import data
from sklearn.decomposition import MiniBatchDictionaryLearning
from sklearn.linear_model import orthogonal_mp_gram

from demos.denoising import contest as page_settings
from demos.natural_images.patches import SIZE
from sparse_coding import assemble_patches, extract_patches, learn_dictionary
from sparse_coding.restoration import MARGIN, dct_atoms, denoise, psnr
from tests.benchmarks.solvers_timing import clock, print_table
from tests.support.edges import edge_share
from tests.support.reader import open_demo, press, set_control

ROUNDS, SIGMA = 5, 25 / 255
# The settings were chosen on the lesson's own five photographs, and on none of these.
UNSEEN = ["astronaut", "brick", "clock", "coins", "immunohistochemistry", "moon", "rocket", "text"]

WATCH = """demo => {
  const picture = () => demo.querySelector("img").src;
  const run = (window.run = { frames: [] });
  let last = picture();
  for (const type of ["click", "input"]) {
    demo.addEventListener(type, () => (run.start ??= performance.now()), { capture: true });
  }
  new MutationObserver(() => {
    const seconds = (performance.now() - run.start) / 1000;
    if (picture() !== last) run.frames.push([seconds, (last = picture())]);
    if (demo.matches('[data-state="live"]:not([data-stale])')) run.seconds ??= seconds;
  }).observe(demo, { subtree: true, attributes: true, childList: true });
}"""


def watched_run(browser, site, name, **setting):
    """The first run in a new profile, once Python has started: its pictures and their times."""
    with browser.new_context() as context:
        page = context.new_page()
        demo = open_demo(page, site.as_uri() + "/", name, live=False)
        for state in ("loading", "static"):
            expect(demo).to_have_attribute("data-state", state, timeout=120_000)
        demo.evaluate(WATCH)
        for control, value in setting.items():
            set_control(demo, control, value)
        if not setting:
            press(demo, "Run")
        page.wait_for_function("run.seconds", polling=500, timeout=120_000)
        return page.evaluate("run")


def atoms_in(url):
    with urlopen(url) as file:
        tiles = np.pad(np.asarray(Image.open(io.BytesIO(file.read())), float), (0, 1))
    rows = len(tiles) // (SIZE + 1)
    squares = tiles.reshape(rows, SIZE + 1, rows, SIZE + 1)[:, :SIZE, :, :SIZE]
    return squares.swapaxes(1, 2).reshape(-1, SIZE**2)


def speeds(browser, site):
    def row(label, seconds, target):
        return label, f"{statistics.median(seconds):.2f} s", f"{max(seconds):.2f} s", target

    runs = [watched_run(browser, site, "natural_images") for _ in range(ROUNDS)]
    yield row("First frame, the random start", [run["frames"][0][0] for run in runs], "1 s")
    yield row("Second frame, after one step", [run["frames"][1][0] for run in runs], "")
    plain = [
        next(seconds for seconds, url in run["frames"] if edge_share(atoms_in(url)) >= 0.8)
        for run in runs
    ]
    yield row("80% of the atoms on show are edge detectors", plain, "5 s")
    yield row("The whole run", [run["seconds"] for run in runs], "")
    for kind, setting in [("grey", {}), ("colour", {"photograph": "coffee"})]:
        runs = [watched_run(browser, site, "denoising", **setting) for _ in range(ROUNDS)]
        label = f"256 × 256 in {kind}: learning and all three denoisers"
        yield row(label, [run["seconds"] for run in runs], "5 s")


def ours(noisy):
    patches, n_atoms = page_settings.busy_patches(noisy, 4 * SIGMA), page_settings.N_ATOMS
    fit = learn_dictionary(patches, n_atoms, 4 * SIGMA, max_steps=page_settings.STEPS)
    return denoise(noisy, fit.atoms, SIGMA)


def theirs(noisy):
    """The same patches, penalty and stopping error, with scikit-learn's learner and pursuit."""
    learner = MiniBatchDictionaryLearning(page_settings.N_ATOMS, alpha=2 * SIGMA, random_state=0)
    atoms = learner.fit(page_settings.busy_patches(noisy, 4 * SIGMA)).components_
    patches = extract_patches(noisy, page_settings.SIZE, stride=2)
    means = patches.mean(axis=1, keepdims=True)
    patches -= means
    energies, allowed = np.vecdot(patches, patches), patches.shape[1] * (MARGIN * SIGMA) ** 2
    busy = energies > allowed  # Its pursuit would give even a flat patch one atom.
    codes = np.zeros((len(patches), len(atoms)))
    codes[busy] = orthogonal_mp_gram(
        atoms @ atoms.T, atoms @ patches[busy].T, tol=allowed, norms_squared=energies[busy]
    ).T
    return assemble_patches(codes @ atoms + means, noisy.shape, page_settings.SIZE, stride=2)


def unseen(name):
    picture = Image.fromarray(getattr(data, name)()).convert("L")
    picture.thumbnail((256, 256), Image.Resampling.LANCZOS)
    return np.asarray(picture) / 255


def scores(clean):
    noisy = clean + np.random.default_rng(0).normal(0, SIGMA, clean.shape)
    results = [
        page_settings.best_blur(noisy, clean),
        denoise(noisy, dct_atoms(), SIGMA),
    ]
    seconds = []
    for pipeline in (theirs, ours):
        start = clock()
        with warnings.catch_warnings(action="ignore"):
            results.append(pipeline(noisy))
        seconds.append(clock() - start)
    return [psnr(result.clip(0, 1), clean) for result in results] + seconds


def qualities():
    def row(label, numbers):
        units = 4 * ["dB"] + 2 * ["s"]
        return label, *(f"{number:.2f} {unit}" for number, unit in zip(numbers, units, strict=True))

    found = []
    for name in UNSEEN:
        found.append(scores(unseen(name)))
        yield row(name, found[-1])
    yield row("Mean", np.mean(found, axis=0))


def report(browser, site):
    print_table(
        "From Run, in Chromium from disk",
        ["Until", f"Median of {ROUNDS}", "Slowest", "Target"],
        speeds(browser, site),
    )
    print_table(
        "PSNR after noise of σ = 25/255",
        ["Photograph", "Best blur", "DCT", "scikit-learn", "Ours", "Its time", "Our time"],
        qualities(),
    )
