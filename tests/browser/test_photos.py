"""A reader's own photograph: from the file, through the denoiser, to a saved picture."""

import io

import numpy as np
import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.support.reader import demo_on, open_demo, press, readout, set_control, settled

RED, BLUE, WHITE = (200, 30, 30), (30, 30, 200), (255, 255, 255)

DROP = """(demo, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.png"));
  const options = { dataTransfer, bubbles: true, cancelable: true };
  return ["dragover", "drop"].map(type => demo.dispatchEvent(new DragEvent(type, options)));
}"""


def halves(size, left=RED, right=BLUE, mode="RGB"):
    image = Image.new(mode, size, right)
    image.paste(left, (0, 0, size[0] // 2, size[1]))
    return image


@pytest.fixture
def demo(page, disk):
    """With noise asked for, since plain shapes have none of their own to remove."""
    page.goto(f"{disk}denoising.html?denoising.sigma=5#demo-denoising")
    return demo_on(page, "denoising")


@pytest.fixture
def choose(tmp_path):
    def choose_file(demo, image, name="mine.png", **options):
        image.save(tmp_path / name, **options)
        demo.locator("[type=file]").set_input_files(tmp_path / name)
        expect(demo.locator(".lk-note")).to_contain_text(f"Using {name}")

    return choose_file


def saved(demo, name="denoised.png"):
    with demo.page.expect_download() as started:
        settled(demo).get_by_role("link", name="Save").click()
    assert started.value.suggested_filename == name
    return Image.open(io.BytesIO(started.value.path().read_bytes()))


def assert_halves(pixels, left, right):
    halves = np.array_split(np.asarray(pixels), 2, axis=1)
    np.testing.assert_allclose([np.median(h, axis=(0, 1)) for h in halves], [left, right], atol=8)


def test_a_phone_photograph_is_turned_upright_and_any_is_scaled_down_with_a_note(demo, choose):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # Its left side belongs at the top.
    choose(demo, halves((4032, 3024)), "phone.jpg", exif=exif)
    expect(demo.locator(".lk-note")).to_contain_text("Scaled down from 3024 × 4032 to 384 × 512.")
    result = saved(demo)
    assert result.size == (384, 512)
    assert_halves(np.swapaxes(result, 0, 1), RED, BLUE)
    # `tests/demos/denoising` gives both demos every such shape.
    choose(demo, halves((1, 1)))
    assert saved(demo).size == (1, 1)
    choose(other := demo_on(demo.page, "inpainting"), halves((3000, 1)))
    assert saved(other, "filled-in.png").size == (512, 1)


def test_grey_stays_grey_a_drop_works_and_a_bad_file_loses_nothing(demo, choose, tmp_path):
    ours, file = demo.locator("img").first.get_attribute("src"), io.BytesIO()
    choose(demo, halves((60, 40), 60, 190, "L"), "grey.png")
    result = saved(demo)
    assert (result.mode, result.size) == ("L", (60, 40))
    assert_halves(result, 60, 190)
    expect(demo.locator(".lk-note")).not_to_contain_text("Scaled")
    halves((60, 40), (*RED, 255), (0, 0, 0, 0), "RGBA").save(file, "PNG")
    # Both events must be cancelled, or the browser would open the file in place of the lesson.
    assert demo.evaluate(DROP, list(file.getvalue())) == [False, False]
    expect(demo.locator(".lk-note")).to_contain_text("Using dropped.png")
    assert_halves(saved(demo), RED, WHITE)
    for size, message in [(0, "is not an image"), (50_000_001, "is over the limit of 50 MB")]:
        (tmp_path / "notes.png").write_bytes(b"x" * size)
        demo.locator("[type=file]").set_input_files(tmp_path / "notes.png")
        expect(demo.locator(".lk-note")).to_contain_text(f"notes.png {message}")
    assert_halves(saved(demo), RED, WHITE)
    press(demo, "Reset")
    expect(demo.locator("img").first).to_have_attribute("src", ours)
    expect(demo.locator(".lk-note")).to_be_empty()


def test_only_its_own_noise_is_removed_the_last_choice_wins_and_a_link_keeps_it(page, disk, choose):
    demo = open_demo(page, disk, "denoising", live=False)
    clean = np.asarray(halves((80, 60)), float)
    noisy = np.random.default_rng(0).normal(clean, 10).clip(0, 255).astype(np.uint8)
    choose(demo, Image.fromarray(noisy), "noisy.png")
    assert np.std(saved(demo) - clean) < 0.4 * np.std(noisy - clean)
    assert float(readout(demo, "sigma").inner_text()) == pytest.approx(10, rel=0.2)
    menu, sigma = demo.locator("select"), demo.locator('input[name="sigma"]')
    for _ in range(2):
        choose(demo, halves((60, 40)))
        expect(menu.locator(":checked")).to_have_text("your own")
        expect(sigma).to_have_value("0")
        set_control(demo, "photograph", "cat")
        expect(sigma).to_have_value("25")
        expect(demo.locator(".lk-note")).to_be_empty()
    set_control(demo, "photograph", "your own")
    link = page.locator('article a[href$="#demo-denoising"]').first
    link.evaluate("link => link.search = 'denoising.sigma=5'")
    link.click()
    expect(sigma).to_have_value("5")
    expect(menu.locator(":checked")).to_have_text("your own")
    set_control(demo, "sigma", 10)
    assert saved(demo).size == (60, 40)


def test_the_photograph_never_leaves_the_page(page, web, choose):
    page.goto(f"{web}denoising.html?denoising.sigma=5#demo-denoising")
    demo = demo_on(page, "denoising")
    choose(demo, halves((30, 20)), "first.png")
    saved(demo)
    page.wait_for_load_state("networkidle")
    page.requests.clear()
    choose(demo, halves((60, 40)))
    assert saved(demo).size == (60, 40)
    assert [url for url in page.requests if not url.startswith(("data:", "blob:"))] == []
    press(demo, "Copy link to this setting")
    expect(demo.get_by_text("without your photograph")).to_be_visible()
    assert "denoising.own" not in page.url
    assert page.evaluate("JSON.stringify([localStorage, sessionStorage]).length") < 1000
