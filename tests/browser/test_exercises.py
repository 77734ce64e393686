import pytest
from playwright.sync_api import expect

from demos.exercises import inference, learning
from lessonkit.questions import Question
from tests.support.reader import expect_answered, on_dialog, press, write_code

EXERCISES = {
    name: each.variants()[0][1]
    for name, each in (vars(inference) | vars(learning)).items()
    if isinstance(each, Question)
}
NAME = "write_soft_threshold"
RIGHT = "import numpy as np\ndef soft(v, t): return v - np.clip(v, -t, t)"
HARD = "import numpy as np\ndef soft(v, t): return np.where(abs(v) > t, v, 0)"


def check(exercise, source, result):
    write_code(exercise, source)
    expect(exercise).not_to_have_attribute("data-result", result)
    press(exercise, "Check")
    expect(exercise).to_have_attribute("data-result", result)
    return exercise.locator(".lk-feedback").inner_text()


@pytest.fixture
def exercise(page, disk):
    page.goto(f"{disk}exercises.html")
    return page.locator(f'lesson-question[name="{NAME}"]')


def test_failures_cost_nothing_and_the_first_pass_counts(page, exercise, disk):
    assert "line 1" in check(exercise, "def soft(:", "invalid")
    feedback = check(exercise, HARD, "wrong")
    assert all(word in feedback for word in ("Input", "Expected", "Got", "costs you nothing"))
    assert EXERCISES[NAME].grade(HARD).advice in feedback
    check_code_cannot_change_the_checks_and_can_be_stopped(exercise)
    expect_answered(page, 0)
    assert "up to Familiar" in check(exercise, RIGHT, "correct")
    expect(exercise.locator(".lk-headline")).to_be_in_viewport()
    press(exercise, "Reset")
    expect(exercise.locator(".lk-feedback")).to_be_empty()
    assert "already counted" in check(exercise, RIGHT, "correct")
    exercise.locator(".cm-content").press("#")
    expect(exercise.locator(".lk-feedback")).to_be_empty()
    page.reload()
    expect(exercise).to_contain_text("✓ Solved")
    page.goto(f"{disk}progress.html")
    expect(page.locator('output[name="solved"]')).to_have_text(f"1 of {len(EXERCISES)}")
    expect_answered(page, 1)


def check_code_cannot_change_the_checks_and_can_be_stopped(exercise):
    patch = "import sparse_coding as sc\nsc.soft_threshold = soft = lambda v, t: v"
    check(exercise, patch, "wrong")
    write_code(exercise, "def soft(v, t):\n  while True: pass")
    press(exercise, "Check")
    expect(exercise).to_have_attribute("data-state", "running")
    press(exercise, "Stop")


def test_hints_are_free_and_the_solution_asks_first(page, exercise):
    press(exercise, "Hint")
    expect(exercise.locator(".lk-help")).to_contain_text("Hint 1 of")
    for accept in (False, True):
        expect(exercise.locator(".lk-help")).not_to_contain_text("def soft")
        on_dialog(page, accept)
        press(exercise, "Solution")
    expect(exercise.locator(".lk-help")).to_contain_text("def soft")
    page.reload()
    assert "does not count" in check(exercise, RIGHT, "correct")
    expect_answered(page, 0)
